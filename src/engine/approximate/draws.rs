//! Draws, each from a walk that has gone many times as far as it takes to forget the last.
//!
//! Every number of steps follows from the seed, so the clock can refuse a draw but never change one.

use std::iter;

use super::{clock::Deadline, forgetting::Crowd, rounds::REPLICAS, task::Task};
use crate::engine::{
    arithmetic::Random,
    board::Square,
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Run, Source, listed},
};

/// What is left of a start fades by the same factor in each span of a walk's memory. One span leaves
/// less than 32 walks can show, and a draw takes this many.
const SPANS: usize = 8;

/// A memory is never taken for less, and is about this on a board with room.
const LEAST_MEMORY: usize = 2;

/// Many draws are first tested for a likeness to the past of this share of a draw ago, in a trial for
/// each round of the walks, up to a limit.
const TESTED_SHARE: f64 = 0.25;
const MOST_TRIALS: u64 = 64;

/// Walks may take this many times their estimate to forget, even if that is past the task's time.
const FORGETTING_PATIENCE: f64 = 8.0;

pub struct WalkDraws {
    pub task: Task,
    /// At least one.
    pub k: usize,
    pub draws: u64,
}

struct Drawer {
    crowd: Crowd,
    /// The walks that draw, each in turn, and the next of them. All go on together.
    walks: usize,
    next: usize,
    threads: usize,
}

fn steps_of_a_draw(memory: usize) -> usize {
    SPANS * memory.max(LEAST_MEMORY)
}

impl WalkDraws {
    /// The threads and the cost of some passes of a walk, each of these seconds.
    fn passes(&self, passes: f64, seconds: f64, budget: &Budget) -> (usize, Estimate) {
        let costs = self.task.costs(self.k);
        let batch = passes.min(REPLICAS as f64);
        let (threads, each) = budget.share_out(batch, Estimate { seconds, bytes: 1.0 });
        let bytes = costs.shared_bytes
            + (2 * REPLICAS + 3) as f64 * costs.own_bytes
            + (self.task.board.area() + self.k * size_of::<Square>()) as f64;
        (threads, Estimate { seconds: each.seconds * passes / batch, bytes })
    }

    fn forgetting(&self, budget: &Budget) -> (usize, Estimate) {
        let seconds = LEAST_MEMORY as f64 * self.task.costs(self.k).step_seconds;
        self.passes(REPLICAS as f64, seconds, budget)
    }

    fn drawing(&self, memory: usize, step_seconds: f64, budget: &Budget) -> (usize, Estimate) {
        self.passes(self.draws.max(1) as f64, steps_of_a_draw(memory) as f64 * step_seconds, budget)
    }

    fn patience(&self, expected: Estimate, budget: &Budget) -> f64 {
        self.task.seconds.max(FORGETTING_PATIENCE * expected.seconds).min(budget.seconds)
    }

    /// Doubles the crowd's memory for as long as the draws could show it.
    fn lengthen_memory(&self, crowd: &mut Crowd, threads: usize, run: Run) -> Result<(), Error> {
        let trials = (self.draws / REPLICAS as u64).min(MOST_TRIALS) as usize;
        let steps = |crowd: &Crowd| (TESTED_SHARE * steps_of_a_draw(crowd.memory) as f64) as usize;
        let seconds = steps(crowd) as f64 * crowd.step_seconds;
        let (_, test) = self.passes((trials * REPLICAS + 1) as f64, seconds, run.budget);
        let deadline = &Deadline::new(self.patience(test, run.budget), run.progress);
        while trials > 0 && crowd.recalls(steps(crowd), trials, threads, deadline)? {
            crowd.memory = 2 * crowd.memory.max(LEAST_MEMORY);
        }
        Ok(())
    }
}

impl Method<Box<dyn Source>> for WalkDraws {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let step_seconds = self.task.costs(self.k).step_seconds;
        self.forgetting(budget).1.then(self.drawing(LEAST_MEMORY, step_seconds, budget).1)
    }

    fn run(&self, run: Run) -> Result<Box<dyn Source>, Error> {
        let Self { ref task, k, draws } = *self;
        let patience = self.patience(self.forgetting(run.budget).1, run.budget);
        let deadline = &Deadline::new(patience, run.progress);
        let Some(start) = task.start_for(k, deadline, run)? else {
            return Ok(listed(iter::empty()));
        };
        let (threads, _) = self.passes(REPLICAS as f64, patience, run.budget);
        let mut crowd =
            Crowd::gather(&*start.walk, task.board.size(), k, task.seed, threads, deadline)?;
        self.lengthen_memory(&mut crowd, threads, run.part(0.0))?;
        let (threads, estimate) = self.drawing(crowd.memory, crowd.step_seconds, run.budget);
        run.budget.admit(estimate, &self.describe())?;
        let walks = draws.clamp(1, REPLICAS as u64) as usize;
        Ok(Box::new(Drawer { crowd, walks, next: 0, threads }))
    }

    fn describe(&self) -> String {
        String::from(self.task.walk_name())
    }
}

impl Source for Drawer {
    fn next(&mut self, _: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let Self { ref crowd, walks, next, threads } = *self;
        if next == 0 {
            let endless = Deadline::new(f64::MAX, run.progress);
            crowd.advance(walks, steps_of_a_draw(crowd.memory), threads, &endless)?;
        }
        let mut squares = Vec::new();
        crowd.walk(next).visit_pieces(&mut |square| squares.push(square));
        self.next = (next + 1) % walks;
        Ok(Some(squares))
    }

    fn is_exact(&self) -> bool {
        false
    }
}
