//! Draws from one walk forwards, with one number for each state.
//!
//! Give each piece a weight x, and go back through the tables picking each pair of states in
//! proportion to its weight. Every placement of k pieces then has the same chance, x^k over the
//! weight of all placements, and a [`Trial`] makes that exact. Those of other sizes are thrown away;
//! with the best x, that is all but about one in √k.

use std::sync::Arc;

use super::drawer::{Drawer, TOGETHER, attempts};
use crate::engine::{
    arithmetic::{Magnitude, Trial},
    board::{Board, Square},
    cost::Step,
    elimination::{Circuit, Keep, Size, Weighing, tables, walk_seconds},
    error::Error,
    estimate::Estimate,
    logarithm::exp2,
    question::Budget,
    run::{Method, Progress, Run, Source, SourceMethod, boxed, no_placement},
};

/// The search for x takes about this many walks.
const WALKS: f64 = 14.0;

/// A word for each option of a lottery, and a tenth to spare.
const LOTTERY_BYTES: f64 = 8.8;

/// An attempt keeps its states and its pair for each step, in `u32`s. This has room for eight.
const ATTEMPT_BYTES: usize = 32;

/// The search stops at x = 2 to this power, or its inverse.
const MAX_POWER: f64 = 128.0;

/// It also stops when its three probes' chances are within this many bits of each other.
const CLOSE_ENOUGH_BITS: f64 = 0.25;

/// Where a golden-section search cuts the wider side.
const GOLDEN_CUT: f64 = 0.4;

/// The base-2 logarithms of a weight, and of the chance that it gives each placement.
#[derive(Clone, Copy)]
struct Probe {
    power: f64,
    chance: f64,
}

pub struct TreeDraws {
    circuit: Arc<Circuit>,
    squares: Arc<[Square]>,
    pieces: usize,
    draws: f64,
}

impl TreeDraws {
    pub fn cost(size: Size, pieces: usize, draws: f64) -> Estimate {
        let picks = size.steps as f64 * (draws * attempts(pieces)).max(TOGETHER as f64);
        let lotteries = LOTTERY_BYTES * size.pairs.max(size.states);
        let under_way = (ATTEMPT_BYTES * TOGETHER * size.steps) as f64;
        let seconds = walk_seconds(WALKS * size.pairs) + Step::Branch.times(picks);
        Estimate { seconds, bytes: size.held() + lotteries + under_way }
    }

    pub fn plan(circuit: Circuit, board: &Board, pieces: usize, draws: f64) -> SourceMethod {
        if pieces > tables::most_pieces(&circuit) {
            return no_placement();
        }
        boxed(Self { circuit: Arc::new(circuit), squares: board.usable().collect(), pieces, draws })
    }

    /// The x for which a placement's chance is greatest, to within a few percent of that chance.
    /// Its logarithm is concave in that of x.
    fn best_weight(&self, progress: Progress) -> Result<f64, Error> {
        let weight = |power: f64| if power < 0.0 { exp2(-power).recip() } else { exp2(power) };
        let at = |power: f64| {
            progress.advance(1.0 / (2.0 * WALKS))?;
            let total = Weighing::new(&self.circuit, weight(power), Keep::Last).log2_total();
            Ok::<_, Error>(Probe { power, chance: self.pieces as f64 * power - total })
        };
        let [mut low, mut best, mut high] = [at(-2.0)?, at(0.0)?, at(2.0)?];
        loop {
            let greatest = best.chance.max(low.chance).max(high.chance);
            let least = best.chance.min(low.chance).min(high.chance);
            if greatest - least <= CLOSE_ENOUGH_BITS || best.power.abs() >= MAX_POWER / 2.0 {
                return Ok(weight(best.power));
            }
            let is_low_wider = best.power - low.power > high.power - best.power;
            [low, best, high] = if high.chance > best.chance {
                [best, high, at((2.0 * high.power).min(MAX_POWER))?]
            } else if low.chance > best.chance {
                [at((2.0 * low.power).max(-MAX_POWER))?, low, best]
            } else {
                let far = if is_low_wider { low } else { high };
                let new = at(best.power + GOLDEN_CUT * (far.power - best.power))?;
                match (is_low_wider, new.chance > best.chance) {
                    (true, true) => [low, new, best],
                    (true, false) => [new, best, high],
                    (false, true) => [best, new, high],
                    (false, false) => [low, best, new],
                }
            };
        }
    }
}

impl Method<Box<dyn Source>> for TreeDraws {
    fn estimate(&self, _: &Budget) -> Estimate {
        Self::cost(self.circuit.size, self.pieces, self.draws)
    }

    fn run(&self, run: Run) -> Result<Box<dyn Source>, Error> {
        let weighing = Weighing::new(&self.circuit, self.best_weight(run.progress)?, Keep::All);
        let (total, exponent) = weighing.total();
        let chance = (0..self.pieces).fold(Magnitude::ONE, |all, _| all.times(weighing.weight));
        let picks = self.circuit.steps.len();
        let trial = Trial::new(chance.times(total.recip()).shifted(-exponent), picks);
        let circuit = self.circuit.clone();
        let squares = self.squares.clone();
        Ok(Box::new(Drawer::new(circuit, squares, self.pieces, weighing, trial)))
    }

    fn describe(&self) -> String {
        format!("draws from {}", self.circuit.size)
    }
}
