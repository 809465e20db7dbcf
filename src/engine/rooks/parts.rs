//! Splits a board into the groups of rows and columns that usable squares tie together.

use super::matching::Matching;
use crate::engine::{
    board::{Board, bits},
    product::Part,
};

/// The rows and the columns of each group, in rising order. Empty ones are left out.
pub fn groups(board: &Board) -> Vec<[Vec<usize>; 2]> {
    let ((height, width), turned) = (board.size(), board.transposed());
    let mut unseen_rows = vec![u64::MAX; bits::words(height)];
    let mut unseen_columns = vec![u64::MAX; bits::words(width)];
    let group_of = |start: usize| {
        let mut columns: Vec<usize> = bits::take(&mut unseen_columns, board.row(start)).collect();
        let (mut rows, mut next) = (Vec::new(), 0);
        while let Some(&column) = columns.get(next) {
            for row in bits::take(&mut unseen_rows, turned.row(column)) {
                rows.push(row);
                columns.extend(bits::take(&mut unseen_columns, board.row(row)));
            }
            next += 1;
        }
        rows.sort_unstable();
        columns.sort_unstable();
        [rows, columns]
    };
    (0..height).map(group_of).filter(|[rows, _]| !rows.is_empty()).collect()
}

/// Each group as a board of its own, no wider than tall. A board and its transpose come out equal.
pub fn split(board: &Board) -> Vec<Part> {
    let part = |[rows, columns]: &[Vec<usize>; 2]| {
        let board = board.with_lines(rows, columns);
        let turned = board.transposed();
        let is_turned = turned
            .size()
            .cmp(&board.size())
            .then_with(|| turned.usable().cmp(board.usable()))
            .is_gt();
        let board = if is_turned { turned } else { board };
        Part { most: Matching::largest(&board).rooks(), board }
    };
    groups(board).iter().map(part).collect()
}
