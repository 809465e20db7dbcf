//! A count that stores its jobs, and the shards of one.
//!
//! If most of a count's work divides into jobs, those are stored, and the rest is redone each time.
//! Otherwise the whole count is [one job](OneJob). But work that the folder has begun goes on as it
//! began, so that it outlives any change to the planner's costs.

use std::{path::Path, sync::Arc, time::Duration};

use super::{folder::Folder, one_job::OneJob};
use crate::engine::{
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Effort, Question, StoredJobs},
    run::{Job, JobStore, Jobs, Method, Run, boxed, jobs},
};

/// Work that is quicker than this is redone sooner than its records are kept.
const WORTH_STORING_SECONDS: f64 = 2e-3;

pub struct Stored {
    method: Box<dyn Method>,
    pub folder: Folder,
}

/// Which of some equal shares of a stored count's jobs.
#[derive(Clone, Copy)]
pub struct ShardNumber {
    /// From 0.
    pub index: usize,
    pub shards: usize,
}

pub struct Shard {
    pub stored: Arc<Stored>,
    pub number: ShardNumber,
}

/// A shard's jobs in one part of a count.
struct Portion<'a> {
    part: &'a dyn Jobs,
    jobs: usize,
    missing: Vec<Job>,
}

/// The cost of a shard's jobs.
struct Costs {
    all: Estimate,
    left: Estimate,
}

impl ShardNumber {
    pub const WHOLE: Self = Self { index: 0, shards: 1 };
}

impl Stored {
    /// Plans with `plan`, for one agreed machine and budget so that the jobs are the same on all.
    pub fn new(
        path: &Path,
        question: &Question,
        plan: &dyn Fn(&Question) -> Box<dyn Method>,
    ) -> Result<Self, Error> {
        let mut folder = Folder::open(path)?;
        let budget = &Budget { is_stored: true, ..Budget::default().anywhere() };
        let jobs_under: StoredJobs = &|name| folder.jobs_under(name);
        let stored = folder.has_records().then_some(jobs_under);
        let effort = &Effort::within(budget, question.board);
        let question = Question { budget, effort, stored, ..*question };
        let mut method = plan(&question);

        let seconds = |method: &dyn Method| method.estimate(budget).seconds;
        let mut parts = method.divided();
        parts.retain(|&part| {
            (WORTH_STORING_SECONDS..f64::INFINITY).contains(&seconds(part))
                || folder.knows(&part.name())
        });
        let in_jobs: f64 = parts.iter().map(|&part| seconds(part)).sum();
        let is_divided =
            2.0 * in_jobs > seconds(&*method) || parts.iter().any(|part| part.is_begun(&question));
        let mut names: Vec<String> = parts.iter().map(|part| part.name()).collect();
        let whole = OneJob::name_for(&question);
        if !is_divided || folder.knows(&whole) {
            method = boxed(OneJob::new(&question, method, plan));
            names = vec![whole];
        }
        for name in names {
            folder.take_in(name)?;
        }
        Ok(Self { method, folder })
    }

    fn portions(&self, ShardNumber { index, shards }: ShardNumber) -> Vec<Portion<'_>> {
        let mut portions = Vec::new();
        for part in self.method.divided() {
            let Some(done) = self.folder.results(&part.name()) else { continue };
            let jobs = part.jobs(true);
            let grains = jobs.len().div_ceil(part.grain()) as u128;
            let edge = |index: usize| {
                let grains_before = (grains * index as u128).div_ceil(shards as u128) as usize;
                jobs.len().min(grains_before * part.grain())
            };
            let own = &jobs[edge(index)..edge(index + 1)];
            let missing = own.iter().copied().filter(|job| !done.contains_key(job)).collect();
            portions.push(Portion { part, jobs: own.len(), missing });
        }
        portions
    }

    fn costs(&self, number: ShardNumber, budget: &Budget) -> Costs {
        let mut costs = Costs { all: Estimate::FREE, left: Estimate::FREE };
        for Portion { part, jobs, missing } in self.portions(number) {
            let cost =
                |jobs: usize| if jobs == 0 { Estimate::FREE } else { part.cost(jobs, budget) };
            costs.all = costs.all.then(cost(jobs));
            costs.left = costs.left.then(cost(missing.len()));
        }
        costs
    }

    /// The time that a shard's stored jobs stand for.
    pub fn done(&self, number: ShardNumber, budget: &Budget) -> Duration {
        let mut seconds = 0.0;
        for Portion { part, jobs, missing } in self.portions(number) {
            if missing.len() < jobs {
                seconds +=
                    part.cost(jobs, budget).seconds * (1.0 - missing.len() as f64 / jobs as f64);
            }
        }
        Estimate { seconds, ..Estimate::FREE }.time()
    }

    /// A run that stores its jobs. A folder that has them all is only read.
    fn start<'a>(&'a self, number: ShardNumber, run: Run<'a>) -> Result<Run<'a>, Error> {
        self.folder.make()?;
        if self.portions(number).iter().any(|portion| !portion.missing.is_empty()) {
            self.folder.prepare_to_add()?;
        }
        Ok(Run { store: Some(&self.folder), ..run })
    }
}

impl Method for Arc<Stored> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let Costs { all, left } = self.costs(ShardNumber::WHOLE, budget);
        let whole = self.method.estimate(budget);
        left.plus((whole.seconds - all.seconds).max(0.0), (whole.bytes - all.bytes).max(0.0))
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        self.method.run(self.start(ShardNumber::WHOLE, run)?)
    }

    fn describe(&self) -> String {
        self.method.to_string()
    }
}

impl Method<()> for Shard {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.stored.costs(self.number, budget).left
    }

    fn run(&self, run: Run) -> Result<(), Error> {
        let run = self.stored.start(self.number, run)?;
        let Costs { all, left } = self.stored.costs(self.number, run.budget);
        run.progress.advance(1.0 - left.seconds / all.seconds)?;
        for Portion { part, missing, .. } in self.stored.portions(self.number) {
            let share = part.cost(missing.len(), run.budget).seconds / all.seconds;
            jobs::work(part, &missing, run.part(share), &|_, _| Ok(()))?;
        }
        Ok(())
    }

    fn describe(&self) -> String {
        let ShardNumber { index, shards } = self.number;
        format!("share {} of {shards} of {}", index + 1, self.stored.method)
    }
}
