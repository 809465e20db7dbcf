//! A deadline that many threads keep, and that is also their progress.

use std::{sync::Mutex, time::Instant};

use crate::engine::{error::Error, run::Progress};

/// The real clock is read once in this much estimated work, so reading it costs nothing.
pub const TICK_SECONDS: f64 = 2e-4;

/// What work that meets its deadline ends with.
pub const OUT_OF_TIME: Error = Error::Unsure {
    cause: "the Markov chains did not reach equilibrium in the time that they had",
};

pub struct Deadline<'a> {
    started: Instant,
    seconds: f64,
    progress: Progress<'a>,
    /// The share of the time that the progress has been told of.
    shown: Mutex<f64>,
}

/// One thread's view of a deadline.
pub struct Clock<'a> {
    deadline: &'a Deadline<'a>,
    /// The estimated seconds of all the work that it has been told of.
    pub spent: f64,
    next_tick: f64,
}

impl<'a> Deadline<'a> {
    pub fn new(seconds: f64, progress: Progress<'a>) -> Self {
        Self { started: Instant::now(), seconds, progress, shown: Mutex::new(0.0) }
    }

    pub fn clock(&self) -> Clock<'_> {
        Clock { deadline: self, spent: 0.0, next_tick: 0.0 }
    }

    pub fn seconds_left(&self) -> f64 {
        self.seconds - self.started.elapsed().as_secs_f64()
    }

    fn check(&self) -> Result<(), Error> {
        let mut shown = self.shown.lock().expect("nothing panics with it");
        let share = (1.0 - self.seconds_left() / self.seconds).min(1.0);
        self.progress.advance(share - std::mem::replace(&mut *shown, share))?;
        if share < 1.0 { Ok(()) } else { Err(OUT_OF_TIME) }
    }
}

impl Clock<'_> {
    /// Notes work of about so many seconds. It fails past the deadline, and if the work is cancelled.
    #[inline]
    pub fn spend(&mut self, seconds: f64) -> Result<(), Error> {
        self.spent += seconds;
        if self.spent < self.next_tick {
            return Ok(());
        }
        self.next_tick = self.spent + TICK_SECONDS;
        self.deadline.check()
    }
}
