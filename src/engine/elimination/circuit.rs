//! Which states of the tables combine into which. Equal steps, as on a regular board, share that.

use std::{collections::HashMap, fmt, iter, mem, ops::Range, sync::Arc};

use super::{
    graph::{Claim, Graph},
    shape::{Node, Right, Shape, walk_seconds},
};
use crate::engine::{board::bits, cost::Step, error::Error};

/// While a step is made: what a pair takes with room to grow or the sort's copy, and a state read
/// or made.
pub const LINK_BYTES: f64 = 16.0;
pub const SPELLED_BYTES: f64 = 40.0;

/// The memory of the graph, the orders and the shapes.
pub const SQUARE_BYTES: f64 = 700.0;

/// For each state of a table, the pairs of a left and a right state that make it.
pub struct Links {
    starts: Vec<u32>,
    pairs: Vec<[u32; 2]>,
}

/// A step of a circuit, which makes a table from another and what is to its right.
pub struct Merge {
    pub left: Node,
    pub right: Right,
    pub links: Arc<Links>,
}

pub struct Circuit {
    /// Step i makes table i + 1. The last table has one state.
    pub steps: Vec<Merge>,
    pub size: Size,
}

/// It displays the name of the method.
#[derive(Clone, Copy)]
pub struct Size {
    pub squares: usize,
    pub steps: usize,
    /// The pairs and the states of all the steps, and the most claims in a table.
    pub pairs: f64,
    pub states: f64,
    pub width: usize,
    /// The memory of the links and the states.
    pub bytes: f64,
}

impl Size {
    pub(super) fn of(graph: &Graph, Shape { steps, scopes, .. }: &Shape) -> Self {
        let width = scopes.iter().map(Vec::len).fold(0, usize::max);
        let (squares, steps) = (graph.squares(), steps.len());
        Self { squares, steps, pairs: 0.0, states: 1.0, width, bytes: 0.0 }
    }

    pub(super) fn bytes_of(pairs: f64, states: f64) -> f64 {
        size_of::<[u32; 2]>() as f64 * pairs + (size_of::<u32>() + size_of::<u64>()) as f64 * states
    }

    /// All that a circuit holds.
    pub fn held(self) -> f64 {
        self.bytes + SQUARE_BYTES * self.squares as f64
    }
}

/// Which tables a walk returns. The others are emptied once they are used.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    All,
    Last,
}

impl Links {
    #[inline]
    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, state: usize) -> &[[u32; 2]] {
        &self.pairs[self.places(state)]
    }

    #[inline(always)]
    pub fn pairs(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    /// Where a state's pairs are among all the step's.
    #[inline(always)]
    pub fn places(&self, state: usize) -> Range<usize> {
        self.starts[state] as usize..self.starts[state + 1] as usize
    }

    /// For each state, `add` folded over the left and right states of its pairs.
    #[inline(always)]
    pub fn fold<T: Copy>(&self, zero: T, add: impl Fn(T, usize, usize) -> T) -> Vec<T> {
        let mut sums = Vec::with_capacity(self.states());
        for state in 0..self.states() {
            let mut sum = zero;
            for &[left, right] in self.of(state) {
                sum = add(sum, left as usize, right as usize);
            }
            sums.push(sum);
        }
        sums
    }
}

impl Merge {
    /// The right table, unless the step places a piece.
    #[inline(always)]
    pub fn right_table(&self) -> Option<Node> {
        if let Right::Table(table) = self.right { Some(table) } else { None }
    }

    /// The square that a right state puts a piece on.
    #[inline(always)]
    pub fn square(&self, right: usize) -> Option<usize> {
        let Right::Squares(squares) = &self.right else { return None };
        right.checked_sub(1).map(|at| squares[at] as usize)
    }
}

impl Circuit {
    /// `None` if it outgrows the bytes, or once it may not `spend` the seconds of some more work.
    pub(super) fn new(graph: &Graph, shape: &Shape, most_bytes: f64, spend: Spend) -> Option<Self> {
        let mut size = Size::of(graph, shape);
        let mut steps = Vec::new();
        // Each distinct list of states once, and which of them each table has.
        let mut lists = vec![Arc::<[u64]>::from([0])];
        let mut list_of = vec![0];
        let mut numbers = HashMap::from([(lists[0].clone(), 0)]);
        let mut known: HashMap<Recipe, (Arc<Links>, usize)> = HashMap::new();
        for (node, (left, right)) in (1..).zip(shape.steps.iter().cloned()) {
            let recipe = Recipe::new(graph, &shape.scopes, &list_of, (left, &right), node);
            if !known.contains_key(&recipe) {
                let (links, states) = recipe.follow(&lists, spend, most_bytes - size.bytes)?;
                size.bytes += Size::bytes_of(links.pairs.len() as f64, states.len() as f64);
                let list = *numbers.entry(states.clone()).or_insert_with(|| {
                    lists.push(states);
                    lists.len() - 1
                });
                known.insert(recipe.clone(), (Arc::new(links), list));
            }
            let (links, list) = known[&recipe].clone();
            size.pairs += links.pairs.len() as f64;
            size.states += links.states() as f64;
            spend(walk_seconds(links.pairs.len() as f64)).then_some(())?;
            list_of.push(list);
            steps.push(Merge { left, right, links });
        }
        Some(Self { steps, size })
    }

    /// Makes each table from its left one and its right one, if it has that.
    #[inline(always)]
    pub fn walk<T: Default>(
        &self,
        first: T,
        keep: Keep,
        mut make: impl FnMut(&Merge, &T, Option<&T>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.walk_reusing(
            first,
            keep,
            #[inline(always)]
            |step, left, right, _| make(step, left, right),
        )
    }

    /// [`Circuit::walk`], which also hands over the last table that was emptied, for its memory.
    #[inline(always)]
    pub fn walk_reusing<T: Default>(
        &self,
        first: T,
        keep: Keep,
        mut make: impl FnMut(&Merge, &T, Option<&T>, T) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut tables = vec![first];
        let mut spare = T::default();
        for step in &self.steps {
            let right = step.right_table();
            let right_table = right.map(|it| &tables[it]);
            tables.push(make(step, &tables[step.left], right_table, mem::take(&mut spare))?);
            let used = right.into_iter().chain([step.left]);
            for used in used.filter(|&it| it > 0 && keep == Keep::Last) {
                spare = mem::take(&mut tables[used]);
            }
        }
        Ok(tables)
    }
}

type Spend<'a> = &'a mut dyn FnMut(f64) -> bool;

/// What a claim is in one step: its bit among those that both sides could make, and in the result.
type Bits = [u64; 2];

/// All that a step's links depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    /// The list of each side's states, and what each bit of them is.
    left_list: usize,
    left_bits: Vec<Bits>,
    /// With no list, each of the bits is a square's claims.
    right_list: Option<usize>,
    right_bits: Vec<Bits>,
}

impl Recipe {
    pub fn new(
        graph: &Graph,
        scopes: &[Vec<Claim>],
        list_of: &[usize],
        (left, right): (Node, &Right),
        node: Node,
    ) -> Self {
        let bit = |scope: &[Claim], claim: &Claim| {
            scope.iter().position(|it| it == claim).map_or(0, |at| 1 << at)
        };
        let bits = |claim: &Claim| [bit(&scopes[left], claim), bit(&scopes[node], claim)];
        let of_square =
            |&square: &u32| graph.claims_of(square).iter().map(bits).fold([0, 0], union);
        let (right_list, right_bits) = match right {
            &Right::Table(right) => {
                (Some(list_of[right]), scopes[right].iter().map(bits).collect())
            }
            Right::Squares(squares) => (None, squares.iter().map(of_square).collect()),
        };
        let left_bits = scopes[left].iter().map(bits).collect();
        Self { left_list: list_of[left], left_bits, right_list, right_bits }
    }

    /// The claims that both sides could make.
    pub fn shared(&self) -> usize {
        self.right_bits.iter().copied().fold([0, 0], union)[0].count_ones() as usize
    }

    /// For an outline, whose lists are of marks: those of the result that are not made of single claims.
    pub fn marks(&self, lists: &[Vec<u64>]) -> Vec<u64> {
        let right = self.right_list.map_or_else(
            || self.right_bits.clone(),
            |list| spelled(&lists[list], &self.right_bits),
        );
        let both = spelled(&lists[self.left_list], &self.left_bits).into_iter().chain(right);
        let mut marks: Vec<u64> = both.map(|[_, kept]| kept).collect();
        let single =
            marks.iter().filter(|mark| mark.is_power_of_two()).fold(0, |all, mark| all | mark);
        marks.retain(|mark| mark.is_power_of_two() || mark & !single != 0);
        marks.sort_unstable();
        marks.dedup();
        marks
    }

    /// The links, and the states that they make in rising order.
    fn follow(
        &self,
        lists: &[Arc<[u64]>],
        spend: Spend,
        most_bytes: f64,
    ) -> Option<(Links, Arc<[u64]>)> {
        let left = spelled(&lists[self.left_list], &self.left_bits);
        let right = match self.right_list {
            Some(list) => spelled(&lists[list], &self.right_bits),
            None => iter::once([0, 0]).chain(self.right_bits.iter().copied()).collect(),
        };
        let mut pairs: Vec<[u32; 2]> = Vec::new();
        for (b, &[b_shared, _]) in (0..).zip(&right) {
            let before = pairs.len();
            let fitting = (0..).zip(&left).filter(|(_, [shared, _])| shared & b_shared == 0);
            pairs.extend(fitting.map(|(a, _)| [a, b]));
            let seconds = Step::Word.times(left.len() as f64)
                + Step::Lookup.times((pairs.len() - before) as f64);
            let bytes = LINK_BYTES * pairs.len() as f64 + SPELLED_BYTES * left.len() as f64;
            if !spend(seconds) || bytes > most_bytes {
                return None;
            }
        }
        pairs.shrink_to_fit();
        let state_of = |&[a, b]: &[u32; 2]| left[a as usize][1] | right[b as usize][1];
        pairs.sort_by_key(state_of);
        let mut starts = vec![0];
        let mut states = Vec::new();
        for group in pairs.chunk_by(|one, next| state_of(one) == state_of(next)) {
            starts.push(starts[states.len()] + group.len() as u32);
            states.push(state_of(&group[0]));
        }
        starts.shrink_to_fit();
        Some((Links { starts, pairs }, states.into()))
    }
}

fn spelled(states: &[u64], meanings: &[Bits]) -> Vec<Bits> {
    let spell = |&state: &u64| bits::ones(state).map(|bit| meanings[bit]).fold([0, 0], union);
    states.iter().map(spell).collect()
}

fn union(a: Bits, b: Bits) -> Bits {
    [a[0] | b[0], a[1] | b[1]]
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "elimination along a tree (claims open at once: {})", self.width)
    }
}
