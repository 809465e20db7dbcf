//! What the methods of both pieces share: the question, its cost, and the means to run it.
//!
//! A planner builds every [`Method`] that applies, which is quick and counts nothing, and keeps
//! the cheapest. A method that breaks a board into others is handed the planner for those.

mod budget;
mod estimate;
pub mod logarithm;
pub mod passes;
mod product;
mod progress;
mod want;

use std::fmt;

pub use self::{
    budget::Budget,
    estimate::Estimate,
    product::{Part, Product},
    progress::Progress,
    want::{Span, Want},
};
use crate::{Count, Error};

/// One way to answer one [`Want`] on one board. It displays its name.
pub trait Method: fmt::Display + Send + Sync {
    fn estimate(&self) -> Estimate;

    /// Gives the counts that are wanted, in order, and advances `progress` by 1 in all.
    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error>;
}

pub fn boxed(method: impl Method + 'static) -> Box<dyn Method> {
    Box::new(method)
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
