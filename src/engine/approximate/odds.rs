//! Odds, as the occupancy of each square over the canonical steps of an ensemble.
//!
//! The chains are independent, so the variance between them gives the error, whatever their
//! autocorrelation.

use super::{
    bracket::STUDENT_FACTOR,
    clock::{Clock, Deadline, OUT_OF_TIME},
    ensemble::{self, CHAINS, Ensemble, Member, NOT_MIXED, SAMPLES},
    occupancy::{self, Occupancy},
    start::Start,
    task::Task,
};
use crate::engine::{
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Run},
};

/// The chains sample in turns, each half as long as all before it, but within this share of the
/// time that is left. The work ends when that is under a fiftieth of the whole.
const TURN_SHARE: f64 = 0.6;
const LEAST_TURN_SHARE: f64 = 0.02;

/// A decorrelation is about this many autocorrelation times.
const STAYS_IN_A_DECORRELATION: f64 = 8.0;

/// For each square of the rectangle in reading order, its share and that share's standard error.
pub type SquareShares = Vec<(f64, f64)>;

/// It gives nothing if there is no placement.
pub struct ChainOdds {
    pub task: Task,
    /// At least one.
    pub k: usize,
}

impl ChainOdds {
    pub(super) fn run_from(
        &self,
        start: &Start,
        deadline: &Deadline,
        budget: &Budget,
    ) -> Result<SquareShares, Error> {
        let ensemble = &Ensemble::burnt_in(start, self.k, self.task.seed, deadline, budget)?;
        (0..CHAINS).for_each(|at| ensemble.member(at).occupancy = Occupancy::new(&ensemble.sites));
        let (mut samples, mut turn) = (0, SAMPLES);
        loop {
            let seconds_before = deadline.seconds_left();
            let work = |member: &mut Member, clock: &mut Clock| {
                (0..turn).try_for_each(|_| self.sample(ensemble, member, clock)).map(|()| 0)
            };
            match ensemble.each(CHAINS, deadline, &work) {
                Err(error) if error != OUT_OF_TIME || samples == 0 => return Err(error),
                _ => samples += turn,
            }
            let shares = shares(ensemble, start);
            let sample_seconds = (seconds_before - deadline.seconds_left()) / turn as f64;
            let fitting = (TURN_SHARE * deadline.seconds_left() / sample_seconds) as usize;
            turn = fitting.min(samples / 2).min(u32::MAX as usize - samples);
            let is_late = (turn as f64) < LEAST_TURN_SHARE * samples as f64;
            if is_late || relative_error(&shares) <= self.task.goal {
                // A long run can fall into a phase that the burn-in never saw.
                return ensemble.occupancies(&occupancy::agree).then_some(shares).ok_or(NOT_MIXED);
            }
        }
    }

    fn sample(
        &self,
        ensemble: &Ensemble,
        member: &mut Member,
        clock: &mut Clock,
    ) -> Result<(), Error> {
        ensemble.canonical_step(member, clock)?;
        member.occupancy.sample(&*member.chain, &ensemble.sites);
        clock.spend(ensemble::sampling_seconds(self.k))
    }
}

fn shares(ensemble: &Ensemble, Start { board, .. }: &Start) -> SquareShares {
    ensemble.occupancies(&|chains| {
        let samples: f64 = chains.iter().map(|chain| f64::from(chain.samples)).sum();
        // Even if no chain differs, one stay more or less could have gone unseen.
        let unseen = ensemble.decorrelation_steps as f64 / STAYS_IN_A_DECORRELATION / samples;
        let mut shares = vec![(0.0, 0.0); board.area()];
        for ((row, column), site) in board.usable().zip(occupancy::moments(chains)) {
            let error = STUDENT_FACTOR * (site.between / CHAINS as f64 + unseen * unseen).sqrt();
            shares[row * board.size().1 + column] = (site.mean.min(1.0), error);
        }
        shares
    })
}

/// The largest error, as a share of the largest share.
fn relative_error(shares: &SquareShares) -> f64 {
    let largest = |of: fn(&(f64, f64)) -> f64| shares.iter().map(of).fold(0.0, f64::max);
    largest(|it| it.1) / largest(|it| it.0)
}

impl Method<Option<SquareShares>> for ChainOdds {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let Self { ref task, k } = *self;
        let sample_seconds = task.costs(k).canonical_step_seconds + ensemble::sampling_seconds(k);
        let seconds = SAMPLES as f64 * sample_seconds;
        let least = ensemble::least_burn_in(task, k, budget).then(ensemble::cost(
            task,
            k,
            CHAINS as f64,
            seconds,
            budget,
        ));
        Estimate {
            seconds: task.seconds.max(least.seconds),
            bytes: least.bytes + (task.board.area() * size_of::<(f64, f64)>()) as f64,
        }
    }

    fn run(&self, run: Run) -> Result<Option<SquareShares>, Error> {
        let deadline = &Deadline::new(self.task.seconds, run.progress);
        let start = Start::for_pieces(&self.task, self.k, deadline, run)?;
        start.map(|start| self.run_from(&start, deadline, run.budget)).transpose()
    }

    fn describe(&self) -> String {
        format!("the occupancy of each square in {}", self.task.chain_name())
    }
}
