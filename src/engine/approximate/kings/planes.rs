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
    arithmetic::Random,
    board::{Board, Square, bits},
    inlined::{array_of, side_by_side},
};

pub const PLANES: usize = 4;

/// The planes, in the order of their turns.
#[derive(Clone, Copy)]
pub struct Order([usize; PLANES]);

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

/// Some planes, moved by some bits: each word is made of a `low` one and the next.
struct Moved<'a, const N: usize> {
    low: [&'a [u64]; N],
    high: [&'a [u64]; N],
    bits: u32,
}

/// What attacks the squares of a plane: the three others as they are, and some that are moved.
struct Neighbours<'a> {
    still: [&'a [u64]; 3],
    aside: Moved<'a, 2>,
    away: Moved<'a, 2>,
    both: Moved<'a, 1>,
}

impl Order {
    pub fn starting_with(plane: usize) -> Self {
        Self(array_of(|turn| plane ^ turn))
    }

    pub fn random(random: &mut Random) -> Self {
        let mut planes = array_of(|plane| plane);
        random.shuffle(&mut planes);
        Self(planes)
    }
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let (rows, columns) = board.size();
        let stride = columns.div_ceil(2) + 1;
        let blocks = bits::words(rows.div_ceil(2) * stride).div_ceil(LANES);
        Self { stride, blocks, margin: (bits::words(stride + 1) + 1).next_multiple_of(LANES) }
    }

    #[inline(always)]
    fn words(self) -> usize {
        self.blocks * LANES + 2 * self.margin
    }

    pub fn bytes(self) -> f64 {
        (size_of::<u64>() * PLANES * self.words()) as f64
    }

    fn planes_of(self, board: &Board) -> [Vec<u64>; PLANES] {
        let mut planes = [(); PLANES].map(|()| vec![0; self.words()]);
        for square in board.usable() {
            let (plane, bit) = self.plane_and_bit(square);
            bits::flip(&mut planes[plane], bit);
        }
        planes
    }

    fn plane_and_bit(self, (row, column): Square) -> (usize, usize) {
        (2 * (row % 2) + column % 2, 64 * self.margin + row / 2 * self.stride + column / 2)
    }

    /// A plane without its margins, from so many words after its start.
    #[inline(always)]
    fn inner(self, plane: &[u64], words: isize) -> &[u64] {
        &plane[self.margin.wrapping_add_signed(words)..][..self.blocks * LANES]
    }

    #[inline(always)]
    fn moved<'a, const N: usize>(self, planes: [&'a [u64]; N], bits: isize) -> Moved<'a, N> {
        let words = bits.div_euclid(64);
        Moved {
            low: array_of(|at| self.inner(planes[at], words)),
            high: array_of(|at| self.inner(planes[at], words + 1)),
            bits: bits.rem_euclid(64) as u32,
        }
    }

    #[inline(always)]
    fn neighbours(self, kings: &[Vec<u64>; PLANES], plane: usize) -> Neighbours<'_> {
        let others = array_of(|at| &kings[plane ^ (at + 1)][..self.words()]);
        let [beside, above, aslant] = others;
        let aside = if plane & 1 == 0 { -1 } else { 1 };
        let away = if plane & 2 == 0 { -1 } else { 1 } * self.stride as isize;
        Neighbours {
            still: array_of(|at| self.inner(others[at], 0)),
            aside: self.moved([beside, aslant], aside),
            away: self.moved([above, aslant], away),
            both: self.moved([aslant], away + aside),
        }
    }
}

impl<const N: usize> Moved<'_, N> {
    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        let (mut low, mut high) = (0, 0);
        for plane in 0..N {
            low |= self.low[plane][at];
            high |= self.high[plane][at];
        }
        low >> self.bits | high << 1 << (63 - self.bits)
    }
}

#[expect(clippy::needless_range_loop, reason = "`enumerate` would stay a call: see `inlined`")]
impl Neighbours<'_> {
    #[inline(always)]
    fn attacked(&self, at: usize) -> u64 {
        let Self { still: [beside, above, aslant], aside, away, both } = self;
        beside[at] | above[at] | aslant[at] | aside.word(at) | away.word(at) | both.word(at)
    }

    #[inline(always)]
    fn count_spared(&self, squares: &[u64]) -> usize {
        let mut spared = 0;
        for at in 0..squares.len() {
            spared += (squares[at] & !self.attacked(at)).count_ones() as usize;
        }
        spared
    }

    /// Keeps those of some squares that no king attacks, and counts them.
    #[inline(always)]
    fn thin(&self, squares: &mut [u64]) -> usize {
        let mut kept = 0;
        for at in 0..squares.len() {
            squares[at] &= !self.attacked(at);
            kept += squares[at].count_ones() as usize;
        }
        kept
    }
}

impl Planes {
    pub fn new(board: &Board, kings: &Board) -> Self {
        let layout = Layout::of(board);
        Self { layout, usable: Arc::new(layout.planes_of(board)), kings: layout.planes_of(kings) }
    }

    pub fn clear(&mut self) {
        self.kings.iter_mut().for_each(|plane| plane.fill(0));
    }

    /// Starts afresh, and gives each plane in turn a king on every square that is free.
    pub fn fill(&mut self, order: Order) {
        self.clear();
        let layout = self.layout;
        for plane in order.0 {
            let mut words = self.usable[plane].clone();
            let own = &mut words[layout.margin..][..layout.blocks * LANES];
            layout.neighbours(&self.kings, plane).thin(own);
            self.kings[plane] = words;
        }
    }

    pub fn set(&mut self, square: Square, has_king: bool) {
        let (plane, bit) = self.layout.plane_and_bit(square);
        if bits::contains(&self.kings[plane], bit) != has_king {
            bits::flip(&mut self.kings[plane], bit);
        }
    }

    /// Empties each plane in turn, and tosses a coin for each square of it that is then free.
    /// Returns the number of kings.
    #[inline(always)]
    pub fn sweep(&mut self, order: Order, coin: Coin, tosser: &mut Tosser) -> usize {
        let layout = self.layout;
        let mut kings = 0;
        for turn in 0..PLANES {
            let plane = order.0[turn] % PLANES;
            let mut words = std::mem::take(&mut self.kings[plane]);
            let own = &mut words[layout.margin..][..layout.blocks * LANES];
            let usable = layout.inner(&self.usable[plane], 0).as_chunks::<LANES>().0;
            side_by_side(
                own.as_chunks_mut().0,
                usable,
                #[inline(always)]
                |own: &mut Block, usable| {
                    let heads = tosser.toss(coin);
                    *own = array_of(|at| heads[at] & usable[at]);
                },
            );
            kings += layout.neighbours(&self.kings, plane).thin(own);
            self.kings[plane] = words;
        }
        kings
    }

    /// The squares that have a king or could take one.
    #[inline(always)]
    pub fn count_unattacked(&self) -> usize {
        let mut unattacked = 0;
        for plane in 0..PLANES {
            let usable = self.layout.inner(&self.usable[plane], 0);
            let neighbours = self.layout.neighbours(&self.kings, plane);
            unattacked += neighbours.count_spared(usable);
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
