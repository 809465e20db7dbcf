//! How many placements use each square.

use crate::engine::{
    board::{Board, Square, bits},
    count::Count,
    family::count_from,
};

/// How many placements there are, and how many of them use each square.
///
/// ```
/// let board = "##.\n###\n.#.".parse()?;
/// let odds = nonattack::Counter::rooks().odds(&board, 2)?.run()?;
/// assert_eq!((odds.count(), odds.using(0, 0)), (&7.into(), &3.into()));
/// assert_eq!(odds.share(0, 0), 3.0 / 7.0);
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    count: Count,
    /// For each row, its usable columns and the placements that use them.
    rows: Vec<Vec<(usize, Count)>>,
}

impl Odds {
    /// From the placements that use each usable square, which may be left out if there are none.
    pub(crate) fn new(board: &Board, pieces: usize, uses: Vec<Count>) -> Self {
        let count = count_from(&uses, pieces);
        let mut uses = uses.into_iter();
        let row = |row: usize| bits::members(board.row(row)).zip(&mut uses).collect();
        Self { count, rows: (0..board.size().0).map(row).collect() }
    }

    /// With some squares that every placement uses, and that were no part of the board.
    pub(crate) fn with_given(mut self, given: &[Square]) -> Self {
        for &(row, column) in given {
            let at = self.rows[row].partition_point(|&(other, _)| other < column);
            self.rows[row].insert(at, (column, self.count.clone()));
        }
        self
    }

    /// The number of placements.
    #[must_use]
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The number of placements with a piece on this square; 0 for a hole, or off the board.
    #[must_use]
    pub fn using(&self, row: usize, column: usize) -> &Count {
        static NONE: Count = Count::ZERO;
        let squares = self.rows.get(row).map_or(&[][..], Vec::as_slice);
        let found = squares.binary_search_by_key(&column, |&(column, _)| column);
        found.map_or(&NONE, |at| &squares[at].1)
    }

    /// The share of the placements with a piece on this square, from 0 to 1, however large the
    /// counts are. It is 0 if there is no placement.
    #[must_use]
    pub fn share(&self, row: usize, column: usize) -> f64 {
        self.using(row, column).share_of(&self.count)
    }
}
