//! A priced board as one line of squares. A hole after each row keeps its kings from the next row's.

use std::ops::Range;

use super::{
    prices::Prices,
    stride::{Loss, MIN_WIDTH, STRIDE, Stride, WINDOW},
};
use crate::engine::board::{Board, Square, bits};

/// Which way a board is gone over.
#[derive(Clone, Copy, PartialEq)]
pub struct Direction {
    is_by_columns: bool,
    is_backwards: bool,
}

#[derive(Clone)]
pub struct Course {
    direction: Direction,
    /// The board's rows and columns, as they are gone over.
    lines: usize,
    line_len: usize,
    /// The places in a row, with its hole.
    period: usize,
    /// For each place: what its square is overpaid if it is usable, and the price of its top left corner.
    overpayments: Vec<Option<Loss>>,
    prices: Vec<Loss>,
}

impl Direction {
    pub const ALL: [Self; 4] = [
        Self { is_by_columns: false, is_backwards: false },
        Self { is_by_columns: false, is_backwards: true },
        Self { is_by_columns: true, is_backwards: false },
        Self { is_by_columns: true, is_backwards: true },
    ];

    pub fn width_of(self, board: &Board) -> usize {
        let (rows, columns) = board.size();
        if self.is_by_columns { rows } else { columns }
    }

    /// Where a point of a grid of this size is on the board.
    fn on_board(self, (line, along): Square, (lines, line_len): (usize, usize)) -> Square {
        let mirrored = (lines - 1 - line, line_len - 1 - along);
        let (line, along) = if self.is_backwards { mirrored } else { (line, along) };
        if self.is_by_columns { (along, line) } else { (line, along) }
    }
}

impl Course {
    /// The board must have a square, and be no wider than a key allows this way round.
    pub fn new(board: &Board, of_corners: &Prices, direction: Direction) -> Self {
        let line_len = direction.width_of(board);
        let lines = board.area() / line_len;
        let period = line_len.max(MIN_WIDTH) + 1;
        let mut overpayments = vec![None; (lines + 1) * period];
        let mut prices = vec![0; (lines + 1) * period];
        for line in 0..=lines {
            for along in 0..=line_len {
                let place = line * period + along;
                let corner = direction.on_board((line, along), (lines + 1, line_len + 1));
                prices[place] = of_corners.of(corner) as Loss;
                if line < lines && along < line_len {
                    let square = direction.on_board((line, along), (lines, line_len));
                    let is_usable = board.is_usable(square.0, square.1);
                    overpayments[place] = is_usable.then(|| of_corners.overpayment(square) as Loss);
                }
            }
        }
        Self { direction, lines, line_len, period, overpayments, prices }
    }

    pub fn strides(&self) -> usize {
        (self.lines * self.period).div_ceil(STRIDE)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.lines, self.line_len)
    }

    /// The line that a stride ends in.
    pub fn line_of(&self, stride: usize) -> usize {
        ((stride + 1) * STRIDE / self.period).min(self.lines - 1)
    }

    /// The same stretch of every line. It pays nothing for the corners where it is cut from the rest.
    pub fn strip(&self, stretch: Range<usize>) -> Self {
        let line_len = stretch.len();
        let period = line_len.max(MIN_WIDTH) + 1;
        let mut overpayments = vec![None; (self.lines + 1) * period];
        let mut prices = vec![0; (self.lines + 1) * period];
        let first_corner = usize::from(stretch.start > 0);
        let last_corner = line_len - usize::from(stretch.end < self.line_len);
        for line in 0..=self.lines {
            let from = line * self.period + stretch.start;
            let to = line * period;
            overpayments[to..][..line_len].copy_from_slice(&self.overpayments[from..][..line_len]);
            prices[to..][first_corner..=last_corner]
                .copy_from_slice(&self.prices[from..][first_corner..=last_corner]);
        }
        Self { line_len, period, overpayments, prices, ..*self }
    }

    /// The squares of some kings on a stride.
    pub fn squares(&self, stride: usize, kings: u16) -> impl Iterator<Item = Square> {
        bits::ones(kings.into()).map(move |at| {
            let place = stride * STRIDE + at;
            self.direction.on_board((place / self.period, place % self.period), self.size())
        })
    }

    fn is_usable(&self, place: usize) -> bool {
        self.overpayments.get(place).is_some_and(Option::is_some)
    }

    pub fn stride(&self, number: usize) -> Stride {
        let period = self.period;
        let mut stride = Stride {
            key_bits: period + 1,
            usable: [0; 3],
            prices: [[0; WINDOW]; 3],
            overpayments: [0; WINDOW],
        };
        for line in 0..3 {
            for at in 0..WINDOW {
                let place = (number * STRIDE + line * period + at).wrapping_sub(2);
                stride.usable[line] |= u32::from(self.is_usable(place)) << at;
                stride.prices[line][at] = self.prices.get(place).copied().unwrap_or(0);
                if let (0, Some(&Some(overpayment))) = (line, self.overpayments.get(place)) {
                    stride.overpayments[at] = overpayment;
                }
            }
        }
        stride
    }
}
