//! Finds the placement with a given rank, on any board that can be counted.
//!
//! Rank the placements by their first square, the later the lower. The count on the squares from
//! some square on then says whether a rank's first piece comes before it, so halving finds that
//! piece. It is the last resort: each placement takes a few counts for each of its pieces.

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Family, Nested},
    logarithm::log2,
    question::Question,
    run::{Run, Source, ready},
};

/// This is planned only if the other methods take longer than a second, and these steps a piece.
const WORTH_TRYING_SECONDS: f64 = 1.0;
const PIECE_STARTS: f64 = 100.0;

pub struct ByCounts;

#[derive(Clone)]
enum Ranks {
    Drawn,
    From(Count),
}

#[derive(Clone)]
struct Unranking {
    nested: Nested,
    board: Board,
    pieces: usize,
    count: Option<Count>,
    ranks: Ranks,
}

impl Family for ByCounts {
    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        offer(question, how_many, Ranks::Drawn, best);
    }

    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        offer(question, 1, Ranks::From(Count::ZERO), best);
    }
}

fn offer(question: &Question, how_many: u64, ranks: Ranks, best: &mut Choice<Box<dyn Source>>) {
    let Question { piece, board, .. } = *question;
    let pieces = question.pieces();
    let how_many = how_many as f64;
    let least_seconds = Step::Start.times(how_many * pieces as f64 * PIECE_STARTS);
    if best.to_beat() <= WORTH_TRYING_SECONDS + least_seconds {
        return;
    }
    let nested = Nested { planner: best.planner, piece };
    // The boards shrink on the way, so a count takes half as long as the first, on average.
    let times = 1.0 + how_many * counts(board, pieces) / 2.0;
    let one = nested.cost(&Question { rival_seconds: best.to_beat() / times, ..*question });
    let seconds = one.seconds * times;
    let estimate = Estimate { seconds, bytes: 2.0 * one.bytes };
    let source = Unranking { nested, board: board.clone(), pieces, count: None, ranks };
    best.offer(ready("a few counts for each piece", estimate, source));
}

/// The counts that one placement takes.
fn counts(board: &Board, pieces: usize) -> f64 {
    pieces as f64 * log2(board.squares() as f64 + 1.0)
}

impl Source for Unranking {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let run = run.part(1.0 / (1.0 + counts(&self.board, self.pieces)));
        let count = match &mut self.count {
            Some(count) => &*count,
            unknown => unknown.insert(self.nested.count(&self.board, self.pieces, run)?),
        };
        let mut rank = match &self.ranks {
            Ranks::From(next) if next < count => next.clone(),
            Ranks::Drawn if !count.is_zero() => random.below_count(count),
            _ => return Ok(None),
        };
        if let Ranks::From(next) = &mut self.ranks {
            next.multiply_add(1, 1);
        }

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
                match self.nested.count(&board.keeping(|it| it >= squares[middle]), pieces, run)? {
                    count if count > rank => low = middle,
                    count => (high, later) = (middle, count),
                }
            }
            rank.subtract(&later);
            board = board
                .keeping(|it| it > squares[low] && !self.nested.piece.attacks(it, squares[low]));
            placement.push(squares[low]);
        }
        Ok(Some(placement))
    }
}
