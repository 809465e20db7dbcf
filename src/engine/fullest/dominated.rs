//! Takes off squares that a fullest placement can do without.
//!
//! If a neighbour attacks nothing that a square does not, a king on the square can move there.
//! That takes off two fifths of a board with 80% of its squares, and all the choices of a sparse one.

use crate::engine::board::{Board, Square, bits};

/// A [`Board::window`] has this many squares on a side.
const SIDE: usize = 5;

/// The middle square of a window, and the eight around it.
const BLOCK: u32 = 0b01110_01110_01110_00000;
const MIDDLE: usize = 12;

/// The board without them. It may stop early, at the end of a row.
pub fn without_dominated(board: &Board, goes_on: &dyn Fn() -> bool) -> Board {
    let mut board = board.clone();
    let (rows, columns) = board.size();
    let mut waiting: Vec<Square> = Vec::new();
    for row in (0..rows).take_while(|_| goes_on()) {
        for column in 0..columns {
            let latest = (row, column);
            waiting.push(latest);
            while let Some(square @ (row, column)) = waiting.pop() {
                if !board.is_usable(row, column) {
                    continue;
                }
                let window = board.window(square);
                if is_dominated(window) {
                    board.take_off(square);
                    let near = bits::ones(window.into())
                        .map(|at| (row + at / SIDE - SIDE / 2, column + at % SIDE - SIDE / 2));
                    waiting.extend(near.filter(|&near| near <= latest));
                }
            }
        }
    }
    board
}

#[inline]
fn is_dominated(window: u32) -> bool {
    let beyond = window & !BLOCK;
    let beside = beyond | (beyond & !COLUMN) >> 1 | (beyond << 1) & !COLUMN;
    let reaching_beyond = beside | beside >> SIDE | beside << SIDE;
    window & BLOCK & !(1 << MIDDLE) & !reaching_beyond != 0
}

/// The first column of a window.
const COLUMN: u32 = 0b00001_00001_00001_00001_00001;
