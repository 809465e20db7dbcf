//! The way in to every count: ask, get a plan or a refusal, and run the plan.

use std::{fmt, num::NonZeroU64, ops::ControlFlow, time::Duration};

use crate::engine::{
    board::Board,
    claims::Piece,
    count::Count,
    error::Error,
    kings,
    plan::{Budget, Estimate, Span, Want},
    rooks,
    run::{Method, Progress, Run},
};

/// Plans counts of one kind of piece, within budgets.
///
/// ```
/// use std::{ops::ControlFlow, time::Duration};
/// use nonattack::{Board, Counter, Error};
///
/// let counter = Counter::kings().threads(2).max_time(Duration::from_secs(60));
/// let plan = counter.row(&Board::from_fn(12, 12, |_, _| true)?)?;
/// eprintln!("{plan}");
/// let counts = plan.run_with(|done| {
///     eprintln!("{:.0}%", 100.0 * done);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(counts[36], 5_109_144_543.into());
///
/// let refusal = counter.row(&Board::from_fn(100, 100, |_, _| true)?);
/// assert!(matches!(refusal, Err(Error::OverBudget { .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    piece: Piece,
    budget: Budget,
    modulus: Option<NonZeroU64>,
}

impl Counter {
    /// A counter of kings, with every core and budgets of 4 GiB and a day. It never reads
    /// [`KINGS`](crate::KINGS), so each is a check on the other.
    pub fn kings() -> Self {
        Self { piece: Piece::King, budget: Budget::default(), modulus: None }
    }

    /// A counter of rooks, with every core and budgets of 4 GiB and a day.
    pub fn rooks() -> Self {
        Self { piece: Piece::Rook, budget: Budget::default(), modulus: None }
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

    /// Plans the count of placements of `k` pieces.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if no method is expected to fit the budgets.
    pub fn one(&self, board: &Board, k: usize) -> Result<Plan<Count>, Error> {
        self.plan(board, Want::Counts(Span { first: k, last: k }), only)
    }

    /// Plans every count, from k = 0 up to the last that is not 0.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn row(&self, board: &Board) -> Result<Plan<Vec<Count>>, Error> {
        self.plan(board, Want::Counts(Span::up_to(usize::MAX)), |counts| counts)
    }

    /// Plans the sum of the counts over every k, the empty placement included.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn total(&self, board: &Board) -> Result<Plan<Count>, Error> {
        self.plan(board, Want::Total, only)
    }

    fn plan<T>(&self, board: &Board, want: Want, finish: Finish<T>) -> Result<Plan<T>, Error> {
        let method = match self.piece {
            Piece::King => kings::plan(board, want, self.modulus, &self.budget),
            Piece::Rook => rooks::plan(board, want, self.modulus, &self.budget),
        };
        let estimate = admit(&*method, &self.budget)?;
        Ok(Plan { method, estimate, budget: self.budget, finish, modulus: self.modulus })
    }
}

fn admit(method: &dyn Method, budget: &Budget) -> Result<Estimate, Error> {
    let estimate = method.estimate(budget);
    match budget.passed_by(estimate) {
        (false, false) => Ok(estimate),
        (over_time, over_memory) => {
            Err(Error::OverBudget { estimate, method: method.to_string(), over_time, over_memory })
        }
    }
}

/// Turns a method's counts into the answer that was asked for.
type Finish<T> = fn(Vec<Count>) -> T;

fn only(mut counts: Vec<Count>) -> Count {
    counts.pop().unwrap_or(Count::ZERO)
}

/// A count that is ready to run. It displays its method and estimate, in words meant for people.
#[must_use]
pub struct Plan<T> {
    method: Box<dyn Method>,
    estimate: Estimate,
    budget: Budget,
    finish: Finish<T>,
    modulus: Option<NonZeroU64>,
}

impl<T> Plan<T> {
    /// What running it is expected to cost.
    #[must_use]
    pub fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn finish(&self, mut counts: Vec<Count>) -> T {
        if let Some(modulus) = self.modulus {
            counts.iter_mut().for_each(|count| *count = count.remainder(modulus).into());
        }
        (self.finish)(counts)
    }

    /// Counts.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the system has less memory to give than the budget allows.
    pub fn run(&self) -> Result<T, Error> {
        Progress::unwatched(|progress| self.method.run(Run { budget: &self.budget, progress }))
            .map(|counts| self.finish(counts))
    }

    /// Counts, calling `report` on this thread with the fraction done: at the start, several times
    /// a second, and with 1 at the end.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `report` breaks before the end, and as [`Plan::run`].
    pub fn run_with(&self, report: impl FnMut(f64) -> ControlFlow<()>) -> Result<T, Error> {
        Progress::watched(
            self.estimate().seconds,
            |progress| self.method.run(Run { budget: &self.budget, progress }),
            report,
        )
        .map(|counts| self.finish(counts))
    }
}

impl<T> fmt::Display for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; estimated at {} with {}", self.method, self.estimate, self.budget.simd())
    }
}

impl<T> fmt::Debug for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({self})")
    }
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
