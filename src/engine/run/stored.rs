//! A count that stores its jobs, and the shards of one.
//!
//! If most of a count's work divides into jobs, those are stored, and the rest is redone each time.
//! Otherwise the whole count is one job. It is then made twice, the second time modulo a spare prime.

use std::{fmt, num::NonZeroU64, path::Path, sync::Arc, time::Duration};

use super::{
    context::Run,
    jobs,
    method::{Jobs, Method, Sink, boxed},
    record::Job,
    store::Store,
};
use crate::engine::{
    count::Count,
    error::Error,
    plan::{Budget, Estimate, Modulus},
};

/// Work that is quicker than this is redone sooner than its records are kept.
const WORTH_STORING_SECONDS: f64 = 2e-3;

const SPARE_PRIME: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();

pub struct Stored {
    method: Box<dyn Method>,
    pub store: Store,
}

/// One of some equal shares of a stored count's jobs.
pub struct Shard {
    pub stored: Arc<Stored>,
    /// Its number from 0, and how many there are.
    pub share: (usize, usize),
}

impl Stored {
    /// Plans with `plan`, for one agreed machine and budget so that the jobs are the same on all.
    /// `question` says what is asked, for a count that is one job.
    pub fn new(
        folder: &Path,
        modulus: Modulus,
        question: impl FnOnce() -> String,
        plan: impl Fn(Modulus, &Budget) -> Box<dyn Method>,
    ) -> Result<Self, Error> {
        let budget = &Budget { is_stored: true, ..Budget::default().anywhere() };
        let mut method = plan(modulus, budget);
        let seconds = |method: &dyn Method| method.estimate(budget).seconds;
        let worth_storing = |method: &dyn Method| -> Vec<(String, f64)> {
            let parts = method
                .divided()
                .into_iter()
                .filter(|&it| seconds(it) > WORTH_STORING_SECONDS && seconds(it).is_finite());
            parts.map(|it| (it.question(), seconds(it))).collect()
        };
        let mut parts = worth_storing(&*method);
        if 2.0 * parts.iter().map(|(_, seconds)| seconds).sum::<f64>() <= seconds(&*method) {
            let modulus = modulus.unwrap_or(SPARE_PRIME);
            let question = question();
            parts = vec![(question.clone(), 0.0)];
            method =
                boxed(OneJob { method, check: plan(Some(modulus), budget), modulus, question });
        }
        Ok(Self {
            method,
            store: Store::open(folder, parts.into_iter().map(|(question, _)| question))?,
        })
    }

    /// Each part that is stored, all its jobs, and those in a share that are not yet done.
    fn missing(
        &self,
        (index, count): (usize, usize),
    ) -> impl Iterator<Item = (&dyn Jobs, usize, Vec<Job>)> {
        self.method.divided().into_iter().filter_map(move |part| {
            let done = self.store.results.get(&part.question())?;
            let jobs = part.jobs(true);
            let edge = |index: usize| {
                jobs.len().min(
                    (jobs.len().div_ceil(part.grain()) as u128 * index as u128)
                        .div_ceil(count as u128) as usize
                        * part.grain(),
                )
            };
            let own = &jobs[edge(index)..edge(index + 1)];
            Some((
                part,
                own.len(),
                own.iter().copied().filter(|job| !done.contains_key(job)).collect(),
            ))
        })
    }

    /// The cost of a share's jobs: of all of them, and of those that are not yet done.
    fn costs(&self, share: (usize, usize), budget: &Budget) -> [Estimate; 2] {
        self.missing(share).fold([Estimate::FREE; 2], |[all, left], (part, jobs, missing)| {
            let cost =
                |jobs: usize| if jobs == 0 { Estimate::FREE } else { part.cost(jobs, budget) };
            [all.then(cost(jobs)), left.then(cost(missing.len()))]
        })
    }

    /// The time that a share's stored jobs stand for.
    pub fn done(&self, share: (usize, usize), budget: &Budget) -> Duration {
        let parts = self.missing(share).filter(|(_, jobs, missing)| missing.len() < *jobs);
        let each = parts.map(|(part, jobs, missing)| {
            part.cost(jobs, budget).seconds * (1.0 - missing.len() as f64 / jobs as f64)
        });
        Estimate { seconds: each.sum(), ..Estimate::FREE }.time()
    }
}

impl Method for Arc<Stored> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let [all, left] = self.costs((0, 1), budget);
        let whole = self.method.estimate(budget);
        left.plus((whole.seconds - all.seconds).max(0.0), (whole.bytes - all.bytes).max(0.0))
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        self.method.run(Run { store: Some(&self.store), ..run })
    }
}

impl Method<()> for Shard {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.stored.costs(self.share, budget)[1]
    }

    fn run(&self, run: Run) -> Result<(), Error> {
        let [all, left] = self.stored.costs(self.share, run.budget);
        run.progress.advance(1.0 - left.seconds / all.seconds)?;
        self.stored.missing(self.share).try_for_each(|(part, _, missing)| {
            let run = run.part(part.cost(missing.len(), run.budget).seconds / all.seconds);
            jobs::work(
                part,
                &missing,
                Run { store: Some(&self.stored.store), ..run },
                |_, _| Ok(()),
            )
        })
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.method.fmt(f)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "share {} of {} of {}", self.share.0 + 1, self.share.1, self.stored)
    }
}

struct OneJob {
    method: Box<dyn Method>,
    /// The same count modulo `modulus`.
    check: Box<dyn Method>,
    modulus: NonZeroU64,
    question: String,
}

impl Method for OneJob {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.method.estimate(budget).then(self.check.estimate(budget))
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let words = jobs::results(self, run)?;
        let mut counts = Vec::new();
        let mut rest = &words[..];
        while let [check, len, after @ ..] = rest
            && let Some((limbs, after)) = after.split_at_checked(*len as usize)
        {
            counts.push(
                Some(Count::from_limbs(limbs))
                    .filter(|count| count.remainder(self.modulus) == *check),
            );
            rest = after;
        }
        // One word ends the result, so that it is never empty.
        counts
            .into_iter()
            .collect::<Option<_>>()
            .filter(|_| rest == [0])
            .ok_or_else(|| jobs::failed_check(self, run))
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        vec![self]
    }
}

impl Jobs for OneJob {
    fn question(&self) -> String {
        self.question.clone()
    }

    fn jobs(&self, _: bool) -> Vec<Job> {
        vec![0]
    }

    fn cost(&self, _: usize, budget: &Budget) -> Estimate {
        self.estimate(budget)
    }

    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error> {
        let half = run.within(run.budget).part(0.5);
        let counts = self.method.run(half)?;
        let checks = self.check.run(half)?;
        let mut words = Vec::new();
        for (at, count) in counts.iter().enumerate() {
            words.extend([
                checks.get(at).map_or(0, |it| it.remainder(self.modulus)),
                count.limbs().len() as u64,
            ]);
            words.extend(count.limbs());
        }
        words.push(0);
        sink(0, jobs, &words)
    }
}

impl fmt::Display for OneJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, as one job", self.method)
    }
}
