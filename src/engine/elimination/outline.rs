//! The size of a circuit that is too large to make while planning.
//!
//! Each state of a table is a union of disjoint *marks*: what one square claims of the table's scope.
//! So the sets of disjoint marks bound its states, and are counted without being made.

use std::collections::HashMap;

use super::{
    circuit::{Circuit, LINK_BYTES, Recipe, SPELLED_BYTES, Size},
    graph::Graph,
    shape::{CACHED_WAYS, Right, Shape, UNCACHED_COST, walk_seconds},
    tables::{HEAP_GAPS, SCRATCH_POLYNOMIALS, STATE_BYTES, WALKS_BESIDE_WAYS},
};
use crate::engine::{
    arithmetic::polynomial,
    board::bits,
    cost::Step,
    error::Error,
    estimate::Estimate,
    logarithm::power,
    run::{RingWork, Run},
};

/// Two states clash on a claim that they share about one time in four. This is on the safe side.
const FITTING_SHARE: f64 = 0.8;

/// Marks also clash on claims that are gone, so on halls and sparse boards a join had about this share
/// of the pairs that are allowed for. Only the time is judged by it.
const USUAL_SHARE: f64 = 0.25;

pub struct Outline {
    graph: Graph,
    shape: Shape,
    /// For each table.
    states: Vec<f64>,
    pairs: Vec<f64>,
    pub size: Size,
    /// The cost of making the circuit.
    pub making: Estimate,
}

impl Outline {
    pub(super) fn new(graph: Graph, shape: Shape) -> Self {
        let mut size = Size::of(&graph, &shape);
        let mut making = Estimate::FREE;
        let (mut states, mut pairs) = (vec![1.0], vec![0.0]);
        // As in a circuit: each distinct list once, and which of them each table has.
        let mut lists: Vec<Vec<u64>> = vec![Vec::new()];
        let mut list_of = vec![0];
        let mut numbers = HashMap::from([(Vec::new(), 0)]);
        let mut known: HashMap<Recipe, (usize, f64)> = HashMap::new();
        for (node, (left, right)) in (1..).zip(&shape.steps) {
            let recipe = Recipe::new(&graph, &shape.scopes, &list_of, (*left, right), node);
            let tried = match right {
                Right::Table(right) => states[*right],
                Right::Squares(squares) => 1.0 + squares.len() as f64,
            };
            let own_pairs =
                states[*left] * (tried * power(FITTING_SHARE, recipe.shared())).max(1.0);
            let usual_pairs =
                own_pairs * if let Right::Table(_) = right { USUAL_SHARE } else { 1.0 };
            let (list, bound) = *known.entry(recipe).or_insert_with_key(|recipe| {
                let marks = recipe.marks(&lists);
                let bound = packings(&marks, u64::MAX, &mut HashMap::new());
                size.bytes += Size::bytes_of(own_pairs, bound.min(states[*left] * tried));
                making.seconds += Step::Lookup.times(usual_pairs);
                making.bytes =
                    making.bytes.max(LINK_BYTES * own_pairs + SPELLED_BYTES * states[*left]);
                let list = *numbers.entry(marks.clone()).or_insert(lists.len());
                lists.extend((list == lists.len()).then_some(marks));
                (list, bound)
            });
            list_of.push(list);
            states.push(bound.min(states[*left] * tried));
            pairs.push(usual_pairs);
            size.pairs += own_pairs;
        }

        size.states = states.iter().sum();
        making.bytes += size.held();
        Self { graph, shape, states, pairs, size, making }
    }

    /// As [`tables::work`](super::tables::work), where a state holds up to so many terms.
    pub fn work(&self, terms: usize) -> (RingWork, f64) {
        let seconds = walk_seconds(WALKS_BESIDE_WAYS * self.pairs.iter().sum::<f64>());
        let mut work = RingWork { seconds, ..RingWork::default() };
        let terms_of =
            |node: usize| terms.min(1 + self.shape.eliminated[node] / self.graph.per_square);
        let ways_of = |node: usize| self.states[node] * terms_of(node) as f64;
        let mut held = 0.0;
        for (node, (left, right)) in (1..).zip(&self.shape.steps) {
            held += ways_of(node);
            work.held =
                work.held.max(HEAP_GAPS * (held + SCRATCH_POLYNOMIALS * terms_of(node) as f64));
            held -= if *left > 0 { ways_of(*left) } else { 0.0 };
            if let &Right::Table(right) = right {
                work.multiplications += self.pairs[node]
                    * polynomial::multiplications(terms_of(*left), terms_of(right), terms);
                held -= ways_of(right);
            } else {
                work.additions += self.pairs[node] * terms_of(*left) as f64;
            }
            work.bytes = work.bytes.max(2.0 * self.states[node] * STATE_BYTES as f64);
        }
        work.additions *= if work.held > CACHED_WAYS { UNCACHED_COST } else { 1.0 };
        (work, (0..self.states.len()).map(ways_of).sum())
    }

    /// `None` if it outgrows the memory budget.
    pub fn make(&self, run: Run) -> Result<Option<Circuit>, Error> {
        let mut spend = |seconds: f64| run.progress.advance(seconds / self.making.seconds).is_ok();
        let circuit = Circuit::new(&self.graph, &self.shape, run.budget.bytes, &mut spend);
        run.progress.check().map(|()| circuit)
    }
}

/// The sets of disjoint marks within some `free` claims. Marks that overlap are decided in turn, so
/// few sets of claims come up.
fn packings(marks: &[u64], free: u64, known: &mut HashMap<u64, f64>) -> f64 {
    let fitting = || marks.iter().filter(|&&mark| mark & !free == 0);
    let free = fitting().fold(0, |all, mark| all | mark);
    let rivals = |claim: &usize| fitting().filter(|&&mark| mark >> claim & 1 == 1).count();
    if let Some(&count) = known.get(&free) {
        return count;
    }
    let Some(claim) = bits::ones(free).min_by_key(rivals) else { return 1.0 };
    let with_it = fitting().filter(|&&mark| mark >> claim & 1 == 1).map(|mark| free & !mark);
    let count: f64 =
        with_it.chain([free & !(1 << claim)]).map(|rest| packings(marks, rest, known)).sum();
    known.insert(free, count);
    count
}
