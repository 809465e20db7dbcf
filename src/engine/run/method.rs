//! What the methods of both pieces share: the question, its cost, and the means to run it.
//!
//! A planner builds every [`Method`] that applies, which is quick and counts nothing, and keeps
//! the cheapest. A method that breaks a board into others is handed the planner for those.

use std::fmt;

use super::progress::Progress;
use crate::engine::{
    count::Count,
    error::Error,
    plan::{Budget, Estimate},
};

/// One way to answer one [`Want`] on one board. It displays its name.
pub trait Method: fmt::Display + Send + Sync {
    fn estimate(&self) -> Estimate;

    /// Gives the counts that are wanted, in order, and advances `progress` by 1 in all.
    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error>;
}

pub fn boxed(method: impl Method + 'static) -> Box<dyn Method> {
    Box::new(method)
}

/// Replaces `best` with a `candidate` that the budget prefers to it.
pub fn keep_better(
    budget: &Budget,
    best: &mut Box<dyn Method>,
    candidate: Option<impl Method + 'static>,
) {
    if let Some(better) = candidate.filter(|it| budget.prefers(it.estimate(), best.estimate())) {
        *best = Box::new(better);
    }
}

/// The answer when every k that is wanted is more than fit: no counts.
pub struct TooMany;

impl Method for TooMany {
    fn estimate(&self) -> Estimate {
        Estimate::FREE
    }

    fn run(&self, _: Progress) -> Result<Vec<Count>, Error> {
        Ok(Vec::new())
    }
}

impl fmt::Display for TooMany {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no search: more pieces than fit")
    }
}
