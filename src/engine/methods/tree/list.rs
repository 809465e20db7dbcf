//! Every placement, by going back through the tables and trying each pair of states in turn.
//!
//! Each state knows the fewest and the most pieces that it can have, so a pair is tried only if the
//! states that are still open can make up the number.

use std::{fmt, sync::Arc};

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    elimination::{
        circuit::{Circuit, Keep, Merge, Size},
        shape::walk_seconds,
        tables::{self, Reach},
    },
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Run, Source},
};

pub struct TreeList {
    circuit: Arc<Circuit>,
    squares: Arc<[Square]>,
    pieces: u32,
}

/// A step that is under way: the pairs that it has tried, and what the board could hold before it.
#[derive(Clone, Copy)]
struct OpenStep {
    tried: usize,
    reach: Reach,
}

struct Lister {
    list: TreeList,
    pieces: Vec<Vec<Reach>>,
    states: Vec<u32>,
    /// From the last step back.
    turns: Vec<OpenStep>,
}

impl TreeList {
    pub fn cost(size: Size) -> Estimate {
        Estimate {
            seconds: walk_seconds(size.pairs),
            bytes: size.held() + size_of::<Reach>() as f64 * size.states,
        }
    }
    pub fn new(circuit: Circuit, board: &Board, pieces: usize) -> Self {
        Self {
            circuit: Arc::new(circuit),
            squares: board.usable().collect(),
            pieces: pieces as u32,
        }
    }
}

impl Method<Box<dyn Source>> for TreeList {
    fn estimate(&self, _: &Budget) -> Estimate {
        Self::cost(self.circuit.size)
    }

    fn run(&self, _: Run) -> Result<Box<dyn Source>, Error> {
        let pieces = tables::all_pieces(&self.circuit, Keep::All);
        let list = Self { circuit: self.circuit.clone(), squares: self.squares.clone(), ..*self };
        let turns = vec![OpenStep { tried: 0, reach: pieces[pieces.len() - 1][0] }];
        Ok(Box::new(Lister { list, states: vec![0; pieces.len()], pieces, turns }))
    }
}

impl Source for Lister {
    fn next(&mut self, _: &mut Random, _: Run) -> Result<Option<Vec<Square>>, Error> {
        let TreeList { circuit, squares, pieces: wanted } = &self.list;
        while let Some(&OpenStep { tried, reach }) = self.turns.last() {
            let depth = self.turns.len() - 1;
            let node = circuit.steps.len() + 1 - self.turns.len();
            let step = &circuit.steps[node - 1];
            let state = self.states[node] as usize;
            let Some(&[a, b]) = step.links.of(state).get(tried) else {
                self.turns.pop();
                continue;
            };
            self.turns[depth].tried += 1;
            let own = self.pieces[node][state];
            let left = self.pieces[step.left][a as usize];
            let right =
                tables::right_pieces(step.right_table().map(|it| &self.pieces[it][..]), b as usize);
            let reach = Reach {
                fewest: reach.fewest - own.fewest + left.fewest + right.fewest,
                most: reach.most - own.most + left.most + right.most,
            };
            if !(reach.fewest..=reach.most).contains(wanted) {
                continue;
            }
            self.states[step.left] = a;
            step.right_table().into_iter().for_each(|right| self.states[right] = b);
            if node > 1 {
                self.turns.push(OpenStep { tried: 0, reach });
                continue;
            }
            let square = |((at, step), turn): ((usize, &Merge), &OpenStep)| {
                step.square(step.links.of(self.states[at + 1] as usize)[turn.tried - 1][1] as usize)
                    .map(|it| squares[it])
            };
            return Ok(Some(
                circuit
                    .steps
                    .iter()
                    .enumerate()
                    .zip(self.turns.iter().rev())
                    .filter_map(square)
                    .collect(),
            ));
        }
        Ok(None)
    }
}

impl fmt::Display for TreeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a search guided by {}", self.circuit.size)
    }
}
