//! Finds the placement with a given rank, on any board that can be counted.
//!
//! Rank the placements by their first square, the later the lower. The count on the squares from
//! some square on then says whether a rank's first piece comes before it, so halving finds that
//! piece. It is the last resort: each placement takes a few counts for each of its pieces.

use crate::engine::{
    arithmetic::{Random, logarithm::log2},
    board::{Board, Square},
    claims::Piece,
    count::Count,
    error::Error,
    plan::{Budget, Estimate},
    planner,
    run::{Ready, Run, Source, SourceMethod, boxed},
};

#[derive(Clone)]
pub struct ByCounts {
    piece: Piece,
    board: Board,
    pieces: usize,
    count: Option<Count>,
    /// The next rank, unless ranks are drawn.
    next: Option<Count>,
}

impl ByCounts {
    /// For a list if `draws` is `None`; its cost is that of the first placement.
    pub fn plan(
        piece: Piece,
        board: &Board,
        pieces: usize,
        draws: Option<f64>,
        budget: &Budget,
    ) -> SourceMethod {
        let one = planner::cost_of_one(piece, board, pieces, budget);
        let estimate = Estimate {
            seconds: one.seconds * (1.0 + draws.unwrap_or(1.0) * counts(board, pieces) / 2.0),
            bytes: 2.0 * one.bytes,
        };
        let source = Self {
            piece,
            board: board.clone(),
            pieces,
            count: None,
            next: draws.is_none().then_some(Count::ZERO),
        };
        boxed(Ready { name: "a few counts for each piece", estimate, source })
    }
}

fn counts(board: &Board, pieces: usize) -> f64 {
    pieces as f64 * log2(board.squares() as f64 + 1.0)
}

impl Source for ByCounts {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let run = run.part(1.0 / (1.0 + counts(&self.board, self.pieces)));
        let count = self
            .count
            .take()
            .map_or_else(|| planner::one(self.piece, &self.board, self.pieces, run), Ok)?;
        let count = &*self.count.insert(count);
        let mut rank = match &mut self.next {
            Some(next) if *next < *count => next.clone(),
            None if !count.is_zero() => random.below_count(count),
            _ => return Ok(None),
        };
        self.next.iter_mut().for_each(|next| next.multiply_add(1, 1));

        let mut board = self.board.clone();
        let mut placement = Vec::new();
        for pieces in (1..=self.pieces).rev() {
            // More than `rank` placements start at `low` or later, and `later` at `high` or later.
            let squares: Vec<Square> = board.usable().collect();
            let mut low = 0;
            let mut high = squares.len();
            let mut later = Count::ZERO;
            while high - low > 1 {
                let middle = low.midpoint(high);
                match planner::one(
                    self.piece,
                    &board.keeping(|it| it >= squares[middle]),
                    pieces,
                    run,
                )? {
                    count if count > rank => low = middle,
                    count => (high, later) = (middle, count),
                }
            }
            rank.subtract(&later);
            board = board.keeping(|it| it > squares[low] && !self.piece.attacks(it, squares[low]));
            placement.push(squares[low]);
        }
        Ok(Some(placement))
    }
}
