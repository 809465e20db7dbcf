//! Packs many kings quickly, though not always the most.
//!
//! It starts from every other line. Then each band of two lines is emptied and filled again from one
//! end, which puts in as many as it can hold beside its neighbours.

use crate::engine::{
    board::{Board, Square},
    question::Question,
};

/// A guess at the time to fill every band both ways, for each square.
const ROUND_SECONDS: f64 = 5e-8;

/// Each round gains less than the one before. This many is a guess at enough.
const ROUNDS: usize = 3;

/// Kings that do not attack each other, in reading order. It stops once it has `enough`.
pub fn packing(question: &Question, enough: usize) -> Vec<Square> {
    let Question { board, effort, .. } = *question;
    let round_seconds = board.area() as f64 * ROUND_SECONDS;
    let mut best = Vec::new();
    for (lines, first) in [(Axis::Rows, 0), (Axis::Rows, 1), (Axis::Columns, 0), (Axis::Columns, 1)]
    {
        let mut packing = Packing::new(board);
        (first..packing.size(lines).0).step_by(2).for_each(|line| packing.refill(lines, &[line]));
        for _ in 0..ROUNDS {
            if packing.kings < enough && effort.left() > round_seconds {
                effort.spend(round_seconds);
                packing.refill_bands(Axis::Rows);
                packing.refill_bands(Axis::Columns);
            }
        }
        if packing.kings > best.len() {
            best =
                board.usable().filter(|&square| packing.has_king[packing.place(square)]).collect();
        }
        if best.len() >= enough {
            break;
        }
    }
    best
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Rows,
    Columns,
}

struct Packing<'a> {
    board: &'a Board,
    /// Row after row, with a margin all round.
    has_king: Vec<bool>,
    stride: usize,
    kings: usize,
}

impl<'a> Packing<'a> {
    fn new(board: &'a Board) -> Self {
        let (rows, columns) = board.size();
        let stride = columns + 2;
        Self { board, has_king: vec![false; (rows + 2) * stride], stride, kings: 0 }
    }

    /// The number of lines, and their length.
    fn size(&self, lines: Axis) -> (usize, usize) {
        let (rows, columns) = self.board.size();
        if lines == Axis::Rows { (rows, columns) } else { (columns, rows) }
    }

    fn place(&self, (row, column): Square) -> usize {
        (row + 1) * self.stride + column + 1
    }

    fn is_free(&self, square @ (row, column): Square) -> bool {
        let place = self.place(square);
        let is_empty = |middle: usize| self.has_king[middle - 1..=middle + 1] == [false; 3];
        self.board.is_usable(row, column)
            && is_empty(place - self.stride)
            && is_empty(place)
            && is_empty(place + self.stride)
    }

    fn set(&mut self, square: Square, has_king: bool) {
        let place = self.place(square);
        self.kings = self.kings + usize::from(has_king) - usize::from(self.has_king[place]);
        self.has_king[place] = has_king;
    }

    fn refill_bands(&mut self, lines: Axis) {
        (1..self.size(lines).0).for_each(|line| self.refill(lines, &[line - 1, line]));
    }

    fn refill(&mut self, lines: Axis, band: &[usize]) {
        let square = move |line: usize, along: usize| {
            if lines == Axis::Rows { (line, along) } else { (along, line) }
        };
        let squares = (0..self.size(lines).1)
            .flat_map(|along| band.iter().map(move |&line| square(line, along)));
        squares.clone().for_each(|square| self.set(square, false));
        squares.for_each(|square| self.set(square, self.is_free(square)));
    }
}
