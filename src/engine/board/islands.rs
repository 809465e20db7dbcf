//! The islands of a board: the sets of squares that a king could walk.

use std::{iter, ops::Range};

use super::{Board, Square, bits};

pub struct Island {
    /// Sides are short enough for these, and an island may have millions of squares.
    squares: Vec<[u16; 2]>,
}

impl Board {
    /// In the reading order of their first squares.
    pub(crate) fn islands(mut self) -> impl Iterator<Item = Island> {
        let mut at = 0;
        iter::from_fn(move || {
            at += self.words[at..].iter().position(|&word| word != 0)?;
            let stride = bits::words(self.columns);
            let column = 64 * (at % stride) + self.words[at].trailing_zeros() as usize;
            Some(self.take_island((at / stride, column)))
        })
    }

    fn take_island(&mut self, start @ (row, column): Square) -> Island {
        self.take_off(start);
        let mut squares = vec![[row as u16, column as u16]];
        let mut next = 0;
        while let Some(&[row, column]) = squares.get(next) {
            let left = column as isize - 1;
            for row in usize::from(row.saturating_sub(1))..self.rows.min(usize::from(row) + 2) {
                let touching = self.stretch(row, left) & 0b111;
                self.flip_stretch(row, left, touching);
                squares.extend(bits::ones(touching).map(|at| [row as u16, column + at as u16 - 1]));
            }
            next += 1;
        }
        Island { squares }
    }
}

impl Island {
    /// Interlaced islands could each need a rectangle as large as the board. No more than this many
    /// boards' worth are cut out.
    pub const MOST_OVERLAP: usize = 4;

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.squares.iter().map(|&[row, column]| (row.into(), column.into()))
    }

    /// The least rectangle that holds it, and where its top left corner is.
    pub fn cut_out(&self) -> (Board, Square) {
        let [rows, columns] = [0, 1].map(|axis| self.extent(axis));
        let mut board = Board::empty(rows.len(), columns.len());
        for (row, column) in self.squares() {
            board.put((row - rows.start, column - columns.start));
        }
        (board, (rows.start, columns.start))
    }

    fn extent(&self, axis: usize) -> Range<usize> {
        let along = self.squares.iter().map(|square| usize::from(square[axis]));
        along.clone().min().unwrap_or(0)..along.max().map_or(0, |last| last + 1)
    }
}
