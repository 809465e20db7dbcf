//! The planner for counts, whichever the piece.

use crate::engine::{
    board::Board,
    claims::Piece,
    count::Count,
    error::Error,
    kings,
    plan::{Budget, Estimate, Modulus, Span, Want},
    rooks,
    run::{Method, Run},
};

pub fn plan(
    piece: Piece,
    board: &Board,
    want: Want,
    modulus: Modulus,
    budget: &Budget,
) -> Box<dyn Method> {
    match piece {
        Piece::King => kings::plan(board, want, modulus, budget),
        Piece::Rook => rooks::plan(board, want, modulus, budget),
    }
}

/// Plans the exact count of `k` pieces.
pub fn plan_one(piece: Piece, board: &Board, k: usize, budget: &Budget) -> Box<dyn Method> {
    plan(piece, board, Want::Counts(Span::only(k)), None, budget)
}

/// Plans and makes the exact count of `k` pieces, as a part of some other work.
pub fn one(piece: Piece, board: &Board, k: usize, run: Run) -> Result<Count, Error> {
    run.progress.check()?;
    Ok(plan_one(piece, board, k, run.budget).run(run)?.pop().unwrap_or(Count::ZERO))
}

/// The cost of [`one`] on a board like this one.
pub fn cost_of_one(piece: Piece, board: &Board, k: usize, budget: &Budget) -> Estimate {
    let estimate = plan_one(piece, board, k, budget).estimate(budget);
    let (rows, columns) = board.size();
    estimate.plus(
        estimate.seconds / 4.0 + 1e-5 + (rows * columns) as f64 * 2e-8,
        (rows * columns) as f64,
    )
}

/// No more pieces than this fit.
pub fn most(piece: Piece, board: &Board) -> usize {
    match piece {
        Piece::King => kings::most_kings(board),
        Piece::Rook => board.size().0.min(board.size().1),
    }
}
