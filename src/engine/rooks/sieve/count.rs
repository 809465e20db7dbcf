//! The sieve as a method: its jobs, their cost, and their sum.

use std::{fmt, ops::Range};

use super::{
    matrix::{LOW, MAX_ORDER, Matrix},
    terms::{self, SPARE},
    walk::{Block, Walk},
};
use crate::engine::{
    arithmetic::{
        Wrapped,
        logarithm::power_of_two,
        simd::{Lanes, WithLanes},
    },
    board::Board,
    count::Count,
    error::Error,
    plan::{Budget, Estimate},
    run::{Job, Jobs, Method, Progress, Run, Sink, jobs},
};

/// For each instruction set: the time of a row at a leaf, and of a term in two limbs.
const ROW_SECONDS: [f64; 3] = [4e-9, 2e-9, 1.5e-9];
const TERM_SECONDS: [f64; 3] = [1.6e-8, 9e-9, 8e-9];
const BLOCK_SECONDS: f64 = 2e-6;
pub const SETUP_SECONDS: f64 = 2e-4;

/// A job has about this many blocks, unless there would be too few or too many jobs.
const BLOCKS_IN_A_JOB: f64 = 256.0;

/// Evaluates an expression with `$LIMBS` as enough limbs for a number of bits.
macro_rules! with_limbs {
    ($bits:expr, $LIMBS:ident => $body:expr) => {
        match $bits + 0.01 {
            ..128.0 => {
                const $LIMBS: usize = 2;
                $body
            }
            128.0..192.0 => {
                const $LIMBS: usize = 3;
                $body
            }
            // No permanent of order 64 passes 64!, which has 296 bits.
            _ => {
                const $LIMBS: usize = 5;
                $body
            }
        }
    };
}
pub(super) use with_limbs;

pub struct Sieve {
    board: Board,
    rooks: usize,
    pub(super) matrix: Matrix,
    pub(super) is_turned: bool,
    pub(super) jobs: u64,
}

impl Sieve {
    /// Plans for a board with room for these rooks. `None` if its matrix is too small or too large.
    pub fn new(board: &Board, rooks: usize) -> Option<Self> {
        let is_turned = Matrix::is_better_turned(board, rooks)?;
        let board = if is_turned { board.transposed() } else { board.clone() };
        let matrix = Matrix::new(&board, rooks);
        let jobs =
            (matrix.blocks() / BLOCKS_IN_A_JOB).clamp(256.0, 16_384.0).min(matrix.blocks()) as u64;
        Some(Self { board, rooks, matrix, is_turned, jobs })
    }

    /// The same sum with better offsets and a truer estimate, for a few thousandths of its time.
    pub fn refined(self) -> Self {
        Self { matrix: self.matrix.refined(), ..self }
    }

    pub(super) fn blocks_of(&self, job: Job) -> Range<u64> {
        let edge = |job: Job| {
            (self.matrix.blocks() as u128 * u128::from(job) / u128::from(self.jobs)) as u64
        };
        edge(job)..edge(job + 1)
    }

    /// The cost of a job's walk, and of its terms at this time for each.
    pub(super) fn job_cost(&self, term_seconds: f64, budget: &Budget) -> Estimate {
        let Matrix { order, survival: [survivors, _, unpruned], .. } = self.matrix;
        let sieving = unpruned * order as f64 * ROW_SECONDS[budget.simd() as usize]
            / power_of_two(LOW as i64);
        let seconds = self.matrix.terms() * (sieving + survivors * term_seconds)
            + self.matrix.blocks() * BLOCK_SECONDS;
        Estimate { seconds: seconds / self.jobs as f64, bytes: 3e6 }
    }

    fn term_seconds(&self, budget: &Budget) -> f64 {
        let limbs = with_limbs!(self.matrix.bits, LIMBS => LIMBS as f64);
        let halves = if self.matrix.order > 48 { 2.2 } else { 1.0 };
        TERM_SECONDS[budget.simd() as usize]
            * halves
            * (0.6 + limbs * limbs / 10.0 + if budget.is_stored { 0.5 } else { 0.0 })
    }

    fn add_up<const LIMBS: usize>(&self, results: &[u64], run: Run) -> Result<Count, Error> {
        let mut sum = Wrapped::<LIMBS>::ZERO;
        let mut spare = 0;
        for result in results.chunks(LIMBS + 1) {
            sum += Wrapped::from_limbs(result);
            spare = (spare + i128::from(result[result.len() - 1])) % SPARE;
        }
        let residue = sum.0.iter().rfold(0, |rest, &limb| (rest << 64 | i128::from(limb)) % SPARE);
        if run.budget.is_stored && residue != spare {
            Err(jobs::failed_check(self, run))
        } else {
            Ok(self.matrix.unpadded(&sum.0))
        }
    }
}

impl Method for Sieve {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.cost(self.jobs as usize, budget).plus(SETUP_SECONDS, 64.0 * self.jobs as f64)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let results = jobs::results(self, run)?;
        Ok(vec![with_limbs!(self.matrix.bits, LIMBS => self.add_up::<LIMBS>(&results, run))?])
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        vec![self]
    }
}

impl Jobs for Sieve {
    fn question(&self) -> String {
        let offsets: Vec<String> = self.matrix.offsets.iter().map(i16::to_string).collect();
        format!(
            "rooks {} by sieve {} {} {}",
            self.rooks,
            self.jobs,
            offsets.join("."),
            self.board.code()
        )
    }

    fn jobs(&self, _: bool) -> Vec<Job> {
        (0..self.jobs).collect()
    }

    fn cost(&self, jobs: usize, budget: &Budget) -> Estimate {
        budget.share_out(jobs as f64, self.job_cost(self.term_seconds(budget), budget)).1
    }

    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error> {
        run.budget.simd().with_lanes(Work { sieve: self, jobs, run, sink })
    }
}

struct Work<'a> {
    sieve: &'a Sieve,
    jobs: &'a [Job],
    run: Run<'a>,
    sink: Sink<'a>,
}

impl WithLanes for Work<'_> {
    type Output = Result<(), Error>;

    fn with<V: Lanes>(self) -> Self::Output {
        let Matrix { order, bits, .. } = self.sieve.matrix;
        with_limbs!(bits, LIMBS => match order {
            ..=32 => self.run::<V, 32, LIMBS>(),
            33..=48 => self.run::<V, 48, LIMBS>(),
            _ => self.run::<V, MAX_ORDER, LIMBS>(),
        })
    }
}

impl Work<'_> {
    /// A job's result is the limbs of its sum, and then its residue modulo the spare prime.
    fn run<V: Lanes, const ROWS: usize, const LIMBS: usize>(self) -> Result<(), Error> {
        let Self { sieve, jobs, run, sink } = self;
        let walk = Walk::<ROWS>::new(&sieve.matrix);
        let cost = sieve.job_cost(sieve.term_seconds(run.budget), run.budget);
        let job = |block: &mut Block<ROWS>, job: Job, progress: Progress| {
            let mut sum = Wrapped::<LIMBS>::ZERO;
            let mut spare = 0;
            let blocks = sieve.blocks_of(job);
            for number in blocks.clone() {
                V::run(
                    #[inline(always)]
                    || walk.sieve::<1>(number, block),
                );
                let terms = V::run(
                    #[inline(always)]
                    || terms::of_block::<V, ROWS, LIMBS>(block, run.budget.is_stored),
                );
                let weight = sieve.matrix.weight(number);
                sum += terms.wrapped * Wrapped::new(weight);
                spare = (spare + terms.spare % SPARE * weight).rem_euclid(SPARE);
                progress.advance(1.0 / (blocks.end - blocks.start) as f64)?;
            }
            Ok(sum.0.into_iter().chain([spare as u64]).collect())
        };
        let threads = run.budget.share_out(jobs.len() as f64, cost).0;
        jobs::each(jobs, (threads, cost.seconds), run, sink, || walk.workspace(), job)
    }
}

impl fmt::Display for Sieve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Matrix { order, survival: [survivors, ..], .. } = self.matrix;
        write!(f, "Ryser's sum of order {order}, sieved to {:.1}% of its terms", 100.0 * survivors)
    }
}
