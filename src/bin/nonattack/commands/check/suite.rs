//! Runs many tests at once.

use std::{
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use super::{
    program::{Program, Run},
    verdict::Verdict,
};
use crate::{failure::Result, output::progress::Progress};

/// The input for one run, and the answers that it should get.
pub struct Test {
    pub input: String,
    pub answers: Vec<u64>,
}

pub struct Suite<'a> {
    pub program: &'a Program,
    pub threads: usize,
}

/// A run, and what it was judged to be.
pub struct Trial {
    pub run: Run,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StopAt {
    TimeOut,
    AnyFailure,
}

#[derive(Default)]
pub struct Results {
    pub tried: usize,
    pub failed: usize,
    pub slowest: Duration,
    pub timed_out: bool,
    /// The first test that failed, by its number.
    pub first_failure: Option<(usize, Trial)>,
}

impl Results {
    fn add(&mut self, test: usize, trial: Trial) {
        self.tried += 1;
        self.slowest = self.slowest.max(trial.run.time);
        if trial.verdict != Verdict::Accepted {
            self.failed += 1;
            if self.first_failure.as_ref().is_none_or(|&(first, _)| test < first) {
                self.first_failure = Some((test, trial));
            }
        }
    }
}

impl Suite<'_> {
    pub fn try_one(&self, test: &Test) -> Result<Trial> {
        let run = self.program.run(&test.input)?;
        Ok(Trial { verdict: Verdict::of(&run, &test.answers), run })
    }

    /// Starts the tests in order. A time-out may be the fault of the runs beside it, so it counts
    /// only if it happens again alone, and then no more are started.
    pub fn try_all(&self, tests: &[Test], stop_at: StopAt) -> Result<Results> {
        let mut results = Results::default();
        let next = AtomicUsize::new(0);
        let mut progress = Progress::new();
        while next.load(Ordering::Relaxed) < tests.len()
            && (stop_at == StopAt::TimeOut || results.failed == 0)
        {
            let mut timed_out = Vec::new();
            self.side_by_side(tests, &next, stop_at, |test, trial| {
                match trial.verdict {
                    Verdict::TimeLimitExceeded => timed_out.push(test),
                    _ => results.add(test, trial),
                }
                progress.show(results.tried as f64 / tests.len() as f64);
            })?;
            timed_out.sort_unstable();
            for test in timed_out {
                let trial = self.try_one(&tests[test])?;
                results.timed_out = trial.verdict == Verdict::TimeLimitExceeded;
                results.add(test, trial);
                if results.timed_out {
                    return Ok(results);
                }
            }
        }
        Ok(results)
    }

    /// Runs tests from `next` on until one calls for a stop, and waits for those under way.
    fn side_by_side(
        &self,
        tests: &[Test],
        next: &AtomicUsize,
        stop_at: StopAt,
        mut record: impl FnMut(usize, Trial),
    ) -> Result<()> {
        let stopping = &AtomicBool::new(false);
        let (sender, trials) = mpsc::channel();
        let work = move || {
            while !stopping.load(Ordering::Relaxed) {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(trial) = tests.get(number).map(|test| self.try_one(test)) else { break };
                let goes_on = trial.as_ref().is_ok_and(|trial| match stop_at {
                    StopAt::TimeOut => trial.verdict != Verdict::TimeLimitExceeded,
                    StopAt::AnyFailure => trial.verdict == Verdict::Accepted,
                });
                stopping.fetch_or(!goes_on, Ordering::Relaxed);
                let _unheard_after_an_error = sender.send((number, trial));
            }
        };
        thread::scope(move |scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work.clone()).ok();
            if (0..self.threads.min(tests.len())).map_while(spawn).count() == 0 {
                work();
            }
            drop(work);
            trials
                .into_iter()
                .try_for_each(|(number, trial)| trial.map(|trial| record(number, trial)))
        })
    }
}
