//! The tree that an order gives: which tables are made from which, and what each must remember.

use std::mem;

use super::graph::{Claim, Graph};
use crate::engine::{arithmetic::polynomial, cost::Step, logarithm::power, sorting::sort_by_key};

/// A state is a set of claims in one word.
const MAX_SCOPE: usize = 64;

/// The time of a walk over some pairs of states, with one small number for each.
pub fn walk_seconds(pairs: f64) -> f64 {
    Step::Word.times(pairs * PAIR_WORDS)
}

/// Past this many ways at once, an addition waits for memory, and costs as much as several.
pub const CACHED_WAYS: f64 = 2e5;
pub const UNCACHED_COST: f64 = 4.0;

/// The steps of a pair in a walk, and of a sum and a product of terms. The last two are low, since a
/// shape's states are only guessed, and it must not lose on a guess.
const PAIR_WORDS: f64 = 2.5;
const ADD_WORDS: f64 = 0.5;
const MULTIPLY_WORDS: f64 = 1.5;

/// A table, by its place in the order in which they are made. The first has placed nothing.
pub type Node = usize;

/// What a table is combined with.
#[derive(Clone)]
pub enum Right {
    Table(Node),
    /// Squares that share a claim. Its state 0 leaves them empty, and state i puts a piece on the
    /// i-th.
    Squares(Box<[u32]>),
}

pub struct Shape {
    /// How each table after the first is made. The last is the whole board's.
    pub steps: Vec<(Node, Right)>,
    /// For each table, the claims that something outside it could make too, in the order's order.
    pub scopes: Vec<Vec<Claim>>,
    /// For each table, the claims that it has eliminated.
    pub eliminated: Vec<usize>,
    pub cost: Cost,
}

/// About how many pairs of states are combined in all, and the time of one walk over them.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub pairs: f64,
    pub seconds: f64,
}

/// How tables grow.
#[derive(Clone, Copy)]
pub struct Growth {
    /// The factor by which each claim in its scope multiplies a table's states.
    pub states: f64,
    /// The most numbers of pieces for which a state holds its ways.
    pub terms: usize,
}

struct Builder<'a> {
    graph: &'a Graph,
    shape: Shape,
    /// For each claim: its place in the order, the tables that have had it in their scope, and how
    /// many of those and of its squares are not yet used up.
    places: Vec<usize>,
    holders: Vec<Vec<Node>>,
    mentions: Vec<usize>,
    /// For each table that is not yet used up, about how many states it has.
    states: Vec<Option<f64>>,
    growth: Growth,
}

impl Shape {
    /// `None` if it would cost more than the `most`, in either way.
    pub fn new(graph: &Graph, order: &[Claim], growth: Growth, most: Cost) -> Option<Self> {
        let (steps, scopes, cost) = (Vec::new(), vec![Vec::new()], Cost::default());
        let mut tree = Builder {
            graph,
            shape: Self { steps, scopes, eliminated: vec![0], cost },
            places: vec![0; order.len()],
            holders: vec![Vec::new(); order.len()],
            mentions: graph.claimants.iter().map(Vec::len).collect(),
            states: vec![None],
            growth,
        };
        order.iter().enumerate().for_each(|(place, &claim)| tree.places[claim as usize] = place);
        let mut is_placed = vec![false; graph.squares()];
        for &claim in order {
            let mut tables = mem::take(&mut tree.holders[claim as usize]);
            tables.retain(|&table| tree.states[table].is_some());
            let table = tree.join_all(tables)?;
            let squares = graph.claimants[claim as usize].iter().copied();
            let squares: Box<[u32]> =
                squares.filter(|&it| !mem::replace(&mut is_placed[it as usize], true)).collect();
            if !squares.is_empty() {
                tree.add(table, Right::Squares(squares))?;
            }
            if tree.shape.cost.pairs > most.pairs || tree.shape.cost.seconds > most.seconds {
                return None;
            }
        }
        let unused = (0..tree.states.len()).filter(|&table| tree.states[table].is_some());
        tree.join_all(unused.collect())?;
        Some(tree.shape)
    }
}

impl Builder<'_> {
    /// Joins tables two by two, so that the tree stays balanced, and the narrow ones first.
    fn join_all(&mut self, mut tables: Vec<Node>) -> Option<Node> {
        let scopes = &self.shape.scopes;
        sort_by_key(&mut tables, |&table| (scopes[table].len(), scopes[table].first().copied()));
        while tables.len() > 1 {
            let join = |pair: &[Node]| {
                pair.get(1).map_or(Some(pair[0]), |&left| self.add(left, Right::Table(pair[0])))
            };
            tables = tables.chunks(2).map(join).collect::<Option<_>>()?;
        }
        Some(tables.pop().unwrap_or(0))
    }

    fn add(&mut self, left: Node, right: Right) -> Option<Node> {
        let mut scope = self.shape.scopes[left].clone();
        let node = self.states.len();
        let (right_states, right_eliminated) = match &right {
            &Right::Table(right) => {
                scope.extend(&self.shape.scopes[right]);
                (self.states[right].take()?, self.shape.eliminated[right])
            }
            Right::Squares(squares) => {
                scope.extend(squares.iter().flat_map(|&square| self.graph.claims_of(square)));
                ((squares.len() + 1) as f64, 0)
            }
        };
        let pairs = self.states[left].take().unwrap_or(1.0) * right_states;
        scope.iter().for_each(|&claim| self.mentions[claim as usize] -= 1);
        scope.sort_unstable_by_key(|&claim| self.places[claim as usize]);
        scope.dedup();
        let mentioned = scope.len();
        scope.retain(|&claim| self.mentions[claim as usize] > 0);
        let eliminated = [self.shape.eliminated[left], right_eliminated];
        self.shape.eliminated.push(eliminated[0] + eliminated[1] + mentioned - scope.len());
        for &claim in &scope {
            self.mentions[claim as usize] += 1;
            self.holders[claim as usize].push(node);
        }
        let states = pairs.min(power(self.growth.states, scope.len()));
        self.states.push(Some(states));
        self.shape.cost.pairs += pairs;
        self.shape.cost.seconds += pairs * self.pair_seconds(eliminated, states);
        self.shape.steps.push((left, right));
        self.shape.scopes.push(scope);
        (self.shape.scopes[node].len() <= MAX_SCOPE).then_some(node)
    }

    /// The time of a pair whose sides have eliminated these claims, in a table of these states.
    fn pair_seconds(&self, eliminated: [usize; 2], states: f64) -> f64 {
        let terms = self.growth.terms;
        let per_square = self.graph.per_square;
        let [left, right] = eliminated.map(|claims| terms.min(1 + claims / per_square));
        let added = (left - 1) as f64;
        let multiplied = polynomial::multiplications(left, right, terms);
        let words = match eliminated[1] {
            0 if states * added > CACHED_WAYS => added * ADD_WORDS * UNCACHED_COST,
            0 => added * ADD_WORDS,
            _ => (multiplied - 1.0) * MULTIPLY_WORDS,
        };
        walk_seconds(1.0) + Step::Word.times(words)
    }
}
