//! Where a frontier's states are stored, and the order in which a sweep visits them.
//!
//! A state has no two neighbouring bits set, so its Zeckendorf value (bit b is worth the b-th of
//! 1, 2, 3, 5, 8, ...) indexes a dense array. The states that agree from some bit upwards are a
//! contiguous *block*, made of smaller blocks in turn.
//!
//! The bits are cut into *stages* of a few each. The steps of one stage mix only those states that
//! agree outside it, and few enough of them to stay in registers:
//!
//! ```text
//!   prefix      stage        low bits
//! 0 1 0 0 1 | 0 ? ? ? ? ? | 0 1 0 0 1 0
//! ```
//!
//! What the steps do depends on the two bits on each side, and on nothing else. A set bit next to
//! the stage keeps its neighbour clear, and one further off keeps a king from the end of the stage.

use std::ops::Range;

use super::{
    kernel::Crossing,
    states::{State, fibonacci, state_count, states_from},
};
use crate::engine::board::bits::ones;

/// The end of the frontier where a row's sweep starts or finishes.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

/// The states that share a prefix, above some stage.
#[derive(Clone, Copy)]
pub struct Block {
    pub start: usize,
    pub prefix: State,
}

/// One setting of some bits, and what it adds to an index.
#[derive(Clone, Copy)]
pub struct BitPattern {
    pub bits: State,
    pub offset: usize,
}

/// The part of a block in which the two bits below the stage are the same.
pub struct BlockPart {
    /// The indices of the settings of the low bits.
    pub lows: Range<usize>,
    /// The first of those settings.
    pub first_low: State,
    /// The settings of the stage's bits.
    pub settings: Vec<BitPattern>,
    pub upward: Crossing,
    pub downward: Crossing,
}

/// A stage, in the blocks whose prefix ends in two given bits.
pub struct BitStage {
    pub runs: Vec<BlockPart>,
    patterns: Vec<BitPattern>,
}

impl BitStage {
    /// The blocks, one stage down, that make up a block.
    #[inline]
    pub fn blocks(&self, of: Block) -> impl Iterator<Item = Block> {
        let Block { start, prefix } = of;
        self.patterns
            .iter()
            .map(move |it| Block { start: start + it.offset, prefix: prefix | it.bits })
    }
}

/// With fewer stages, the blocks under the top one fit the cache already.
const FEWEST_FOR_TWO_HIGH: usize = 5;

/// The stages of a frontier, which is one bit wider than its board. The top two are *high*, and at
/// least one is below them. On a narrow board, the lower of the high stages has no bits.
pub struct Stages {
    width: usize,
    /// From the lowest: the bit just above the stage, and the stage under prefixes 00, 01 and 10.
    levels: Vec<(usize, [BitStage; 3])>,
}

impl Stages {
    pub fn new(width: usize, most_bits: usize) -> Self {
        let count = (width + 1).div_ceil(most_bits).max(2);
        let mut edges: Vec<usize> =
            (0..=count).map(|level| (level * (width + 1)).div_ceil(count)).collect();
        if count < FEWEST_FOR_TWO_HIGH {
            edges.insert(count - 1, edges[count - 1]);
        }
        let level = |edges: &[usize]| {
            (edges[1], [0b00, 0b01, 0b10].map(|above| stage(edges[0]..edges[1], above)))
        };
        Self { width, levels: edges.windows(2).map(level).collect() }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn top(&self) -> &BitStage {
        self.at(self.levels.len() - 1, self.whole())
    }

    /// The stage below the top, under an empty prefix, where it has every setting.
    #[inline]
    pub fn second(&self) -> &BitStage {
        &self.levels[self.levels.len() - 2].1[0]
    }

    /// The blocks of the stage below the top, each with that stage under its prefix.
    #[inline]
    pub fn second_blocks(&self) -> impl Iterator<Item = (Block, &BitStage)> {
        self.top().blocks(self.whole()).map(|block| (block, self.at(self.levels.len() - 2, block)))
    }

    /// The level of the stage just below the high ones.
    #[inline]
    pub fn highest_low(&self) -> usize {
        self.levels.len() - 3
    }

    /// All the states. Their prefix holds an imaginary king, which keeps real ones off the edge.
    #[inline]
    pub fn whole(&self) -> Block {
        Block { start: 0, prefix: 1 << (self.width + 2) }
    }

    #[inline]
    pub fn at(&self, level: usize, block: Block) -> &BitStage {
        let (high, stages) = &self.levels[level];
        &stages[(block.prefix >> high & 0b11) as usize]
    }
}

fn stage(bits: Range<usize>, above: State) -> BitStage {
    let low = bits.start;
    let high = bits.end - usize::from(above == 0b01);
    // The low bits end in 00, 01 and then 10. Below bit 0 there is an imaginary king again.
    let edges = [0, fibonacci(low), fibonacci(low + 1), fibonacci(low + 2)];
    let run = |below: usize| {
        let free = low + usize::from(below == 2)..high;
        let blocked_below = below > 0;
        let blocked_above = above > 0;

        BlockPart {
            lows: edges[below]..edges[below + 1],
            first_low: ((below as State) << low) >> 2,
            settings: patterns(free.clone()).collect(),
            upward: Crossing::new(free.clone(), blocked_below, blocked_above),
            downward: Crossing::new(free.rev(), blocked_above, blocked_below),
        }
    };
    let runs = (0..3).filter(|&below| edges[below] < edges[below + 1]).map(run).collect();
    BitStage { runs, patterns: patterns(low..high).collect() }
}

fn patterns(bits: Range<usize>) -> impl Iterator<Item = BitPattern> {
    let offset = |bits| ones(bits).map(state_count).sum();
    let settings =
        states_from(0).take(state_count(bits.len())).map(move |setting| setting << bits.start);
    settings.map(move |bits| BitPattern { bits, offset: offset(bits) })
}
