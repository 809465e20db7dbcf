//! What the methods of both pieces have in common.
//!
//! Making a [`Method`] is quick and counts nothing. It knows nothing of the machine until it is
//! given a budget.

use std::{collections::HashSet, fmt};

use super::context::{Job, Run};
use crate::engine::{
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Question},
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
    /// All that the results depend on, as one line. They are stored under it.
    fn name(&self) -> String;

    /// Every job. Those for a check are among them if `is_stored`.
    fn jobs(&self, is_stored: bool) -> Vec<Job>;

    /// How many neighbouring jobs are best done together.
    fn grain(&self) -> usize {
        1
    }

    fn cost(&self, jobs: usize, budget: &Budget) -> Estimate;

    /// Does some jobs, and hands over the results of each batch as it ends.
    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error>;

    /// Whether the question's checkpoint was made for these jobs: it has them all, or they are most
    /// of what it has under their name. A few that are left from another count begin nothing.
    fn is_begun(&self, question: &Question) -> bool {
        let Some(jobs_under) = question.stored else { return false };
        let stored: HashSet<Job> = jobs_under(&self.name()).into_iter().collect();
        if stored.is_empty() {
            return false;
        }
        let jobs = self.jobs(true);
        let done = jobs.iter().filter(|job| stored.contains(job)).count();
        done == jobs.len() || 2 * done > stored.len()
    }
}

pub fn boxed<T>(method: impl Method<T> + 'static) -> Box<dyn Method<T>> {
    Box::new(method)
}

/// An answer that is known already, as its own method.
struct Known {
    name: &'static str,
    answer: Vec<Count>,
}

impl Method for Known {
    fn estimate(&self, _: &Budget) -> Estimate {
        Estimate::FREE
    }

    fn run(&self, _: Run) -> Result<Vec<Count>, Error> {
        Ok(self.answer.clone())
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The answer when every k that is wanted is more than fit: no counts.
pub fn too_many() -> Box<dyn Method> {
    boxed(Known { name: "no search: more pieces than fit", answer: Vec::new() })
}

/// The answer on a board with no usable square: no pieces go on it in one way.
pub fn no_squares() -> Box<dyn Method> {
    boxed(Known { name: "no search: no usable square", answer: vec![Count::from(1)] })
}

/// A method whose answer follows at once from another's.
pub fn mapped<A: 'static, B: 'static>(
    method: Box<dyn Method<A>>,
    map: impl Fn(A) -> B + Send + Sync + 'static,
) -> Box<dyn Method<B>> {
    boxed(Mapped { method, map: Box::new(map) })
}

struct Mapped<A, B> {
    method: Box<dyn Method<A>>,
    map: Box<dyn Fn(A) -> B + Send + Sync>,
}

impl<A, B> Method<B> for Mapped<A, B> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.method.estimate(budget)
    }

    fn run(&self, run: Run) -> Result<B, Error> {
        self.method.run(run).map(&self.map)
    }
}

impl<A, B> fmt::Display for Mapped<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.method.fmt(f)
    }
}
