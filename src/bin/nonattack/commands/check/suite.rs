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
    program::{Ending, Execution, Program},
    verdict::Verdict,
};
use crate::{
    failure::Result,
    output::progress::ProgressLine,
    problems::{Test, slips::Evidence},
};

/// No test has answers of more bytes than this.
const LONGEST_ANSWERS: usize = 1 << 12;

pub struct Suite<'a> {
    pub program: &'a Program,
    pub threads: usize,
    pub started: Instant,
}

/// A run, and what it was judged to be.
#[derive(Clone)]
pub struct Judged {
    pub run: Execution,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StopAt {
    TimeOut,
    AnyFailure,
}

/// The runs of the first tests of a list, each with its number.
#[derive(Default)]
pub struct Tally {
    pub runs: Vec<(usize, Judged)>,
    /// The tests that have been started.
    started: usize,
    pub timed_out: bool,
}

impl Tally {
    pub fn failures(&self) -> impl Iterator<Item = (usize, &Judged)> {
        let runs = self.runs.iter().map(|(test, judged)| (*test, judged));
        runs.filter(|(_, judged)| judged.verdict != Verdict::Accepted)
    }

    pub fn first_failure(&self) -> Option<(usize, &Judged)> {
        self.failures().min_by_key(|&(test, _)| test)
    }

    pub fn slowest(&self) -> Duration {
        self.runs.iter().map(|(_, judged)| judged.run.time).max().unwrap_or_default()
    }

    pub fn evidence<'a>(&self, tests: &'a [Test]) -> Vec<Evidence<'a>> {
        let evidence = |(test, Judged { run, .. }): &(usize, Judged)| {
            let has_ended_well = matches!(run.ending, Ending::Exited(status) if status.success());
            let printed: Option<_> =
                run.stdout.split_whitespace().map(|it| it.parse().ok()).collect();
            let test = &tests[*test];
            Evidence { test, answers: test.answers(), printed: printed.filter(|_| has_ended_well) }
        };
        self.runs.iter().map(evidence).collect()
    }

    /// Only the first failure is ever shown, so the others keep no more than could be answers.
    fn add(&mut self, test: usize, mut judged: Judged) {
        let is_shown = self.first_failure().is_none_or(|(first, _)| test < first);
        if !is_shown && judged.run.stdout.len() > LONGEST_ANSWERS {
            judged.run.stdout = String::new();
        }
        self.runs.push((test, judged));
    }
}

impl Suite<'_> {
    pub fn try_one(&self, test: &Test) -> Result<Judged> {
        let run = self.program.run(&test.input())?;
        Ok(Judged { verdict: Verdict::of(&run, &test.answers()), run })
    }

    /// Goes on with the tests that a `tally` lacks, in order. A time-out may be the fault of the runs
    /// beside it, so it counts only if it happens again alone, and then no more are started.
    pub fn try_all(&self, tests: &[Test], mut tally: Tally, stop_at: StopAt) -> Result<Tally> {
        let mut progress = ProgressLine::new();
        let doing = match stop_at {
            StopAt::AnyFailure => "running the program on",
            StopAt::TimeOut => "looking at its failures on",
        };
        while tally.started < tests.len()
            && !tally.timed_out
            && (stop_at == StopAt::TimeOut || tally.first_failure().is_none())
        {
            let (next, mut late) = (AtomicUsize::new(tally.started), Vec::new());
            self.side_by_side(tests, &next, stop_at, &mut |test, judged| {
                match judged.verdict {
                    Verdict::TimeLimitExceeded => late.push(test),
                    _ => tally.add(test, judged),
                }
                progress.announce(self.started, format_args!("{doing} {} inputs", tests.len()));
                progress.show(tally.runs.len() as f64 / tests.len() as f64);
            })?;
            tally.started = next.into_inner().min(tests.len());
            late.sort_unstable();
            for test in late {
                let judged = self.try_one(&tests[test])?;
                tally.timed_out = judged.verdict == Verdict::TimeLimitExceeded;
                tally.add(test, judged);
                if tally.timed_out {
                    break;
                }
            }
        }
        Ok(tally)
    }

    /// Runs tests from `next` on until one calls for a stop, and waits for those under way.
    fn side_by_side(
        &self,
        tests: &[Test],
        next: &AtomicUsize,
        stop_at: StopAt,
        record: &mut dyn FnMut(usize, Judged),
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
