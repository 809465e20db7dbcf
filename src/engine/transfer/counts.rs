//! Counts from the values of Z. A job is one point modulo one prime.
//!
//! Modulo the first prime, Z takes as many points as it has coefficients. But the counts at each
//! end of the row are small, and are soon known exactly. Each later prime needs a point only for
//! each count that [`Sizes`] says may pass the primes before it. The total needs just x = 1.
//!
//! A stored count has a spare point for each prime, or for the total a spare prime, which any one
//! wrong value contradicts.

use std::{iter, ops::Range};

use super::{
    frontier::KingFrontier,
    interpolate,
    pass::{MAX_WIDTH, Schedule, SweptRows, weights_at},
    sizes::Sizes,
};
use crate::engine::{
    arithmetic::{Prime, Rebuilder, Residue, Residues, primes_needed},
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Modulus, Want, choice_bits},
    run::{Job, Jobs, Method, Progress, Run, Sink, jobs, passes},
    simd::{Lanes, Simd, WithLanes},
};

/// The steps of setting up, of preparing a point, and of a term of interpolation.
const SETUP_STARTS: f64 = 10.0;
const POINT_PRODUCTS: f64 = 100.0;
const TERM_WORDS: f64 = 0.6;

/// Closer bounds for each count pay for themselves from this many primes on.
const PRIMES_WORTH_BOUNDS: usize = 3;

pub struct SweepCounts {
    board: Board,
    swept: SweptRows,
    want: Want,
    /// The one prime, if the counts are wanted modulo it.
    modulus: Option<Prime>,
    /// For each prime, the degrees whose coefficients are not yet known; the first has them all.
    unknown: Vec<Range<usize>>,
}

impl SweepCounts {
    /// Plans a sweep down a board on which at least one king fits, and at most `most`.
    pub fn new(board: &Board, most: usize, want: Want, modulus: Modulus) -> Self {
        // With holes, only exact counts show where a row ends.
        let modulus = modulus.and_then(|modulus| Prime::new(modulus.get())).filter(|prime| {
            matches!(want, Want::Counts(_))
                && prime.get() as usize > most + 2
                && (board.is_full() || !want.is_whole_row(most))
        });
        let unknown = match modulus {
            Some(_) => iter::once(0..most + 1).collect(),
            None => unknown_degrees(board, most, want),
        };
        Self { board: board.clone(), swept: SweptRows::new(board), want, modulus, unknown }
    }

    /// Each prime, its unknown degrees, and its number of points.
    fn primes(&self, is_stored: bool) -> impl Iterator<Item = (Prime, Range<usize>, usize)> {
        let is_total = matches!(self.want, Want::Total);
        let unknown = self.unknown.iter().cloned().chain((is_stored && is_total).then_some(0..0));
        let primes = self.modulus.into_iter().chain(Prime::descending());
        primes.zip(unknown).map(move |(prime, unknown)| {
            let points = unknown.len() + usize::from(is_stored && !is_total);
            (prime, unknown, points.max(1))
        })
    }

    fn lanes(&self) -> usize {
        self.unknown.iter().map(Range::len).fold(0, usize::saturating_add)
    }
}

fn unknown_degrees(board: &Board, most: usize, want: Want) -> Vec<Range<usize>> {
    let primes = |sizes: &Sizes| match want {
        Want::Counts(span) => primes_needed(span.iter().map(|k| sizes.bits(k)).fold(0.0, f64::max)),
        Want::Total => primes_needed(sizes.total_bits()),
    };

    let terms = if let Want::Counts(_) = want { most + 1 } else { 1 };
    let rough = primes_needed(choice_bits(board.squares(), want.span(most)));
    if rough == 1 || board.size().1 > MAX_WIDTH {
        return vec![0..terms; rough];
    }
    let is_rough = terms > 1 && rough < PRIMES_WORTH_BOUNDS;
    let sizes = if is_rough { Sizes::rough(board) } else { Sizes::close(board, terms > 1) };
    let is_known = |k: usize, primes: usize| terms > 1 && primes_needed(sizes.bits(k)) <= primes;
    let mut unknown = 0..terms;
    let next = |primes_before: usize| {
        unknown.start += unknown.clone().take_while(|&k| is_known(k, primes_before)).count();
        unknown.end -= unknown.clone().rev().take_while(|&k| is_known(k, primes_before)).count();
        unknown.clone()
    };
    (0..primes(&sizes)).map(next).collect()
}

impl Method for SweepCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let lanes = self.lanes();
        let terms = self.unknown[0].len() as f64;
        let primes = self.unknown.len();
        let spare = usize::from(budget.is_stored) * if terms > 1.0 { primes } else { 1 };
        let combining = lanes as f64
            * (Step::Product.times(POINT_PRODUCTS) + Step::Word.times(terms * TERM_WORDS))
            + Rebuilder::seconds(primes, terms);
        self.cost(lanes.saturating_add(spare), budget)
            .plus(Step::Start.times(SETUP_STARTS) + combining, 24.0 * terms * primes as f64)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let values: Vec<Residue> =
            jobs::results(self, run)?.into_iter().map(|it| it as Residue).collect();
        let simd = run.budget.simd();
        let mut rest = &values[..];
        let mut rebuilder = Rebuilder::new(simd);
        for (prime, unknown, points) in self.primes(run.budget.is_stored) {
            run.progress.check()?;
            let so_far = rebuilder.so_far(prime, self.unknown[0].len());
            let mut residues = so_far.clone();
            residues[unknown.clone()].fill(0);
            let values =
                rest.split_off(..points).filter(|values| values.iter().all(|&it| it < prime.get()));
            if !values.is_some_and(|values| {
                interpolate::complete(&mut residues, &unknown, values, prime, simd)
            }) {
                return Err(jobs::failed_check(self, run));
            }
            rebuilder.push(prime, residues, &so_far);
        }
        let mut counts = rebuilder.counts();
        // A count that is not wanted may be 0 only for want of primes, but is then cut off anyway.
        while self.modulus.is_none() && counts.pop_if(|count| count.is_zero()).is_some() {}
        let span = self.want.span(0);
        Ok(counts.into_iter().take(span.last + 1).skip(span.first).collect())
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        vec![self]
    }

    fn describe(&self) -> String {
        let (width, primes, points) = (self.swept.width, self.unknown.len(), self.lanes());
        format!("transfer-matrix sweep, {width} wide (primes: {primes}, points in all: {points})")
    }
}

impl Jobs for SweepCounts {
    fn name(&self) -> String {
        format!("kings at points {}", self.board.code())
    }

    fn jobs(&self, is_stored: bool) -> Vec<Job> {
        let jobs = |(prime, _, points): (Prime, _, usize)| {
            (1..=points as u64).map(move |point| u64::from(prime.get()) << 32 | point)
        };
        self.primes(is_stored).flat_map(jobs).collect()
    }

    fn grain(&self) -> usize {
        Simd::Avx2.lanes()
    }

    fn cost(&self, jobs: usize, budget: &Budget) -> Estimate {
        self.swept.schedule(jobs, budget).estimate
    }

    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error> {
        let schedule = self.swept.schedule(jobs.len(), run.budget);
        let Run { progress, .. } = run;
        schedule.simd.with_lanes(PointPasses { swept: &self.swept, jobs, schedule, progress, sink })
    }
}

struct PointPasses<'a> {
    swept: &'a SweptRows,
    jobs: &'a [Job],
    schedule: Schedule,
    progress: Progress<'a>,
    sink: Sink<'a>,
}

impl WithLanes for PointPasses<'_> {
    type Output = Result<(), Error>;

    fn with<V: Lanes>(self) -> Self::Output {
        let Self { swept, jobs, schedule, progress, sink } = self;
        let stages = swept.stages::<Residues<V>>()?;
        let passes = jobs.len().div_ceil(V::COUNT);
        let batch_len = V::COUNT * jobs::batch_len(passes, schedule.pass_seconds, schedule.threads);
        let batch = |room: &mut _, at: usize| {
            let batch = jobs.chunks(batch_len).nth(at).unwrap_or_default();
            let mut values = Vec::new();
            for jobs in batch.chunks(V::COUNT) {
                let lane = |&job: &Job| (Prime::known((job >> 32) as u32), job as Residue);
                let weights = weights_at::<V>(&Vec::from_iter(jobs.iter().map(lane)), swept.width);
                let share = progress.part(1.0 / passes as f64);
                let z = swept.pass(room, &weights, schedule.is_halved, share)?;
                let z = weights.ring.plain(z);
                values.extend((0..jobs.len()).map(|lane| u64::from(z.lane(lane))));
            }
            sink(at * batch_len, batch, &values)
        };
        passes::run(schedule.threads, jobs.len().div_ceil(batch_len), &|| {
            let mut room = (KingFrontier::new(&stages), Vec::new());
            Box::new(move |at| batch(&mut room, at))
        })
    }
}
