//! From what the replicas saw at each level to the logarithms of counts, with their errors.

use super::{
    bracket::{Bracket, Half},
    chain::Level,
};
use crate::engine::{error::Error, logarithm::ln};

/// A level is known if this many replicas from each start saw a free square there.
const LEAST_WITNESSES: usize = 4;

/// Chance opens a gap of this many standard errors, somewhere on a ladder, about once in 20,000.
const MOST_GAP: f64 = 5.0;

/// Past this, the replicas' spread no longer tells the error of a count.
const MOST_ERROR: f64 = 0.5;

pub const HYSTERESIS: Error =
    Error::Unsure { cause: "Markov chains from an empty board and from a full one still disagree" };
pub const TOO_WIDE: Error = Error::Unsure { cause: "its error is still more than a half" };

/// The natural logarithm of a count, and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logarithm {
    pub value: f64,
    pub error: f64,
}

/// What one replica saw, by the number of pieces.
pub type Tally = Vec<Level>;

/// The tallies of the replicas from each start.
pub struct Ladder {
    pub halves: [Vec<Tally>; 2],
    pub levels: usize,
}

/// The sum of the logarithms of the ratios up to some level.
#[derive(Clone, Copy)]
pub struct Reading {
    pub bracket: Bracket,
    /// On the way here. Gaps of opposite signs may have cancelled since.
    widest_gap: f64,
}

/// One half's sum so far.
struct Climb<'a> {
    tallies: &'a [Tally],
    sum: f64,
    /// For each replica, what the sum owes to it: the jackknife's difference, to first order.
    influences: Vec<f64>,
}

fn pooled(tallies: &[Tally], level: usize) -> Level {
    let mut all = Level::default();
    tallies.iter().for_each(|tally| all.add(tally[level]));
    all
}

impl Ladder {
    /// What all the replicas saw.
    pub fn seen(&self) -> Tally {
        let both = |level: usize| {
            let mut all = pooled(&self.halves[0], level);
            all.add(pooled(&self.halves[1], level));
            all
        };
        (0..self.levels).map(both).collect()
    }

    /// The readings after the first level, the first two and so on, as far as they are known. Each
    /// level counts by its `weight`.
    pub fn readings(&self, weight: &dyn Fn(usize) -> f64) -> Vec<Reading> {
        let [mut up, mut down] = self.halves.each_ref().map(|tallies| Climb {
            tallies,
            sum: 0.0,
            influences: vec![0.0; tallies.len()],
        });
        let mut widest_gap = 0.0_f64;
        let reading = |level: usize| {
            let bracket =
                Bracket::of([up.add(level, weight(level))?, down.add(level, weight(level))?]);
            widest_gap = widest_gap.max(bracket.gap);
            Some(Reading { bracket, widest_gap })
        };
        (0..self.levels).map_while(reading).collect()
    }
}

impl Climb<'_> {
    /// Goes up from a level, whose ratio counts by a `weight`.
    fn add(&mut self, level: usize, weight: f64) -> Option<Half> {
        let free = self.add_mean(level, |seen| seen.free, weight)?;
        if level + 1 < self.tallies[0].len() {
            self.add_mean(level + 1, |seen| seen.held, -weight)?;
        } else {
            self.sum -= weight * ln((level + 1) as f64);
        }
        let variance = self.jackknife() * self.influences.iter().map(|it| it * it).sum::<f64>();
        // Even if no replica differs, one free square more or less could have gone unseen.
        let unseen = weight / free;
        Some(Half { value: self.sum, variance: variance + unseen * unseen })
    }

    /// Adds the logarithm of the mean of some `part` of a level, and gives the sum of that part.
    fn add_mean(&mut self, level: usize, part: fn(Level) -> f64, weight: f64) -> Option<f64> {
        let witnesses = self.tallies.iter().filter(|tally| part(tally[level]) > 0.0).count();
        if witnesses < LEAST_WITNESSES {
            return None;
        }
        let all = pooled(self.tallies, level);
        let mean = part(all) / all.visits;
        let mut squares = 0.0;
        for (tally, influence) in self.tallies.iter().zip(&mut self.influences) {
            let own = tally[level];
            let own_influence = (part(own) / mean - own.visits) / (all.visits - own.visits);
            squares += own_influence * own_influence;
            *influence += weight * own_influence;
        }
        // The logarithm of a noisy mean falls short by half its variance.
        self.sum += weight * (ln(mean) + self.jackknife() * squares / 2.0);
        Some(part(all))
    }

    fn jackknife(&self) -> f64 {
        1.0 - 1.0 / self.tallies.len() as f64
    }
}

impl Reading {
    /// Its value and error, if those can be vouched for.
    pub fn vouched(self) -> Result<Logarithm, Error> {
        match self.bracket.error() {
            _ if self.widest_gap > MOST_GAP * self.bracket.noise => Err(HYSTERESIS),
            error if error > MOST_ERROR => Err(TOO_WIDE),
            error => Ok(Logarithm { value: self.bracket.value, error }),
        }
    }
}
