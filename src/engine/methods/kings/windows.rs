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

use std::{collections::HashMap, ops::Range};

use crate::engine::{
    arithmetic::{Prime, Residue, primes_needed, rebuild},
    board::{Board, bits},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family},
    question::{Budget, Piece, Question, Span, Want, choice_bits},
    run::{Method, Run, boxed, passes},
    transfer::SweepCounts,
};

/// A row of a window is one word.
const MAX_SIDE: usize = 64;

/// Distinct windows are gathered up to this many before they are swept.
const BATCH: usize = 1 << 17;

/// The steps of scanning a square, of visiting a window, and of a term of a series.
const SCAN_WORDS: f64 = 6.0;
const VISIT_LOOKUPS: f64 = 2.0;
const TERM_WORDS: f64 = 2.0;

#[derive(PartialEq, Eq, Hash)]
struct Window {
    width: usize,
    rows: Box<[u64]>,
}

/// Some neighbouring lines, and the signed number of times that lines like them are counted.
type Stretch = (Range<usize>, i64);

pub struct Windows;

struct WindowCounts {
    board: Board,
    bands: Vec<Stretch>,
    span: Span,
    primes: usize,
    visits: usize,
    /// The sweep of a typical window, how many there are, and the cost of all else.
    sample: SweepCounts,
    sweeps: usize,
    overhead: Estimate,
}

impl Family for Windows {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let Want::Counts(span) = question.want else { return };
        let [tall, wide] = question.board.tall_and_wide();
        if let Some(windows) = WindowCounts::new(&tall, &wide, span) {
            best.offer(boxed(windows));
        }
    }
}

impl WindowCounts {
    /// Plans for a board given both ways round, unless one window would hold it all.
    fn new(tall: &Board, wide: &Board, span: Span) -> Option<Self> {
        let (rows, columns) = tall.size();
        let side = span.last.max(1);
        let height = side.min(rows);
        let width = side.min(columns);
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
        let primes = primes_needed(choice_bits(tall.squares(), span));
        let overhead = Estimate {
            seconds: Step::Word.times((bands.len() * rows) as f64 * SCAN_WORDS)
                + Step::Lookup.times(visits as f64 * VISIT_LOOKUPS)
                + Step::Word.times(sweeps as f64 * (primes * side * side) as f64 * TERM_WORDS),
            bytes: distinct.min(BATCH + 2 * rows) as f64 * (400 + 8 * height + 80 * side) as f64
                + (rows * columns / 4) as f64,
        };
        let sample = sweep(&sample, span.last);
        Some(Self { board: tall.clone(), bands, span, primes, visits, sample, sweeps, overhead })
    }

    /// The threads that take a window each, the budget of each window, and the cost of the sweeps.
    fn schedule(&self, budget: &Budget) -> (usize, Budget, Estimate) {
        let together = Budget { is_stored: false, ..*budget };
        let alone = Budget { threads: 1, is_stored: false, ..*budget };
        let [shared, own] = [together, alone].map(|budget| self.sample.estimate(&budget));
        if shared.seconds < own.seconds {
            let seconds = self.sweeps as f64 * shared.seconds;
            return (1, together, Estimate { seconds, ..shared });
        }
        let (threads, estimate) = budget.share_out(self.sweeps as f64, own);
        (threads, alone, estimate)
    }

    /// Sweeps a batch of windows, and adds their logarithms to the sums for each prime.
    fn add_logs(
        &self,
        batch: &[(Window, i64)],
        primes: &[Prime],
        sums: &mut [Vec<Residue>],
        run: Run,
    ) -> Result<(), Error> {
        let (threads, budget, _) = self.schedule(run.budget);
        let counts = passes::map(threads, batch.len(), &|at| {
            let (Window { width, rows }, _) = &batch[at];
            let board =
                Board::build(rows.len(), *width, |row, column| rows[row] >> column & 1 == 1);
            sweep(&board, self.span.last).run(run.within(&budget).part(1.0 / batch.len() as f64))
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

impl Method for WindowCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.schedule(budget).2.plus(self.overhead.seconds, self.overhead.bytes)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let primes: Vec<Prime> = Prime::descending().take(self.primes).collect();
        let mut logs = vec![vec![0; self.span.last + 1]; self.primes];
        let mut batch = HashMap::<Window, i64>::new();
        let mut visits = 0;
        for (number, (band, across)) in (1..).zip(&self.bands) {
            let rows = cut(&self.board, band);
            for (stretch, down) in stretches(&rows, self.span.last.max(1)) {
                let window = Window { width: band.len(), rows: rows[stretch].into() };
                *batch.entry(window).or_default() += across * down;
                visits += 1;
            }
            run.progress.check()?;
            if batch.len() >= BATCH || number == self.bands.len() {
                let share = run.part(std::mem::take(&mut visits) as f64 / self.visits as f64);
                self.add_logs(&Vec::from_iter(batch.drain()), &primes, &mut logs, share)?;
            }
        }
        let residues = |(prime, log): (Prime, Vec<Residue>)| {
            (prime, exp(&log, prime).split_off(self.span.first))
        };
        let mut counts = rebuild(primes.into_iter().zip(logs).map(residues), run.budget.simd());
        while counts.pop_if(|count| count.is_zero()).is_some() {}
        Ok(counts)
    }

    fn describe(&self) -> String {
        format!("cluster expansion over windows of side {}", self.span.last.max(1))
    }
}

fn sweep(window: &Board, kings: usize) -> SweepCounts {
    let most = Piece::King.bound(window);
    SweepCounts::new(window, most, Want::Counts(Span::up_to(kings.min(most))), None)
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
    let mut z: Vec<Residue> = counts.iter().map(|count| prime.residue(count)).collect();
    z.resize(terms, 0);
    let mut log = vec![0];
    for j in 1..terms {
        let earlier = convolve(&log, &z[1..=j], prime);
        log.push(prime.subtract(prime.multiply(j as Residue, z[j]), earlier));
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
    let pairs = left.iter().zip(right.iter().rev());
    pairs.fold(0, |sum, (&a, &b)| prime.add(sum, prime.multiply(a, b)))
}
