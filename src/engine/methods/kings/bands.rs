//! Lists kings in reading order, by a search that knows how many more could fit.
//!
//! Cut the board into bands of two rows, from the bottom. A band holds no more kings than the one
//! row that has all its free columns. On a full rectangle, what is free at any point of the search
//! has only free squares below it, so the bands' lower rows reach that bound and no branch is a dead
//! end. With holes it is only a bound.

use std::{array, cmp::Ordering, mem};

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square, bits},
    cost::Step,
    error::Error,
    estimate::Estimate,
    family::{Choice, Family},
    fullest::{bound_by_bands, quick_packing},
    question::{Effort, Question},
    run::{Run, Source, no_placement, ready, search_cost},
};

/// A search is trusted if it comes to something in this many steps, beside a few for each king.
const TRUSTED_STEPS: usize = 1 << 19;

/// What a step of it takes.
const STEP_BRANCHES: f64 = 8.0;

/// Among holes it may wander between placements, so any method that is ready in this time is better.
const WANDERING_SECONDS: f64 = 1.0;

const NAME: &str = "a search guided by bands of two rows";

pub struct Bands;

impl Family for Bands {
    fn draws(&self, question: &Question, _: u64, best: &mut Choice<Box<dyn Source>>) {
        if question.pieces() > bound_by_bands(question.board) {
            best.offer(no_placement());
        }
    }

    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        let Question { board, budget, effort, .. } = *question;
        let kings = question.pieces();
        let search = KingSearch::new(board, kings);
        if kings > search.most() {
            return best.offer(no_placement());
        }
        let cost = search_cost(question);
        let wandering = Estimate { seconds: WANDERING_SECONDS.min(budget.seconds), ..cost };
        let steps = TRUSTED_STEPS / search.stride + 2 * kings;
        if board.is_full() {
            best.settle(ready(NAME, cost, search));
        } else if search.clone().settles_within(steps, effort) {
            best.offer(ready(NAME, wandering, search));
        } else if let start = quick_packing(board, effort, kings)
            && start.squares() >= kings
        {
            let search = FromPacking::new(search, &Vec::from_iter(start.usable().take(kings)));
            best.offer(ready("a search from a good packing", wandering, search));
        }
    }
}

#[derive(Clone)]
struct KingSearch {
    board: Board,
    height: usize,
    /// The words in a row.
    stride: usize,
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
    fn new(board: &Board, kings: usize) -> Self {
        let (height, width) = board.size();
        let free = (0..height).flat_map(|row| board.row(row)).copied().collect();
        let mut search = Self {
            board: board.clone(),
            height,
            stride: bits::words(width),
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
    fn most(&self) -> usize {
        self.in_bands[self.in_bands.len() - 1]
    }

    /// The free squares in one word of a row, from a square on.
    fn word(&self, row: usize, at: usize, (first_row, first_column): Square) -> u64 {
        let word = self.free[row * self.stride + at];
        match (row, at).cmp(&(first_row, first_column / 64)) {
            Ordering::Less => 0,
            Ordering::Equal => word & u64::MAX << (first_column % 64),
            Ordering::Greater => word,
        }
    }

    fn in_band(&self, band: usize, from: Square) -> usize {
        let lower = self.height - 1 - 2 * band;
        let upper = lower.saturating_sub(1);
        let in_either = |at: usize| self.word(lower, at, from) | self.word(upper, at, from);
        bits::most_apart((0..self.stride).map(in_either))
    }

    /// Whether the kings that are missing may fit from a square on.
    fn has_room(&self, from: Square) -> bool {
        let missing = self.kings - self.placed.len();
        let (row, _) = from;
        let band = (self.height - 1 - row) / 2;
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
                let words = &mut self.free[row * self.stride..];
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
        let (first_row, first_column) = from;
        let stride = self.stride;
        let words = (first_row..self.height).flat_map(|row| {
            let first = if row == first_row { first_column / 64 } else { 0 };
            (first..stride).map(move |at| (row, at))
        });
        let mut squares = words.filter_map(|(row, at)| {
            Some((row, 64 * at + bits::ones(self.word(row, at, from)).next()?))
        });
        let is_open = self.placed.len() < self.kings;
        let king =
            is_open.then(|| squares.next()).flatten().filter(|&square| self.has_room(square));
        let last_tried = if let Some(king) = king {
            self.place(king);
            Some(king)
        } else {
            self.placed.pop().map(|(king, were_free)| {
                self.set_attacked(king, were_free);
                king
            })
        };
        self.next = last_tried.map(|(row, column)| (row, column + 1));
        self.placed.len() == self.kings
    }

    fn place(&mut self, king: Square) {
        let were_free = self.set_attacked(king, [false; 4]);
        self.placed.push((king, were_free));
    }

    /// Whether the search finds its first placement, or ends, within this many steps.
    fn settles_within(mut self, steps: usize, effort: &Effort) -> bool {
        let taken = (0..steps).position(|_| self.next.is_none_or(|from| self.step(from)));
        effort.spend(Step::Branch.times(taken.unwrap_or(steps) as f64 * STEP_BRANCHES));
        taken.is_some()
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

/// Lists from one placement to the last, and then from the first up to that one.
#[derive(Clone)]
struct FromPacking {
    start: Vec<Square>,
    is_started: bool,
    onwards: KingSearch,
    from_first: KingSearch,
}

impl FromPacking {
    fn new(search: KingSearch, start: &[Square]) -> Self {
        let mut onwards = search.clone();
        start.iter().for_each(|&king| onwards.place(king));
        Self { start: start.to_vec(), is_started: false, onwards, from_first: search }
    }
}

impl Source for FromPacking {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        if !mem::replace(&mut self.is_started, true) {
            return Ok(Some(self.start.clone()));
        }
        if let Some(later) = self.onwards.next(random, run)? {
            return Ok(Some(later));
        }
        let earlier =
            self.from_first.next(random, run)?.filter(|placement| *placement != self.start);
        if earlier.is_none() {
            self.from_first.next = None;
        }
        Ok(earlier)
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;
    use crate::{
        engine::{
            question::{Budget, Piece},
            run::Progress,
        },
        support::{self, Dice, random_board},
    };

    #[test]
    fn a_list_from_any_placement_has_each_once() {
        let mut dice = Dice::new(41);
        let budget = Budget::default();
        for _ in 0..200 {
            let board = random_board(&mut dice, 6, 6);
            let kings = 1 + dice.below(5);
            let every = support::placements(&board, kings, |a, b| Piece::King.attacks(a, b));
            let start = dice.below(every.len().max(1));
            let Some(packing) = every.get(start) else { continue };
            let mut source = FromPacking::new(KingSearch::new(&board, kings), packing);
            let next = || {
                Progress::unwatched(|it| source.next(&mut Random::new(0), Run::new(&budget, it)))
                    .unwrap()
            };
            assert_eq!(
                Vec::from_iter(iter::from_fn(next)),
                [&every[start..], &every[..start]].concat()
            );
        }
    }
}
