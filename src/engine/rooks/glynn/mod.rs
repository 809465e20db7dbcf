//! Rooks on a dense board: Glynn's signed sum for the permanent, extended to every k.
//!
//! Give each column a sign, and let each row's sum be that of the signs on its usable squares.
//! With e(k) the k-th elementary symmetric polynomial, the count of k rooks is the mean, over all
//! choices of signs, of
//!
//! ```text
//! e(k)(the signs) · e(k)(the row sums)
//! ```
//!
//! The second factor picks a square in each of k rows. Its product of signs cancels in the mean
//! unless the first factor has the same one, which takes k different columns.
//!
//! The first factor depends only on the number of minus signs, and flipping every sign changes
//! nothing, so one sign is fixed. That leaves 2^(n − 1) choices on n columns, each costing up to
//! rows × columns multiplications, or just one a row for a permanent. They need almost no memory,
//! and split into passes by the signs of the last few columns.

mod kernel;

use std::fmt;

use self::kernel::{Kernel, LANE_COLUMNS, SignFactors};
use crate::engine::{
    arithmetic::{
        Moduli, Prime,
        logarithm::{exp2, log2, log2_binomial, power_of_two},
        simd::Simd,
    },
    board::Board,
    count::Count,
    error::Error,
    plan::{Budget, Estimate, Span, Want},
    run::{Method, Progress, passes},
};

/// A row is one word, and more columns could not be summed in any lifetime.
const MAX_WIDTH: usize = 63;

/// A pass goes through the signs of at most this many columns, beyond those of the lanes.
const PASS_COLUMNS: usize = 12;

/// Passes are handed to the threads at most this many at a time, since their results take memory.
const PASSES_AT_ONCE: usize = 1 << 9;

/// The time of one multiplication in every lane, with the widest vectors.
const PRODUCT_SECONDS: f64 = 4.5e-9;

pub struct Glynn {
    rows: Vec<u64>,
    /// Padded with empty columns, which change no count, until the lanes are full.
    width: usize,
    /// The columns that one pass steps through.
    stepped: usize,
    want: Want,
    span: Span,
    primes: usize,
    simd: Simd,
    threads: usize,
    estimate: Estimate,
}

impl Glynn {
    /// Plans for a board with at least one square, and room for the whole span.
    pub fn new(board: &Board, want: Want, span: Span, simd: Simd, budget: &Budget) -> Self {
        let (height, width) = (board.size().0, board.size().1.max(LANE_COLUMNS + 1));
        let primes = Moduli::needed(span.iter().map(bits_bound(board)).fold(0.0, f64::max));

        // A tall board gets a few passes however narrow it is, for the threads to share.
        let beyond_lanes = width - 1 - LANE_COLUMNS;
        let stepped = beyond_lanes.saturating_sub((height / 100).min(3)).min(PASS_COLUMNS);
        let products: usize = (0..height).map(|row| kernel::band(span, height, row).count()).sum();
        let repeats = if span.first == height { 1 } else { primes };
        let step = (repeats * (products + span.len()) + 4 * primes) as f64 * PRODUCT_SECONDS;
        let pass = Estimate {
            seconds: 1e-5 + step * ((16 / simd.lanes()) << stepped) as f64,
            bytes: Kernel::bytes(height, stepped, span, primes),
        };
        let passes = power_of_two((beyond_lanes - stepped) as i64);
        let at_once = (passes as usize).min(PASSES_AT_ONCE);
        let (threads, mut estimate) = budget.share_out(at_once, pass);
        estimate.seconds *= passes / at_once as f64;

        let rows = (0..height).map(|row| board.row(row)[0]).collect();
        Self { rows, width, stepped, want, span, primes, simd, threads, estimate }
    }

    fn sign_factors(&self, prime: Prime) -> SignFactors {
        let factors = |minus_signs: usize| {
            let mut e = vec![0_i64; self.width + 1];
            e[0] = 1;
            for column in 0..self.width {
                let sign = if column < minus_signs { -1 } else { 1 };
                (1..=column + 1).rev().for_each(|k| e[k] += sign * e[k - 1]);
            }
            e[self.span.iter()].iter().map(|&factor| prime.reduce(factor)).collect()
        };
        SignFactors { prime, by_minus_signs: (0..self.width).map(factors).collect() }
    }
}

/// For each k, a number of bits that the count of k rooks does not pass.
///
/// Choose k rows, then a square in each: at most C(rows, k) · mean(size)^k ways, by Maclaurin's
/// inequality. Or choose k columns too, and bound each permanent by Bregman's theorem, which puts
/// (size!)^(1/size) in the place of a row's size.
fn bits_bound(board: &Board) -> impl Fn(usize) -> f64 {
    let (rows, columns) = board.size();
    let mut bregman = vec![0.0];
    let mut log2_factorial = 0.0;
    for size in 1..=columns {
        log2_factorial += log2(size as f64);
        bregman.push(exp2(log2_factorial / size as f64));
    }
    let plain = log2(board.squares() as f64 / rows as f64);
    let by_bregman = log2(board.row_sizes().map(|size| bregman[size]).sum::<f64>() / rows as f64);
    move |k| {
        log2_binomial(rows, k)
            + (k as f64 * plain).min(log2_binomial(columns, k) + k as f64 * by_bregman)
    }
}

impl Method for Glynn {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error> {
        if self.width > MAX_WIDTH {
            return Err(Error::OutOfMemory);
        }
        let moduli = Moduli::new(self.primes);
        let primes = moduli.primes();
        let passes: usize = 1 << (self.width - 1 - LANE_COLUMNS - self.stepped);
        let kernel = Kernel::new(&self.rows, self.stepped, self.span);
        let factors: Vec<_> = primes.iter().map(|&prime| self.sign_factors(prime)).collect();

        let mut sums = vec![vec![0; self.span.len()]; self.primes];
        for first in (0..passes).step_by(PASSES_AT_ONCE) {
            let pass = |offset: usize| {
                progress.advance(1.0 / passes as f64)?;
                Ok(kernel.sum((first + offset) as u64, &factors, self.simd))
            };
            for terms in passes::map(self.threads, (passes - first).min(PASSES_AT_ONCE), pass)? {
                for ((prime, sums), terms) in primes.iter().zip(&mut sums).zip(terms) {
                    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = prime.add(*sum, term));
                }
            }
        }
        for (prime, sums) in primes.iter().zip(&mut sums) {
            let mean = prime.inverse(prime.power(2, self.width as u32 - 1));
            sums.iter_mut().for_each(|sum| *sum = prime.multiply(*sum, mean));
        }
        Ok(self.want.answer(moduli.rebuild(&sums)))
    }
}

impl fmt::Display for Glynn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, primes, threads, simd, .. } = self;
        write!(
            f,
            "Glynn's signed sum over {width} columns (primes: {primes}, threads: {threads}, {simd})"
        )
    }
}
