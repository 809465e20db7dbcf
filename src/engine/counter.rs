//! The way in to every count: ask, get a plan or a refusal, and run the plan.

use std::{num::NonZeroU64, path::PathBuf, sync::Arc, time::Duration};

use crate::engine::{
    arithmetic::logarithm::log2_binomial,
    board::Board,
    claims::Piece,
    count::{Count, seconds_to_print},
    error::Error,
    placements::{Odds, Placements, Shortage, plan_draws, plan_list, plan_odds},
    plan::{Budget, Estimate, Span, Want},
    planner,
    ready::Plan,
    run::{Method, Run, SourceMethod, Stored, boxed},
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
    /// Planning makes and reads the folder, and the budgets are for the work that is left. Which
    /// jobs there are depends on the question alone, so any machines can [share](Plan::shard) them.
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
        self.counts(board, Want::Counts(Span::only(k)), only)
    }

    /// Plans every count, from k = 0 up to the last that is not 0.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn row(&self, board: &Board) -> Result<Plan<Vec<Count>>, Error> {
        self.counts(board, Want::Counts(Span::up_to(usize::MAX)), |counts| counts)
    }

    /// Plans the sum of the counts over every k, the empty placement included.
    ///
    /// # Errors
    ///
    /// As [`Counter::one`].
    pub fn total(&self, board: &Board) -> Result<Plan<Count>, Error> {
        self.counts(board, Want::Total, only)
    }

    /// Plans the count of placements of `k` pieces that use each square. They are always exact.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if no method is expected to fit the budgets.
    pub fn odds(&self, board: &Board, k: usize) -> Result<Plan<Odds>, Error> {
        let method = plan_odds(self.piece, board, k, &self.budget);
        let squares = board.squares() as f64;
        let bits = self.bits(board, k);
        let holding = Estimate {
            seconds: squares * seconds_to_print(bits),
            bytes: squares * (128.0 + bits / 4.0),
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
        self.placements(plan_list(self.piece, board, k, &self.budget), 0, None)
    }

    /// Plans independent draws of a placement of `k` pieces, in which each is exactly as likely as
    /// any other. In one release, equal arguments and budgets give the same draws on any machine.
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
        self.placements(plan_draws(self.piece, board, k, draws, &self.budget), seed, Some(draws))
    }

    /// Why `k` pieces do not fit, if they do not and that can be shown within a second or so.
    #[must_use]
    pub fn shortage(&self, board: &Board, k: usize) -> Option<Shortage> {
        Shortage::find(self.piece, board, k, &self.budget)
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
        finish: fn(Vec<Count>) -> T,
    ) -> Result<Plan<T>, Error> {
        let Self { piece, modulus, budget, .. } = *self;
        let finish = move |method: &dyn Method, run: Run| {
            let reduced = |count: Count| {
                modulus.map(|modulus| count.remainder(modulus).into()).unwrap_or(count)
            };
            Ok(finish(method.run(run)?.into_iter().map(reduced).collect()))
        };
        let plan = |modulus, budget: &Budget| planner::plan(piece, board, want, modulus, budget);
        let Some(folder) = &self.checkpoint else {
            return Plan::new(plan(modulus, &budget), self.printing(board, want), budget, finish)
                .admitted();
        };
        let question = || {
            let pieces = if piece == Piece::King { "kings" } else { "rooks" };
            let want = match want {
                Want::Counts(span) => {
                    format!("{} to {}", span.first, span.last.min(board.squares().max(span.first)))
                }
                Want::Total => "total".to_owned(),
            };
            format!(
                "{pieces} {want} modulo {} {}",
                modulus.map_or(0, NonZeroU64::get),
                board.code()
            )
        };
        let stored = Arc::new(Stored::new(folder, modulus, question, plan)?);
        let budget = Budget { is_stored: true, ..budget };
        Plan::new(boxed(stored.clone()), self.printing(board, want), budget, finish)
            .of_stored(stored, (0, 1))
            .admitted()
    }

    /// About the size of the count of `k` pieces. Kings give each square less than half a bit.
    fn bits(&self, board: &Board, k: usize) -> f64 {
        let squares = board.squares();
        log2_binomial(squares, k).min(if self.piece == Piece::King {
            0.6 * squares as f64
        } else {
            f64::INFINITY
        })
    }

    /// The cost of writing the counts in decimal.
    fn printing(&self, board: &Board, want: Want) -> Estimate {
        const SAMPLES: usize = 16;
        if self.modulus.is_some() || board.size().0 * board.size().1 <= 400 {
            return Estimate::FREE;
        }
        let most = planner::most(self.piece, board);
        let Some(want) = want.within(most) else { return Estimate::FREE };
        let span = if let Want::Counts(span) = want {
            span
        } else {
            Span::only(most.min(board.squares() / 2))
        };
        let step = span.len().div_ceil(SAMPLES);
        let samples = span.iter().rev();
        let seconds = samples
            .step_by(step)
            .map(|k| step as f64 * seconds_to_print(self.bits(board, k)))
            .sum();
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
