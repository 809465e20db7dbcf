//! A placement of kings as four planes of bits, one for each place in a 2 × 2 tile.
//!
//! ```text
//! 0 1 0 1 0
//! 2 3 2 3 2      No two squares of a plane touch,
//! 0 1 0 1 0      so a whole plane can be decided at once.
//! ```
//!
//! A plane's rows lie end to end with a spare bit between them. A square's eight neighbours are then
//! in the other planes, at its own bit, a bit aside, a row away, or both.

use std::sync::Arc;

use super::coins::{Block, Coin, LANES, Tosser};
use crate::engine::{
    board::{Board, Square, bits},
    inlined::array_of,
};

const PLANES: usize = 4;

#[derive(Clone, Copy)]
pub struct Layout {
    /// The bits of a row.
    stride: usize,
    /// The blocks of a plane, and the empty words on either side of them.
    pub blocks: usize,
    margin: usize,
}

#[derive(Clone)]
pub struct Planes {
    pub layout: Layout,
    usable: Arc<[Vec<u64>; PLANES]>,
    kings: [Vec<u64>; PLANES],
}

/// A plane, moved by some bits.
#[derive(Clone, Copy)]
struct Shifted<'a> {
    low: &'a [Block],
    high: &'a [Block],
    bits: u32,
}

/// What attacks the squares of a plane.
struct Neighbours<'a> {
    level: [&'a [Block]; 3],
    shifted: [Shifted<'a>; 5],
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let (rows, columns) = board.size();
        let stride = columns.div_ceil(2) + 1;
        let blocks = bits::words(rows.div_ceil(2) * stride).div_ceil(LANES);
        Self { stride, blocks, margin: (bits::words(stride + 1) + 1).next_multiple_of(LANES) }
    }

    pub fn bytes(self) -> f64 {
        (8 * PLANES * (self.blocks * LANES + 2 * self.margin)) as f64
    }

    fn planes_of(self, board: &Board) -> [Vec<u64>; PLANES] {
        let mut planes = [(); PLANES].map(|()| vec![0; self.blocks * LANES + 2 * self.margin]);
        for (row, column) in board.usable() {
            let bit = 64 * self.margin + row / 2 * self.stride + column / 2;
            bits::flip(&mut planes[2 * (row % 2) + column % 2], bit);
        }
        planes
    }

    /// The blocks of a plane, from so many words after their start.
    #[inline(always)]
    fn blocks_of(self, plane: &[u64], words: isize) -> &[Block] {
        &plane[self.margin.wrapping_add_signed(words)..].as_chunks().0[..self.blocks]
    }

    #[inline(always)]
    fn shifted(self, plane: &[u64], bits: isize) -> Shifted<'_> {
        let words = bits.div_euclid(64);
        let (low, high) = (self.blocks_of(plane, words), self.blocks_of(plane, words + 1));
        Shifted { low, high, bits: bits.rem_euclid(64) as u32 }
    }

    #[inline(always)]
    fn neighbours(self, kings: &[Vec<u64>; PLANES], plane: usize) -> Neighbours<'_> {
        let (beside, above, aslant) = (&kings[plane ^ 1], &kings[plane ^ 2], &kings[plane ^ 3]);
        let aside = if plane & 1 == 0 { -1 } else { 1 };
        let away = if plane & 2 == 0 { -1 } else { 1 } * self.stride as isize;
        Neighbours {
            level: [self.blocks_of(beside, 0), self.blocks_of(above, 0), self.blocks_of(aslant, 0)],
            shifted: [
                self.shifted(beside, aside),
                self.shifted(above, away),
                self.shifted(aslant, aside),
                self.shifted(aslant, away),
                self.shifted(aslant, away + aside),
            ],
        }
    }
}

impl Neighbours<'_> {
    #[inline(always)]
    fn attacked(&self, block: usize) -> Block {
        let mut attacked = [0; LANES];
        for plane in self.level {
            attacked = array_of(|at| attacked[at] | plane[block][at]);
        }
        for Shifted { low, high, bits } in self.shifted {
            let (low, high) = (low[block], high[block]);
            attacked = array_of(|at| attacked[at] | low[at] >> bits | high[at] << 1 << (63 - bits));
        }
        attacked
    }
}

#[inline(always)]
fn count(block: Block) -> usize {
    let mut members = 0;
    for word in block {
        members += word.count_ones() as usize;
    }
    members
}

impl Planes {
    pub fn new(board: &Board, kings: &Board) -> Self {
        let layout = Layout::of(board);
        Self { layout, usable: Arc::new(layout.planes_of(board)), kings: layout.planes_of(kings) }
    }

    pub fn clear(&mut self) {
        self.kings.iter_mut().for_each(|plane| plane.fill(0));
    }

    /// Empties each plane in turn, and tosses a coin for each square of it that is then free.
    /// Returns the number of kings.
    #[inline(always)]
    pub fn sweep(&mut self, coin: Coin, tosser: &mut Tosser) -> usize {
        let layout = self.layout;
        let mut kings = 0;
        for plane in 0..PLANES {
            let mut words = std::mem::take(&mut self.kings[plane]);
            let own = &mut words[layout.margin..].as_chunks_mut().0[..layout.blocks];
            let usable = layout.blocks_of(&self.usable[plane], 0);
            let neighbours = layout.neighbours(&self.kings, plane);
            for block in 0..layout.blocks {
                let (attacked, heads) = (neighbours.attacked(block), tosser.toss(coin));
                own[block] = array_of(|at| usable[block][at] & !attacked[at] & heads[at]);
                kings += count(own[block]);
            }
            self.kings[plane] = words;
        }
        kings
    }

    /// The squares that have a king or could take one.
    #[inline(always)]
    pub fn count_unattacked(&self) -> usize {
        let layout = self.layout;
        let mut unattacked = 0;
        for plane in 0..PLANES {
            let usable = layout.blocks_of(&self.usable[plane], 0);
            let neighbours = layout.neighbours(&self.kings, plane);
            for (block, usable) in usable.iter().enumerate() {
                let attacked = neighbours.attacked(block);
                unattacked += count(array_of(|at| usable[at] & !attacked[at]));
            }
        }
        unattacked
    }

    pub fn visit_kings(&self, visit: &mut dyn FnMut(Square)) {
        let Layout { stride, margin, .. } = self.layout;
        for (plane, words) in self.kings.iter().enumerate() {
            for bit in bits::members(&words[margin..]) {
                visit((2 * (bit / stride) + plane / 2, 2 * (bit % stride) + plane % 2));
            }
        }
    }
}
