//! The placements that use each square, as a count for each kind of square. It is the last resort,
//! unless the kinds are few: for rooks, squares in equal rows and equal columns are of a kind.

use crate::engine::{
    board::{Board, Square},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Family, Nested, SquareCounts},
    question::{Budget, Piece, Question, Want},
    run::{Method, Run, boxed, passes},
};

/// This is planned only if the other methods take more than these steps for each square.
const SQUARE_STARTS: f64 = 2000.0;

pub struct BySquares;

struct SquareKinds {
    nested: Nested,
    board: Board,
    pieces: usize,
    /// The line that stands for each row, and for each column.
    kinds: [Vec<usize>; 2],
    counts: f64,
    /// The cost of one count on one thread.
    each: Estimate,
}

impl Family for BySquares {
    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        if best.to_beat() > Step::Start.times(question.board.squares() as f64 * SQUARE_STARTS) {
            let nested = Nested { planner: best.planner, piece: question.piece };
            best.offer(boxed(SquareKinds::new(question, nested)));
        }
    }
}

impl SquareKinds {
    fn new(question: &Question, nested: Nested) -> Self {
        let Question { piece, board, budget, .. } = *question;
        let pieces = question.pieces();
        let kinds = [board.clone(), board.transposed()].map(|board| {
            let (rows, _) = board.size();
            match piece {
                Piece::Rook => board.first_equal_rows(),
                Piece::King if board.is_own_mirror() => {
                    (0..rows).map(|row| row.min(rows - 1 - row)).collect()
                }
                Piece::King => (0..rows).collect(),
            }
        });
        let mut odds =
            Self { nested, board: board.clone(), pieces, kinds, counts: 0.0, each: Estimate::FREE };
        odds.counts = odds.distinct().count() as f64;
        let typical = odds.distinct().nth(odds.counts as usize / 2).unwrap_or_default();
        let rest = odds.rest(typical);
        let budget = &Budget { threads: 1, ..*budget };
        let each =
            nested.cost(&Question { budget, ..question.about(&rest, Want::only(pieces - 1)) });
        Self { each, ..odds }
    }

    fn kind(&self, (row, column): Square) -> Square {
        (self.kinds[0][row], self.kinds[1][column])
    }

    fn distinct(&self) -> impl Iterator<Item = Square> {
        self.board.usable().filter(|&square| self.kind(square) == square)
    }

    fn rest(&self, square: Square) -> Board {
        self.board.keeping(|other| !self.nested.piece.attacks(square, other))
    }
}

impl Method for SquareKinds {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let held = (Count::OVERHEAD_BYTES + size_of::<Square>() as f64) * self.counts;
        budget.share_out(self.counts, self.each).1.plus(0.0, held)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let threads = run.budget.share_out(self.counts, self.each).0;
        let squares = Vec::from_iter(self.distinct());
        let budget = Budget { threads: 1, bytes: run.budget.bytes / threads as f64, ..*run.budget };
        let count = |at: usize| {
            let share = run.within(&budget).part(1.0 / self.counts);
            self.nested.count(&self.rest(squares[at]), self.pieces - 1, share).map(Some)
        };
        let uses: Vec<Count> =
            passes::map(threads, squares.len(), &count)?.into_iter().flatten().collect();
        let of = |square| uses[squares.partition_point(|&it| it < self.kind(square))].clone();
        Ok(self.board.usable().map(of).collect())
    }

    fn describe(&self) -> String {
        format!("a count for each of {} kinds of square", self.counts)
    }
}
