//! Counts that are made as a part of some other work.

use super::Planner;
use crate::engine::{
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Effort, Piece, Question, Want},
    run::Run,
};

/// Planning takes about this share of the time of a count, and these steps beside.
const PLANNING_SHARE: f64 = 0.25;
const SQUARE_BRANCHES: f64 = 2.0;
const SETUP_STARTS: f64 = 10.0;

/// Plans and makes exact counts while a method runs.
#[derive(Clone, Copy)]
pub struct Nested {
    pub planner: &'static dyn Planner,
    pub piece: Piece,
}

impl Nested {
    pub fn count(self, board: &Board, pieces: usize, run: Run) -> Result<Count, Error> {
        run.progress.check()?;
        let effort = Effort::within(run.budget, board);
        let question = Question::new(self.piece, board, Want::only(pieces), run.budget, &effort);
        Ok(self.planner.counts(&question).run(run)?.pop().unwrap_or(Count::ZERO))
    }

    /// The cost of a count like this question's, with its planning.
    pub fn cost(self, question: &Question) -> Estimate {
        let counting = self
            .planner
            .counts(&Question { is_part: false, ..*question })
            .estimate(question.budget);
        let area = question.board.area() as f64;
        let setup = Step::Start.times(SETUP_STARTS) + Step::Branch.times(area * SQUARE_BRANCHES);
        counting.plus(PLANNING_SHARE * counting.seconds + setup, area)
    }
}

/// The number of placements, from those that use each square: each uses one for each piece.
pub fn count_from(uses: &[Count], pieces: usize) -> Count {
    let mut count = Count::from(u64::from(pieces == 0));
    uses.iter().for_each(|uses| count.add(uses));
    count.scale(1, pieces.max(1) as u64);
    count
}
