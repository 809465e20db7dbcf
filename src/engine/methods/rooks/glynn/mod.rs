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
//! nothing, so one sign is fixed. That leaves 2^(n − 1) choices on n columns, and a job is those with
//! given signs in the last few. A stored count has a spare prime.
//!
//! Two kernels do the same jobs. [`stepping`] multiplies out each term, as far as the k that are
//! wanted, and needs almost no memory. [`histograms`] share that work among the terms of a job, so
//! they do best on large ones.

mod histograms;
mod stepping;
#[cfg(test)]
mod tests;

use self::{
    histograms::Histograms,
    stepping::{Kernel, LANE_COLUMNS},
};
use crate::engine::{
    arithmetic::{Prime, Residue, primes_needed, rebuild},
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family},
    logarithm::power_of_two,
    matching::bits_bound,
    question::{Budget, Question, Span, Want},
    run::{Job, Jobs, Method, Progress, Run, Sink, boxed, jobs},
};

/// A row is one word, and more columns could not be summed in a century.
const MAX_WIDTH: usize = 63;

/// Progress is reported after the signs of this many columns, beyond those of the lanes.
const STEPPED_COLUMNS: usize = 10;

/// Histograms take a tenth of a millisecond to price, which quicker work would not repay.
const TRIAL_WORTH_SECONDS: f64 = 4e-3;

/// The steps of reducing a term's lanes to a residue, and of setting up.
const FLUSH_PRODUCTS: f64 = 75.0;
const SETUP_STARTS: f64 = 10.0;

/// The kernel's vectors for a row, and its totals for one count modulo one prime.
const ROW_BYTES: f64 = 160.0;
const TOTAL_BYTES: f64 = 1e3;

/// A job by histograms has the signs of this many columns, which takes a second or two, unless that
/// leaves too few jobs for the threads or for shards, or more than a folder should hold.
const HISTOGRAM_COLUMNS: usize = 26;
const JOBS_FOR_A_THREAD: usize = 2;
const LEAST_STORED_JOB_COLUMNS: usize = 6;
const MOST_JOB_COLUMNS: usize = 16;

pub struct Glynn;

struct GlynnCounts {
    board: Board,
    kernel: Kernel,
    /// They take the place of the kernel.
    histograms: Option<Histograms>,
    /// Padded with empty columns, which change no count, until the lanes are full.
    width: usize,
    /// The columns whose signs name a job.
    job_columns: usize,
    want: Want,
    span: Span,
    /// The one prime, if the counts are wanted modulo it, and how many the exact counts take.
    modulus: Option<Prime>,
    exact_primes: usize,
}

/// Takes a number of minus signs, a prime's place, and a total of e(k) of the rows' sums for each k.
type AddTotals<'a> = &'a mut dyn FnMut(usize, usize, &mut dyn Iterator<Item = Residue>);

impl Family for Glynn {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let stepping = GlynnCounts::new(question);
        if stepping.estimate(question.budget).seconds > TRIAL_WORTH_SECONDS {
            // A checkpoint may have begun with the small jobs.
            let (few, small) = (stepping.few_job_columns(question.budget), stepping.job_columns);
            let (rows, columns) = question.board.size();
            // The columns may be more evenly divided by parity than the rows are.
            let turned = (rows == columns).then(|| question.board.transposed());
            let choices = [
                (Some(question.board), few),
                (turned.as_ref(), few),
                (question.stored.map(|_| question.board), small),
            ];
            for (board, job_columns) in choices {
                let method = board.and_then(|board| {
                    GlynnCounts::by_histograms(&Question { board, ..*question }, job_columns)
                });
                method.into_iter().for_each(|method| best.offer(boxed(method)));
            }
        }
        best.offer(boxed(stepping));
    }
}

impl GlynnCounts {
    fn new(question: &Question) -> Self {
        let Question { board, want, modulus, .. } = *question;
        let span = question.span();
        let height = board.size().0;
        let width = board.size().1.max(LANE_COLUMNS + 1);
        let free = width - 1 - LANE_COLUMNS;
        // A tall board gets a few jobs however narrow it is, for the threads to share.
        let job_columns = free
            .saturating_sub(STEPPED_COLUMNS)
            .clamp(free.min((height / 16).min(3)), (free / 2).clamp(10, 16));
        Self {
            board: board.clone(),
            kernel: Kernel::new(&rows_as_words(board), span),
            histograms: None,
            width,
            job_columns: if width > MAX_WIDTH { 0 } else { job_columns },
            want,
            span,
            modulus: modulus.and_then(|modulus| Prime::new(modulus.get())),
            exact_primes: primes_needed(span.iter().map(bits_bound(board)).fold(0.0, f64::max)),
        }
    }

    /// `None` on a board that they do not suit.
    fn by_histograms(question: &Question, job_columns: usize) -> Option<Self> {
        let method = Self::new(question);
        if method.width > MAX_WIDTH {
            return None;
        }
        let histograms = Histograms::new(&rows_as_words(question.board), method.width)?;
        Some(Self { histograms: Some(histograms), job_columns, ..method })
    }

    fn few_job_columns(&self, budget: &Budget) -> usize {
        let (threads, _) =
            budget.share_out(f64::from(u16::MAX), Estimate { seconds: 1.0, bytes: 1.0 });
        let least = match threads {
            _ if budget.is_stored => LEAST_STORED_JOB_COLUMNS,
            1 => 0,
            _ => (JOBS_FOR_A_THREAD * threads).next_power_of_two().ilog2() as usize,
        };
        let most = MOST_JOB_COLUMNS.min(self.width - 1 - LANE_COLUMNS);
        (self.width - 1).saturating_sub(HISTOGRAM_COLUMNS).max(least).min(most)
    }

    /// The columns whose signs vary within a job.
    fn free_columns(&self) -> usize {
        self.width - 1 - self.job_columns
    }

    fn prime_count(&self, is_stored: bool) -> usize {
        if is_stored || self.modulus.is_none() {
            self.exact_primes + usize::from(is_stored)
        } else {
            1
        }
    }

    fn primes(&self, is_stored: bool) -> Vec<Prime> {
        let modulus = self.modulus.filter(|_| !is_stored);
        modulus.into_iter().chain(Prime::descending()).take(self.prime_count(is_stored)).collect()
    }

    fn job_cost(&self, budget: &Budget) -> Estimate {
        if let Some(histograms) = &self.histograms {
            return histograms.job_cost(self.free_columns(), budget);
        }
        let choices = power_of_two((self.free_columns() - LANE_COLUMNS) as i64);
        let primes = self.prime_count(budget.is_stored) as f64;
        let terms = self.span.len() as f64;
        let stepping =
            Step::VectorProduct(budget.simd()).times(choices * self.kernel.steps() as f64);
        let flushes = (choices / power_of_two(STEPPED_COLUMNS as i64)).ceil();
        Estimate {
            seconds: primes * (stepping + Step::Product.times(flushes * terms * FLUSH_PRODUCTS)),
            bytes: ROW_BYTES * self.board.size().0 as f64 + TOTAL_BYTES * primes * terms,
        }
    }

    /// Does a job term by term, and passes on its totals for a number of minus signs and a prime.
    fn step_through(
        &self,
        job: Job,
        primes: &[Prime],
        run: Run,
        add: AddTotals,
    ) -> Result<(), Error> {
        let in_job = self.free_columns() - LANE_COLUMNS;
        let stepped = in_job.min(STEPPED_COLUMNS);
        let blocks = 1_u64 << (in_job - stepped);
        for fixed in job * blocks..(job + 1) * blocks {
            let totals = self.kernel.totals(fixed, stepped, primes, run.budget.simd());
            for (at, totals) in totals.iter().enumerate() {
                for (minus_signs, totals) in (fixed.count_ones() as usize..).zip(totals) {
                    add(minus_signs, at, &mut totals.iter().map(|&it| primes[at].reduce(it)));
                }
            }
            run.progress.advance(1.0 / blocks as f64)?;
        }
        Ok(())
    }

    /// For each number of minus signs, e(k) of the signs for each k.
    fn sign_factors(&self) -> Vec<Vec<i64>> {
        let factors = |minus_signs: usize| {
            let mut e = vec![0_i64; self.width + 1];
            e[0] = 1;
            for column in 0..self.width {
                let sign = if column < minus_signs { -1 } else { 1 };
                (1..=column + 1).rev().for_each(|k| e[k] += sign * e[k - 1]);
            }
            e[self.span.iter()].to_vec()
        };
        (0..self.width).map(factors).collect()
    }
}

/// The first word of each row, which is all of it on a board that can be summed.
fn rows_as_words(board: &Board) -> Vec<u64> {
    (0..board.size().0).map(|row| board.row(row)[0]).collect()
}

impl Method for GlynnCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let words = (self.prime_count(budget.is_stored) as f64)
            * (self.span.len() << self.job_columns) as f64;
        self.cost(1 << self.job_columns, budget).plus(Step::Start.times(SETUP_STARTS), 8.0 * words)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let results = jobs::results(self, run)?;
        let primes = self.primes(run.budget.is_stored);
        let terms = self.span.len();
        let means = |(at, &prime): (usize, &Prime)| {
            let mean = prime.inverse(prime.power(2, self.width as u32 - 1));
            let sum = |k: usize| {
                let parts = results.iter().skip(at * terms + k).step_by(primes.len() * terms);
                parts.fold(0, |sum, &it| prime.add(sum, prime.reduce(it as i64)))
            };
            (prime, (0..terms).map(|k| prime.multiply(sum(k), mean)).collect())
        };
        let mut residues: Vec<(Prime, Vec<Residue>)> =
            primes.iter().enumerate().map(means).collect();
        let spare = residues.pop_if(|_| run.budget.is_stored);
        let counts = rebuild(residues, run.budget.simd());
        if spare.is_some_and(|(prime, residues)| {
            !counts.iter().map(|it| prime.residue(it)).eq(residues)
        }) {
            return Err(jobs::failed_check(self, run));
        }
        Ok(self.want.answer(counts))
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        vec![self]
    }

    fn describe(&self) -> String {
        let primes = self.prime_count(false);
        let by = if self.histograms.is_some() { ", by histograms" } else { "" };
        format!("Glynn's signed sum over {} columns{by} (primes: {primes})", self.width)
    }
}

impl Jobs for GlynnCounts {
    fn name(&self) -> String {
        let Self { span: Span { first, last }, job_columns, exact_primes, .. } = self;
        let board = self.board.code();
        format!("rooks {first} to {last} by signs {job_columns} {exact_primes} {board}")
    }

    fn jobs(&self, _: bool) -> Vec<Job> {
        (0..1 << self.job_columns).collect()
    }

    fn cost(&self, jobs: usize, budget: &Budget) -> Estimate {
        budget.share_out(jobs as f64, self.job_cost(budget)).1
    }

    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error> {
        let (primes, factors) = (&self.primes(run.budget.is_stored), &self.sign_factors());
        jobs::each(jobs, self.job_cost(run.budget), run, sink, &|| {
            let histograms = self.histograms.as_ref();
            let mut worker =
                histograms.map(|it| it.worker(self.free_columns(), primes, run.budget));
            Box::new(move |job: Job, progress: Progress| {
                let mut sums = vec![0; primes.len() * self.span.len()];
                let add: AddTotals = &mut |minus_signs, at, totals| {
                    let (prime, sums) = (primes[at], &mut sums[at * self.span.len()..]);
                    for (k, (total, &factor)) in totals.zip(&factors[minus_signs]).enumerate() {
                        sums[k] = prime.add(sums[k], prime.multiply(total, prime.reduce(factor)));
                    }
                };
                match &mut worker {
                    Some(worker) => worker.run(job, progress, &mut |minus_signs, totals| {
                        for (at, totals) in totals.into_iter().enumerate() {
                            add(minus_signs, at, &mut totals.into_iter().skip(self.span.first));
                        }
                    })?,
                    None => self.step_through(job, primes, Run { progress, ..run }, add)?,
                }
                Ok(sums.into_iter().map(u64::from).collect())
            })
        })
    }
}
