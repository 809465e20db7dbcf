//! A first range for the most kings: each end takes one pass over the rows.

use crate::engine::board::{Board, bits};

/// A king on each square in turn that is free.
pub fn greedy(board: &Board) -> Board {
    let (rows, columns) = board.size();
    let mut kings = Board::empty(rows, columns);
    for row in 0..rows {
        for start in (0..columns as isize).step_by(32) {
            let before = kings.stretch(row, start - 1) & 1;
            let above = row.checked_sub(1).map_or(0, |above| kings.stretch(above, start - 1));
            let taken = before | above | above >> 1 | above >> 2;
            let free = board.stretch(row, start) & !taken & u64::from(u32::MAX);
            kings.flip_stretch(row, start, bits::every_other(free));
        }
    }
    kings
}

/// No more kings than this fit: two rows hold no more than one that has the squares of both.
pub fn bound_by_bands(board: &Board) -> usize {
    let (rows, _) = board.size();
    let in_band = |lower: usize| {
        let pairs = board.row(lower).iter().zip(board.row(lower.saturating_sub(1)));
        bits::most_apart(pairs.map(|(below, above)| below | above))
    };
    (0..rows).rev().step_by(2).map(in_band).sum()
}
