//! How many placements use each square, and the choice of a method for that.

use super::{
    by_squares::BySquares,
    shares::{Shared, count_from},
};
use crate::engine::{
    board::{Board, bits},
    claims::Piece,
    count::Count,
    kings::SweepOdds,
    plan::{Budget, Effort, Span},
    planner,
    rooks::{HoleOdds, SieveOdds},
    run::{Choice, Method, TooMany, boxed},
    tree::{Circuit, TreeOdds},
};

/// Less time than this is not worth more planning.
const INSTANT_SECONDS: f64 = 2e-3;

/// How many placements there are, and how many of them use each square.
///
/// ```
/// let board = "##.\n###\n.#.".parse()?;
/// let odds = nonattack::Counter::rooks().odds(&board, 2)?.run()?;
/// assert_eq!((odds.count(), odds.using(0, 0)), (&7.into(), &3.into()));
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    count: Count,
    /// For each row, its usable columns and the placements that use them.
    rows: Vec<Vec<(usize, Count)>>,
}

impl Odds {
    /// From the placements that use each usable square, which may be left out if there are none.
    pub(crate) fn new(board: &Board, pieces: usize, uses: Vec<Count>) -> Self {
        let count = count_from(&uses, pieces);
        let mut uses = uses.into_iter();
        Self {
            count,
            rows: (0..board.size().0)
                .map(|row| bits::members(board.row(row)).zip(&mut uses).collect())
                .collect(),
        }
    }

    /// The number of placements.
    #[must_use]
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The number of placements with a piece on this square; 0 for a hole, or off the board.
    #[must_use]
    pub fn using(&self, row: usize, column: usize) -> &Count {
        static NONE: Count = Count::ZERO;
        let squares = self.rows.get(row).map_or(&[][..], Vec::as_slice);
        squares
            .binary_search_by_key(&column, |&(column, _)| column)
            .map_or(&NONE, |at| &squares[at].1)
    }
}

/// The cheapest way to count the placements that use each usable square, in reading order.
pub fn plan_odds(piece: Piece, board: &Board, pieces: usize, budget: &Budget) -> Box<dyn Method> {
    let most = planner::most(piece, board);
    let effort = &Effort::default();
    if pieces == 0 || pieces > most {
        return boxed(TooMany);
    }
    if piece == Piece::Rook {
        return Shared::new(board, pieces, |board, rooks| of_rooks(board, rooks, budget, effort))
            .map_or(boxed(TooMany), boxed);
    }
    let mut best = Choice::new(budget, boxed(SweepOdds::new(board, most, pieces)));
    if !board.is_full() || board.size().0.min(board.size().1) <= 14 {
        let terms = Span::only(pieces).terms(most);
        let circuits = Circuit::search(piece, board, terms, best.to_beat(), budget, effort);
        best.offer(circuits.into_iter().map(|it| TreeOdds::plan(it, pieces)));
    }
    if best.to_beat() > board.squares() as f64 * INSTANT_SECONDS {
        best.offer(Some(boxed(BySquares::new(piece, board, pieces, budget))));
    }
    best.method
}

fn of_rooks(board: &Board, rooks: usize, budget: &Budget, effort: &Effort) -> Box<dyn Method> {
    let mut best = Choice::new(budget, boxed(BySquares::new(Piece::Rook, board, rooks, budget)));
    let sieve = (best.to_beat() > INSTANT_SECONDS).then(|| SieveOdds::new(board, rooks)).flatten();
    let by_sieve = sieve.as_ref().map_or(f64::INFINITY, |sieve| sieve.estimate(budget).seconds);
    let to_beat = |best: &Choice| best.to_beat().min(by_sieve);
    if board.is_dense() {
        best.offer(HoleOdds::new(board, rooks, to_beat(&best), budget, effort).map(boxed));
    }
    let terms = Span::only(rooks).terms(planner::most(Piece::Rook, board));
    let circuits = Circuit::search(Piece::Rook, board, terms, to_beat(&best), budget, effort);
    best.offer(circuits.into_iter().map(|it| TreeOdds::plan(it, rooks)));
    best.offer(
        sieve.filter(|_| by_sieve < 2.0 * best.to_beat()).map(SieveOdds::refined).map(boxed),
    );
    best.method
}
