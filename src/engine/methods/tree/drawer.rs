//! Goes back through weighed tables, picking each pair of states by its weight.
//!
//! Each pick waits for the one before, so many attempts go through each step together, with no
//! branch on what they pick. Only those that come to the right number of pieces are looked at again.

use std::{collections::VecDeque, sync::Arc};

use crate::engine::{
    arithmetic::{Lotteries, Random, Trial},
    board::{Square, bits},
    elimination::{Circuit, Merge, Right, Weighing},
    error::Error,
    inlined::side_by_side,
    run::{Run, Source, until_success},
};

pub const TOGETHER: usize = 32;

/// A state or a pair, for each of the attempts that are under way.
type Picked = [u32; TOGETHER];

pub struct Drawer {
    circuit: Arc<Circuit>,
    squares: Arc<[Square]>,
    pieces: usize,
    /// For each step, a lottery among the pairs of each state.
    lotteries: Vec<Lotteries>,
    trial: Trial,
    /// For each table, and for each step.
    states: Vec<Picked>,
    pairs: Vec<Picked>,
    /// The attempts with the right number of pieces that have not had their trial.
    waiting: VecDeque<usize>,
    /// Room for the set of a placement's squares, which puts them in order.
    taken: Vec<u64>,
}

/// About how many attempts a draw takes.
pub fn attempts(pieces: usize) -> f64 {
    1.0 + (pieces as f64).sqrt()
}

/// The lotteries of the last step that is still weighed, whose table is then dropped.
fn last_lotteries(step: &Merge, weighing: &mut Weighing) -> Lotteries {
    let table = weighing.tables.pop().unwrap_or_default();
    let tables = &weighing.tables;
    let weights = [1.0, weighing.weight];
    let right = |b: u32| {
        step.right_table().map_or(weights[usize::from(b > 0)], |it| tables[it].values[b as usize])
    };
    let mut lotteries = Lotteries::with_capacity(step.links.pairs().len());
    for (state, value) in table.values.iter().enumerate() {
        let chance = |&[a, b]: &[u32; 2]| {
            tables[step.left].values[a as usize] * right(b) * (table.scale / value)
        };
        lotteries.add(step.links.of(state).iter().map(chance));
    }
    lotteries
}

/// Replaces each state with the place of one of its pairs.
#[inline(always)]
fn pick_pairs(
    (step, lotteries): (&Merge, &Lotteries),
    halvings: u32,
    states: &mut Picked,
    random: &mut Random,
) {
    for state in states {
        *state = lotteries.pick(step.links.places(*state as usize), halvings, random) as u32;
    }
}

impl Drawer {
    /// The `trial` is for the chance that the `weighing` gives each placement of these pieces.
    pub fn new(
        circuit: Arc<Circuit>,
        squares: Arc<[Square]>,
        pieces: usize,
        mut weighing: Weighing,
        trial: Trial,
    ) -> Self {
        let steps = circuit.steps.len();
        let mut lotteries: Vec<Lotteries> =
            circuit.steps.iter().rev().map(|step| last_lotteries(step, &mut weighing)).collect();
        lotteries.reverse();
        Self {
            states: vec![[0; TOGETHER]; steps + 1],
            pairs: vec![[0; TOGETHER]; steps],
            waiting: VecDeque::new(),
            taken: vec![0; bits::words(squares.len())],
            circuit,
            squares,
            pieces,
            lotteries,
            trial,
        }
    }

    fn attempt(&mut self, shared: &mut Random) {
        // A copy stays in registers.
        let mut random = shared.clone();
        let mut pieces = [0; TOGETHER];
        for (at, own) in self.circuit.steps.iter().zip(&self.lotteries).enumerate().rev() {
            let (step, lotteries) = own;
            let mut places = self.states[at + 1];
            match lotteries.halvings {
                0 => {}
                1 => pick_pairs(own, 1, &mut places, &mut random),
                2 => pick_pairs(own, 2, &mut places, &mut random),
                halvings => pick_pairs(own, halvings, &mut places, &mut random),
            }
            let pairs = step.links.pairs();
            let lefts = &mut self.states[step.left];
            let mut rights = [0; TOGETHER];
            for it in 0..TOGETHER {
                [lefts[it], rights[it]] = pairs[places[it] as usize];
            }
            self.pairs[at] = places;
            match step.right_table() {
                Some(right) => self.states[right] = rights,
                None => side_by_side(&mut pieces, &rights, |it, &b| *it += u32::from(b > 0)),
            }
        }
        *shared = random;
        self.waiting.extend((0..TOGETHER).filter(|&it| pieces[it] as usize == self.pieces));
    }

    /// The placement that an attempt made, if its trial keeps it.
    fn placement(&mut self, attempt: usize, random: &mut Random) -> Option<Vec<Square>> {
        let places = self.pairs.iter().map(|pairs| pairs[attempt] as usize);
        self.trial.replay(self.lotteries.iter().zip(places.clone()));
        if !self.trial.keeps(random) {
            return None;
        }
        for (step, place) in self.circuit.steps.iter().zip(places) {
            if let Right::Squares(squares) = &step.right {
                let right = step.links.pairs()[place][1] as usize;
                let square = squares[right.saturating_sub(1)] as usize;
                self.taken[square / 64] |= u64::from(right > 0) << (square % 64);
            }
        }
        let mut placement = Vec::with_capacity(self.pieces);
        bits::members(&self.taken).for_each(|square| placement.push(self.squares[square]));
        self.taken.fill(0);
        Some(placement)
    }
}

impl Source for Drawer {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let chance = (TOGETHER as f64 / attempts(self.pieces)).min(1.0) / 2.0;
        until_success(chance, run.progress, || {
            if self.waiting.is_empty() {
                self.attempt(random);
            }
            self.waiting.pop_front().and_then(|attempt| self.placement(attempt, random))
        })
    }
}
