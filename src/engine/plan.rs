//! Work that has been planned and admitted.

use std::{
    fmt,
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::engine::{
    checkpoint::{Shard, ShardNumber, Stored},
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Progress, Run, boxed, simple},
};

/// An answer on its way from the thread that found it. Any `T` can be asked for this way, though
/// only one that can be sent is ever planned.
type Answer<T> = Box<dyn FnOnce() -> T + Send>;

/// Work that is ready to run. It displays its method and estimate, in words meant for people; with
/// `{:#}`, its method alone.
#[must_use]
pub struct Plan<T> {
    method: Box<dyn Method<Answer<T>>>,
    budget: Budget,
    estimate: Estimate,
    /// The stored count that this is, or is a share of, and the time of the work that is done.
    stored: Option<(Arc<Stored>, Duration)>,
}

impl<T: Send + 'static> Plan<T> {
    pub(crate) fn new<M: 'static>(
        method: Box<dyn Method<M>>,
        extra: Estimate,
        budget: Budget,
        finish: impl Fn(&dyn Method<M>, Run) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Self {
        let estimate = method.estimate(&budget).plus(extra.seconds, extra.bytes);
        let method: Arc<dyn Method<M>> = method.into();
        let work = {
            let method = method.clone();
            move |run: Run| finish(&*method, run).map(|it| Box::new(move || it) as Answer<T>)
        };
        Self { method: simple(method, move |_| estimate, work), estimate, budget, stored: None }
    }

    pub(crate) fn of(method: Box<dyn Method<T>>, budget: Budget) -> Self {
        Self::new(method, Estimate::FREE, budget, |method, run| method.run(run))
    }

    pub(crate) fn of_stored(self, stored: Arc<Stored>, number: ShardNumber) -> Self {
        let done = stored.done(number, &self.budget);
        Self { stored: Some((stored, done)), ..self }
    }

    pub(crate) fn admitted(self) -> Result<Self, Error> {
        self.budget.admit(self.estimate, &self.method).map(|()| self)
    }
}

impl<T> Plan<T> {
    /// What running it, and writing its counts in decimal, is expected to cost.
    #[must_use]
    pub fn estimate(&self) -> Estimate {
        self.estimate
    }

    /// Does the work.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the system has less memory to give than the budget allows, and
    /// [`Error::OverBudget`] if the most kings, or a count near it, need more than was estimated.
    /// With a checkpoint, also [`Error::Checkpoint`] and [`Error::Inconsistent`].
    pub fn run(&self) -> Result<T, Error> {
        Progress::unwatched(|progress| self.method.run(Run::new(&self.budget, progress)))
            .map(|answer| answer())
    }

    /// Does the work, calling `report` on this thread with the fraction done: at the start, several
    /// times a second, and with 1 at the end. Stored work counts as done.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `report` breaks before the end, and as [`Plan::run`].
    pub fn run_with(&self, mut report: impl FnMut(f64) -> ControlFlow<()>) -> Result<T, Error> {
        let found = Mutex::new(None);
        let work = |progress: Progress| {
            let answer = self.method.run(Run::new(&self.budget, progress))?;
            *found.lock().expect("nothing else holds it") = Some(answer);
            Ok(())
        };
        Progress::watched(self.estimate.seconds, &work, &mut report)?;
        let answer = found.into_inner().ok().flatten().expect("work that ends well has an answer");
        Ok(answer())
    }

    /// The expected time of the work that a [checkpoint](crate::Counter::checkpoint) already holds.
    #[must_use]
    pub fn stored(&self) -> Duration {
        self.stored.as_ref().map_or(Duration::ZERO, |&(_, time)| time)
    }

    /// The records in a checkpoint that were found damaged. Running it sets them aside, and
    /// does their jobs again.
    #[must_use]
    pub fn damaged(&self) -> &[PathBuf] {
        self.stored.as_ref().map_or(&[], |(stored, _)| &stored.folder.damaged)
    }

    /// The plan that only stores the `number`-th of `shards` equal shares of the jobs, counted from
    /// 1. `None` if there is no such share, or no checkpoint.
    ///
    /// ```no_run
    /// let counter = nonattack::Counter::kings().checkpoint("work");
    /// let board = nonattack::Board::full(30, 30)?;
    /// counter.row(&board)?.shard(3, 64).unwrap().run()?;
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    #[must_use]
    pub fn shard(&self, number: usize, shards: usize) -> Option<Plan<()>> {
        let (stored, _) = self.stored.as_ref().filter(|_| (1..=shards).contains(&number))?;
        let number = ShardNumber { index: number - 1, shards };
        let shard = boxed(Shard { stored: stored.clone(), number });
        Some(Plan::of(shard, self.budget).of_stored(stored.clone(), number))
    }
}

impl<T> fmt::Display for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.method)?;
        if f.alternate() {
            Ok(())
        } else {
            write!(f, "; estimated at {} with {}", self.estimate, self.budget.simd())
        }
    }
}

impl<T> fmt::Debug for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({self})")
    }
}
