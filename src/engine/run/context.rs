//! What a method runs with.

use std::{collections::HashMap, path::PathBuf};

use super::progress::Progress;
use crate::engine::{error::Error, question::Budget};

/// The name of a job, which says what to compute.
pub type Job = u64;

/// The words of the result of each job that is done.
pub type JobResults = HashMap<Job, Vec<u64>>;

/// Keeps the results of jobs, under the name of the work that they are part of.
pub trait JobStore: Sync {
    /// `None` for work that is not to be stored.
    fn results(&self, name: &str) -> Option<&JobResults>;

    fn add(&self, name: &str, results: Vec<(Job, Vec<u64>)>) -> Result<(), Error>;

    /// Where the results are, as a pattern of file names.
    fn pattern(&self, name: &str) -> PathBuf;
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub budget: &'a Budget,
    pub progress: Progress<'a>,
    /// Where jobs are stored, if they are.
    pub store: Option<&'a dyn JobStore>,
}

impl<'a> Run<'a> {
    pub fn new(budget: &'a Budget, progress: Progress<'a>) -> Self {
        Self { budget, progress, store: None }
    }

    /// The run of a `fraction` of this one's work.
    pub fn part(self, fraction: f64) -> Self {
        Self { progress: self.progress.part(fraction), ..self }
    }

    /// The run of some work with a budget of its own, which is not stored.
    pub fn within<'b>(&'b self, budget: &'b Budget) -> Run<'b> {
        Run::new(budget, self.progress)
    }
}

/// Runs a little work that a plan depends on. Nobody can cancel it.
pub fn while_planning<T>(work: impl FnOnce(Run) -> Result<T, Error>) -> T {
    Progress::unwatched(|progress| work(Run::new(&Budget::for_planning(), progress)))
        .expect("only cancelling makes it fail")
}
