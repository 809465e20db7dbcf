//! Each row's factor in a term.
//!
//! Within a block, a set of the inner columns is a number of three digits in base 64. Its factors
//! are the sum of what each digit adds, which is looked up.

use super::matrix::{EqualColumns, Matrix};
use crate::engine::{
    board::bits,
    inlined::{array_of, side_by_side},
};

/// Some inner columns, as bits.
pub type Set = u32;

pub const DIGITS: usize = 3;
pub const DIGIT_BITS: usize = 6;
pub const BASE: usize = 1 << DIGIT_BITS;

/// A factor for each row, or a part of it. Those past the last row are 1.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Factors<const ROWS: usize>(pub [i16; ROWS]);

/// The factors of every set in a block.
#[derive(Clone)]
pub struct FactorTable<const ROWS: usize> {
    by_digit: [[Factors<ROWS>; BASE]; DIGITS],
    /// What the highest digit adds without the block's own columns and the offsets.
    highest: [Factors<ROWS>; BASE],
}

#[inline(always)]
pub fn digits(set: Set) -> [usize; DIGITS] {
    array_of(|place| (set as usize >> (place * DIGIT_BITS)) % BASE)
}

impl<const ROWS: usize> Factors<ROWS> {
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for row in 0..ROWS {
            self.0[row] += other.0[row];
        }
        self
    }

    fn of(class: &EqualColumns, taken: usize) -> Self {
        Self(array_of(|row| (class.rows >> row & 1) as i16 * taken as i16))
    }
}

impl<const ROWS: usize> FactorTable<ROWS> {
    /// Until it enters a block, it gives each row's squares in a set.
    pub fn new(matrix: &Matrix) -> Self {
        let columns: Vec<_> = matrix.inner.iter().map(|class| Factors::of(class, 1)).collect();
        let sum = |set: u64| {
            let taken = bits::ones(set).filter_map(|at| columns.get(at));
            taken.fold(Factors([0; ROWS]), Factors::plus)
        };
        let by_digit: [_; DIGITS] =
            array_of(|place| array_of(|it| sum((it as u64) << (place * DIGIT_BITS))));
        Self { highest: by_digit[DIGITS - 1], by_digit }
    }

    #[inline(always)]
    pub fn enter(&mut self, matrix: &Matrix, block: u64) {
        let offsets = Factors(array_of(|row| matrix.offsets.get(row).map_or(1, |it| -it)));
        let own = matrix
            .taken_in(block)
            .fold(offsets, |sum, (class, taken)| sum.plus(&Factors::of(class, taken)));
        side_by_side(&mut self.by_digit[DIGITS - 1], &self.highest, |sum, highest| {
            *sum = own.plus(highest)
        });
    }

    #[inline(always)]
    pub fn of(&self, set: Set) -> Factors<ROWS> {
        let [a, b, c] = digits(set);
        let [by_a, by_b, by_c] = &self.by_digit;
        by_a[a].plus(&by_b[b]).plus(&by_c[c])
    }
}
