//! The most kings that fit, exactly or not at all.

use std::{fmt, num::NonZeroU64};

use crate::engine::{
    board::Board,
    error::Error,
    estimate::Estimate,
    family::Planner as _,
    fullest::{self, Goal},
    planner::TABLE,
    question::{Budget, Effort, Piece, Question, Want},
    run::{Method, Run},
};

/// Searches for some `seconds`. If that proves nothing, the length of the row of counts tells.
pub struct MostKings {
    pub board: Board,
    pub seconds: f64,
}

impl Method<usize> for MostKings {
    fn estimate(&self, _: &Budget) -> Estimate {
        let cost = fullest::narrowing_cost(&self.board);
        Estimate { seconds: cost.seconds.min(self.seconds), ..cost }
    }

    fn run(&self, run: Run) -> Result<usize, Error> {
        let goal = Goal::proof(usize::MAX, self.seconds);
        let found = fullest::search(&self.board, goal, run.part(0.5))?;
        if found.is_exact {
            return Ok(found.at_most);
        }
        let effort = Effort::within(run.budget);
        let question = Question::new(Piece::King, &self.board, Want::ROW, run.budget, &effort);
        let row = TABLE.counts(&Question { modulus: Some(NonZeroU64::MIN), ..question });
        run.budget.admit(row.estimate(run.budget), &row)?;
        Ok(row.run(run.part(0.5))?.len() - 1)
    }
}

impl fmt::Display for MostKings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(fullest::NAME)
    }
}
