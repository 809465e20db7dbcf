//! Counts, by passes up and down the ladder.

use std::{iter, sync::Mutex};

use super::{
    chain::{Chain, Level, Rung},
    clock::{Clock, Deadline, OUT_OF_TIME},
    ladder::{Ladder, Logarithm, Reading, Tally},
    rounds::{self, Origin, Replica, Rounds},
    start::Start,
    task::Task,
};
use crate::engine::{
    error::Error,
    estimate::Estimate,
    logarithm::{exp, ln},
    question::{Budget, Piece, Span, Want},
    run::{Method, Run},
};

/// A chain from a dense start first burns in for this share of all its time.
const BURN_IN_SHARE: f64 = 0.0625;

/// A chain that cannot enter a rung in this many times its sweeps there goes no higher.
const ENTERING_PATIENCE: usize = 4;

/// The counts that a total leaves out are known to be less than about this share of it.
const MOST_LEFT_OUT: f64 = 1e-5;

/// A reading, its share of the lists that are made of it, and its entry in the answer.
const READING_BYTES: f64 = 100.0;

/// The last round has half as many spare replicas again, each with a tally.
const TALLIES_OF_A_REPLICA: f64 = 1.5;

/// A total covers this many deviations past the peak, where a normal tail is under 10⁻⁹, and this
/// many levels more for a small board, whose tail is longer.
const TOTAL_DEVIATIONS: usize = 6;
const TOTAL_SPARE_LEVELS: usize = 8;

const OF_ONE: Logarithm = Logarithm { value: 0.0, error: 0.0 };

pub const UNSEEN: Error = Error::Unsure {
    cause: "the chains saw too little of the placements with nearly so many pieces",
};

/// It gives the counts that are wanted, as far as it can vouch for them, and none that is 0.
pub struct LadderCounts {
    pub task: Task,
    /// One count, the whole row or the total.
    pub want: Want,
}

/// What a round comes to.
pub struct Finding {
    pub counts: Result<Vec<Logarithm>, Error>,
    is_whole: bool,
    /// The levels for the next round to cover.
    levels: usize,
}

impl LadderCounts {
    fn k(&self) -> Option<usize> {
        match self.want {
            Want::Counts(Span { first, last }) if first == last => Some(first),
            _ => None,
        }
    }

    /// The most levels that it may cover.
    fn levels(&self) -> usize {
        let bound = self.task.piece.bound(&self.task.board);
        self.k().map_or(bound, |k| k.min(bound))
    }

    fn threads(&self, budget: &Budget) -> usize {
        rounds::threads(budget, self.task.costs(self.levels()).own_bytes)
    }

    pub(super) fn run_from(
        &self,
        start: &Start,
        deadline: &Deadline,
        budget: &Budget,
    ) -> Result<Vec<Logarithm>, Error> {
        let mut levels = match self.want {
            Want::Total => levels_of_total(start.densest().fork(0).peak(), start),
            Want::Counts(_) => self.k().unwrap_or(start.pieces),
        };
        if levels == 0 {
            return Ok(vec![OF_ONE]);
        }
        let mut rounds = Rounds::new(deadline, self.task.seed, self.threads(budget));
        let mut counts = Err(OUT_OF_TIME);
        let mut seen = Tally::new();
        while let Some(ladder) = round(start, levels, &seen, &mut rounds)? {
            let finding = self.find(&ladder, start);
            (counts, levels, seen) = (finding.counts, finding.levels, ladder.seen());
            let error = match &counts {
                Ok(counts) if finding.is_whole => {
                    counts.iter().fold(0.0, |most, it| it.error.max(most))
                }
                _ => f64::INFINITY,
            };
            if !rounds.goes_on(error, self.task.goal) {
                break;
            }
        }
        counts
    }

    fn find(&self, ladder: &Ladder, start: &Start) -> Finding {
        match (self.want, self.k()) {
            (Want::Total, _) => total(ladder, start),
            (_, Some(k)) => one(ladder, k),
            (_, None) => row(ladder, self.task.piece, start.pieces),
        }
    }
}

impl Method<Vec<Logarithm>> for LadderCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let levels = self.levels();
        let costs = self.task.costs(levels);
        let threads = self.threads(budget);
        let tallies = TALLIES_OF_A_REPLICA * rounds::replicas(threads) as f64 + 1.0;
        let level_bytes = tallies * size_of::<Level>() as f64 + READING_BYTES;
        Estimate {
            seconds: self.task.seconds.max(costs.ladder_seconds / threads as f64),
            bytes: costs.shared_bytes
                + (threads + Start::MOST_CHAINS) as f64 * costs.own_bytes
                + levels as f64 * level_bytes,
        }
    }

    fn run(&self, run: Run) -> Result<Vec<Logarithm>, Error> {
        let deadline = &Deadline::new(self.task.seconds, run.progress);
        let start = match self.k() {
            Some(k) => Start::for_pieces(&self.task, k, deadline, run)?,
            None => Some(Start::new(&self.task, None, run.budget)),
        };
        start.map_or(Ok(Vec::new()), |start| self.run_from(&start, deadline, run.budget))
    }

    fn describe(&self) -> String {
        format!("a ladder of ratios, measured by {}", self.task.chain_name())
    }
}

/// `None` if the time runs out first.
fn round(
    start: &Start,
    levels: usize,
    seen: &[Level],
    rounds: &mut Rounds,
) -> Result<Option<Ladder>, Error> {
    let top = match start.densest().fork(0).tune(levels - 1, &mut rounds.clock()) {
        Err(error) if error == OUT_OF_TIME => return Ok(None),
        top => top?,
    };
    let rungs = start.densest().rungs(top, seen);
    let dense = start.holding(levels);
    let halves = Mutex::new([Vec::new(), Vec::new()]);
    let is_enough = rounds.run(&|replica, clock| {
        let tally = pass(dense[replica.number / 2 % dense.len()], &rungs, levels, replica, clock)?;
        halves.lock().expect("no pass panics")[replica.origin as usize].push(tally);
        Ok(())
    })?;
    Ok(is_enough.then(|| Ladder { halves: halves.into_inner().expect("no pass panics"), levels }))
}

/// One replica's way up the rungs, or down them.
fn pass(
    dense: &dyn Chain,
    rungs: &[Rung],
    levels: usize,
    replica: Replica,
    clock: &mut Clock,
) -> Result<Tally, Error> {
    let Replica { origin, seed, seconds, .. } = replica;
    let chain = &mut *dense.fork(seed);
    let mut rungs = rungs.to_vec();
    if origin == Origin::Empty {
        chain.clear();
    } else {
        rungs.reverse();
        let top = rungs[0];
        chain.enter(top.setting);
        top.sweep(chain, (BURN_IN_SHARE * seconds / top.sweep_seconds) as usize, &mut [], clock)?;
    }
    let dwell_seconds: f64 = rungs.iter().map(|rung| rung.dwell * rung.sweep_seconds).sum();
    let mut tally = vec![Level::default(); levels];
    for rung in rungs {
        let sweeps = rung.least_sweeps.max(1 + (rung.dwell * seconds / dwell_seconds) as usize);
        let mut tries = 0..ENTERING_PATIENCE * sweeps;
        while !chain.enter(rung.setting) {
            if tries.next().is_none() {
                return Ok(tally);
            }
            rung.sweep(chain, 1, &mut [], clock)?;
        }
        // What is left of the last rung fades quickly, so the burn-in is a shrinking share of the sweeps.
        rung.sweep(chain, sweeps.isqrt(), &mut [], clock)?;
        rung.sweep(chain, sweeps, &mut tally, clock)?;
    }
    Ok(tally)
}

fn one(ladder: &Ladder, k: usize) -> Finding {
    let reading = ladder.readings(&|_| 1.0).get(k - 1).copied().ok_or(UNSEEN);
    Finding {
        counts: reading.and_then(Reading::vouched).map(|it| vec![it]),
        is_whole: true,
        levels: k,
    }
}

/// Kings near the `most` would take all the time if they could. So after the first round, the next
/// goes only half way from what is vouched for to the most, and no higher until that is vouched for.
pub fn row(ladder: &Ladder, piece: Piece, most: usize) -> Finding {
    let readings = ladder.readings(&|_| 1.0);
    let vouched = readings.iter().map_while(|reading| reading.vouched().ok());
    let counts = Vec::from_iter(iter::once(OF_ONE).chain(vouched));
    let len = counts.len() - 1;
    let goes_half_way = piece == Piece::King && (ladder.levels == most || ladder.levels == len);
    let levels = if goes_half_way { most - (most - len) / 2 } else { ladder.levels };
    Finding { counts: Ok(counts), is_whole: len == most, levels }
}

fn total(ladder: &Ladder, start: &Start) -> Finding {
    let readings = ladder.readings(&|_| 1.0);
    let peak = readings.windows(2).position(|pair| pair[1].bracket.value < pair[0].bracket.value);
    let levels = peak.map_or(ladder.levels, |peak| levels_of_total(peak, start).min(ladder.levels));
    let counts = sum(ladder, &readings, start.at_most).map(|total| vec![total]);
    Finding { counts, is_whole: true, levels }
}

/// The number of pieces deviates from its peak by less than the root of half of it.
fn levels_of_total(peak: usize, start: &Start) -> usize {
    start.pieces.min(peak + TOTAL_DEVIATIONS * (peak / 2).isqrt() + TOTAL_SPARE_LEVELS)
}

/// An error in a level's ratio passes to every count above it, so it weighs as their share does.
pub fn sum(ladder: &Ladder, readings: &[Reading], at_most: usize) -> Result<Logarithm, Error> {
    let logarithms = || iter::once(0.0).chain(readings.iter().map(|it| it.bracket.value));
    let greatest = logarithms().fold(0.0, f64::max);
    let mut from_here_up = Vec::from_iter(logarithms().map(|it| exp(it - greatest)));
    (0..readings.len()).rev().for_each(|k| from_here_up[k] += from_here_up[k + 1]);
    let share_above = |level: usize| from_here_up.get(level + 1).unwrap_or(&0.0) / from_here_up[0];
    let last = readings.len().checked_sub(1).ok_or(UNSEEN)?;
    if readings.len() < at_most && share_above(last) > MOST_LEFT_OUT {
        return Err(UNSEEN);
    }
    let error = ladder.readings(&share_above)[last].vouched()?.error;
    Ok(Logarithm { value: greatest + ln(from_here_up[0]), error })
}
