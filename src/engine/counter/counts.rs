//! The questions whose answers are counts.

use std::{iter, sync::Arc};

use super::Counter;
use crate::engine::{
    answers::{Odds, Rectangle},
    board::Board,
    checkpoint::{ShardNumber, Stored},
    count::{Count, seconds_to_print},
    error::Error,
    estimate::Estimate,
    family::Planner as _,
    logarithm::log2_binomial,
    plan::Plan,
    planner::{TABLE, rooks_at_once},
    question::{Budget, Piece, Question, Span, Want},
    run::{Method, Run, boxed},
};

/// The bits that a square adds to a count of kings: 0.43 on a wide board, and 0.69 on one line.
const KING_BITS: f64 = 0.6;

/// What the odds hold for a square, beside two copies of its count.
const SQUARE_BYTES: f64 = 128.0;

/// The counts of a board no larger than this are a few words each.
const PRINTED_AT_ONCE_AREA: usize = 400;

/// The time to print a row is judged from this many of its counts.
const PRINTING_SAMPLES: usize = 16;

impl Counter {
    /// Plans the count of placements of `k` pieces.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if no method is expected to fit the budgets, and those of
    /// [`Counter::given`] and [`Counter::loops`]. With a checkpoint, also [`Error::Checkpoint`],
    /// [`Error::NewerCheckpoint`] and [`Error::Inconsistent`].
    #[doc(alias("count", "count_k", "permanent", "placements"))]
    pub fn one(&self, board: &Board, k: usize) -> Result<Plan<Count>, Error> {
        let given = self.given_without_loops(board)?;
        self.counts(&given.rest, Want::only(given.others(k)), Estimate::FREE, Box::new(only))
    }

    /// Plans every count, from k = 0 up to the last that is not 0.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    #[doc(alias("counts", "all", "every_k", "polynomial", "rook_polynomial"))]
    pub fn row(&self, board: &Board) -> Result<Plan<Vec<Count>>, Error> {
        let rest = self.given_without_loops(board)?.rest;
        let given = self.given.len();
        self.counts(&rest, Want::ROW, Estimate::FREE, Box::new(move |row| shifted(row, given)))
    }

    /// Plans the sum of the counts over every k, the empty placement included.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn total(&self, board: &Board) -> Result<Plan<Count>, Error> {
        let rest = self.given_without_loops(board)?.rest;
        self.counts(&rest, Want::Total, Estimate::FREE, Box::new(only))
    }

    /// Plans the hit numbers, which only rooks have. Put a rook in every
    /// line of the shorter side, on holes too: the h-th counts the ways with just h on usable squares.
    /// They end at the last that is not 0.
    ///
    /// ```
    /// let own_hats = nonattack::Board::from_fn(4, 4, |row, column| row == column)?;
    /// let hits = nonattack::Counter::rooks().hits(&own_hats)?.run()?;
    /// assert_eq!(hits, [9, 8, 6, 0, 1].map(Into::into));
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Counter::one`], and [`Error::Contradiction`] for kings.
    pub fn hits(&self, board: &Board) -> Result<Plan<Vec<Count>>, Error> {
        if self.piece == Piece::King {
            return Err(Error::Contradiction { what: "only rooks have hit numbers" });
        }
        let board = self.given_without_loops(board)?.without_their_lines();
        let given = self.given.len();
        let modulus = self.modulus;
        let rectangle = Rectangle::new(board.size());
        let finish = Box::new(move |row| shifted(rectangle.hits(row, modulus), given));
        self.counts(&board, Want::ROW, rectangle.cost(modulus), finish)
    }

    /// Plans the count of placements of `k` pieces that use each square. They are always exact.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`], and [`Error::Contradiction`] with a modulus or a checkpoint.
    pub fn odds(&self, board: &Board, k: usize) -> Result<Plan<Odds>, Error> {
        let given = self.given_plainly(board)?;
        let k = given.others(k);
        let board = &*given.rest;
        let method = self.ask(board, Want::only(k), |question| TABLE.odds(question));
        let holding = self.holding_odds(board, k);
        let board = board.clone();
        let given = self.given.clone();
        let finish = move |method: &dyn Method, run: Run| {
            Ok(Odds::new(&board, k, method.run(run)?).with_given(&given))
        };
        Plan::new(method, holding, self.budget, finish).admitted()
    }

    /// The cost of holding and printing a count for each square.
    pub(super) fn holding_odds(&self, board: &Board, k: usize) -> Estimate {
        let squares = board.squares() as f64;
        let bits = self.bits(board, k);
        Estimate {
            seconds: squares * seconds_to_print(bits),
            bytes: squares * (SQUARE_BYTES + 2.0 * bits / 8.0),
        }
    }

    fn counts<T: Send + 'static>(
        &self,
        board: &Board,
        want: Want,
        finishing: Estimate,
        finish: Box<dyn Fn(Vec<Count>) -> T + Send + Sync>,
    ) -> Result<Plan<T>, Error> {
        let Self { modulus, budget, .. } = *self;
        let finish = move |method: &dyn Method, run: Run| {
            let reduced = |count: Count| count.reduced(modulus);
            Ok(finish(method.run(run)?.into_iter().map(reduced).collect()))
        };
        let plan = |question: &Question| TABLE.counts(question);
        let printing = self.printing(board, want).then(finishing);
        let Some(folder) = &self.checkpoint else {
            let method = self.ask(board, want, |question| plan(&Question { modulus, ..*question }));
            return Plan::new(method, printing, budget, finish).admitted();
        };
        let open =
            |question: &Question| Stored::new(folder, &Question { modulus, ..*question }, &plan);
        let stored = Arc::new(self.ask(board, want, open)?);
        let budget = Budget { is_stored: true, ..budget };
        Plan::new(boxed(stored.clone()), printing, budget, finish)
            .of_stored(stored, ShardNumber::WHOLE)
            .admitted()
    }

    /// About the size of the count of `k` pieces.
    fn bits(&self, board: &Board, k: usize) -> f64 {
        let by_choice = log2_binomial(board.squares(), k);
        match self.piece {
            Piece::King => by_choice.min(KING_BITS * board.squares() as f64),
            Piece::Rook => by_choice,
        }
    }

    /// The cost of writing the counts in decimal.
    fn printing(&self, board: &Board, want: Want) -> Estimate {
        if self.modulus.is_some() || board.area() <= PRINTED_AT_ONCE_AREA {
            return Estimate::FREE;
        }
        let most = self.piece.bound(board);
        let span = match want.within(most) {
            Some(Want::Counts(span)) => span,
            Some(Want::Total) => Span::only(most.min(board.squares() / 2)),
            None => return Estimate::FREE,
        };
        let step = span.len().div_ceil(PRINTING_SAMPLES);
        let samples = span.iter().rev().step_by(step);
        let seconds = samples.map(|k| step as f64 * seconds_to_print(self.bits(board, k))).sum();
        Estimate { seconds, bytes: 0.0 }
    }
}

fn only(mut counts: Vec<Count>) -> Count {
    counts.pop().unwrap_or(Count::ZERO)
}

/// A row of counts of the other pieces, as one of all.
fn shifted(row: Vec<Count>, given: usize) -> Vec<Count> {
    iter::repeat_n(Count::ZERO, given).chain(row).collect()
}

impl Board {
    /// Counts the placements of `k` kings.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`] and [`Plan::run`], with the default budgets.
    pub fn kings(&self, k: usize) -> Result<Count, Error> {
        Counter::kings().one(self, k)?.run()
    }

    /// Counts the placements of `k` rooks. Up to 10 × 10 it needs no plan, and so is the quickest way.
    ///
    /// # Errors
    ///
    /// As [`Board::kings`].
    pub fn rooks(&self, k: usize) -> Result<Count, Error> {
        rooks_at_once(self, k).map_or_else(|| Counter::rooks().one(self, k)?.run(), Ok)
    }

    /// Counts the placements of k kings, from k = 0 up to the last count that is not 0.
    ///
    /// # Errors
    ///
    /// As [`Board::kings`].
    pub fn king_counts(&self) -> Result<Vec<Count>, Error> {
        Counter::kings().row(self)?.run()
    }

    /// Counts the placements of k rooks, from k = 0 up to the last count that is not 0.
    ///
    /// # Errors
    ///
    /// As [`Board::kings`].
    pub fn rook_counts(&self) -> Result<Vec<Count>, Error> {
        Counter::rooks().row(self)?.run()
    }
}
