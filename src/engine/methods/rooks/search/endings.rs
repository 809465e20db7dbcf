//! The ways to finish a placement in the last few rows and columns.
//!
//! A list comes to the same few free columns again and again, so their endings are remembered.

use std::{collections::HashMap, ops::Range};

use crate::engine::board::{Board, Square, bits};

/// The most rows, and the most columns, of an ending.
pub const SIDE: usize = 6;

/// All is forgotten past this many squares, which keeps it within a few megabytes.
const MOST_SQUARES: usize = 1 << 17;

type Column = u16;

/// Stands for the columns past the last free one.
const NONE: Column = Column::MAX;

#[derive(Clone, Default)]
pub struct Endings {
    /// For a first row and the free columns, packed, where their endings are in `squares`.
    known: HashMap<u128, Range<usize>>,
    squares: Vec<Square>,
    /// Those that are still to be taken.
    open: Range<usize>,
}

impl Endings {
    /// Opens the ways to place some `rooks`, at least one, from a row on. Equal free columns must
    /// always come with an equal number of rooks.
    pub fn open(&mut self, board: &Board, row: usize, free: &[u64], rooks: usize) {
        let mut columns = [NONE; SIDE];
        columns.iter_mut().zip(bits::members(free)).for_each(|(it, free)| *it = free as Column);
        if self.squares.len() > MOST_SQUARES {
            *self = Self::default();
        }
        let key = columns.iter().fold(row as u128, |key, &it| key << Column::BITS | u128::from(it));
        let known = self.known.entry(key).or_insert_with(|| {
            let start = self.squares.len();
            add_all(board, row, columns, rooks, &mut Vec::new(), &mut self.squares);
            start..self.squares.len()
        });
        self.open = known.clone();
    }

    /// The next of the open endings, which have this many rooks.
    #[inline]
    pub fn take(&mut self, rooks: usize) -> Option<&[Square]> {
        let ending = self.squares[self.open.clone()].get(..rooks)?;
        self.open.start += rooks;
        Some(ending)
    }
}

/// Adds to `all` each way to go on from the rooks `placed` until there are `rooks`.
fn add_all(
    board: &Board,
    first_row: usize,
    columns: [Column; SIDE],
    rooks: usize,
    placed: &mut Vec<Square>,
    all: &mut Vec<Square>,
) {
    if placed.len() == rooks {
        return all.extend_from_slice(placed);
    }
    for row in first_row..=board.size().0 + placed.len() - rooks {
        for at in (0..SIDE).filter(|&at| board.is_usable(row, columns[at].into())) {
            let mut others = columns;
            others[at] = NONE;
            placed.push((row, columns[at].into()));
            add_all(board, row + 1, others, rooks, placed, all);
            placed.pop();
        }
    }
}
