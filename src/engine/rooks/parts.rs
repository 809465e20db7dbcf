//! Splits a board into the groups of rows and columns that usable squares tie together.

use super::matching;
use crate::engine::{
    board::{Board, bits},
    product::Part,
};

/// Each group as a board of its own, no wider than tall. Empty rows and columns are left out.
pub fn split(board: &Board) -> Vec<Part> {
    let (height, width) = board.size();
    let turned = board.transposed();
    let mut unseen_rows = vec![u64::MAX; bits::words(height)];
    let mut unseen_columns = vec![u64::MAX; bits::words(width)];
    let mut parts = Vec::new();
    for start in 0..height {
        let mut columns: Vec<usize> = bits::take(&mut unseen_columns, board.row(start)).collect();
        let (mut rows, mut next) = (Vec::new(), 0);
        while let Some(&column) = columns.get(next) {
            for row in bits::take(&mut unseen_rows, turned.row(column)) {
                rows.push(row);
                columns.extend(bits::take(&mut unseen_columns, board.row(row)));
            }
            next += 1;
        }
        if !rows.is_empty() {
            let wide =
                board.with_rows(rows.into_iter()).transposed().with_rows(columns.into_iter());
            let board = if wide.size().0 > wide.size().1 { wide } else { wide.transposed() };
            parts.push(Part { most: matching::most_rooks(&board), board });
        }
    }
    parts
}
