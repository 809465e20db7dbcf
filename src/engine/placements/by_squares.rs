//! The placements that use each square, as a count for each kind of square. It is the last resort,
//! unless the kinds are few: for rooks, squares in equal rows and equal columns are of a kind.

use std::fmt;

use crate::engine::{
    board::{Board, Square},
    claims::Piece,
    count::Count,
    error::Error,
    plan::{Budget, Estimate},
    planner,
    run::{Method, Run, passes},
};

pub struct BySquares {
    piece: Piece,
    board: Board,
    pieces: usize,
    /// The line that stands for each row, and for each column.
    kinds: [Vec<usize>; 2],
    counts: f64,
    /// The cost of one count on one thread.
    each: Estimate,
}

impl BySquares {
    /// Plans for a board with a square, and at least one piece.
    pub fn new(piece: Piece, board: &Board, pieces: usize, budget: &Budget) -> Self {
        let kinds = [board.clone(), board.transposed()].map(|board| {
            let rows = board.size().0;
            let is_symmetric = (0..rows / 2).all(|row| board.row(row) == board.row(rows - 1 - row));
            match piece {
                Piece::Rook => board.first_equal_rows(),
                Piece::King => (0..rows)
                    .map(|row| if is_symmetric { row.min(rows - 1 - row) } else { row })
                    .collect(),
            }
        });
        let mut odds =
            Self { piece, board: board.clone(), pieces, kinds, counts: 0.0, each: Estimate::FREE };
        odds.counts = odds.distinct().count() as f64;
        let rest = odds.rest(odds.distinct().nth(odds.counts as usize / 2).unwrap_or_default());
        Self {
            each: planner::cost_of_one(piece, &rest, pieces - 1, &Budget { threads: 1, ..*budget }),
            ..odds
        }
    }

    fn kind(&self, (row, column): Square) -> Square {
        (self.kinds[0][row], self.kinds[1][column])
    }

    fn distinct(&self) -> impl Iterator<Item = Square> {
        self.board.usable().filter(|&square| self.kind(square) == square)
    }

    fn rest(&self, square: Square) -> Board {
        self.board.keeping(|other| !self.piece.attacks(square, other))
    }
}

impl Method for BySquares {
    fn estimate(&self, budget: &Budget) -> Estimate {
        budget.share_out(self.counts, self.each).1.plus(0.0, 80.0 * self.counts)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let threads = run.budget.share_out(self.counts, self.each).0;
        let squares = Vec::from_iter(self.distinct());
        let budget = Budget { threads: 1, bytes: run.budget.bytes / threads as f64, ..*run.budget };
        let count = |at: usize| {
            planner::one(
                self.piece,
                &self.rest(squares[at]),
                self.pieces - 1,
                run.within(&budget).part(1.0 / self.counts),
            )
        };
        let uses = passes::map(threads, squares.len(), count)?;
        Ok(self
            .board
            .usable()
            .map(|square| uses[squares.partition_point(|&it| it < self.kind(square))].clone())
            .collect())
    }
}

impl fmt::Display for BySquares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a count for each of {} kinds of square", self.counts)
    }
}
