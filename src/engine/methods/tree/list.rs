//! Every placement, by going back through the tables and trying each pair of states in turn.
//!
//! Each state knows the fewest and the most pieces that it can have, so a pair is tried only if the
//! states that are still open can make up the number.

use std::sync::Arc;

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    elimination::{Circuit, Keep, Merge, Reach, Size, tables, walk_seconds},
    error::Error,
    estimate::Estimate,
    run::{Run, Source, SourceMethod, simple},
};

/// A step that is under way: the pairs that it has tried, and what the board could hold before it.
#[derive(Clone, Copy)]
struct OpenStep {
    tried: usize,
    reach: Reach,
}

struct Lister {
    circuit: Arc<Circuit>,
    squares: Arc<[Square]>,
    wanted: u32,
    pieces: Vec<Vec<Reach>>,
    states: Vec<u32>,
    /// From the last step back.
    turns: Vec<OpenStep>,
}

pub fn cost(size: Size) -> Estimate {
    let bytes = size.held() + size_of::<Reach>() as f64 * size.states;
    Estimate { seconds: walk_seconds(size.pairs), bytes }
}

pub fn plan(circuit: Circuit, board: &Board, wanted: u32) -> SourceMethod {
    let size = circuit.size;
    let (circuit, squares) = (Arc::new(circuit), Arc::from_iter(board.usable()));
    let start = move |_: Run| {
        let pieces = tables::all_pieces(&circuit, Keep::All);
        let states = vec![0; pieces.len()];
        let turns = vec![OpenStep { tried: 0, reach: pieces[pieces.len() - 1][0] }];
        let (circuit, squares) = (circuit.clone(), squares.clone());
        Ok(Box::new(Lister { circuit, squares, wanted, pieces, states, turns }) as _)
    };
    simple(format!("a search guided by {size}"), move |_| cost(size), start)
}

impl Source for Lister {
    fn next(&mut self, _: &mut Random, _: Run) -> Result<Option<Vec<Square>>, Error> {
        let Self { circuit, squares, wanted, .. } = self;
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
            let steps = circuit.steps.iter().enumerate().zip(self.turns.iter().rev());
            return Ok(Some(steps.filter_map(square).collect()));
        }
        Ok(None)
    }
}
