//! What a method runs with.

use super::{progress::Progress, store::Store};
use crate::engine::plan::Budget;

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub budget: &'a Budget,
    pub progress: Progress<'a>,
    /// Where jobs are stored, if they are.
    pub store: Option<&'a Store>,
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
