//! The most rooks that fit: a largest matching of rows to columns, by augmenting paths.

use crate::engine::board::{Board, bits};

/// Adds a rook for each row in turn, if others can be moved along their rows to make room.
pub fn most_rooks(board: &Board) -> usize {
    let (height, width) = board.size();
    let mut row_in: Vec<Option<usize>> = vec![None; width];
    let mut column_in: Vec<Option<usize>> = vec![None; height];
    let mut reached_from = vec![0; width];
    let mut unseen = vec![u64::MAX; bits::words(width)];
    for start in 0..height {
        let (mut rows, mut next, mut free) = (vec![start], 0, None);
        while let (Some(&row), None) = (rows.get(next), free) {
            free = bits::take(&mut unseen, board.row(row)).find(|&column| {
                reached_from[column] = row;
                rows.extend(row_in[column]);
                row_in[column].is_none()
            });
            next += 1;
        }
        // Columns that led nowhere stay seen until a rook moves.
        if free.is_some() {
            unseen.fill(u64::MAX);
        }
        while let Some(column) = free {
            let row = reached_from[column];
            row_in[column] = Some(row);
            free = column_in[row].replace(column);
        }
    }
    row_in.iter().flatten().count()
}
