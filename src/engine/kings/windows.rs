//! Few kings on a large board: the finite-lattice method.
//!
//! Let Z(x) be the board's counting polynomial. The coefficient of x^j in log Z is a sum over
//! clusters of at most j squares that a king could walk, and each term depends on its cluster
//! alone (Mayer's expansion). So up to x^k, every cluster fits a window of k × k.
//!
//! Along one side, a cluster lies in one more stretch of length k than it does in the overlaps,
//! of length k − 1, between neighbouring stretches:
//!
//! ```text
//! cluster        . . # # . .
//! stretches, +     [-----]
//!                    [-----]
//! overlap,   −       [---]
//! ```
//!
//! Adding log Z over the windows that two such stretches or overlaps make, with the product of
//! their signs, therefore counts each cluster once. Equal windows are swept once, so a full
//! rectangle costs four sweeps of k × k whatever its size. The logarithms have signs and
//! fractions, so they are kept modulo primes.

use std::{collections::HashMap, fmt, ops::Range};

use super::{bound, sweep::Sweep};
use crate::engine::{
    arithmetic::{Moduli, Prime, Residue, residue, simd::Simd},
    board::{Board, bits},
    count::Count,
    error::Error,
    plan::{Budget, Estimate, Span, Want},
    run::{Method, Progress, passes},
};

/// A row of a window is one word.
const MAX_SIDE: usize = 64;

/// Distinct windows are gathered up to this many before they are swept.
const BATCH: usize = 1 << 17;

const SCAN_SECONDS: f64 = 6e-9;
const LOOKUP_SECONDS: f64 = 8e-8;
const SERIES_SECONDS: f64 = 2e-9;

#[derive(PartialEq, Eq, Hash)]
struct Window {
    width: usize,
    rows: Box<[u64]>,
}

/// Some neighbouring lines, and the signed number of times that lines like them are counted.
type Stretch = (Range<usize>, i64);

pub struct Windows {
    board: Board,
    bands: Vec<Stretch>,
    span: Span,
    primes: usize,
    /// The threads that take a window each, and the budget of each window.
    threads: usize,
    window_budget: Budget,
    visits: usize,
    estimate: Estimate,
}

impl Windows {
    /// Plans for a board given both ways round, unless one window would hold it all.
    pub fn new(tall: &Board, wide: &Board, span: Span, budget: &Budget) -> Option<Self> {
        let ((rows, columns), side) = (tall.size(), span.last.max(1));
        let (height, width) = (side.min(rows), side.min(columns));
        if height == rows || width == 0 || width > MAX_SIDE {
            return None;
        }
        let lines: Vec<&[u64]> = (0..columns).map(|column| wide.row(column)).collect();
        let bands: Vec<Stretch> = stretches(&lines, side).collect();
        let visits: usize =
            bands.iter().map(|(band, _)| stretches(&cut(tall, band), side).count()).sum();

        // There are four shapes of window, and small ones have few patterns.
        let distinct = visits.min(4 << (height * width).min(28));
        let sweeps = if distinct < 4 * BATCH { distinct } else { visits };
        let sample = Board::build(height, width, |row, _| row > 0 || tall.is_full());
        let alone = Budget { threads: 1, ..*budget };
        let cost = |budget| sweep(&sample, span.last, budget).estimate();
        let (threads, window_budget, mut estimate) = if cost(budget).seconds < cost(&alone).seconds
        {
            (1, *budget, Estimate { seconds: sweeps as f64 * cost(budget).seconds, ..cost(budget) })
        } else {
            let (threads, estimate) = budget.share_out(sweeps, cost(&alone));
            (threads, alone, estimate)
        };

        let primes = Moduli::needed(bound::bits_by_choice(tall, span));
        estimate.seconds +=
            (bands.len() * rows) as f64 * SCAN_SECONDS + visits as f64 * LOOKUP_SECONDS;
        estimate.seconds += sweeps as f64 * (primes * side * side) as f64 * SERIES_SECONDS;
        estimate.bytes += (distinct.min(BATCH + 2 * rows) * (192 + 8 * height + 64 * side)) as f64;
        let board = tall.clone();
        Some(Self { board, bands, span, primes, threads, window_budget, visits, estimate })
    }

    /// Sweeps a batch of windows, and adds their logarithms to the sums for each prime.
    fn add_logs(
        &self,
        batch: &[(Window, i64)],
        primes: &[Prime],
        sums: &mut [Vec<Residue>],
        progress: Progress,
    ) -> Result<(), Error> {
        let counts = passes::map(self.threads, batch.len(), |at| {
            let Window { width, rows } = &batch[at].0;
            let board =
                Board::build(rows.len(), *width, |row, column| rows[row] >> column & 1 == 1);
            sweep(&board, self.span.last, &self.window_budget)
                .run(progress.part(1.0 / batch.len() as f64))
        })?;
        for (counts, (_, times)) in counts.iter().zip(batch) {
            for (&prime, sums) in primes.iter().zip(&mut *sums) {
                for (term, sum) in scaled_log(counts, sums.len(), prime).into_iter().zip(sums) {
                    *sum = prime.add(*sum, prime.multiply(term, prime.reduce(*times)));
                }
            }
        }
        Ok(())
    }
}

impl Method for Windows {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error> {
        let moduli = Moduli::new(self.primes);
        let mut logs = vec![vec![0; self.span.last + 1]; self.primes];
        let (mut batch, mut visits) = (HashMap::<Window, i64>::new(), 0);
        for (number, (band, across)) in (1..).zip(&self.bands) {
            let rows = cut(&self.board, band);
            for (stretch, down) in stretches(&rows, self.span.last.max(1)) {
                let window = Window { width: band.len(), rows: rows[stretch].into() };
                *batch.entry(window).or_default() += across * down;
                visits += 1;
            }
            progress.advance(0.0)?;
            if batch.len() >= BATCH || number == self.bands.len() {
                let share = progress.part(std::mem::take(&mut visits) as f64 / self.visits as f64);
                self.add_logs(&Vec::from_iter(batch.drain()), moduli.primes(), &mut logs, share)?;
            }
        }
        let counts = |(log, &prime): (&Vec<Residue>, _)| exp(log, prime).split_off(self.span.first);
        Ok(moduli.rebuild(&logs.iter().zip(moduli.primes()).map(counts).collect::<Vec<_>>()))
    }
}

impl fmt::Display for Windows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cluster expansion over windows of side {}", self.span.last.max(1))
    }
}

fn sweep(window: &Board, kings: usize, budget: &Budget) -> Sweep {
    let most = bound::most_kings(window);
    Sweep::new(window, most, Want::Counts(Span::up_to(kings.min(most))), Simd::widest(), budget)
}

/// The rows of a band of columns.
fn cut(board: &Board, band: &Range<usize>) -> Vec<u64> {
    (0..board.size().0).map(|row| bits::extract(board.row(row), band)).collect()
}

/// The stretches of `side` lines and their overlaps, with runs of equal ones merged.
fn stretches<T: PartialEq>(lines: &[T], side: usize) -> impl Iterator<Item = Stretch> {
    let side = side.min(lines.len());
    let starts = lines.len() - side + 1;
    let kinds = [(side, 0, 1), (side - 1, 1, -1)];
    kinds.into_iter().filter(|&(len, ..)| len > 0).flat_map(move |(len, mut next, sign)| {
        std::iter::from_fn(move || {
            let start = Some(next).filter(|&start| start < starts)?;
            let equal =
                lines[start..starts + len - 1].iter().take_while(|&line| *line == lines[start]);
            let repeats = equal.count().saturating_sub(len) + 1;
            next += repeats;
            Some((start..start + len, sign * repeats as i64))
        })
    })
}

/// The first coefficients of x·Z′/Z, which is log Z with the coefficient of x^j multiplied by j.
fn scaled_log(counts: &[Count], terms: usize, prime: Prime) -> Vec<Residue> {
    let mut z: Vec<Residue> = counts.iter().map(|count| residue(count, prime)).collect();
    z.resize(terms, 0);
    let mut log = vec![0];
    for j in 1..terms {
        log.push(
            prime.subtract(prime.multiply(j as Residue, z[j]), convolve(&log, &z[1..=j], prime)),
        );
    }
    log
}

/// The inverse of [`scaled_log`].
fn exp(log: &[Residue], prime: Prime) -> Vec<Residue> {
    let mut z = vec![1];
    for j in 1..log.len() {
        z.push(prime.multiply(convolve(&z, &log[1..=j], prime), prime.inverse(j as Residue)));
    }
    z
}

/// The sum of the products of one list and the other reversed.
fn convolve(left: &[Residue], right: &[Residue], prime: Prime) -> Residue {
    left.iter()
        .zip(right.iter().rev())
        .fold(0, |sum, (&a, &b)| prime.add(sum, prime.multiply(a, b)))
}
