//! A rectangle of usable squares and holes.

pub(crate) mod bits;
mod islands;
mod text;

use std::collections::HashMap;

pub(crate) use self::islands::Island;
use crate::engine::error::{self, Error};

/// A row and a column, each counted from 0.
pub type Square = (usize, usize);

/// A rectangle of squares, each usable or a hole. Rows and columns count from 0.
///
/// As text, it is a line for each row, with `#` for a usable square and `.` for a hole.
///
/// ```
/// use nonattack::Board;
///
/// let board = Board::from_fn(3, 3, |row, column| row != column)?;
/// assert_eq!(board.to_string(), ".##\n#.#\n##.");
/// assert_eq!(board.rooks(3)?, 2.into());
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// Each row as a set of [`bits`], in whole words whose spare bits are clear.
    words: Vec<u64>,
}

impl Board {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = error::MAX_SIDE;
    pub(crate) const SMALL_SIDE: usize = 10;

    /// The board whose usable squares are those where `usable(row, column)` holds.
    ///
    /// # Errors
    ///
    /// [`Error::SideTooLong`] if a side passes [`Board::MAX_SIDE`].
    pub fn from_fn(
        rows: usize,
        columns: usize,
        usable: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        match rows.max(columns) {
            side if side > Self::MAX_SIDE => Err(Error::SideTooLong { side }),
            _ => Ok(Self::build(rows, columns, usable)),
        }
    }

    /// A board with no hole.
    ///
    /// # Errors
    ///
    /// As [`Board::from_fn`].
    pub fn full(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::from_fn(rows, columns, |_, _| true)
    }

    /// The number of rows, and of columns.
    #[must_use]
    #[inline]
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// Whether a piece may stand on this square. None may stand off the board.
    #[must_use]
    #[inline]
    pub fn is_usable(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns && bits::contains(self.row(row), column)
    }

    /// [`Board::from_fn`] for sides that are known to be allowed.
    pub(crate) fn build(
        rows: usize,
        columns: usize,
        mut usable: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut words = Vec::with_capacity(rows * bits::words(columns));
        for row in 0..rows {
            words.extend(bits::from_fn(columns, |column| usable(row, column)));
        }
        Self { rows, columns, words }
    }

    /// A board of holes. Its usable squares may then stand for pieces.
    pub(crate) fn empty(rows: usize, columns: usize) -> Self {
        Self { rows, columns, words: vec![0; rows * bits::words(columns)] }
    }

    /// The board whose usable squares are these, which differ.
    pub(crate) fn with_squares(
        (rows, columns): (usize, usize),
        squares: impl Iterator<Item = Square>,
    ) -> Self {
        let mut board = Self::empty(rows, columns);
        squares.for_each(|square| board.put(square));
        board
    }

    /// The usable columns among the 64 from `first` on, which may be up to 64 before the board.
    #[inline]
    pub(crate) fn stretch(&self, row: usize, first: isize) -> u64 {
        let words = self.row(row);
        let word = |at: isize| words.get(at as usize).map_or(0, |&word| u128::from(word));
        let at = first.div_euclid(64);
        ((word(at + 1) << 64 | word(at)) >> first.rem_euclid(64)) as u64
    }

    /// Flips some squares of a [stretch](Self::stretch), which are all on the board.
    #[inline]
    pub(crate) fn flip_stretch(&mut self, row: usize, first: isize, squares: u64) {
        let shifted = u128::from(squares) << first.rem_euclid(64);
        let start = (row * bits::words(self.columns)) as isize + first.div_euclid(64);
        for (at, flipped) in [(start, shifted as u64), (start + 1, (shifted >> 64) as u64)] {
            if let Some(word) = self.words.get_mut(at as usize) {
                *word ^= flipped;
            }
        }
    }

    /// The 5 × 5 squares around one, as bits in reading order.
    #[inline]
    pub(crate) fn window(&self, (row, column): Square) -> u32 {
        let mut window = 0;
        for near in row.saturating_sub(2)..self.rows.min(row + 3) {
            let five = self.stretch(near, column as isize - 2) as u32 & 0b11111;
            window |= five << (5 * (near + 2 - row));
        }
        window
    }

    /// The set of usable columns in a row.
    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        let stride = bits::words(self.columns);
        &self.words[row * stride..][..stride]
    }

    /// The number of squares, usable or not.
    pub(crate) fn area(&self) -> usize {
        self.rows * self.columns
    }

    /// The lesser of the numbers of rows and of columns.
    pub(crate) fn short_side(&self) -> usize {
        self.rows.min(self.columns)
    }

    /// The number of usable squares in each row.
    pub(crate) fn row_sizes(&self) -> impl Iterator<Item = usize> {
        (0..self.rows).map(|row| bits::count(self.row(row)))
    }

    /// The number of usable squares.
    pub(crate) fn squares(&self) -> usize {
        bits::count(&self.words)
    }

    /// Whether it is within 10 × 10, where rooks are always searched depth-first.
    pub(crate) fn is_small(&self) -> bool {
        self.rows.max(self.columns) <= Self::SMALL_SIDE
    }

    /// Whether a third of the squares are usable.
    pub(crate) fn is_dense(&self) -> bool {
        3 * self.squares() >= self.area()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.squares() == self.area()
    }

    /// Whether it is the same upside down.
    pub(crate) fn is_own_mirror(&self) -> bool {
        (0..self.rows / 2).all(|row| self.row(row) == self.row(self.rows - 1 - row))
    }

    /// The row and the column of each usable square, in reading order.
    pub(crate) fn usable(&self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(|row| bits::members(self.row(row)).map(move |column| (row, column)))
    }

    /// For each row, the first that equals it.
    pub(crate) fn first_equal_rows(&self) -> Vec<usize> {
        let mut firsts = HashMap::new();
        (0..self.rows).map(|row| *firsts.entry(self.row(row)).or_insert(row)).collect()
    }

    /// The size, and each row's words in hexadecimal: the same for equal boards only.
    pub(crate) fn code(&self) -> String {
        let words: Vec<String> = self.words.iter().map(|word| format!("{word:x}")).collect();
        format!("{}x{} {}", self.rows, self.columns, words.join("."))
    }

    /// The board made of these rows, in this order.
    pub(crate) fn with_rows(&self, rows: impl ExactSizeIterator<Item = usize>) -> Self {
        let len = rows.len();
        Self { rows: len, words: rows.flat_map(|row| self.row(row)).copied().collect(), ..*self }
    }

    /// The board with only some of its usable squares.
    pub(crate) fn keeping(&self, mut keeps: impl FnMut(Square) -> bool) -> Self {
        let mut kept = self.clone();
        self.usable().filter(|&square| !keeps(square)).for_each(|square| kept.take_off(square));
        kept
    }

    /// Makes a hole of a usable square.
    #[inline]
    pub(crate) fn take_off(&mut self, square: Square) {
        self.flip(square);
    }

    /// Makes a usable square of a hole.
    #[inline]
    pub(crate) fn put(&mut self, square: Square) {
        self.flip(square);
    }

    #[inline]
    pub(crate) fn flip(&mut self, (row, column): Square) {
        bits::flip(&mut self.words[row * bits::words(self.columns)..], column);
    }

    /// The squares that are usable on just one of two boards of a size.
    pub(crate) fn differing_from(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(ours, theirs)| ours ^ theirs);
        Self { words: words.collect(), ..*self }
    }

    /// The board made of these rows and columns, in this order.
    pub(crate) fn with_lines(&self, rows: &[usize], columns: &[usize]) -> Self {
        let turned = self.with_rows(rows.iter().copied()).transposed();
        turned.with_rows(columns.iter().copied()).transposed()
    }

    /// The board whose usable squares are this one's holes.
    pub(crate) fn holes(&self) -> Self {
        let full_row: Vec<u64> = bits::from_fn(self.columns, |_| true).collect();
        let words = self.words.iter().zip(full_row.iter().cycle()).map(|(word, all)| word ^ all);
        Self { words: words.collect(), ..*self }
    }

    /// The board both ways round, first with no more columns than rows.
    pub(crate) fn tall_and_wide(&self) -> [Self; 2] {
        let mut both = [self.clone(), self.transposed()];
        if self.rows < self.columns {
            both.reverse();
        }
        both
    }

    /// The board with rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Self {
        let stride = bits::words(self.rows);
        let mut words = vec![0; self.columns * stride];
        for down in 0..stride {
            for across in 0..bits::words(self.columns) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(64 * down..self.rows) {
                    *word = self.row(row)[across];
                }
                bits::transpose(&mut block);
                for (word, column) in block.into_iter().zip(64 * across..self.columns) {
                    words[column * stride + down] = word;
                }
            }
        }
        Self { rows: self.columns, columns: self.rows, words }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::{Dice, random_board};

    #[test]
    fn whole_words_agree_with_single_squares() {
        let mut dice = Dice::new(1);
        for _ in 0..40 {
            let board = random_board(&mut dice, 200, 200);
            let (rows, columns) = board.size();
            assert_eq!(
                board.transposed(),
                Board::build(columns, rows, |c, r| board.is_usable(r, c))
            );
            assert_eq!(board.holes(), Board::build(rows, columns, |r, c| !board.is_usable(r, c)));
        }
    }
}
