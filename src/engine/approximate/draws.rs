//! Draws, from the chains of an ensemble in turn. Each decorrelates before it draws again.
//!
//! Every number of steps follows from the seed, so the clock can refuse a draw but never change one.

use std::iter;

use super::{
    clock::Deadline,
    ensemble::{self, CHAINS, Ensemble, LEAST_DECORRELATION_STEPS},
    start::Start,
    task::Task,
};
use crate::engine::{
    arithmetic::Random,
    board::Square,
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Run, Source, listed},
};

/// If the budget allows, a burn-in may pass the task's time by this much of its least cost. That is
/// three more windows.
const BURN_IN_PATIENCE: f64 = 8.0;

pub struct ChainDraws {
    pub task: Task,
    /// At least one.
    pub k: usize,
    pub draws: u64,
}

struct Drawer {
    ensemble: Ensemble,
    /// The chains that draw, and the next of them. All go on together.
    chains: usize,
    next: usize,
}

impl ChainDraws {
    /// The cost of all the draws, if each takes these seconds.
    fn drawing(&self, seconds: f64, budget: &Budget) -> Estimate {
        ensemble::cost(&self.task, self.k, self.draws.max(1) as f64, seconds, budget)
    }

    pub(super) fn run_from(
        &self,
        start: &Start,
        deadline: &Deadline,
        budget: &Budget,
    ) -> Result<Box<dyn Source>, Error> {
        let ensemble = Ensemble::burnt_in(start, self.k, self.task.seed, deadline, budget)?;
        let seconds = ensemble.decorrelation_steps as f64 * ensemble.step_seconds;
        budget.admit(self.drawing(seconds, budget), &self.describe())?;
        let chains = self.draws.clamp(1, CHAINS as u64) as usize;
        Ok(Box::new(Drawer { ensemble, chains, next: 0 }))
    }
}

impl Method<Box<dyn Source>> for ChainDraws {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let step_seconds = self.task.costs(self.k).canonical_step_seconds;
        let drawing = self.drawing(LEAST_DECORRELATION_STEPS as f64 * step_seconds, budget);
        ensemble::least_burn_in(&self.task, self.k, budget).then(drawing)
    }

    fn run(&self, run: Run) -> Result<Box<dyn Source>, Error> {
        let Self { ref task, k, .. } = *self;
        let least = ensemble::least_burn_in(task, k, run.budget).seconds;
        let patience = task.seconds.max(BURN_IN_PATIENCE * least).min(run.budget.seconds);
        let deadline = &Deadline::new(patience, run.progress);
        match Start::for_pieces(task, k, deadline, run)? {
            Some(start) => self.run_from(&start, deadline, run.budget),
            None => Ok(listed(iter::empty())),
        }
    }

    fn describe(&self) -> String {
        String::from(self.task.chain_name())
    }
}

impl Source for Drawer {
    fn next(&mut self, _: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let Self { ref ensemble, chains, next } = *self;
        if next == 0 {
            let endless = Deadline::new(f64::MAX, run.progress);
            ensemble.advance(chains, ensemble.decorrelation_steps, &endless)?;
        }
        let mut squares = Vec::new();
        ensemble.member(next).chain.visit_pieces(&mut |square| squares.push(square));
        self.next = (next + 1) % chains;
        Ok(Some(squares))
    }

    fn is_exact(&self) -> bool {
        false
    }
}
