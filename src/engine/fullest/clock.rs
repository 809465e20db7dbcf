//! The search's time. The algorithm asks only how much is left, and how far to cool.

use std::time::Instant;

use super::relaxation::STEPS;
use crate::engine::{error::Error, run::Progress};

/// A search is given this long whatever the budget, so that a small board is always proved.
const LEAST_SECONDS: f64 = 0.02;

/// Work that takes less than this share of its time says little about the machine's speed.
const LEAST_TELLING_SHARE: f64 = 0.01;

pub struct Clock<'a> {
    started: Instant,
    seconds: f64,
    progress: Progress<'a>,
    /// The share of the time that the progress has been told of.
    shown: f64,
    /// The time that the last annealing of any length took, over its estimate.
    slowness: f64,
}

/// The temperature falls in [`STEPS`], or by the clock if that is faster.
pub struct Annealing {
    started: Instant,
    step_started: Instant,
    seconds: f64,
    /// How far it is from the first temperature to the last.
    pub fraction: f64,
}

impl<'a> Clock<'a> {
    pub fn start(seconds: f64, progress: Progress<'a>) -> Self {
        let seconds = seconds.max(LEAST_SECONDS);
        Self { started: Instant::now(), seconds, progress, shown: 0.0, slowness: 1.0 }
    }

    pub fn is_running(&self) -> bool {
        self.started.elapsed().as_secs_f64() < self.seconds && self.progress.check().is_ok()
    }

    /// Also reports the progress, which is that of the clock.
    pub fn seconds_left(&mut self) -> Result<f64, Error> {
        let spent = self.started.elapsed().as_secs_f64();
        let share = (spent / self.seconds).min(1.0);
        self.progress.advance(share - std::mem::replace(&mut self.shown, share))?;
        Ok(self.seconds - spent)
    }

    /// What work of some `estimated` time is likely to take on this machine.
    pub fn expect(&self, estimated: f64) -> f64 {
        estimated * self.slowness
    }

    pub fn learn_from(&mut self, annealing: &Annealing, estimated: f64) {
        if estimated > LEAST_TELLING_SHARE * annealing.seconds {
            let slowness = annealing.started.elapsed().as_secs_f64() / estimated;
            self.slowness = slowness.max(self.slowness / 2.0);
        }
    }
}

impl Annealing {
    pub fn start(seconds: f64, fraction: f64) -> Self {
        let started = Instant::now();
        Self { started, step_started: started, seconds, fraction }
    }

    /// Goes on to the next step, if there is one and the clock has time for it.
    pub fn advance(&mut self, clock: &mut Clock) -> Result<bool, Error> {
        let step =
            std::mem::replace(&mut self.step_started, Instant::now()).elapsed().as_secs_f64();
        let goes_on = self.fraction < 1.0 && clock.seconds_left()? >= step;
        let by_clock = (self.started.elapsed().as_secs_f64() + 2.0 * step) / self.seconds;
        self.fraction = by_clock.max(self.fraction + 1.0 / (STEPS - 1) as f64 + f64::EPSILON);
        Ok(goes_on)
    }
}
