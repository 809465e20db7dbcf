//! Kings on any board: a transfer-matrix sweep, at points, modulo primes.
//!
//! Let Z(x) be the sum of x^k over all placements of k kings. A *pass* sweeps a [`frontier`] down
//! the board once, and each of its vector lanes comes out with Z at one point modulo one prime.
//! Passes share nothing, so they fill the threads, and the memory is one frontier for each.
//!
//! Z's degree is at most [`bound::most_kings`], so one more point than that determines it modulo a
//! prime, and [`bound::bits_by_strips`] says how many primes determine the counts. The total needs
//! the one point x = 1.
//!
//! Let g(r, s) weigh the placements above row r that leave room for the kings s in that row, and
//! w(r, s) weigh s itself. Then Z is the sum over s of g(r, s) · w(r, s) · g′(r, s), where g′ is g
//! from below. On a board that equals its mirror image, g′ is g at the mirrored row, so the sweep
//! stops half way. Otherwise it goes on to the last row, where g′ is 1.
//!
//! A board w wide and h tall takes about w·h·φ^w vector additions a pass, and of the order of
//! (w·h)² lanes in all.

mod frontier;
mod interpolate;
mod kernel;
mod stages;
mod states;
mod weights;

use std::fmt;

use self::{frontier::Frontier, stages::Stages, states::Line, weights::Weights};
use super::bound;
use crate::engine::{
    arithmetic::{
        Moduli, Prime, Residue,
        simd::{Lanes, Simd, WithLanes},
    },
    board::Board,
    count::Count,
    error::Error,
    plan::{Budget, Estimate, Want},
    run::{Method, Progress, passes},
};

/// A wider frontier is beyond any memory.
const MAX_WIDTH: usize = 60;

/// Interpolating fewer points is over before a second thread has started.
const POINTS_WORTH_THREADS: usize = 500;

const SETUP_SECONDS: f64 = 1e-5;
const ROW_SECONDS: f64 = 6e-8;
const STATE_STEP_SECONDS: f64 = 2.8e-10;
const INTERPOLATION_STEP_SECONDS: f64 = 2e-10;

pub struct Sweep {
    width: usize,
    /// The rows down to the one where the two halves are joined.
    rows: Vec<Line>,
    /// The row that mirrors the last of `rows`, or the first row if the sweep is not halved.
    mirror: usize,
    /// Whether the join needs the ways at that row: it is neither the first nor the last.
    keeps_a_copy: bool,
    want: Want,
    /// Z is evaluated at 1, 2, ... up to this.
    points: usize,
    primes: usize,
    simd: Simd,
    threads: usize,
    estimate: Estimate,
}

impl Sweep {
    /// Plans a sweep down a board on which at most `most` kings fit.
    pub fn new(board: &Board, most: usize, want: Want, simd: Simd, budget: &Budget) -> Self {
        let (height, width) = board.size();
        let halved = (0..height / 2).all(|row| board.row(row) == board.row(height - 1 - row));
        let swept = if halved { height.min(height / 2 + 1) } else { height };
        let line = |row| board.row(row).first().copied().unwrap_or(0);
        let rows: Vec<Line> = (0..swept).map(line).collect();
        let mirror = height - swept;

        let (points, by_choice) = match want {
            Want::Counts(span) => (most + 1, bound::bits_by_choice(board, span)),
            Want::Total => (1, board.squares() as f64),
        };
        let mut primes = Moduli::needed(by_choice);
        if primes > 1 && width <= MAX_WIDTH {
            primes = primes.min(Moduli::needed(bound::bits_by_strips(board)));
        }

        let keeps_a_copy = 0 < mirror && mirror + 1 < swept;
        let vectors = rough_state_count(width + 1)
            + if keeps_a_copy { rough_state_count(width) } else { 0.0 };
        let row_seconds =
            ROW_SECONDS + rough_state_count(width + 1) * (width + 8) as f64 * STATE_STEP_SECONDS;
        let pass = Estimate {
            seconds: swept.max(1) as f64 * row_seconds,
            bytes: vectors * (simd.lanes() * size_of::<Residue>()) as f64,
        };
        let (threads, mut estimate) =
            budget.share_out((primes * points).div_ceil(simd.lanes()), pass);
        let lanes = (primes * points) as f64;
        estimate.seconds += SETUP_SECONDS + lanes * points as f64 * INTERPOLATION_STEP_SECONDS;
        estimate.bytes += 32.0 * lanes;
        Self { width, rows, mirror, keeps_a_copy, want, points, primes, simd, threads, estimate }
    }
}

/// About the number of ways to set `bits` bits with no two neighbours: a Fibonacci number.
fn rough_state_count(bits: usize) -> f64 {
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    golden.powi(bits.min(1000) as i32 + 2) / 5_f64.sqrt()
}

impl Method for Sweep {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error> {
        if self.rows.is_empty() || self.width == 0 {
            return Ok(vec![Count::from(1)]);
        }
        if self.width > MAX_WIDTH {
            return Err(Error::OutOfMemory);
        }
        let moduli = Moduli::new(self.primes);
        let primes = moduli.primes();
        let values = self.simd.with_lanes(Evaluation { sweep: self, primes, progress })?;
        let threads = if self.points > POINTS_WORTH_THREADS { self.threads } else { 1 };
        let residues = passes::map(threads, self.primes, |at| {
            progress.advance(0.0)?;
            let values = &values[at * self.points..][..self.points];
            let coefficients = interpolate::coefficients(values, primes[at], self.simd);
            Ok(coefficients[self.want.span(0).iter()].to_vec())
        })?;
        Ok(moduli.rebuild(&residues))
    }
}

/// Finds Z at every point modulo the first prime, then the second, and so on.
struct Evaluation<'a> {
    sweep: &'a Sweep,
    primes: &'a [Prime],
    progress: Progress<'a>,
}

impl WithLanes for Evaluation<'_> {
    type Output = Result<Vec<Residue>, Error>;

    fn with<V: Lanes>(self) -> Self::Output {
        let Sweep { width, ref rows, mirror, keeps_a_copy, points, threads, .. } = *self.sweep;
        let stages = Stages::new(width);
        let passes = (self.primes.len() * points).div_ceil(V::COUNT);
        let pass = |frontier: &mut Frontier<V>, pass: usize| {
            // Lanes past the last that is needed start the list again.
            let weights = Weights::new(width, |lane| {
                let job = pass * V::COUNT + lane;
                (self.primes[job / points % self.primes.len()], (job % points + 1) as Residue)
            });
            frontier.sweep(rows, mirror, &weights, self.progress.part(1.0 / passes as f64))
        };
        let values = passes::run(threads, passes, || Frontier::new(&stages, keeps_a_copy), pass)?;
        Ok(values.iter().flat_map(|values| (0..V::COUNT).map(|lane| values.lane(lane))).collect())
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, points, primes, simd, threads, .. } = self;
        let half = if self.mirror > 0 { "half a " } else { "" };
        write!(f, "{half}transfer-matrix sweep, {width} wide ")?;
        write!(f, "(points: {points}, primes: {primes}, threads: {threads}, {simd})")
    }
}
