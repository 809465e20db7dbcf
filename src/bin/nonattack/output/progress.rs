//! A line on the terminal that shows how far long work has come.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use nonattack::Plan;

use super::console;
use crate::failure::Result;

const QUIET_FOR: Duration = Duration::from_secs(1);

/// Work that is expected to be shorter than this will not pass a second.
pub const INSTANT: Duration = Duration::from_millis(5);

/// Runs one plan.
pub fn run<T>(plan: &Plan<T>) -> Result<T> {
    match plan.estimate().time() {
        expected if expected < INSTANT => Ok(plan.run()?),
        expected => Progress::new(expected).run(plan),
    }
}

/// The progress of a job, which may be of several plans. The line is erased when it is dropped.
pub struct Progress {
    started: Instant,
    on_terminal: bool,
    /// The width of what the line holds.
    drawn: usize,
    /// The estimates of all the plans, and of those that have run.
    expected: Duration,
    behind: Duration,
}

impl Progress {
    pub fn new(expected: Duration) -> Self {
        let on_terminal = io::stderr().is_terminal();
        Self { started: Instant::now(), on_terminal, drawn: 0, expected, behind: Duration::ZERO }
    }

    pub fn run<T>(&mut self, plan: &Plan<T>) -> Result<T> {
        if !self.on_terminal {
            return Ok(plan.run()?);
        }
        let own = plan.estimate().time();
        let answer = plan.run_with(|done| {
            self.show(
                (self.behind.as_secs_f64() + done * own.as_secs_f64())
                    / self.expected.as_secs_f64(),
            );
            ControlFlow::Continue(())
        });
        self.behind = self.behind.saturating_add(own);
        self.erase();
        Ok(answer?)
    }

    /// Shows the fraction of the job that is done, once it has taken a second.
    pub fn show(&mut self, done: f64) {
        // Work that is still going on is never shown as all done.
        let (elapsed, done) = (self.started.elapsed(), done.min(0.999));
        if self.on_terminal && elapsed >= QUIET_FOR {
            let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done);
            let line = format!(
                "{:.1}% done, about {} left",
                100.0 * done,
                in_words(left.unwrap_or(self.expected))
            );
            self.drawn = self.drawn.max(line.len());
            console::aside(&format!("\r{line:<0$}", self.drawn));
        }
    }

    fn erase(&mut self) {
        if self.drawn > 0 {
            console::aside(&format!("\r{}\r", " ".repeat(std::mem::take(&mut self.drawn))));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}

pub fn in_words(time: Duration) -> String {
    match time.as_secs().saturating_add(1) {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds @ ..86_400 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{} d {} h", seconds / 86_400, seconds / 3600 % 24),
    }
}
