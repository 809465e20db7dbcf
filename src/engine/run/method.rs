//! What the methods of both pieces have in common.
//!
//! A planner builds every [`Method`] that applies, which is quick and counts nothing, and keeps
//! the cheapest. A method that breaks a board into others is handed the planner for those. A method
//! knows nothing of the machine until it is given a budget.

use std::fmt;

use super::{context::Run, record::Job};
use crate::engine::{
    count::Count,
    error::Error,
    plan::{Budget, Estimate},
};

/// One way to answer one question on one board. It displays its name.
pub trait Method<T = Vec<Count>>: fmt::Display + Send + Sync {
    fn estimate(&self, budget: &Budget) -> Estimate;

    /// Gives the counts that are wanted, in order, and advances the progress by 1 in all.
    ///
    /// Under a modulus they need only be congruent to the counts. They may stop where no more
    /// pieces fit, and a whole row must.
    fn run(&self, run: Run) -> Result<T, Error>;

    /// The methods within this one, itself included, whose work divides into jobs.
    fn divided(&self) -> Vec<&dyn Jobs> {
        Vec::new()
    }
}

/// Takes the place in a list of the first of some jobs, those jobs, and their results.
pub type Sink<'a> = &'a (dyn Fn(usize, &[Job], &[u64]) -> Result<(), Error> + Sync);

/// A method's work as jobs that share nothing. Each job's result is the same number of words.
pub trait Jobs: Method {
    /// All that the results depend on, as one line.
    fn question(&self) -> String;

    /// Every job. Those for a check are among them if `is_stored`.
    fn jobs(&self, is_stored: bool) -> Vec<Job>;

    /// How many neighbouring jobs are best done together.
    fn grain(&self) -> usize {
        1
    }

    fn cost(&self, jobs: usize, budget: &Budget) -> Estimate;

    /// Does some jobs, and hands over the results of each batch as it ends.
    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error>;
}

pub fn boxed<T>(method: impl Method<T> + 'static) -> Box<dyn Method<T>> {
    Box::new(method)
}

/// The best of the methods that have been offered.
pub struct Choice<'a, T = Vec<Count>> {
    budget: &'a Budget,
    pub method: Box<dyn Method<T>>,
    pub estimate: Estimate,
}

impl<'a, T> Choice<'a, T> {
    pub fn new(budget: &'a Budget, method: Box<dyn Method<T>>) -> Self {
        Self { budget, estimate: method.estimate(budget), method }
    }

    pub fn offer(&mut self, methods: impl IntoIterator<Item = Box<dyn Method<T>>>) {
        for method in methods {
            let other = Self::new(self.budget, method);
            if self.budget.prefers(other.estimate, self.estimate) {
                *self = other;
            }
        }
    }

    /// The time that another method must beat.
    pub fn to_beat(&self) -> f64 {
        self.budget.time_to_beat(self.estimate)
    }
}

/// The answer when every k that is wanted is more than fit: no counts.
pub struct TooMany;

impl Method for TooMany {
    fn estimate(&self, _: &Budget) -> Estimate {
        Estimate::FREE
    }

    fn run(&self, _: Run) -> Result<Vec<Count>, Error> {
        Ok(Vec::new())
    }
}

impl fmt::Display for TooMany {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no search: more pieces than fit")
    }
}
