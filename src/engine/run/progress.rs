//! Progress reports from the threads that count, and cancellation back to them.

use std::{
    ops::ControlFlow,
    panic,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    thread::{self, Thread},
    time::Duration,
};

use crate::engine::error::Error;

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// Work that is expected to be shorter than this gets no thread to watch it.
const WORTH_WATCHING_SECONDS: f64 = 0.01;

/// The whole job, in the units of [`Meter::done`].
const WHOLE: f64 = (1_u64 << 60) as f64;

#[derive(Default)]
struct Meter {
    done: AtomicU64,
    cancelled: AtomicBool,
    ended: AtomicBool,
}

type Work<'a> = &'a (dyn Fn(Progress) -> Result<(), Error> + Sync);
type Callback<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// A share of the whole job, which its holder advances from 0 to 1.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    meter: &'a Meter,
    share: f64,
}

impl Progress<'_> {
    /// Runs work that nobody watches.
    pub fn unwatched<T>(work: impl FnOnce(Progress) -> T) -> T {
        work(Progress { meter: &Meter::default(), share: 1.0 })
    }

    /// Runs work that should take this many seconds, while this thread passes its progress to
    /// `report`.
    pub fn watched(seconds: f64, work: Work, report: Callback) -> Result<(), Error> {
        if report(0.0).is_break() {
            return Err(Error::Cancelled);
        }
        if seconds < WORTH_WATCHING_SECONDS {
            Progress::unwatched(work)?;
        } else {
            Meter::default().watch(work, report)?;
        }
        let _too_late_to_cancel = report(1.0);
        Ok(())
    }

    /// The share for a `fraction` of this one's work.
    pub fn part(self, fraction: f64) -> Self {
        Self { share: self.share * fraction, ..self }
    }

    /// Records that a further `fraction` is done, and fails if the job is cancelled.
    pub fn advance(self, fraction: f64) -> Result<(), Error> {
        self.meter.done.fetch_add((self.share * fraction * WHOLE) as u64, Ordering::Relaxed);
        self.check()
    }

    /// Fails if the job is cancelled.
    #[inline]
    pub fn check(self) -> Result<(), Error> {
        if self.meter.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Stops the work, so that a callback that breaks or panics does not wait for all of it.
struct CancelOnDrop<'a>(&'a Meter);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Wakes the thread that watches, however the work ends.
struct EndOnDrop<'a> {
    meter: &'a Meter,
    watcher: Thread,
}

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.meter.ended.store(true, Ordering::Release);
        self.watcher.unpark();
    }
}

impl Meter {
    fn watch(&self, work: Work, report: Callback) -> Result<(), Error> {
        let progress = Progress { meter: self, share: 1.0 };
        thread::scope(|scope| {
            let _however_this_thread_leaves = CancelOnDrop(self);
            let working = EndOnDrop { meter: self, watcher: thread::current() };
            let Ok(worker) = thread::Builder::new().spawn_scoped(scope, move || {
                let _working = working;
                work(progress)
            }) else {
                return work(progress);
            };
            loop {
                thread::park_timeout(REPORT_EVERY);
                if self.ended.load(Ordering::Acquire) {
                    break;
                }
                let done = self.done.load(Ordering::Relaxed) as f64 / WHOLE;
                if report(done.min(1.0)).is_break() {
                    return Err(Error::Cancelled);
                }
            }
            worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }
}
