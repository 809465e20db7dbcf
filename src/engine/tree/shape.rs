//! The tree that an order gives: which tables are made from which, and what each must remember.

use std::mem;

use super::graph::{Claim, Graph};

/// A state is a set of claims in one word.
const MAX_SCOPE: usize = 64;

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
    /// About how many pairs of states are combined in all.
    pub pairs: f64,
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
    growth: f64,
}

impl Shape {
    /// The states of a table multiply by about `growth` with each claim in its scope. `None` if
    /// there would be more than `most_pairs`.
    pub fn new(graph: &Graph, order: &[Claim], growth: f64, most_pairs: f64) -> Option<Self> {
        let mut tree = Builder {
            graph,
            shape: Self { steps: Vec::new(), scopes: vec![Vec::new()], pairs: 0.0 },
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
            if tree.shape.pairs > most_pairs {
                return None;
            }
        }
        tree.join_all(
            (0..tree.states.len()).filter(|&table| tree.states[table].is_some()).collect(),
        )?;
        Some(tree.shape)
    }
}

impl Builder<'_> {
    /// Joins tables two by two, so that the tree stays balanced, and the narrow ones first.
    fn join_all(&mut self, mut tables: Vec<Node>) -> Option<Node> {
        tables.sort_by_key(|&table| {
            (self.shape.scopes[table].len(), self.shape.scopes[table].first().copied())
        });
        while tables.len() > 1 {
            let join = |pair: &[Node]| {
                pair.get(1).map_or(Some(pair[0]), |&left| self.add(left, Right::Table(pair[0])))
            };
            tables = tables.chunks(2).map(join).collect::<Option<_>>()?;
        }
        Some(tables.pop().unwrap_or(0))
    }

    fn add(&mut self, left: Node, right: Right) -> Option<Node> {
        let (mut scope, node) = (self.shape.scopes[left].clone(), self.states.len());
        let right_states = match &right {
            &Right::Table(right) => {
                scope.extend(&self.shape.scopes[right]);
                self.states[right].take()?
            }
            Right::Squares(squares) => {
                scope.extend(squares.iter().flat_map(|&square| self.graph.claims_of(square)));
                (squares.len() + 1) as f64
            }
        };
        let pairs = self.states[left].take().unwrap_or(1.0) * right_states;
        scope.iter().for_each(|&claim| self.mentions[claim as usize] -= 1);
        scope.sort_unstable_by_key(|&claim| self.places[claim as usize]);
        scope.dedup();
        scope.retain(|&claim| self.mentions[claim as usize] > 0);
        for &claim in &scope {
            self.mentions[claim as usize] += 1;
            self.holders[claim as usize].push(node);
        }
        self.states.push(Some(pairs.min(self.growth.powi(scope.len() as i32))));
        self.shape.pairs += pairs;
        self.shape.steps.push((left, right));
        self.shape.scopes.push(scope);
        (self.shape.scopes[node].len() <= MAX_SCOPE).then_some(node)
    }
}
