//! Finds the sets of a block whose products are not 0.
//!
//! For each row and each value, a table has the settings of the low columns that do not give the row
//! that sum. Once the other columns of a row are settled, only those in one such table are left, by
//! a few vector instructions. A row is settled as high in the tree of middle columns as it can be,
//! and a branch with nothing left is pruned.

use super::{
    factors::{FactorTable, Factors, Set},
    matrix::{LOW, MAX_MIDDLE, MAX_ORDER, Matrix},
    survivors::{Settings, Survivors, WORDS},
};

use crate::engine::inlined::array_of;

/// Room for a table for each row and each sum, as a power of 2 so that no index needs a check.
const TABLES: usize = (MAX_ORDER * (LOW + 1) + 1).next_power_of_two();

pub struct Walk<'a, const ROWS: usize> {
    pub matrix: &'a Matrix,
    factors: FactorTable<ROWS>,
    /// The first rules nothing out.
    tables: Box<[Settings; TABLES]>,
    /// For each number of middle columns still open, the rows that have just been settled.
    settled: Vec<Vec<u8>>,
    /// For each row, where its tables start and how many there are.
    starts: [u16; ROWS],
    lens: [u16; ROWS],
}

/// What a thread holds of the block that it is in.
pub struct Workspace<const ROWS: usize> {
    pub factors: FactorTable<ROWS>,
    pub survivors: Survivors,
}

impl<'a, const ROWS: usize> Walk<'a, ROWS> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let factors = FactorTable::<ROWS>::new(matrix);
        let middle = &matrix.inner[LOW..];
        let by_bit: [_; 64] = array_of(|bit| factors.of(bit as Set).0);
        let by_word: [_; WORDS] = array_of(|word| factors.of(64 * word as Set).0);
        let mut tables = Box::new([Settings::ALL; TABLES]);
        let mut start = 1;
        let mut settled = vec![Vec::new(); middle.len() + 1];
        let mut starts = [0; ROWS];
        let mut lens = [0; ROWS];
        for row in 0..matrix.order {
            let len = 1 + by_bit[63][row] + by_word[WORDS - 1][row];
            let mut in_word = [0_u64; 7];
            (0..64).for_each(|bit| in_word[by_bit[bit][row] as usize] |= 1 << bit);
            let table = |sum: i16| {
                Settings(by_word.each_ref().map(|by_word| {
                    !in_word.get((sum - by_word[row]) as usize).copied().unwrap_or(0)
                }))
            };
            tables[start..].iter_mut().zip(0..len).for_each(|(it, sum)| *it = table(sum));
            let open = middle.iter().take_while(|class| class.rows >> row & 1 == 0).count();
            settled[open].push(row as u8);
            starts[row] = start as u16;
            lens[row] = len as u16;
            start += len as usize;
        }
        Self { matrix, factors, tables, settled, starts, lens }
    }

    pub fn workspace(&self) -> Workspace<ROWS> {
        Workspace { factors: self.factors.clone(), survivors: Survivors::new() }
    }

    /// Enters a block, and finds its sets that have fewer than `ZEROS` zero factors: 1 or 2.
    #[inline(always)]
    pub fn sieve<const ZEROS: usize>(&self, number: u64, block: &mut Workspace<ROWS>) {
        block.factors.enter(self.matrix, number);
        let top = self.settled.len() - 1;
        // For each number of columns still open: the settings with no zero, and with at most one.
        let mut left = [[Settings::ALL; ZEROS]; MAX_MIDDLE + 2];
        let mut middle = 0_usize;
        let mut open = top;
        let mut leaves = block.survivors.start();
        while middle < 1 << top {
            let tables = self.tables_for(block.factors.of((middle << LOW) as Set));
            let mut here = left[open + 1];
            loop {
                for &row in &self.settled[open] {
                    let table = &self.tables[usize::from(tables[usize::from(row)]) % TABLES];
                    for word in 0..WORDS {
                        let without_zero = here[0].0[word];
                        here[0].0[word] &= table.0[word];
                        if ZEROS > 1 {
                            here[1].0[word] = here[1].0[word] & table.0[word] | without_zero;
                        }
                    }
                }
                if open == 0 || here[ZEROS - 1].is_empty() {
                    break;
                }
                (left[open], open) = (here, open - 1);
            }
            leaves.add(middle, here[ZEROS - 1]);
            // The next branch takes the lowest column that this one leaves out.
            middle += 1 << open;
            open = middle.trailing_zeros() as usize;
        }
        leaves.finish();
    }

    /// For each row, the table of the settings that do not make its factor 0.
    #[inline(always)]
    fn tables_for(&self, factors: Factors<ROWS>) -> [u16; ROWS] {
        let mut tables = [0; ROWS];
        for (row, table) in tables.iter_mut().enumerate() {
            let sum = factors.0[row].wrapping_neg().cast_unsigned();
            *table = self.starts[row].wrapping_add(sum) * u16::from(sum < self.lens[row]);
        }
        tables
    }
}
