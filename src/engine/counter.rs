//! The way in to every count: ask, get a plan or a refusal, and run the plan.

use std::{num::NonZeroU64, path::PathBuf, sync::Arc, time::Duration};

use crate::engine::{
    answers::{Odds, Placements, Rectangle, Shortage},
    arithmetic::logarithm::log2_binomial,
    board::Board,
    checkpoint::{ShardNumber, Stored},
    count::{Count, seconds_to_print},
    error::Error,
    estimate::Estimate,
    methods::family::Planner as _,
    plan::Plan,
    planner::Table,
    question::{Budget, Effort, Piece, Question, Span, Want},
    run::{Method, Run, SourceMethod, boxed},
};

/// The bits that a square adds to a count of kings: 0.43 on a wide board, and 0.69 on one line.
const KING_BITS: f64 = 0.6;

/// What the odds hold for a square, beside two copies of its count.
const SQUARE_BYTES: f64 = 128.0;

/// The counts of a board no larger than this are a few words each.
const PRINTED_AT_ONCE_AREA: usize = 400;

/// The time to print a row is judged from this many of its counts.
const PRINTING_SAMPLES: usize = 16;

const ROW: Want = Want::Counts(Span { first: 0, last: usize::MAX });

/// Plans counts of one kind of piece, within budgets.
///
/// ```
/// use std::{ops::ControlFlow, time::Duration};
/// use nonattack::{Board, Counter, Error};
///
/// let counter = Counter::kings().threads(2).max_time(Duration::from_secs(60));
/// let plan = counter.row(&Board::full(12, 12)?)?;
/// eprintln!("{plan}");
/// let counts = plan.run_with(|done| {
///     eprintln!("{:.0}%", 100.0 * done);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(counts[36], 5_109_144_543.into());
///
/// let refusal = counter.row(&Board::full(100, 100)?);
/// assert!(matches!(refusal, Err(Error::OverBudget { .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    piece: Piece,
    budget: Budget,
    modulus: Option<NonZeroU64>,
    checkpoint: Option<PathBuf>,
}

impl Counter {
    /// A counter of kings, with every core and budgets of 4 GiB and a day. It never reads
    /// [`KINGS`](crate::KINGS), so each is a check on the other.
    pub fn kings() -> Self {
        Self { piece: Piece::King, budget: Budget::default(), modulus: None, checkpoint: None }
    }

    /// A counter of rooks, with every core and budgets of 4 GiB and a day.
    pub fn rooks() -> Self {
        Self { piece: Piece::Rook, budget: Budget::default(), modulus: None, checkpoint: None }
    }

    /// Uses at most this many threads; 0 means every core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.budget.threads = threads;
        self
    }

    /// Refuses a count that is estimated to need more bytes than this.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.budget.bytes = bytes as f64;
        self
    }

    /// Refuses a count that is estimated to take longer than this. One that has started is not
    /// timed: to stop it, use [`Plan::run_with`].
    pub fn max_time(mut self, limit: Duration) -> Self {
        self.budget.seconds = limit.as_secs_f64();
        self
    }

    /// Gives each count modulo `modulus`, and skips the exact count where that is quicker.
    pub fn modulo(mut self, modulus: NonZeroU64) -> Self {
        self.modulus = Some(modulus);
        self
    }

    /// Stores each job of a count in this folder as it ends, and skips the jobs that it holds.
    ///
    /// Planning reads the folder, running makes it, and the budgets are for the work that is left.
    /// Which jobs there are depends on the question alone, so any machines can
    /// [share](Plan::shard) them. Work that the folder has begun goes on by the same method.
    pub fn checkpoint(mut self, folder: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(folder.into());
        self
    }

    /// Plans the count of placements of `k` pieces.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if no method is expected to fit the budgets. With a checkpoint, also
    /// [`Error::Checkpoint`], [`Error::NewerCheckpoint`] and [`Error::Inconsistent`].
    pub fn one(&self, board: &Board, k: usize) -> Result<Plan<Count>, Error> {
        self.counts(board, Want::only(k), Estimate::FREE, Box::new(only))
    }

    /// Plans every count, from k = 0 up to the last that is not 0.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn row(&self, board: &Board) -> Result<Plan<Vec<Count>>, Error> {
        self.counts(board, ROW, Estimate::FREE, Box::new(|counts| counts))
    }

    /// Plans the sum of the counts over every k, the empty placement included.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn total(&self, board: &Board) -> Result<Plan<Count>, Error> {
        self.counts(board, Want::Total, Estimate::FREE, Box::new(only))
    }

    /// Plans the hit numbers, which are of rooks whatever the counter's piece. Put a rook in every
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
    /// As [`Counter::one`].
    pub fn hits(&self, board: &Board) -> Result<Plan<Vec<Count>>, Error> {
        let modulus = self.modulus;
        let rectangle = Rectangle::new(board.size());
        let finish = Box::new(move |row| rectangle.hits(row, modulus));
        Self { piece: Piece::Rook, ..self.clone() }.counts(
            board,
            ROW,
            rectangle.cost(modulus),
            finish,
        )
    }

    /// Plans the search for the most pieces that fit. It takes no modulus and no checkpoint.
    ///
    /// ```
    /// let board = "###\n#.#\n##.".parse()?;
    /// assert_eq!(nonattack::Counter::kings().most(&board)?.run()?, 3);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if no method is expected to fit the budgets.
    pub fn most(&self, board: &Board) -> Result<Plan<usize>, Error> {
        let method = self.ask(board, Want::Total, |question| Table.most(question));
        Plan::new(method, Estimate::FREE, self.budget, |method, run| method.run(run)).admitted()
    }

    /// Plans the count of placements of `k` pieces that use each square. They are always exact.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if no method is expected to fit the budgets.
    pub fn odds(&self, board: &Board, k: usize) -> Result<Plan<Odds>, Error> {
        let method = self.ask(board, Want::only(k), |question| Table.odds(question));
        let squares = board.squares() as f64;
        let bits = self.bits(board, k);
        let holding = Estimate {
            seconds: squares * seconds_to_print(bits),
            bytes: squares * (SQUARE_BYTES + 2.0 * bits / 8.0),
        };
        let board = board.clone();
        let finish =
            move |method: &dyn Method, run: Run| Ok(Odds::new(&board, k, method.run(run)?));
        Plan::new(method, holding, self.budget, finish).admitted()
    }

    /// Plans a list of every placement of `k` pieces, once each, in no promised order. The budgets
    /// are for finding the first.
    ///
    /// # Errors
    ///
    /// As [`Counter::odds`].
    pub fn list(&self, board: &Board, k: usize) -> Result<Plan<Placements>, Error> {
        self.placements(self.ask(board, Want::only(k), |question| Table.list(question)), 0, None)
    }

    /// Plans independent draws of a placement of `k` pieces, in which each is exactly as likely as
    /// any other. In one release, equal arguments and budgets give the same draws on any machine;
    /// another number of `draws` may give other ones.
    ///
    /// # Errors
    ///
    /// As [`Counter::odds`].
    pub fn sample(
        &self,
        board: &Board,
        k: usize,
        draws: u64,
        seed: u64,
    ) -> Result<Plan<Placements>, Error> {
        let method = self.ask(board, Want::only(k), |question| Table.draws(question, draws));
        self.placements(method, seed, Some(draws))
    }

    /// Why `k` pieces do not fit, if they do not and that can be shown within a few seconds.
    #[must_use]
    pub fn shortage(&self, board: &Board, k: usize) -> Option<Shortage> {
        self.ask(board, Want::only(k), Shortage::find)
    }

    fn ask<T>(&self, board: &Board, want: Want, plan: impl FnOnce(&Question) -> T) -> T {
        let effort = Effort::within(&self.budget);
        plan(&Question::new(self.piece, board, want, &self.budget, &effort))
    }

    fn placements(
        &self,
        method: SourceMethod,
        seed: u64,
        draws: Option<u64>,
    ) -> Result<Plan<Placements>, Error> {
        let start =
            move |method: &dyn Method<_>, run: Run| Placements::start(method, seed, draws, run);
        Plan::new(method, Estimate::FREE, self.budget, start).admitted()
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
        let plan = |question: &Question| Table.counts(question);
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

impl Board {
    /// Counts the placements of `k` kings.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`] and [`Plan::run`], with the default budgets.
    pub fn kings(&self, k: usize) -> Result<Count, Error> {
        Counter::kings().one(self, k)?.run()
    }

    /// Counts the placements of `k` rooks.
    ///
    /// # Errors
    ///
    /// As [`Board::kings`].
    pub fn rooks(&self, k: usize) -> Result<Count, Error> {
        Counter::rooks().one(self, k)?.run()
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
