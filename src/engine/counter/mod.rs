//! The way in to every count: ask, get a plan or a refusal, and run the plan.

mod approximate;
mod counts;
mod placements;

use std::{num::NonZeroU64, path::PathBuf, time::Duration};

pub use self::approximate::Approximator;
use crate::engine::{
    board::{Board, Square},
    error::Error,
    question::{Budget, Effort, Given, Loops, Piece, Question, Want},
};

/// Plans counts of one kind of piece, within budgets.
///
/// | Question | Method |
/// |---|---|
/// | In how many ways can k pieces stand? | [`one`](Self::one) |
/// | The same for every k: the rook or independence polynomial | [`row`](Self::row) |
/// | How many placements are there of any size? | [`total`](Self::total) |
/// | How many full placements hit the board just h times? | [`hits`](Self::hits) |
/// | How likely is each square? | [`odds`](Self::odds) |
/// | Which placements are there? | [`list`](Self::list) |
/// | Which one does a fair draw give? | [`sample`](Self::sample) |
/// | How many pieces fit? | [`most`](Self::most) |
/// | Where can the most go, or k of them evenly? | [`pack`](Self::pack), [`spread`](Self::spread) |
/// | Why do k not fit? | [`shortage`](Self::shortage) |
/// | About how many, past exact reach? | [`approximate`](Self::approximate) |
///
/// A setting that a question cannot use is an [`Error::Contradiction`]. Only the first four take a
/// [modulus](Self::modulo) or a [checkpoint](Self::checkpoint).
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
    /// The time budget, if one was set. A search that has no estimate stops there.
    time_limit: Option<Duration>,
    modulus: Option<NonZeroU64>,
    checkpoint: Option<PathBuf>,
    /// In reading order, and each once.
    given: Vec<Square>,
    /// Those of them on which kings may touch.
    taken: Vec<Square>,
    loops: Loops,
}

impl Counter {
    /// A counter of kings, with every core and budgets of 4 GiB and a day. It never reads
    /// [`KINGS`](crate::KINGS), so each is a check on the other.
    pub fn kings() -> Self {
        Self::of(Piece::King)
    }

    /// A counter of rooks, with every core and budgets of 4 GiB and a day.
    pub fn rooks() -> Self {
        Self::of(Piece::Rook)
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
    /// timed: to stop it, use [`Plan::run_with`](crate::Plan::run_with). A search for the most
    /// kings that fit stops at this limit.
    pub fn max_time(mut self, limit: Duration) -> Self {
        self.budget.seconds = limit.as_secs_f64();
        self.time_limit = Some(limit);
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
    /// [share](crate::Plan::shard) them. Work that the folder has begun goes on by the same method.
    pub fn checkpoint(mut self, folder: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(folder.into());
        self
    }

    /// Asks only about placements with a piece on each of these squares, and on any that were given
    /// before. Every number of pieces includes them.
    ///
    /// A question then fails with [`Error::GivenHole`] or [`Error::GivenAttack`] if they cannot
    /// stand there.
    ///
    /// ```
    /// let board = nonattack::Board::full(3, 3)?;
    /// let cornered = nonattack::Counter::kings().given([(0, 0)]);
    /// assert_eq!(cornered.row(&board)?.run()?, [0, 1, 5, 5, 1].map(Into::into));
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn given(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.given.extend(squares);
        self.given.sort_unstable();
        self.given.dedup();
        self
    }

    /// As [`Counter::given`], but kings on these squares may touch each other, as a party does in
    /// seats that are sold. Each counts as a piece, and keeps the others away.
    ///
    /// ```
    /// let couple = nonattack::Counter::kings().taken([(0, 0), (0, 1)]);
    /// assert_eq!(couple.most(&nonattack::Board::full(2, 6)?)?.run()?, 4);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn taken(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.taken.extend(squares);
        self.taken.sort_unstable();
        self.taken.dedup();
        let taken = self.taken.clone();
        self.given(taken)
    }

    /// Lists and draws only the placements that keep a rule.
    ///
    /// A rule needs rooks, a square board and a rook in every row. Any other question fails with
    /// [`Error::NoLoops`]. One that gives nothing within the [time limit](Counter::max_time) ends
    /// with [`Error::TooRare`]; with no limit, it has 10 s and many times the tries that were
    /// expected. Draws are timed before the first is given, and fail with [`Error::OverBudget`] if
    /// they would not all end within the limit.
    ///
    /// ```
    /// use nonattack::{Board, Counter, Loops};
    ///
    /// let circles = Counter::rooks().loops(Loops::One).list(&Board::full(4, 4)?, 4)?.run()?;
    /// assert_eq!(circles.count(), 6);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn loops(mut self, rule: Loops) -> Self {
        self.loops = rule;
        self
    }

    /// [`Counter::kings`] or [`Counter::rooks`].
    pub fn of(piece: Piece) -> Self {
        Self {
            piece,
            budget: Budget::default(),
            time_limit: None,
            modulus: None,
            checkpoint: None,
            given: Vec::new(),
            taken: Vec::new(),
            loops: Loops::Any,
        }
    }

    fn given_on<'a>(&'a self, board: &'a Board) -> Result<Given<'a>, Error> {
        Given::new(self.piece, board, &self.given, &self.taken)
    }

    /// For a question whose answer is no exact count.
    fn refuse_settings_of_counts(&self) -> Result<(), Error> {
        let what = match (self.modulus, &self.checkpoint) {
            (Some(_), _) => "a modulus is only for exact counts: one, row, total and hits",
            (_, Some(_)) => "a checkpoint is only for exact counts: one, row, total and hits",
            (None, None) => return Ok(()),
        };
        Err(Error::Contradiction { what })
    }

    /// The given pieces, for a question that takes neither those settings nor a rule for loops.
    fn given_plainly<'a>(&'a self, board: &'a Board) -> Result<Given<'a>, Error> {
        self.refuse_settings_of_counts()?;
        self.given_without_loops(board)
    }

    /// The given pieces, for a question that no rule for loops applies to.
    fn given_without_loops<'a>(&'a self, board: &'a Board) -> Result<Given<'a>, Error> {
        match self.loops {
            Loops::Any => self.given_on(board),
            Loops::NoSwaps | Loops::One => Err(Error::NoLoops),
        }
    }

    fn ask<T>(&self, board: &Board, want: Want, plan: impl FnOnce(&Question) -> T) -> T {
        let effort = Effort::within(&self.budget, board);
        plan(&Question::new(self.piece, board, want, &self.budget, &effort))
    }
}
