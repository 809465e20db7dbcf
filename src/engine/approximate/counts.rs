//! Counts, by passes up and down the ladder.

use std::{iter, sync::Mutex};

use super::{
    clock::{Clock, Deadline, OUT_OF_TIME},
    ladder::{Ladder, Reading, Tally},
    rounds::{self, Origin, Replica, Rounds},
    task::{Start, Task},
    walk::{Level, Rung, Walk},
};
use crate::engine::{
    error::Error,
    estimate::Estimate,
    logarithm::{exp, ln},
    question::{Budget, Piece, Span, Want},
    run::{Method, Run},
};

/// A walk from a full board first settles for this share of all its time.
const SETTLING_SHARE: f64 = 0.0625;

/// A walk that cannot enter a rung in this many times its sweeps there goes no higher.
const ENTERING_PATIENCE: usize = 4;

/// The counts that a total leaves out are known to be less than about this share of it.
const MOST_LEFT_OUT: f64 = 1e-5;

/// A reading, its share of the lists that are made of it, and its entry in the answer.
const READING_BYTES: f64 = 100.0;

const UNSEEN: Error = Error::Unsure {
    cause: "the walks saw too little of the placements with nearly so many pieces",
};

/// The natural logarithm of a count, and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logarithm {
    pub value: f64,
    pub error: f64,
}

/// It gives the counts that are wanted, as far as it can vouch for them, and none that is 0.
pub struct LadderCounts {
    pub task: Task,
    /// One count, the whole row or the total.
    pub want: Want,
}

/// What a round comes to.
struct Finding {
    counts: Result<Vec<Logarithm>, Error>,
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
        let tallies = 1.5 * rounds::replicas(threads) as f64 + 1.0;
        let level_bytes = tallies * size_of::<Level>() as f64 + READING_BYTES;
        Estimate {
            seconds: self.task.seconds.max(costs.ladder_seconds / threads as f64),
            bytes: costs.shared_bytes
                + (threads + 2) as f64 * costs.own_bytes
                + levels as f64 * level_bytes,
        }
    }

    fn run(&self, run: Run) -> Result<Vec<Logarithm>, Error> {
        let deadline = &Deadline::new(self.task.seconds, run.progress);
        let start = match self.k() {
            Some(k) => self.task.start_for(k, deadline, run)?,
            None => Some(self.task.start(None, run.budget)),
        };
        let Some(start) = start else { return Ok(Vec::new()) };
        let mut levels = match self.want {
            Want::Total => levels_of_total(start.walk.fork(0).peak(), &start),
            Want::Counts(_) => self.k().unwrap_or(start.pieces),
        };
        if levels == 0 {
            return Ok(vec![Logarithm { value: 0.0, error: 0.0 }]);
        }
        let mut rounds = Rounds::new(deadline, self.task.seed, self.threads(run.budget));
        let mut counts = Err(OUT_OF_TIME);
        let mut seen = Tally::new();
        while let Some(ladder) = round(&*start.walk, levels, &seen, &mut rounds)? {
            let finding = self.find(&ladder, &start);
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

    fn describe(&self) -> String {
        format!("a ladder of ratios, measured by {}", self.task.walk_name())
    }
}

/// `None` if the time runs out first.
fn round(
    full: &dyn Walk,
    levels: usize,
    seen: &[Level],
    rounds: &mut Rounds,
) -> Result<Option<Ladder>, Error> {
    let top = match full.fork(0).tune(levels - 1, &mut rounds.clock()) {
        Err(error) if error == OUT_OF_TIME => return Ok(None),
        top => top?,
    };
    let rungs = full.rungs(top, seen);
    let halves = Mutex::new([Vec::new(), Vec::new()]);
    let is_enough = rounds.run(&|replica, clock| {
        let tally = pass(full, &rungs, levels, replica, clock)?;
        halves.lock().expect("no pass panics")[replica.origin as usize].push(tally);
        Ok(())
    })?;
    Ok(is_enough.then(|| Ladder { halves: halves.into_inner().expect("no pass panics"), levels }))
}

/// One replica's way up the rungs, or down them.
fn pass(
    full: &dyn Walk,
    rungs: &[Rung],
    levels: usize,
    replica: Replica,
    clock: &mut Clock,
) -> Result<Tally, Error> {
    let Replica { origin, seed, seconds, .. } = replica;
    let walk = &mut *full.fork(seed);
    let mut rungs = rungs.to_vec();
    if origin == Origin::Empty {
        walk.clear();
    } else {
        rungs.reverse();
        let top = rungs[0];
        walk.enter(top.setting);
        top.sweep(walk, (SETTLING_SHARE * seconds / top.sweep_seconds) as usize, &mut [], clock)?;
    }
    let dwell_seconds: f64 = rungs.iter().map(|rung| rung.dwell * rung.sweep_seconds).sum();
    let mut tally = vec![Level::default(); levels];
    for rung in rungs {
        let sweeps = rung.least_sweeps.max(1 + (rung.dwell * seconds / dwell_seconds) as usize);
        let mut tries = 0..ENTERING_PATIENCE * sweeps;
        while !walk.enter(rung.setting) {
            if tries.next().is_none() {
                return Ok(tally);
            }
            rung.sweep(walk, 1, &mut [], clock)?;
        }
        // What is left of the last rung fades quickly, so a shrinking share of the sweeps settles it.
        rung.sweep(walk, sweeps.isqrt(), &mut [], clock)?;
        rung.sweep(walk, sweeps, &mut tally, clock)?;
    }
    Ok(tally)
}

fn vouched(reading: Reading) -> Result<Logarithm, Error> {
    Ok(Logarithm { value: reading.spread.value, error: reading.error()? })
}

fn one(ladder: &Ladder, k: usize) -> Finding {
    let reading = ladder.readings(&|_| 1.0).get(k - 1).copied().ok_or(UNSEEN);
    Finding { counts: reading.and_then(vouched).map(|it| vec![it]), is_whole: true, levels: k }
}

/// Kings near the `most` would take all the time if they could. So after the first round, the next
/// goes only half way from what is vouched for to the most, and no higher until that is vouched for.
fn row(ladder: &Ladder, piece: Piece, most: usize) -> Finding {
    let readings = ladder.readings(&|_| 1.0);
    let len = readings.iter().rposition(|it| it.error().is_ok()).map_or(0, |last| last + 1);
    let counts = readings[..len]
        .iter()
        .map(|it| Logarithm { value: it.spread.value, error: it.spread.error() });
    let counts = iter::once(Logarithm { value: 0.0, error: 0.0 }).chain(counts).collect();
    let goes_half_way = piece == Piece::King && (ladder.levels == most || ladder.levels == len);
    let levels = if goes_half_way { most - (most - len) / 2 } else { ladder.levels };
    Finding { counts: Ok(counts), is_whole: len == most, levels }
}

fn total(ladder: &Ladder, start: &Start) -> Finding {
    let readings = ladder.readings(&|_| 1.0);
    let peak = readings.windows(2).position(|pair| pair[1].spread.value < pair[0].spread.value);
    let levels = peak.map_or(ladder.levels, |peak| levels_of_total(peak, start).min(ladder.levels));
    let counts = sum(ladder, &readings, start.at_most).map(|total| vec![total]);
    Finding { counts, is_whole: true, levels }
}

/// The number of pieces deviates from its peak by less than the root of half of it, and six deviations
/// leave out nothing that matters.
fn levels_of_total(peak: usize, start: &Start) -> usize {
    start.pieces.min(8 + peak + 6 * (peak / 2).isqrt())
}

/// An error in a level's ratio passes to every count above it, so it weighs as their share does.
fn sum(ladder: &Ladder, readings: &[Reading], at_most: usize) -> Result<Logarithm, Error> {
    let logarithms = || iter::once(0.0).chain(readings.iter().map(|it| it.spread.value));
    let greatest = logarithms().fold(0.0, f64::max);
    let mut from_here_up = Vec::from_iter(logarithms().map(|it| exp(it - greatest)));
    (0..readings.len()).rev().for_each(|k| from_here_up[k] += from_here_up[k + 1]);
    let share_above = |level: usize| from_here_up.get(level + 1).unwrap_or(&0.0) / from_here_up[0];
    let last = readings.len().checked_sub(1).ok_or(UNSEEN)?;
    if readings.len() < at_most && share_above(last) > MOST_LEFT_OUT {
        return Err(UNSEEN);
    }
    let error = ladder.readings(&share_above)[last].error()?;
    Ok(Logarithm { value: greatest + ln(from_here_up[0]), error })
}
