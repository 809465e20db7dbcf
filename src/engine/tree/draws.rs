//! Draws from one walk forwards, with one number for each state.
//!
//! Give each piece a weight x, and go back through the tables picking each pair of states in
//! proportion to its weight. Every placement of k pieces then has the same chance, x^k over the
//! weight of all placements, and a [`Trial`] makes that exact. Those of other sizes are thrown away;
//! with the best x, that is all but about one in √k.

use std::{fmt, sync::Arc};

use super::{
    circuit::{Circuit, PAIR_SECONDS, Step},
    tables,
    weighing::Weighing,
};
use crate::engine::{
    arithmetic::{Magnitude, Random, Trial, logarithm::exp2},
    board::{Board, Square},
    error::Error,
    plan::{Budget, Estimate},
    run::{Method, Progress, Run, Source, SourceMethod, boxed, no_placement, until_success},
};

/// The search for x takes about this many walks.
const WALKS: f64 = 14.0;

/// The search stops at x = 2 to this power, or its inverse.
const MAX_POWER: f64 = 128.0;

const PICK_SECONDS: f64 = 2e-8;

pub struct TreeDraws {
    circuit: Arc<Circuit>,
    squares: Arc<[Square]>,
    pieces: usize,
    draws: f64,
}

struct Drawer {
    circuit: Arc<Circuit>,
    squares: Arc<[Square]>,
    pieces: usize,
    /// For each step, the share of each pair among its state's.
    shares: Vec<Vec<u64>>,
    trial: Trial,
    /// The state that has been picked for each table.
    states: Vec<u32>,
    /// The right state of each step's pair.
    rights: Vec<u32>,
}

impl TreeDraws {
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
            Ok::<_, Error>((
                power,
                self.pieces as f64 * power
                    - Weighing::new(&self.circuit, weight(power), false).log2_total(),
            ))
        };
        let [mut low, mut best, mut high] = [at(-2.0)?, at(0.0)?, at(2.0)?];
        while best.1.max(low.1).max(high.1) - best.1.min(low.1).min(high.1) > 0.25
            && best.0.abs() < MAX_POWER / 2.0
        {
            let is_low_wider = best.0 - low.0 > high.0 - best.0;
            [low, best, high] = if high.1 > best.1 {
                [best, high, at((2.0 * high.0).min(MAX_POWER))?]
            } else if low.1 > best.1 {
                [at((2.0 * low.0).max(-MAX_POWER))?, low, best]
            } else {
                let new = at(best.0 + 0.4 * (if is_low_wider { low.0 } else { high.0 } - best.0))?;
                match (is_low_wider, new.1 > best.1) {
                    (true, true) => [low, new, best],
                    (true, false) => [new, best, high],
                    (false, true) => [best, new, high],
                    (false, false) => [low, best, new],
                }
            };
        }
        Ok(weight(best.0))
    }
}

fn attempts(pieces: usize) -> f64 {
    1.0 + (pieces as f64).sqrt()
}

impl Method<Box<dyn Source>> for TreeDraws {
    fn estimate(&self, _: &Budget) -> Estimate {
        let Circuit { pairs, states, bytes, steps, .. } = &*self.circuit;
        let drawing = self.draws * attempts(self.pieces) * steps.len() as f64 * PICK_SECONDS;
        Estimate {
            seconds: WALKS * pairs * PAIR_SECONDS + drawing,
            bytes: bytes + 8.0 * pairs.max(*states) * 1.1,
        }
    }

    fn run(&self, run: Run) -> Result<Box<dyn Source>, Error> {
        let mut weighing = Weighing::new(&self.circuit, self.best_weight(run.progress)?, true);
        let (total, exponent) = weighing.total();
        let chance = (0..self.pieces).fold(Magnitude::ONE, |all, _| all.times(weighing.weight));
        let (circuit, squares, steps) =
            (self.circuit.clone(), self.squares.clone(), self.circuit.steps.len());
        let trial = Trial::new(chance.times(total.recip()).shifted(-exponent), steps);
        let shares_of = |step: &Step| {
            let (table, mut shares) = (weighing.tables.pop().unwrap_or_default(), Vec::new());
            let (tables, weights) = (&weighing.tables, [1.0, weighing.weight]);
            let right = |b: u32| {
                step.right_table()
                    .map_or(weights[usize::from(b > 0)], |it| tables[it].values[b as usize])
            };
            shares.reserve_exact(step.links.places(step.links.states() - 1).end);
            for (state, value) in table.values.iter().enumerate() {
                let chance = |&[a, b]: &[u32; 2]| {
                    tables[step.left].values[a as usize] * right(b) * (table.scale / value)
                };
                shares.extend(Trial::shares(step.links.of(state).iter().map(chance)));
            }
            shares
        };
        let mut shares: Vec<Vec<u64>> = circuit.steps.iter().rev().map(shares_of).collect();
        shares.reverse();
        Ok(Box::new(Drawer {
            circuit,
            squares,
            pieces: self.pieces,
            shares,
            trial,
            states: vec![0; steps + 1],
            rights: vec![0; steps],
        }))
    }
}

impl Drawer {
    /// Most attempts fail, so the squares are only looked up in one that does not.
    fn attempt(&mut self, random: &mut Random) -> Option<Vec<Square>> {
        let (steps, mut pieces) = (&self.circuit.steps, 0);
        self.trial.restart();
        for (at, (step, shares)) in steps.iter().zip(&self.shares).enumerate().rev() {
            let state = self.states[at + 1] as usize;
            let [a, b] = match step.links.of(state) {
                &[only] => only,
                pairs => pairs[self.trial.pick(random, &shares[step.links.places(state)])?],
            };
            (self.states[step.left], self.rights[at]) = (a, b);
            match step.right_table() {
                Some(right) => self.states[right] = b,
                None => pieces += usize::from(b > 0),
            }
        }
        (pieces == self.pieces && self.trial.keeps(random)).then(|| {
            let picked = steps.iter().zip(&self.rights);
            let squares = picked.filter_map(|(step, &b)| step.square(b as usize));
            let mut placement = Vec::with_capacity(pieces);
            placement.extend(squares.map(|square| self.squares[square]));
            placement
        })
    }
}

impl Source for Drawer {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        until_success(attempts(self.pieces).recip(), run.progress, || self.attempt(random))
    }
}

impl fmt::Display for TreeDraws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "draws from {}", self.circuit)
    }
}
