//! Splits a board into the groups of rows and columns that usable squares tie together.

use crate::engine::{
    board::{Board, Square, bits},
    family::product::Part,
    matching::{self, Matching},
    question::Want,
};

/// The rows and the columns of each group, in rising order. Empty ones are left out.
fn groups(board: &Board) -> Vec<[Vec<usize>; 2]> {
    let (height, width) = board.size();
    let turned = board.transposed();
    let mut unseen_rows = vec![u64::MAX; bits::words(height)];
    let mut unseen_columns = vec![u64::MAX; bits::words(width)];
    let group_of = |start: usize| {
        let mut columns: Vec<usize> = bits::take(&mut unseen_columns, board.row(start)).collect();
        let mut rows = Vec::new();
        let mut next = 0;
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

/// The parts that hold every placement that is wanted, and what is left to ask of them. `None` if
/// none fits.
pub fn parts_for(board: &Board, want: Want) -> Option<(Vec<Part>, Want)> {
    let mut parts = split(board);
    let most = parts.iter().map(|part| part.most).sum();
    let want = want.within(most)?;
    if want.span(most).first == most {
        parts = parts.iter().flat_map(|part| split(&matching::essential(&part.board))).collect();
    }
    Some((parts, want))
}

/// Each group as a board of its own, no wider than tall. A board and its transpose come out equal.
fn split(board: &Board) -> Vec<Part> {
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

/// A part of a board, where it lies on it, and the rooks that it must have.
pub struct Share {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub board: Board,
    pub rooks: usize,
}

impl Share {
    /// Where one of its squares is on the whole board.
    pub fn on_board(&self, (row, column): Square) -> Square {
        (self.rows[row], self.columns[column])
    }
}

/// The parts that hold every placement of these rooks, each with a fixed number of them. There are
/// several only if no more rooks fit. `None` if these do not.
pub fn shares(board: &Board, rooks: usize) -> Option<Vec<Share>> {
    let most = Some(Matching::largest(board).rooks()).filter(|&most| most >= rooks)?;
    let board = if rooks == most { matching::essential(board) } else { board.clone() };
    let mut groups = groups(&board);
    if rooks < most {
        groups = vec![
            [0, 1].map(|side| groups.iter().flat_map(|lines| &lines[side]).copied().collect()),
        ];
    }
    let share = |[rows, columns]: [Vec<usize>; 2]| {
        let board = board.with_lines(&rows, &columns);
        Share { rooks: Matching::largest(&board).rooks().min(rooks), rows, columns, board }
    };
    Some(groups.into_iter().map(share).collect())
}
