//! What the methods of both pieces have in common.
//!
//! Making a [`Method`] is quick and counts nothing. It knows nothing of the machine until it is
//! given a budget.

use std::{collections::HashSet, fmt, sync::Arc};

use super::context::{Job, Run};
use crate::engine::{
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Question},
};

/// One way to answer one question on one board.
pub trait Method<T = Vec<Count>>: Send + Sync {
    /// Its name, in words meant for people.
    fn describe(&self) -> String;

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

impl<T> fmt::Display for dyn Method<T> + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe())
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

/// A method that is just its cost and its work.
pub fn simple<T: 'static>(
    name: impl fmt::Display + Send + Sync + 'static,
    cost: impl Fn(&Budget) -> Estimate + Send + Sync + 'static,
    work: impl Fn(Run) -> Result<T, Error> + Send + Sync + 'static,
) -> Box<dyn Method<T>> {
    boxed(Simple { name: Box::new(name), cost: Box::new(cost), work: Box::new(work) })
}

type Work<T> = dyn Fn(Run) -> Result<T, Error> + Send + Sync;

struct Simple<T> {
    name: Box<dyn fmt::Display + Send + Sync>,
    cost: Box<dyn Fn(&Budget) -> Estimate + Send + Sync>,
    work: Box<Work<T>>,
}

impl<T> Method<T> for Simple<T> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        (self.cost)(budget)
    }

    fn run(&self, run: Run) -> Result<T, Error> {
        (self.work)(run)
    }

    fn describe(&self) -> String {
        self.name.to_string()
    }
}

/// The answer when every k that is wanted is more than fit: no counts.
pub fn too_many() -> Box<dyn Method> {
    simple("no search: more pieces than fit", |_| Estimate::FREE, |_| Ok(Vec::new()))
}

/// The answer on a board with no usable square: no pieces go on it in one way.
pub fn no_squares() -> Box<dyn Method> {
    simple("no search: no usable square", |_| Estimate::FREE, |_| Ok(vec![1.into()]))
}

/// A method whose answer follows at once from another's.
pub fn mapped<A: 'static, B: 'static>(
    method: Box<dyn Method<A>>,
    map: impl Fn(A) -> B + Send + Sync + 'static,
) -> Box<dyn Method<B>> {
    let method: Arc<dyn Method<A>> = method.into();
    let priced = method.clone();
    simple(method.clone(), move |it| priced.estimate(it), move |run| method.run(run).map(&map))
}
