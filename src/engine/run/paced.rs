//! Holds draws to the time budget, where only a trial can price them.
//!
//! How often a rule turns a draw down, or how long a Markov chain takes, is not known before the
//! work. So the first draws are held back and timed, until the rest are seen to fit. A refusal then
//! comes before any draw is given, and the draws are the same as without the trial.

use std::{collections::VecDeque, sync::Arc, time::Instant};

use super::{
    context::Run,
    method::{Method, simple},
    source::{Source, SourceMethod},
};
use crate::engine::{arithmetic::Random, board::Square, error::Error, estimate::Estimate};

/// The times of draws vary as waiting times do, so n of them are known to about 1/√n. The rest must
/// fit if they are slower by this many such deviations, and are refused if they would not fit though
/// quicker by as many.
const DEVIATIONS: f64 = 3.0;

/// The rest must also fit on a machine that slows down by this much, and has to write them.
const SLOWDOWN: f64 = 1.25;

/// A source may make this many draws at once, and so seem slower at first than it is.
const MOST_AT_ONCE: f64 = 32.0;

struct Paced {
    source: Box<dyn Source>,
    method: Arc<dyn Method<Box<dyn Source>>>,
    draws: u64,
    started: Instant,
    /// The draws of the trial that are still to be given, once it is over.
    held: Option<VecDeque<Vec<Square>>>,
}

/// The same method, for so many `draws`.
pub fn paced(method: SourceMethod, draws: u64) -> SourceMethod {
    let method: Arc<dyn Method<Box<dyn Source>>> = method.into();
    let (name, priced) = (method.clone(), method.clone());
    let start = move |run: Run| {
        let started = Instant::now();
        let source = method.run(run)?;
        Ok(Box::new(Paced { source, method: method.clone(), draws, started, held: None }) as _)
    };
    simple(name, move |budget| priced.estimate(budget), start)
}

impl Paced {
    fn trial(&mut self, random: &mut Random, run: Run) -> Result<VecDeque<Vec<Square>>, Error> {
        let seconds_before = self.started.elapsed().as_secs_f64();
        let mut estimate = self.method.estimate(run.budget);
        let mut held = VecDeque::new();
        loop {
            let seconds_left = run.budget.seconds - self.started.elapsed().as_secs_f64();
            let run = run.part(if held.is_empty() { 1.0 } else { 0.0 });
            let is_late = match self.source.next_within(seconds_left, random, run) {
                Ok(Some(draw)) => {
                    estimate.bytes += (size_of_val(&draw) + size_of_val(&draw[..])) as f64;
                    held.push_back(draw);
                    false
                }
                Ok(None) => return Ok(held),
                Err(Error::TooRare) if !held.is_empty() => true,
                Err(error) => return Err(error),
            };
            let (made, rest) =
                (held.len() as f64, (self.draws as f64 - held.len() as f64).max(0.0));
            let seconds = self.started.elapsed().as_secs_f64();
            let if_worth = |draws: f64| Estimate {
                seconds: seconds + rest * (seconds - seconds_before) / draws,
                ..estimate
            };
            let doubt = 1.0 + DEVIATIONS / made.sqrt();
            let slowest = if_worth(made / (doubt * doubt * SLOWDOWN));
            let quickest = if_worth(made * doubt + MOST_AT_ONCE);
            if rest == 0.0 || slowest.seconds <= run.budget.seconds {
                return Ok(held);
            }
            if is_late || !run.budget.admits(quickest) {
                run.budget.admit(if_worth(made), &self.method)?;
            }
        }
    }
}

impl Source for Paced {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        if self.held.is_none() {
            self.held = Some(self.trial(random, run)?);
        }
        match self.held.as_mut().and_then(VecDeque::pop_front) {
            Some(draw) => Ok(Some(draw)),
            None => self.source.next(random, run),
        }
    }

    fn is_exact(&self) -> bool {
        self.source.is_exact()
    }
}
