//! The square matrix whose permanent gives a count, laid out for the sieve.
//!
//! For k rooks on m rows and n columns, add m − k columns for the rows that are left out, and n − k
//! rows for the columns. Each placement then makes (m − k)! · (n − k)! full ones.
//!
//! ```text
//! # . #  | +        2 rooks on 3 x 3
//! . # #  | +
//! # # .  | +
//! -------+--
//! + + +  | .
//! ```
//!
//! The *low* columns are sieved all at once, the *middle* ones are walked as a tree, and a setting
//! of the *outer* ones is a block. Which they are, and the offsets, decide what a stored job means.

use std::{cmp::Reverse, iter};

use crate::engine::{
    arithmetic::Random,
    board::{Board, bits},
    count::Count,
    logarithm::{log2, power_of_two},
    matching::bits_bound,
    sorting::sort_by_key,
};

pub const MAX_ORDER: usize = 64;
pub const LOW: usize = 10;
pub const MAX_MIDDLE: usize = 8;

/// Three factors must multiply within 16 bits.
const MAX_FACTOR: usize = 31;

const OFFSET_ROUNDS: usize = 4;

/// The sets that are sampled for a first estimate.
const FIRST_SAMPLE: usize = 256;

/// Some equal columns: the set of rows that they have, and their places in the padded board.
#[derive(Clone)]
pub struct EqualColumns {
    pub rows: u64,
    pub columns: Vec<usize>,
}

#[derive(Clone)]
pub struct Matrix {
    pub order: usize,
    /// The low columns, and then the middle ones from the leaves of the tree up; each is alone.
    pub inner: Vec<EqualColumns>,
    pub outer: Vec<EqualColumns>,
    pub offsets: Vec<i16>,
    /// The sizes of the padding, whose factorials divide the permanent.
    padding: [usize; 2],
    /// The permanent does not pass 2 to this power.
    pub bits: f64,
    pub survival: Survival,
}

/// Shares of a sample of the sets.
#[derive(Clone, Copy, Default)]
pub struct Survival {
    pub no_zero: f64,
    pub one_zero: f64,
    /// With no zero factor in a row that has no low square.
    pub unpruned: f64,
}

/// The classes of the columns of a board that is padded for `k` rooks, smallest first.
fn classes(board: &Board, k: usize) -> Vec<EqualColumns> {
    let (height, width) = board.size();
    let turned = board.transposed();
    let first_rows = |rows: usize| u64::MAX >> (64 - rows);
    let padding_rows = first_rows(height + width - k) ^ first_rows(height);
    let columns = (0..width).map(|column| turned.row(column)[0] | padding_rows);
    let mut classes: Vec<EqualColumns> = Vec::new();
    for (column, rows) in columns.chain(iter::repeat_n(first_rows(height), height - k)).enumerate()
    {
        match classes.iter_mut().find(|class| class.rows == rows) {
            Some(class) => class.columns.push(column),
            None => classes.push(EqualColumns { rows, columns: vec![column] }),
        }
    }
    sort_by_key(&mut classes, |class| class.columns.len());
    classes
}

/// The ways to take some columns of each class.
fn settings(classes: &[EqualColumns]) -> f64 {
    classes.iter().map(|class| (class.columns.len() + 1) as f64).product()
}

impl Matrix {
    /// Whether a board is better summed over its rows. `None` if its matrix is too small or large.
    pub fn is_better_turned(board: &Board, k: usize) -> Option<bool> {
        let order = board.size().0 + board.size().1 - k;
        (LOW..=MAX_ORDER)
            .contains(&order)
            .then(|| settings(&classes(&board.transposed(), k)) < settings(&classes(board, k)))
    }

    pub fn new(board: &Board, k: usize) -> Self {
        let (height, width) = board.size();
        let mut outer = classes(board, k);
        let order = height + width - k;
        let mut inner = Vec::new();
        let mut touched = 0;
        // Rows with no low square prune whole branches, and a row is sieved once for all the
        // middle columns that it lacks. So each column is the one that brings in the fewest rows.
        while inner.len() < LOW + MAX_MIDDLE
            && outer.first().is_some_and(|it| inner.len() < LOW || it.columns.len() == 1)
        {
            let cost = |&at: &usize| {
                let EqualColumns { rows, columns } = &outer[at];
                (columns.len(), (rows & !touched).count_ones(), rows.count_ones())
            };
            let at = (0..outer.len()).min_by_key(cost).unwrap_or(0);
            let columns = vec![outer[at].columns.remove(0)];
            inner.push(EqualColumns { rows: outer[at].rows, columns });
            touched = if inner.len() == LOW { 0 } else { touched | outer[at].rows };
            outer.retain(|class| !class.columns.is_empty());
        }
        let padding = [height - k, width - k];
        let padding_bits: f64 =
            padding.iter().flat_map(|&size| 1..=size).map(|it| log2(it as f64)).sum();
        let bits = bits_bound(board)(k).min(bits_bound(&board.transposed())(k)) + padding_bits;
        let mut matrix = Self {
            order,
            inner,
            outer,
            offsets: Vec::new(),
            padding,
            bits,
            survival: Survival::default(),
        };
        matrix.choose_offsets(FIRST_SAMPLE);
        matrix
    }

    /// The matrix with offsets from as large a sample as its sum repays.
    pub fn refined(&self) -> Self {
        let mut matrix = self.clone();
        let sample = (self.terms() / 65_536.0).clamp(FIRST_SAMPLE as f64, 32_768.0);
        matrix.choose_offsets(sample as usize);
        matrix
    }

    pub fn blocks(&self) -> f64 {
        settings(&self.outer)
    }

    pub fn terms(&self) -> f64 {
        self.blocks() * power_of_two(self.inner.len() as i64)
    }

    /// How many columns of each outer class a block takes.
    pub fn taken_in(&self, mut block: u64) -> impl Iterator<Item = (&EqualColumns, usize)> {
        self.outer.iter().map(move |class| {
            let choices = class.columns.len() as u64 + 1;
            let taken = block % choices;
            block /= choices;
            (class, taken as usize)
        })
    }

    /// The sets of outer columns that a block stands for, signed as if no inner one were taken.
    pub fn weight(&self, block: u64) -> i128 {
        let sign = |left_out: usize| if left_out.is_multiple_of(2) { 1 } else { -1 };
        let weight = |(class, taken): (&EqualColumns, usize)| {
            sign(class.columns.len() - taken) * choose(class.columns.len(), taken)
        };
        sign(self.inner.len()) * self.taken_in(block).map(weight).product::<i128>()
    }

    /// The number of placements that a permanent, or a part of one, stands for.
    pub fn unpadded(&self, limbs: &[u64]) -> Count {
        let mut count = Count::from_limbs(limbs);
        self.padding.iter().flat_map(|&size| 2..=size).for_each(|it| count.scale(1, it as u64));
        count
    }

    /// Gives each row in turn the offset that zeroes most of the sampled sets that no other row
    /// zeroes, and goes round a few times. As many other sets then show how well that did.
    fn choose_offsets(&mut self, sample: usize) {
        let classes: Vec<&EqualColumns> = self.inner.iter().chain(&self.outer).collect();
        let set_of = |class: &EqualColumns, taken: usize| {
            class.columns[..taken].iter().fold(0_u64, |set, it| set | 1 << it)
        };
        let in_row = |row: usize, class: &EqualColumns| {
            set_of(class, class.columns.len() * (class.rows >> row & 1) as usize)
        };
        let rows: Vec<u64> = (0..self.order)
            .map(|row| classes.iter().map(|class| in_row(row, class)).sum())
            .collect();
        let (single, several): (Vec<&EqualColumns>, Vec<&EqualColumns>) =
            classes.iter().partition(|it| it.columns.len() == 1);
        let singles: u64 = single.iter().map(|class| set_of(class, 1)).sum();
        let mut random = Random::new(0);
        let mut set = || {
            let classes =
                several.iter().map(|class| set_of(class, random.below(class.columns.len() + 1)));
            classes.sum::<u64>() | random.word() & singles
        };
        let sets: Vec<u64> = (0..2 * sample).map(|_| set()).collect();
        let sums: Vec<Vec<u8>> = rows
            .iter()
            .map(|row| sets.iter().map(|set| (set & row).count_ones() as u8).collect())
            .collect();

        let mut offsets = vec![u8::MAX; self.order];
        let mut zeros = vec![0_u8; sets.len()];
        for row in (0..OFFSET_ROUNDS).flat_map(|_| 0..self.order) {
            let mut hits = [0_u32; 256];
            zeros
                .iter_mut()
                .zip(&sums[row])
                .for_each(|(zeros, &sum)| *zeros -= u8::from(sum == offsets[row]));
            for (zeros, &sum) in zeros[..sample].iter().zip(&sums[row]) {
                // Where another row has done it already, a zero only breaks ties.
                hits[usize::from(sum)] +=
                    if *zeros == 0 { 256 } else { u32::from(*zeros == 1) * 32 };
            }
            let size = rows[row].count_ones() as usize;
            let allowed = size.saturating_sub(MAX_FACTOR).min(MAX_FACTOR)..=size.min(MAX_FACTOR);
            offsets[row] = allowed
                .max_by_key(|&it| (hits[it], Reverse(it.abs_diff(size / 2))))
                .unwrap_or(0) as u8;
            zeros
                .iter_mut()
                .zip(&sums[row])
                .for_each(|(zeros, &sum)| *zeros += u8::from(sum == offsets[row]));
        }

        let low = self.inner[..LOW].iter().fold(0, |all, class| all | class.rows);
        let is_pruned = |&at: &usize| {
            bits::ones(!low)
                .take_while(|&row| row < self.order)
                .any(|row| sums[row][at] == offsets[row])
        };
        let with_zeros = |count: u8| zeros[sample..].iter().filter(|&&it| it == count).count() + 1;
        let unpruned = sample - (sample..sets.len()).filter(is_pruned).count();
        let [no_zero, one_zero, unpruned] =
            [with_zeros(0), with_zeros(1), unpruned].map(|it| it as f64 / sample as f64);
        self.survival = Survival { no_zero, one_zero, unpruned };
        self.offsets = offsets.into_iter().map(i16::from).collect();
    }
}

/// The binomial coefficient, for up to [`MAX_ORDER`] things.
fn choose(n: usize, k: usize) -> i128 {
    (0..k as i128).fold(1, |ways, at| ways * (n as i128 - at) / (at + 1))
}
