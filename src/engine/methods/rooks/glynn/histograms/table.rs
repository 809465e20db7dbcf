//! The polynomials of a half's histograms, numbered in the order in which they first come.
//!
//! The common ones come first, and so lie together in the cache. A polynomial is the product of
//! 1 + level·x over the rows. Its last lane is the size of its largest coefficient.

use super::keys::{Half, Key};
use crate::engine::{
    inlined::{array_of, side_by_side},
    simd::Simd,
};

pub const LANES: usize = 16;

/// A half's coefficients and their bound fill two lines.
pub const MOST_ROWS: usize = 2 * LANES - 2;

/// No coefficient passes this. A histogram with one that would, or whose key is not exact, is *plain*:
/// its polynomial is 0, with a bound past the limit.
pub const LIMIT: i32 = 1 << 29;

/// There are this many slots for an entry, up to twice as many, so that few keys share one.
const SLOTS: usize = 4;

/// Keys lie in clumps, so a search steps well clear. It is odd, and so comes to every slot.
const PROBE_STEP: usize = 1021;

/// A line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Line(pub [i32; LANES]);

pub struct Table<'a> {
    half: &'a Half,
    /// The lines of a polynomial.
    pub lines: usize,
    /// Open addressing. A free slot has the number 0, which is of no histogram.
    slots: Vec<u32>,
    hash: Hash,
    keys: Vec<Key>,
    pub polynomials: Vec<Line>,
}

/// Keys that differ only round the centre get slots that are near, so that a line of the cache holds
/// several common ones. The other fields are scattered by Fibonacci hashing.
#[derive(Clone, Copy)]
struct Hash {
    outer_fields: Key,
    /// Where the middle fields start, and two of them. The third follows from all the others.
    middle_start: u32,
    two_fields: Key,
    unused_bits: u32,
}

impl Hash {
    fn new(half: &Half, slots: usize) -> Self {
        let (bits, middle_start) = half.middle_fields();
        let outer_fields = !(((1 << (3 * bits)) - 1) << middle_start);
        Self {
            outer_fields,
            middle_start,
            two_fields: (1 << (2 * bits)) - 1,
            unused_bits: Key::BITS - slots.ilog2(),
        }
    }

    #[inline(always)]
    fn home(self, key: Key) -> usize {
        let scattered =
            (key & self.outer_fields).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.unused_bits;
        (scattered + (key >> self.middle_start & self.two_fields)) as usize
    }
}

pub fn lines_of(half: &Half) -> usize {
    (half.rows.len() + 2).div_ceil(LANES)
}

pub fn entry_bytes(half: &Half) -> usize {
    2 * SLOTS * size_of::<u32>() + size_of::<Key>() + lines_of(half) * size_of::<Line>()
}

/// The coefficients from the constant up, and the size of the largest. `None` past the limit.
pub fn polynomial(half: &Half, key: Key) -> Option<([i64; 2 * LANES], i32)> {
    let (mut e, mut degree, mut rows, mut most) = ([0; 2 * LANES], 0, 0, 1_i64);
    e[0] = 1;
    for (level, times) in half.fields(key) {
        rows += times;
        for _ in 0..if level == 0 { 0 } else { times } {
            // The product of 1 + |level| bounds every coefficient.
            most = most.checked_mul(1 + level.abs()).filter(|_| rows <= half.rows.len())?;
            degree += 1;
            let mut lower = 0;
            for coefficient in &mut e[..=degree] {
                (*coefficient, lower) = (*coefficient + level * lower, *coefficient);
            }
        }
    }
    let bound = e.iter().map(|it| it.abs()).fold(0, i64::max);
    (rows == half.rows.len() && bound <= LIMIT.into()).then_some((e, bound as i32))
}

impl<'a> Table<'a> {
    pub fn new(half: &'a Half, capacity: usize) -> Self {
        let (lines, slots) = (lines_of(half), vec![0; (SLOTS * capacity).next_power_of_two()]);
        let (keys, polynomials) =
            (Vec::with_capacity(capacity), Vec::with_capacity(capacity * lines));
        let mut table =
            Self { half, lines, hash: Hash::new(half, slots.len()), slots, keys, polynomials };
        table.push(Key::MAX);
        table
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn clear(&mut self) {
        self.slots.fill(0);
        self.keys.truncate(1);
        self.polynomials.truncate(self.lines);
    }

    pub fn is_plain(&self, number: usize) -> bool {
        bound(self.get(number)) > LIMIT
    }

    pub fn get(&self, number: usize) -> &[Line] {
        &self.polynomials[number * self.lines..][..self.lines]
    }

    /// The number of each key. There is room for all of them to be new.
    pub fn number(&mut self, keys: &[Key], numbers: &mut [u32], simd: Simd) {
        let (numbers, hash) = (&mut numbers[..keys.len()], self.hash);
        simd.run(
            #[inline(always)]
            || {
                // This loop has no branch to mistake, so its misses of the cache overlap.
                let last_slot = self.slots.len() - 1;
                let slots = &self.slots[..=last_slot];
                side_by_side(numbers, keys, |number, &key| {
                    *number = slots[hash.home(key) & last_slot]
                });
            },
        );
        let mut at = 0;
        while at < keys.len() {
            let known = &self.keys[..];
            while at < keys.len() && known[numbers[at] as usize] == keys[at] {
                at += 1;
            }
            if at < keys.len() {
                numbers[at] = self.find_or_add(keys[at]);
            }
        }
    }

    fn find_or_add(&mut self, key: Key) -> u32 {
        let mut slot = self.hash.home(key) & (self.slots.len() - 1);
        while self.slots[slot] != 0 && self.keys[self.slots[slot] as usize] != key {
            slot = (slot + PROBE_STEP) & (self.slots.len() - 1);
        }
        if self.slots[slot] == 0 {
            self.slots[slot] = self.len() as u32;
            self.push(key);
        }
        self.slots[slot]
    }

    fn push(&mut self, key: Key) {
        let (mut e, bound) = polynomial(self.half, key).unwrap_or(([0; 2 * LANES], LIMIT + 1));
        e[self.lines * LANES - 1] = bound.into();
        self.keys.push(key);
        for line in 0..self.lines {
            self.polynomials.push(Line(array_of(|lane| e[line * LANES + lane] as i32)));
        }
    }
}

#[inline(always)]
pub fn bound(lines: &[Line]) -> i32 {
    lines[lines.len() - 1].0[LANES - 1]
}
