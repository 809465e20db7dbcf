//! Splits a board into the islands of squares that a king could walk.

use crate::engine::{
    board::{Board, Island},
    cost::Step,
    family::{
        Choice, Counts, Family,
        product::{self, Part},
    },
    question::{Piece, Question},
    run::too_many,
};

/// The steps of finding a square's island, and of planning that island.
const SQUARE_BRANCHES: f64 = 10.0;

pub struct Islands;

impl Family for Islands {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let board = question.board;
        let seconds = || Step::Branch.times(board.squares() as f64 * SQUARE_BRANCHES);
        if board.is_full() || !best.may_repay(seconds()) {
            return;
        }
        let Some(parts) = split(board) else { return };
        let Some(want) = question.want.within(parts.iter().map(|part| part.most).sum()) else {
            return best.settle(too_many());
        };
        let question = Question { want, rival_seconds: best.to_beat(), ..*question };
        best.settle(product::of_parts(&question, &parts, best.planner));
    }
}

/// Each island, cut out in the least rectangle that holds it. `None` if that gains nothing.
fn split(board: &Board) -> Option<Vec<Part>> {
    let mut area_left = Island::MOST_OVERLAP * board.area();
    let mut parts = Vec::new();
    for island in board.clone().islands() {
        let (board, _) = island.cut_out();
        area_left = area_left.checked_sub(board.area())?;
        parts.push(Part { most: Piece::King.bound(&board), board });
    }
    (parts.len() != 1 || parts[0].board != *board).then_some(parts)
}
