//! An exact heat bath for the small islands of a board.
//!
//! A few dozen staggered seats have two phases of their own, and can stay in one for longer than the
//! whole hall beside them takes to mix. No king outside an island touches it, so its kings can be
//! drawn afresh from their exact distribution. With Z(S) the partition function of a set of squares,
//! and v the first of them,
//!
//! ```text
//! Z(S) = Z(S without v) + λ · Z(S without v and its neighbours)
//! ```
//!
//! The sets that this comes to are the nodes of a decision diagram, and a draw is a path down it.

use std::collections::HashMap;

use super::planes::Planes;
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    cost::Step,
    logarithm::power_of_two,
    question::Piece,
};

/// Some squares of an islet, as bits.
type Set = u128;

/// A smaller island has no barrier that sweeps do not soon pass.
const LEAST_SQUARES: usize = 8;

/// The nodes of all the diagrams, which take a few milliseconds to find. A full 11 × 11 fits.
const MOST_NODES: usize = 1 << 16;

/// A node, its weight, and its entry in the table that finds it.
const NODE_BYTES: f64 = 96.0;

/// Weighing a node is a product that waits for two loads.
const NODE_WORDS: f64 = 2.0;

/// The share of a chain's time that goes to its islets.
const TIME_SHARE: f64 = 0.125;

/// The weight of the empty set is 2 to this power, so that 128 kings at the greatest fugacity do not
/// overflow a float.
const LEAST_EXPONENT: i64 = -900;

pub struct Islets {
    islets: Vec<Islet>,
    /// The mean number of sweeps from one redraw to the next.
    period: usize,
}

struct Islet {
    /// In reading order.
    squares: Vec<Square>,
    /// Each comes after those that it leads to. The first is the empty set, and the last the whole.
    nodes: Vec<Node>,
}

/// A set's first square, and the nodes that are left if it stays empty or has a king.
#[derive(Clone, Copy, Default)]
struct Node {
    square: usize,
    if_empty: usize,
    if_king: usize,
}

impl Islets {
    /// What finding and holding them can take.
    pub fn most_bytes(board: &Board) -> f64 {
        let island_bytes = (board.squares() * size_of::<[u16; 2]>()) as f64;
        island_bytes + NODE_BYTES * MOST_NODES.min(board.squares().pow(2)) as f64
    }

    pub fn of(board: &Board, sweep_seconds: f64) -> Self {
        let sizes = LEAST_SQUARES..=Set::BITS as usize;
        let mut islets = Vec::new();
        let mut nodes = 0;
        for island in board.clone().islands().filter(|island| sizes.contains(&island.len())) {
            let Some(islet) = Islet::new(island.squares().collect(), MOST_NODES - nodes) else {
                break;
            };
            nodes += islet.nodes.len();
            islets.push(islet);
        }
        let redraw_seconds = Step::Start.times(1.0)
            + Step::Word.times(NODE_WORDS * nodes as f64 / islets.len().max(1) as f64);
        Self { islets, period: (redraw_seconds / (TIME_SHARE * sweep_seconds)).ceil() as usize }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.islets.is_empty()
    }

    /// To be called before each sweep. Below a fugacity of 1 there are no phases.
    pub fn maybe_redraw(&self, planes: &mut Planes, fugacity: f64, random: &mut Random) {
        if fugacity >= 1.0 && random.below(self.period) == 0 {
            self.islets[random.below(self.islets.len())].redraw(planes, fugacity, random);
        }
    }
}

impl Islet {
    /// `None` if it has more than `most_nodes`.
    fn new(mut squares: Vec<Square>, most_nodes: usize) -> Option<Self> {
        squares.sort_unstable();
        let whole = Set::MAX >> (Set::BITS as usize - squares.len());
        let attacked_from = |&king: &Square| {
            let attacked = (0..squares.len()).filter(|&at| Piece::King.attacks(king, squares[at]));
            attacked.fold(0, |set: Set, at| set | 1 << at)
        };
        let attacked = Vec::from_iter(squares.iter().map(attacked_from));
        let mut nodes = vec![Node::default()];
        let mut node_of: HashMap<Set, usize> = HashMap::from([(0, 0)]);
        let mut path = vec![whole];
        while let Some(&set) = path.last() {
            let square = set.trailing_zeros() as usize;
            let rests = [set & (set - 1), set & !attacked[square]];
            if let Some(&unknown) = rests.iter().find(|rest| !node_of.contains_key(rest)) {
                path.push(unknown);
                continue;
            }
            if nodes.len() >= most_nodes {
                return None;
            }
            node_of.insert(set, nodes.len());
            nodes.push(Node { square, if_empty: node_of[&rests[0]], if_king: node_of[&rests[1]] });
            path.pop();
        }
        Some(Self { squares, nodes })
    }

    fn redraw(&self, planes: &mut Planes, fugacity: f64, random: &mut Random) {
        let mut weights = vec![power_of_two(LEAST_EXPONENT); self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().skip(1) {
            weights[at] = weights[node.if_empty] + fugacity * weights[node.if_king];
        }
        self.squares.iter().for_each(|&square| planes.set(square, false));
        let mut at = self.nodes.len() - 1;
        while at > 0 {
            let Node { square, if_empty, if_king } = self.nodes[at];
            let has_king = random.fraction() * weights[at] >= weights[if_empty];
            planes.set(self.squares[square], has_king);
            at = if has_king { if_king } else { if_empty };
        }
    }
}
