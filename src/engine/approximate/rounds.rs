//! Spends the time in rounds of independent replicas, each round longer than the last.
//!
//! A short round shows the machine's speed, the error that is to be expected, and where the work is
//! best spent. Only the last round's answer is used, since the others have more of a bias.

use std::sync::Mutex;

use super::clock::{Clock, Deadline, OUT_OF_TIME};
use crate::engine::{
    arithmetic::Random, error::Error, estimate::Estimate, question::Budget, run::passes,
};

/// Enough to know a standard error within an eighth. More would each be shorter, with more of a bias.
pub const REPLICAS: usize = 32;

/// A round that the deadline cuts to fewer is not used.
const LEAST_REPLICAS: usize = 16;

/// A replica of the first round does about this much.
const FIRST_SECONDS: f64 = 1e-4;

/// Each round is this many times the last, until one more would take this share of the time left.
const GROWTH: f64 = 4.0;
const TRIAL_SHARE: f64 = 0.06;

/// A round that should reach the goal is made this much longer, since its error is a chance too.
const GOAL_MARGIN: f64 = 1.6;

/// The last round is planned for this share of the time left. Spare replicas use what remains.
const LAST_SHARE: f64 = 0.9;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Empty,
    Dense,
}

#[derive(Clone, Copy)]
pub struct Replica {
    pub number: usize,
    pub origin: Origin,
    pub seed: u64,
    /// The estimated time that it is to work for.
    pub seconds: f64,
}

pub struct Rounds<'a> {
    deadline: &'a Deadline<'a>,
    random: Random,
    threads: usize,
    replica_seconds: f64,
    is_last: bool,
    /// Of the latest round: its real time, and the estimated time of a replica, with what it had to do
    /// however short it was to be.
    took: f64,
    spent: f64,
}

/// The threads for some rounds, where a replica holds these bytes while it runs.
pub fn threads(budget: &Budget, replica_bytes: f64) -> usize {
    let each = Estimate { seconds: 1.0, bytes: replica_bytes };
    let (threads, whole) = budget.share_out(2.0 * REPLICAS as f64, each);
    // More threads than cores would make every replica late at once.
    threads.min((2.0 * REPLICAS as f64 / whole.seconds).ceil() as usize)
}

/// The replicas of a round: as many on each thread, and at least two.
pub fn replicas(threads: usize) -> usize {
    REPLICAS.next_multiple_of(threads).max(2 * threads)
}

impl<'a> Rounds<'a> {
    pub fn new(deadline: &'a Deadline<'a>, seed: u64, threads: usize) -> Self {
        let random = Random::new(seed);
        Self {
            deadline,
            random,
            threads,
            replica_seconds: FIRST_SECONDS,
            is_last: false,
            took: 0.0,
            spent: 0.0,
        }
    }

    pub fn clock(&self) -> Clock<'a> {
        self.deadline.clock()
    }

    /// Runs a round, and says whether enough of its replicas ended in time.
    pub fn run(
        &mut self,
        work: &(dyn Fn(Replica, &mut Clock) -> Result<(), Error> + Sync),
    ) -> Result<bool, Error> {
        let Self { deadline, threads, replica_seconds: seconds, .. } = *self;
        let planned = replicas(threads);
        let spare = if self.is_last { planned / 2 } else { 0 };
        let seeds = Vec::from_iter((0..planned + spare).map(|_| self.random.word()));
        let spent = Mutex::new(Vec::new());
        let left = deadline.seconds_left();
        let outcome = passes::run(threads, seeds.len(), &|| {
            Box::new(|number| {
                let origin = [Origin::Empty, Origin::Dense][number % 2];
                let clock = &mut deadline.clock();
                work(Replica { number, origin, seed: seeds[number], seconds }, clock)?;
                spent.lock().expect("no replica panics").push(clock.spent);
                Ok(())
            })
        });
        self.took = left - deadline.seconds_left();
        let spent = spent.into_inner().expect("no replica panics");
        self.spent = spent.iter().sum::<f64>() / planned as f64;
        match outcome {
            Err(error) if error != OUT_OF_TIME => Err(error),
            _ => Ok(spent.len() >= LEAST_REPLICAS),
        }
    }

    /// Plans the next round, unless the latest one's `error` meets the `goal` or the time is too short.
    pub fn goes_on(&mut self, error: f64, goal: f64) -> bool {
        let fitting = LAST_SHARE * self.deadline.seconds_left() / self.took;
        if error <= goal || fitting < 1.0 {
            return false;
        }
        let needed = GOAL_MARGIN * (error / goal) * (error / goal);
        let is_trial = GROWTH < TRIAL_SHARE * fitting.min(needed);
        self.is_last = !is_trial && fitting < 2.0 * needed;
        let growth = match (is_trial, self.is_last) {
            (true, _) => GROWTH,
            (_, true) => fitting,
            _ => needed,
        };
        self.replica_seconds += (growth - 1.0) * self.spent;
        true
    }
}
