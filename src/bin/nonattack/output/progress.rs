//! A line on the terminal that shows how far long work has come.

use std::{
    fmt,
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use nonattack::{Error, Plan};

use super::{console, units::time_in_words};

const QUIET_FOR: Duration = Duration::from_secs(1);

/// Work that is expected to be shorter than this will not pass a second.
pub const INSTANT: Duration = Duration::from_millis(5);

/// Runs one plan.
pub fn watch<T>(plan: &Plan<T>) -> Result<T, Error> {
    match plan.estimate().time() {
        time if time < INSTANT => plan.run(),
        time => ProgressLine::of(plan.stored(), time).run(plan),
    }
}

/// The progress of a job, which may be of several plans. The line is erased when it is dropped.
pub struct ProgressLine {
    started: Instant,
    on_terminal: bool,
    has_announced: bool,
    /// The width of what the line holds.
    drawn: usize,
    /// In seconds: the work that was stored already, the estimates of all the plans, and of those
    /// that have run.
    stored: f64,
    expected: f64,
    behind: f64,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self::of(Duration::ZERO, Duration::ZERO)
    }

    /// For a job of which some is `stored` already, and the rest is `expected` to take this long.
    pub fn of(stored: Duration, expected: Duration) -> Self {
        Self {
            started: Instant::now(),
            on_terminal: io::stderr().is_terminal(),
            has_announced: false,
            drawn: 0,
            stored: stored.as_secs_f64(),
            expected: expected.as_secs_f64(),
            behind: 0.0,
        }
    }

    /// The fraction of the job that was stored already.
    pub fn head_start(&self) -> f64 {
        if self.stored > 0.0 { self.stored / (self.stored + self.expected) } else { 0.0 }
    }

    pub fn run<T>(&mut self, plan: &Plan<T>) -> Result<T, Error> {
        if !self.on_terminal {
            return plan.run();
        }
        let [stored, own] = [plan.stored(), plan.estimate().time()].map(|it| it.as_secs_f64());
        let answer = plan.run_with(|done| {
            self.show((self.behind + (done * (stored + own) - stored).max(0.0)) / self.expected);
            ControlFlow::Continue(())
        });
        self.behind += own;
        self.erase();
        answer
    }

    /// Shows the fraction that is done of the work that was left, once it has taken a second.
    pub fn show(&mut self, done: f64) {
        let elapsed = self.started.elapsed().as_secs_f64();
        let left = if done > 0.0 { elapsed * (1.0 - done).max(0.0) / done } else { self.expected };
        let left =
            time_in_words(Duration::try_from_secs_f64(left.max(1.0)).unwrap_or(Duration::MAX));
        let done = self.head_start() + done * (1.0 - self.head_start());
        self.say(format_args!("{}, about {left} left", percent_done(done)));
    }

    /// Shows a line, once the job has taken a second.
    pub fn say(&mut self, line: impl fmt::Display) {
        if self.on_terminal && self.started.elapsed() >= QUIET_FOR {
            let line = line.to_string();
            self.drawn = self.drawn.max(line.len());
            console::aside(&format!("\r{line:<0$}", self.drawn));
        }
    }

    /// Says once what is being done, on a terminal or not, when work that began `since` has gone on.
    pub fn announce(&mut self, since: Instant, doing: impl fmt::Display) {
        if !self.has_announced && since.elapsed() >= QUIET_FOR {
            self.has_announced = true;
            self.erase();
            console::note(doing);
        }
    }

    /// Erases the line if stdout is about to write where it is.
    pub fn make_way(&mut self) {
        if self.drawn > 0 && io::stdout().is_terminal() {
            self.erase();
        }
    }

    fn erase(&mut self) {
        if self.drawn > 0 {
            console::aside(&format!("\r{}\r", " ".repeat(std::mem::take(&mut self.drawn))));
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.erase();
    }
}

/// Work that is still going on is never shown as all done.
pub fn percent_done(done: f64) -> String {
    format!("{:.1}% done", 100.0 * done.min(0.999))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unfinished_work_is_never_all_done() {
        assert_eq!(
            [0.5, 0.9996, 1.0].map(percent_done),
            ["50.0% done", "99.9% done", "99.9% done"]
        );
    }
}
