//! Numbers the usable squares in reading order, so that what is kept for each takes no room for holes.

use crate::engine::board::{Board, Square, bits};

pub struct Sites {
    /// Each word of the board's rows, and the usable squares before it.
    words: Vec<(u64, usize)>,
    row_words: usize,
    pub len: usize,
}

impl Sites {
    pub fn of(board: &Board) -> Self {
        let (rows, columns) = board.size();
        let mut sites = Self { words: Vec::new(), row_words: bits::words(columns), len: 0 };
        for &word in (0..rows).flat_map(|row| board.row(row)) {
            sites.words.push((word, sites.len));
            sites.len += word.count_ones() as usize;
        }
        sites
    }

    #[inline]
    pub fn number(&self, (row, column): Square) -> usize {
        let (word, before) = self.words[row * self.row_words + column / 64];
        before + (word & !(u64::MAX << (column % 64))).count_ones() as usize
    }
}
