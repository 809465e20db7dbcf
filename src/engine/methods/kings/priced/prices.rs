//! A price for each corner, such that the four corners of every usable square cost a king or more.
//!
//! No two kings claim the same corner, so the sum of the prices bounds how many fit. The least sum
//! is the dual of a linear programme, the clique LP. It is approached in floating point, and then
//! made sound in integers, so rounding can only loosen the bound.

use std::cmp;

use crate::engine::{
    board::{Board, Square},
    cost::Step,
    estimate::Estimate,
    inlined::side_by_side,
};

/// A sum of prices, in millionths or so of a king.
pub type Price = i64;

pub const KING_BITS: u32 = 20;
pub const KING: Price = 1 << KING_BITS;

/// The rounds of the search for each line of the board's shorter side, and its step for the kings.
/// Of those tried on the published boards, these came soonest within 0.01 kings of the least sum.
const ROUNDS_FOR_A_LINE: usize = 80;
const PRIMAL_STEP: f32 = 0.5;

/// The search converges if the product of its steps is no more than this: a square has four
/// corners, and a corner four squares.
const DUAL_STEP: f32 = 1.0 / 16.0 / PRIMAL_STEP;

/// Past this many rounds, a wide board's prices gain too little to rule out more squares.
const MOST_ROUNDS: usize = 3000;

/// The memory for each corner.
const CORNER_BYTES: f64 = 40.0;

#[derive(Clone)]
pub struct Prices {
    /// The corners in a line: one more than the columns.
    stride: usize,
    prices: Vec<Price>,
}

impl Prices {
    /// The cost of [`Prices::new`].
    pub fn cost(board: &Board) -> Estimate {
        let (rows, columns) = board.size();
        let corners = ((rows + 1) * (columns + 1)) as f64;
        Estimate {
            seconds: Step::Word.times(corners * rounds(board) as f64) + Step::Lookup.times(corners),
            bytes: corners * CORNER_BYTES,
        }
    }

    pub fn new(board: &Board) -> Self {
        let even = Self::sound(board, &|_| KING / 4);
        if rounds(board) == 0 {
            return even;
        }
        cmp::min_by_key(even, Self::by_search(board), Self::sum)
    }

    /// Nearly the least prices, by Chambolle and Pock's primal-dual method.
    fn by_search(board: &Board) -> Self {
        let (rows, columns) = board.size();
        let stride = columns + 1;
        let corners = (rows + 1) * stride;
        // A square has the number of its top left corner, after a margin that a corner can look into.
        let margin = stride + 1;
        let mut is_usable = vec![0.0_f32; corners];
        board.usable().for_each(|(row, column)| is_usable[row * stride + column] = 1.0);
        let mut kings = vec![0.0_f32; margin + corners];
        let mut prices = vec![0.25_f32; corners];
        let mut ahead = vec![0.25_f32; corners + margin];
        let mut sums = vec![0.0_f32; corners];
        for _ in 0..rounds(board) {
            sum_of_four(&mut sums, &ahead, stride);
            side_by_side(&mut sums, &is_usable, |cost, usable| {
                *cost = (usable - *cost) * PRIMAL_STEP
            });
            side_by_side(&mut kings[margin..], &sums, |king, gain| {
                *king = at_least_zero(*king + gain)
            });
            sum_of_four(&mut sums, &kings, stride);
            let prices = &mut prices[..corners];
            let ahead = &mut ahead[..corners];
            let sums = &sums[..corners];
            for corner in 0..corners {
                let price = at_least_zero(prices[corner] + (sums[corner] - 1.0) * DUAL_STEP);
                ahead[corner] = 2.0 * price - prices[corner];
                prices[corner] = price;
            }
        }
        Self::sound(board, &|corner| (prices[corner] * KING as f32) as Price)
    }

    /// Raises some prices until every square costs a king, and then lowers each as far as it can go.
    fn sound(board: &Board, price: &dyn Fn(usize) -> Price) -> Self {
        let (rows, columns) = board.size();
        let stride = columns + 1;
        let mut prices = Self { stride, prices: (0..(rows + 1) * stride).map(price).collect() };
        for square in board.usable() {
            let lack = -prices.overpayment(square).min(0);
            let dearest = corners_of(square).into_iter().max_by_key(|&corner| prices.of(corner));
            *prices.of_mut(dearest.unwrap_or(square)) += lack;
        }
        prices.lower(board);
        let is_sound = board.usable().all(|square| prices.overpayment(square) >= 0);
        assert!(is_sound, "every square costs a king");
        prices
    }

    /// Lowers each price as far as it can go, as after some squares are taken off.
    pub fn lower(&mut self, board: &Board) {
        for at in 0..self.prices.len() {
            let corner = (at / self.stride, at % self.stride);
            let spare = squares_at(corner)
                .into_iter()
                .filter(|&(row, column)| board.is_usable(row, column))
                .map(|square| self.overpayment(square))
                .fold(self.of(corner), Price::min);
            *self.of_mut(corner) -= spare;
        }
    }

    /// The price of the top left corner of a square, which may be just off the board.
    #[inline]
    pub fn of(&self, (row, column): Square) -> Price {
        self.prices[row * self.stride + column]
    }

    fn of_mut(&mut self, (row, column): Square) -> &mut Price {
        &mut self.prices[row * self.stride + column]
    }

    /// What a square's corners cost beyond a king.
    #[inline]
    pub fn overpayment(&self, (row, column): Square) -> Price {
        let top = row * self.stride + column;
        let bottom = top + self.stride;
        self.prices[top] + self.prices[top + 1] + self.prices[bottom] + self.prices[bottom + 1]
            - KING
    }

    pub fn sum(&self) -> Price {
        self.prices.iter().sum()
    }

    /// What a placement of these kings falls short of the sum: its unclaimed corners, and what its
    /// squares are overpaid. It is negative if they do not fit.
    pub fn gap(&self, kings: usize) -> Price {
        self.sum() - kings as Price * KING
    }

    /// No more kings than this fit.
    pub fn bound(&self) -> usize {
        (self.sum() / KING) as usize
    }
}

/// On a full board with odd sides, a quarter for every corner is the least already.
fn rounds(board: &Board) -> usize {
    if board.is_full() && board.area() % 2 == 1 {
        return 0;
    }
    (ROUNDS_FOR_A_LINE * board.short_side()).min(MOST_ROUNDS)
}

/// Without the care for NaN that keeps `max` from being one instruction.
#[inline(always)]
fn at_least_zero(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// The sum of each block of 2 × 2 values, under the number of its first.
fn sum_of_four(sums: &mut [f32], values: &[f32], stride: usize) {
    let len = sums.len();
    let (above, below) = (&values[..len + 1], &values[stride..][..len + 1]);
    let [a, b, c, d] = [&above[..len], &above[1..][..len], &below[..len], &below[1..][..len]];
    for at in 0..len {
        sums[at] = (a[at] + b[at]) + (c[at] + d[at]);
    }
}

fn corners_of((row, column): Square) -> [Square; 4] {
    [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)]
}

/// The squares that have a corner. Some may be off the board.
pub fn squares_at((row, column): Square) -> [Square; 4] {
    let above = row.wrapping_sub(1);
    let left = column.wrapping_sub(1);
    [(above, left), (above, column), (row, left), (row, column)]
}
