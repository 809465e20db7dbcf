//! Lists kings in reading order, by a search that knows how many more could fit.
//!
//! Cut the board into bands of two rows, from the bottom. A band holds no more kings than the one
//! row that has all its free columns. On a full rectangle, what is free at any point of the search
//! has only free squares below it, so the bands' lower rows reach that bound and no branch is a dead
//! end. With holes it is only a bound.

use std::{array, cmp::Ordering};

use super::bound::EVEN_COLUMNS;
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square, bits},
    error::Error,
    run::{Run, Source},
};

#[derive(Clone)]
pub struct KingSearch {
    board: Board,
    kings: usize,
    /// The usable squares that no king attacks, row after row.
    free: Vec<u64>,
    /// For each number of bands from the bottom, the most that they hold.
    in_bands: Vec<usize>,
    /// Each king, and which of the four squares that it attacks further on were free.
    placed: Vec<(Square, [bool; 4])>,
    /// The first square to try next, unless the search is over.
    next: Option<Square>,
}

impl KingSearch {
    /// At least one king is asked for.
    pub fn new(board: &Board, kings: usize) -> Self {
        let height = board.size().0;
        let free = (0..height).flat_map(|row| board.row(row)).copied().collect();
        let mut search = Self {
            board: board.clone(),
            kings,
            free,
            in_bands: vec![0],
            placed: Vec::new(),
            next: Some((0, 0)),
        };
        for band in 0..height.div_ceil(2) {
            search.in_bands.push(search.in_bands[band] + search.in_band(band, (0, 0)));
        }
        search
    }

    /// No more kings than this fit on the board.
    pub fn most(&self) -> usize {
        self.in_bands[self.in_bands.len() - 1]
    }

    /// The free squares in one word of a row, from the square `from` on.
    fn word(&self, row: usize, at: usize, from: Square) -> u64 {
        let word = self.free[row * bits::words(self.board.size().1) + at];
        match (row, at).cmp(&(from.0, from.1 / 64)) {
            Ordering::Less => 0,
            Ordering::Equal => word & u64::MAX << (from.1 % 64),
            Ordering::Greater => word,
        }
    }

    fn in_band(&self, band: usize, from: Square) -> usize {
        let lower = self.board.size().0 - 1 - 2 * band;
        let mut kings = 0;
        let mut last = 0;
        for at in 0..bits::words(self.board.size().1) {
            // Take every other column of each run, from its first.
            let open =
                (self.word(lower, at, from) | self.word(lower.saturating_sub(1), at, from)) & !last;
            let even_runs = (open.wrapping_add(open & !(open << 1) & EVEN_COLUMNS) ^ open) & open;
            let taken = open & !(even_runs ^ EVEN_COLUMNS);
            kings = kings + taken.count_ones() as usize;
            last = taken >> 63;
        }
        kings
    }

    /// Whether the kings that are missing may fit from a square on.
    fn has_room(&self, from: Square) -> bool {
        let missing = self.kings - self.placed.len();
        let band = (self.board.size().0 - 1 - from.0) / 2;
        let untouched = self.in_bands[band.saturating_sub(1)];
        missing <= untouched
            || missing
                <= (band.saturating_sub(1)..=band).map(|it| self.in_band(it, from)).sum::<usize>()
                    + untouched
    }

    /// Sets the squares that a king attacks further on, and returns what they were.
    fn set_attacked(&mut self, (row, column): Square, are_free: [bool; 4]) -> [bool; 4] {
        let attacked = [
            (row, column + 1),
            (row + 1, column.wrapping_sub(1)),
            (row + 1, column),
            (row + 1, column + 1),
        ];
        array::from_fn(|at| {
            let (row, column) = attacked[at];
            self.board.is_usable(row, column) && {
                let words = &mut self.free[row * bits::words(self.board.size().1)..];
                let was_free = bits::contains(words, column);
                if was_free != are_free[at] {
                    bits::flip(words, column);
                }
                was_free
            }
        })
    }

    /// Places or lifts one king, and says whether that completes a placement.
    fn step(&mut self, from: Square) -> bool {
        let height = self.board.size().0;
        let stride = bits::words(self.board.size().1);
        let words = (from.0..height).flat_map(|row| {
            (if row == from.0 { from.1 / 64 } else { 0 }..stride).map(move |at| (row, at))
        });
        let mut squares = words.filter_map(|(row, at)| {
            Some((row, 64 * at + bits::ones(self.word(row, at, from)).next()?))
        });
        let is_open = self.placed.len() < self.kings;
        let king =
            is_open.then(|| squares.next()).flatten().filter(|&square| self.has_room(square));
        if let Some(king) = king {
            let were_free = self.set_attacked(king, [false; 4]);
            self.placed.push((king, were_free));
            self.next = Some((king.0, king.1 + 1));
        } else {
            self.next = self.placed.pop().map(|(king, were_free)| {
                self.set_attacked(king, were_free);
                (king.0, king.1 + 1)
            });
        }
        self.placed.len() == self.kings
    }

    /// Whether the search finds its first placement, or ends, within this many steps.
    pub fn settles_within(mut self, steps: usize) -> bool {
        (0..steps).any(|_| self.next.is_none_or(|from| self.step(from)))
    }
}

impl Source for KingSearch {
    fn next(&mut self, _: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        while let Some(from) = self.next {
            if self.step(from) {
                return Ok(Some(self.placed.iter().map(|&(king, _)| king).collect()));
            }
            run.progress.check()?;
        }
        Ok(None)
    }
}
