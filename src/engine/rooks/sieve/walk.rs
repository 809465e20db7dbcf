//! Finds the sets of a block whose products are not 0.
//!
//! For each row and each value, a table has the set of settings of the low columns that give the
//! row that sum. Once the other columns of a row are settled, one such set is ruled out, by a few
//! vector instructions. A row is settled as high in the tree of middle columns as it can be, and a
//! branch with nothing left is pruned.

use std::array;

use super::matrix::{Class, LOW, MAX_ORDER, Matrix};
use crate::engine::board::bits;

pub const WORDS: usize = (1 << LOW) / 64;

/// Room for a table for each row and each sum, as a power of 2 so that no index needs a check.
const TABLES: usize = (MAX_ORDER * (LOW + 1) + 1).next_power_of_two();

/// A set of settings of the low columns.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Settings(pub [u64; WORDS]);

/// A factor for each row, or a part of it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Factors(pub [i16; MAX_ORDER]);

/// A setting of the outer and middle columns.
pub struct Leaf<'a> {
    /// The middle columns that are taken, as bits.
    pub middle: u32,
    /// Each row's factor if no low column is taken. Those past the last row are 1.
    pub factors: &'a Factors,
    /// The settings with at least one zero factor and, if the walk looks for them, at least two.
    pub zeroed: &'a [Settings],
}

pub struct Walk<'a> {
    matrix: &'a Matrix,
    /// The first is empty.
    tables: Box<[Settings; TABLES]>,
    /// For each number of middle columns still open, the rows that have just been settled.
    settled: Vec<Vec<u8>>,
    /// For each row, where its tables start and how many there are.
    starts: [u16; MAX_ORDER],
    lens: [u16; MAX_ORDER],
    middle: Vec<Factors>,
    /// What the low columns add: for each bit of a word of [`Settings`], and for each word.
    pub by_bit: [Factors; 64],
    pub by_word: [Factors; WORDS],
}

impl Factors {
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        Self(array::from_fn(|row| self.0[row] + other.0[row]))
    }

    fn of(class: &Class, taken: usize) -> Self {
        Self(array::from_fn(|row| (class.rows >> row & 1) as i16 * taken as i16))
    }
}

impl<'a> Walk<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let (low, middle) = matrix.inner.split_at(LOW);
        let sum = |setting: usize| {
            bits::ones(setting as u64)
                .fold(Factors([0; MAX_ORDER]), |sum, at| sum.plus(&Factors::of(&low[at], 1)))
        };
        let (by_bit, by_word): ([_; 64], [_; WORDS]) =
            (array::from_fn(sum), array::from_fn(|word| sum(64 * word)));
        let (mut tables, mut start) = (Box::new([Settings([0; WORDS]); TABLES]), 1);
        let (mut settled, mut starts, mut lens) =
            (vec![Vec::new(); middle.len() + 1], [0; MAX_ORDER], [0; MAX_ORDER]);
        for row in 0..matrix.order {
            let (len, mut in_word) =
                (1 + by_bit[63].0[row] + by_word[WORDS - 1].0[row], [0_u64; 7]);
            (0..64).for_each(|bit| in_word[by_bit[bit].0[row] as usize] |= 1 << bit);
            let table = |sum: i16| {
                Settings(array::from_fn(|word| {
                    in_word.get((sum - by_word[word].0[row]) as usize).copied().unwrap_or(0)
                }))
            };
            tables[start..].iter_mut().zip(0..len).for_each(|(it, sum)| *it = table(sum));
            let open = middle.iter().take_while(|class| class.rows >> row & 1 == 0).count();
            settled[open].push(row as u8);
            (starts[row], lens[row]) = (start as u16, len as u16);
            start += len as usize;
        }
        Self {
            matrix,
            tables,
            settled,
            starts,
            lens,
            middle: middle.iter().map(|it| Factors::of(it, 1)).collect(),
            by_bit,
            by_word,
        }
    }

    /// Visits the leaves of a block that have a setting with fewer than `ZEROS` zero factors.
    #[inline(always)]
    pub fn block<const ZEROS: usize>(&self, block: u64, mut visit: impl FnMut(Leaf)) {
        let offsets =
            Factors(array::from_fn(|row| self.matrix.offsets.get(row).map_or(1, |offset| -offset)));
        let top = self.middle.len();
        // For each number of columns still open.
        let mut factors = vec![
            self.matrix.taken_in(block).fold(offsets, |sum, (class, taken)| sum
                .plus(&Factors::of(class, taken)));
            top + 1
        ];
        let mut zeroed = vec![[Settings([0; WORDS]); ZEROS]; top + 2];
        let (mut middle, mut open) = (0_u32, top);
        // The place in `factors` of this branch's, and each row's table for them.
        let (mut own, mut tables) = (top, self.tables_for(&factors[top]));
        loop {
            let mut here = zeroed[open + 1];
            for &row in &self.settled[open] {
                let table =
                    &self.tables[usize::from(tables[usize::from(row) % MAX_ORDER]) % TABLES];
                for word in 0..WORDS {
                    if ZEROS > 1 {
                        here[ZEROS - 1].0[word] |= here[0].0[word] & table.0[word];
                    }
                    here[0].0[word] |= table.0[word];
                }
            }
            if here[ZEROS - 1].0.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                if open > 0 {
                    (zeroed[open], open) = (here, open - 1);
                    continue;
                }
                visit(Leaf { middle, factors: &factors[own], zeroed: &here });
            }
            // The next branch takes the lowest column that this one leaves out.
            middle += 1 << open;
            open = middle.trailing_zeros() as usize;
            if open == top {
                return;
            }
            let above = (middle & (middle - 1) | 1 << top).trailing_zeros() as usize;
            (factors[open], own) = (factors[above].plus(&self.middle[open]), open);
            tables = self.tables_for(&factors[own]);
        }
    }

    /// For each row, the table of the settings that make its factor 0.
    #[inline(always)]
    fn tables_for(&self, factors: &Factors) -> [u16; MAX_ORDER] {
        let mut tables = [0; MAX_ORDER];
        for (row, table) in tables.iter_mut().enumerate() {
            let sum = factors.0[row].wrapping_neg().cast_unsigned();
            *table = if sum < self.lens[row] { self.starts[row].wrapping_add(sum) } else { 0 };
        }
        tables
    }
}
