//! What a method runs with.

use super::progress::Progress;
use crate::engine::plan::Budget;

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub budget: &'a Budget,
    pub progress: Progress<'a>,
}

impl Run<'_> {
    /// The run of a `fraction` of this one's work.
    pub fn part(self, fraction: f64) -> Self {
        Self { progress: self.progress.part(fraction), ..self }
    }

    /// The run of some work with a budget of its own.
    pub fn within<'b>(&'b self, budget: &'b Budget) -> Run<'b> {
        Run { budget, progress: self.progress }
    }
}
