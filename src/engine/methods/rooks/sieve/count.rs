//! The sieve as a method: its jobs, their cost, and their sum.

use std::ops::Range;

use super::{
    matrix::{LOW, MAX_ORDER, Matrix},
    terms::{self, AddTerms, MAX_IN_WORDS, MAX_LIMBS, SPARE, TermSum},
    walk::{Walk, Workspace},
};
use crate::engine::{
    arithmetic::Wrapped,
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    logarithm::power_of_two,
    question::Budget,
    run::{Job, Jobs, Method, Progress, Run, Sink, jobs},
    simd::{Lanes, WithLanes},
};

/// The steps of a row at a leaf, of a term in two limbs, of starting a block, and of setting up.
const ROW_VECTORS: f64 = 8.0;
const TERM_VECTORS: f64 = 38.0;
const BLOCK_STARTS: f64 = 2.0;
pub const SETUP_STARTS: f64 = 200.0;

/// The parts of a term's time, which come to 1 in two limbs: the vectors, each product of two limbs,
/// and the spare prime's residue. A term that is made in two halves takes a little over twice as long.
const VECTOR_COST: f64 = 0.6;
const LIMB_PAIR_COST: f64 = 0.1;
const SPARE_COST: f64 = 0.5;
const HALVED_TERM_COST: f64 = 2.2;

/// The tables, and a block in which every set survives.
const WORKSPACE_BYTES: f64 = 3e6;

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
            _ => {
                const $LIMBS: usize = $crate::engine::methods::rooks::sieve::terms::MAX_LIMBS;
                $body
            }
        }
    };
}
pub(super) use with_limbs;

pub struct SieveCount {
    board: Board,
    rooks: usize,
    pub(super) matrix: Matrix,
    pub(super) is_turned: bool,
    pub(super) jobs: u64,
}

impl SieveCount {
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
        let Matrix { order, survival, .. } = self.matrix;
        let sieving = Step::Vector(budget.simd())
            .times(survival.unpruned * order as f64 * ROW_VECTORS)
            / power_of_two(LOW as i64);
        let seconds = self.matrix.terms() * (sieving + survival.no_zero * term_seconds)
            + Step::Start.times(self.matrix.blocks() * BLOCK_STARTS);
        Estimate { seconds: seconds / self.jobs as f64, bytes: WORKSPACE_BYTES }
    }

    /// The limbs of the sum.
    pub(super) fn limbs(&self) -> usize {
        with_limbs!(self.matrix.bits, LIMBS => LIMBS)
    }

    fn term_seconds(&self, budget: &Budget) -> f64 {
        let limbs = self.limbs() as f64;
        let halves = if self.matrix.order > MAX_IN_WORDS { HALVED_TERM_COST } else { 1.0 };
        let spare = if budget.is_stored { SPARE_COST } else { 0.0 };
        Step::Vector(budget.simd()).times(TERM_VECTORS)
            * halves
            * (VECTOR_COST + limbs * limbs * LIMB_PAIR_COST + spare)
    }

    fn add_up(&self, results: &[u64], run: Run) -> Result<Count, Error> {
        let mut sum = Wrapped::<MAX_LIMBS>::ZERO;
        let mut spare = 0;
        for result in results.chunks(self.limbs() + 1) {
            sum += Wrapped::from_limbs(result);
            spare = (spare + i128::from(result[result.len() - 1])) % SPARE;
        }
        let limbs = &sum.0[..self.limbs()];
        let residue = limbs.iter().rfold(0, |rest, &limb| (rest << 64 | i128::from(limb)) % SPARE);
        if run.budget.is_stored && residue != spare {
            return Err(jobs::failed_check(self, run));
        }
        Ok(self.matrix.unpadded(limbs))
    }

    /// A job's result is the limbs of its sum, and then its residue modulo the spare prime.
    fn job(
        &self,
        job: Job,
        sum_block: &mut dyn FnMut(u64) -> TermSum,
        progress: Progress,
    ) -> Result<Vec<u64>, Error> {
        let mut sum = Wrapped::ZERO;
        let mut spare = 0;
        let blocks = self.blocks_of(job);
        for number in blocks.clone() {
            let terms = sum_block(number);
            let weight = self.matrix.weight(number);
            sum += terms.wrapped * Wrapped::new(weight);
            spare = (spare + terms.spare % SPARE * weight).rem_euclid(SPARE);
            progress.advance(1.0 / (blocks.end - blocks.start) as f64)?;
        }
        Ok([&sum.0[..self.limbs()], &[spare as u64]].concat())
    }

    fn work_with<const ROWS: usize>(
        &self,
        jobs: &[Job],
        run: Run,
        sink: Sink,
    ) -> Result<(), Error> {
        let walk = &Walk::<ROWS>::new(&self.matrix);
        let cost = self.job_cost(self.term_seconds(run.budget), run.budget);
        let sum_block = run.budget.simd().with_lanes(BlockKernel::<ROWS>);
        let add: AddTerms = with_limbs!(self.matrix.bits, LIMBS => terms::add::<LIMBS>);
        jobs::each(jobs, cost, run, sink, &|| {
            let mut workspace = walk.workspace();
            Box::new(move |job, progress| {
                let sum_block =
                    &mut |number| sum_block(walk, number, &mut workspace, add, run.budget);
                self.job(job, sum_block, progress)
            })
        })
    }
}

impl Method for SieveCount {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.cost(self.jobs as usize, budget)
            .plus(Step::Start.times(SETUP_STARTS), Count::OVERHEAD_BYTES * self.jobs as f64)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        Ok(vec![self.add_up(&jobs::results(self, run)?, run)?])
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        vec![self]
    }

    fn describe(&self) -> String {
        let Matrix { order, survival, .. } = self.matrix;
        let percent = 100.0 * survival.no_zero;
        format!("Ryser's sum of order {order}, sieved to {percent:.1}% of its terms")
    }
}

impl Jobs for SieveCount {
    fn name(&self) -> String {
        let offsets: Vec<String> = self.matrix.offsets.iter().map(i16::to_string).collect();
        let Self { rooks, jobs, board, .. } = self;
        format!("rooks {rooks} by sieve {jobs} {} {}", offsets.join("."), board.code())
    }

    fn jobs(&self, _: bool) -> Vec<Job> {
        (0..self.jobs).collect()
    }

    fn cost(&self, jobs: usize, budget: &Budget) -> Estimate {
        budget.share_out(jobs as f64, self.job_cost(self.term_seconds(budget), budget)).1
    }

    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error> {
        match self.matrix.order {
            ..=32 => self.work_with::<32>(jobs, run, sink),
            33..=48 => self.work_with::<48>(jobs, run, sink),
            _ => self.work_with::<MAX_ORDER>(jobs, run, sink),
        }
    }
}

/// Sieves a block and sums its terms: all that is compiled for each kind of vector.
struct BlockKernel<const ROWS: usize>;

impl<const ROWS: usize> WithLanes for BlockKernel<ROWS> {
    type Output = fn(&Walk<ROWS>, u64, &mut Workspace<ROWS>, AddTerms, &Budget) -> TermSum;

    fn with<V: Lanes>(self) -> Self::Output {
        |walk, number, workspace, add, budget| {
            V::run(
                #[inline(always)]
                || walk.sieve::<1>(number, workspace),
            );
            V::run(
                #[inline(always)]
                || terms::of_block::<V, ROWS>(workspace, add, budget),
            )
        }
    }
}
