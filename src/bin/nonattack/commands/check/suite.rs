//! Runs many tests at once.

use std::{
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    program::{Execution, Program},
    verdict::Verdict,
};
use crate::{failure::Result, output::progress::ProgressLine};

/// The input for one run, and the answers that it should get.
pub struct Test {
    pub input: String,
    pub answers: Vec<u64>,
}

pub struct Suite<'a> {
    pub program: &'a Program,
    pub threads: usize,
    pub started: Instant,
}

/// A run, and what it was judged to be.
pub struct Judged {
    pub run: Execution,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StopAt {
    TimeOut,
    AnyFailure,
}

#[derive(Default)]
pub struct Tally {
    pub tried: usize,
    pub failed: usize,
    pub slowest: Duration,
    pub timed_out: bool,
    /// The first test that failed, by its number.
    pub first_failure: Option<(usize, Judged)>,
}

impl Tally {
    fn add(&mut self, test: usize, judged: Judged) {
        self.tried += 1;
        self.slowest = self.slowest.max(judged.run.time);
        if judged.verdict != Verdict::Accepted {
            self.failed += 1;
            if self.first_failure.as_ref().is_none_or(|&(first, _)| test < first) {
                self.first_failure = Some((test, judged));
            }
        }
    }
}

impl Suite<'_> {
    pub fn try_one(&self, test: &Test) -> Result<Judged> {
        let run = self.program.run(&test.input)?;
        Ok(Judged { verdict: Verdict::of(&run, &test.answers), run })
    }

    /// Starts the tests in order. A time-out may be the fault of the runs beside it, so it counts
    /// only if it happens again alone, and then no more are started.
    pub fn try_all(&self, tests: &[Test], stop_at: StopAt) -> Result<Tally> {
        let mut results = Tally::default();
        let next = AtomicUsize::new(0);
        let mut progress = ProgressLine::new();
        let doing = match stop_at {
            StopAt::AnyFailure => "running the program on",
            StopAt::TimeOut => "counting its failures on the other",
        };
        while next.load(Ordering::Relaxed) < tests.len()
            && (stop_at == StopAt::TimeOut || results.failed == 0)
        {
            let mut timed_out = Vec::new();
            self.side_by_side(tests, &next, stop_at, |test, judged| {
                match judged.verdict {
                    Verdict::TimeLimitExceeded => timed_out.push(test),
                    _ => results.add(test, judged),
                }
                progress.announce(self.started, format_args!("{doing} {} inputs", tests.len()));
                progress.show(results.tried as f64 / tests.len() as f64);
            })?;
            timed_out.sort_unstable();
            for test in timed_out {
                let judged = self.try_one(&tests[test])?;
                results.timed_out = judged.verdict == Verdict::TimeLimitExceeded;
                results.add(test, judged);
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
        mut record: impl FnMut(usize, Judged),
    ) -> Result<()> {
        let stopping = &AtomicBool::new(false);
        let (sender, verdicts) = mpsc::channel();
        let work = move || {
            while !stopping.load(Ordering::Relaxed) {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(judged) = tests.get(number).map(|test| self.try_one(test)) else { break };
                let goes_on = judged.as_ref().is_ok_and(|judged| match stop_at {
                    StopAt::TimeOut => judged.verdict != Verdict::TimeLimitExceeded,
                    StopAt::AnyFailure => judged.verdict == Verdict::Accepted,
                });
                stopping.fetch_or(!goes_on, Ordering::Relaxed);
                let _unheard_after_an_error = sender.send((number, judged));
            }
        };
        thread::scope(move |scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work.clone()).ok();
            if (0..self.threads.min(tests.len())).map_while(spawn).count() == 0 {
                work();
            }
            drop(work);
            verdicts
                .into_iter()
                .try_for_each(|(number, judged)| judged.map(|judged| record(number, judged)))
        })
    }
}
