//! The most rooks that fit: a largest matching of rows to columns, by augmenting paths.

mod bound;

pub use self::bound::bits_bound;
use crate::engine::{
    arithmetic::Random,
    board::{Board, bits},
    sorting::sort_by_key,
};

/// The rook in each row, and in each column.
#[derive(Clone)]
pub struct Matching {
    pub column_in: Vec<Option<usize>>,
    pub row_in: Vec<Option<usize>>,
}

impl Matching {
    /// Adds a rook for each row in turn, if others can be moved along their rows to make room.
    pub fn largest(board: &Board) -> Self {
        let (height, width) = board.size();
        let mut row_in: Vec<Option<usize>> = vec![None; width];
        let mut column_in: Vec<Option<usize>> = vec![None; height];
        let mut reached_from = vec![0; width];
        let mut unseen = vec![u64::MAX; bits::words(width)];
        for start in 0..height {
            let mut rows = vec![start];
            let mut next = 0;
            let mut free = None;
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
        Self { column_in, row_in }
    }

    pub fn rooks(&self) -> usize {
        self.row_in.iter().flatten().count()
    }
}

/// One of the largest placements, as the usable squares of a board.
pub fn fullest(board: &Board, random: &mut Random) -> Board {
    let (height, width) = board.size();
    let [rows, columns] = [height, width].map(|lines| random.order(lines));
    let Matching { column_in, .. } = Matching::largest(&board.with_lines(&rows, &columns));
    let rooks = rows.into_iter().zip(column_in).filter_map(|(row, at)| Some((row, columns[at?])));
    Board::with_squares(board.size(), rooks)
}

/// These rows, and those whose rooks stand in their way, in turn. `row_in` is the rook in each
/// column, and only the `unseen` columns are followed.
pub fn blocking(
    board: &Board,
    row_in: &[Option<usize>],
    mut rows: Vec<usize>,
    unseen: &mut [u64],
) -> Vec<usize> {
    let mut next = 0;
    while let Some(&row) = rows.get(next) {
        rows.extend(bits::take(unseen, board.row(row)).filter_map(|column| row_in[column]));
        next += 1;
    }
    rows
}

/// The board without the squares that no largest placement uses, after Dulmage and Mendelsohn.
///
/// A rook can move to another square of its row if the rooks in its way can move in turn, in a
/// chain that closes or ends on a free line. So a square stays if its row or its column can be
/// left empty, or if its row and its column's rook each stand in the other's way.
pub fn essential(board: &Board) -> Board {
    let (height, width) = board.size();
    let turned = board.transposed();
    let Matching { column_in, row_in } = Matching::largest(board);
    let all = |len: usize| vec![u64::MAX; bits::words(len)];
    let spare = |board: &Board, own: &[Option<usize>], other: &[Option<usize>]| {
        let empty = (0..own.len()).filter(|&line| own[line].is_none());
        let mut is_spare = vec![false; own.len()];
        for line in blocking(board, other, empty.collect(), &mut all(other.len())) {
            is_spare[line] = true;
        }
        is_spare
    };
    let spare_rows = spare(board, &column_in, &row_in);
    let spare_columns = spare(&turned, &row_in, &column_in);

    // Kosaraju's two searches, over the columns that have a rook.
    let mut unseen = all(width);
    let mut finished = Vec::new();
    let every_column: Vec<u64> = bits::from_fn(width, |_| true).collect();
    let mut path: Vec<usize> = Vec::new();
    loop {
        let onward = path
            .last()
            .map_or(Some(&every_column[..]), |&column| row_in[column].map(|row| board.row(row)));
        match onward.and_then(|onward| bits::take_first(&mut unseen, onward)) {
            Some(column) => path.push(column),
            None if path.is_empty() => break,
            None => finished.extend(path.pop()),
        }
    }
    let mut unseen = all(height);
    let mut ring_of = vec![None; width];
    for &start in finished.iter().rev() {
        if ring_of[start].is_none() {
            for column in blocking(&turned, &column_in, vec![start], &mut unseen) {
                ring_of[column].get_or_insert(start);
            }
        }
    }
    board.keeping(|(row, column)| {
        spare_rows[row]
            || spare_columns[column]
            || column_in[row].is_some_and(|own| ring_of[own] == ring_of[column])
    })
}

/// A least group of rows that has fewer columns between them, and those columns. It is the smallest
/// that each row left empty leads to, when the rows with few squares get their rooks first.
pub fn short_group(board: &Board) -> Option<[Vec<usize>; 2]> {
    /// Each costs a search, and the later ones have more squares.
    const TRIED: usize = 256;
    let (mut order, sizes): (Vec<usize>, Vec<usize>) = board.row_sizes().enumerate().unzip();
    sort_by_key(&mut order, |&row| sizes[row]);
    let sorted = board.with_rows(order.iter().copied());
    let Matching { column_in, row_in } = Matching::largest(&sorted);
    let group = |row: usize| {
        blocking(&sorted, &row_in, vec![row], &mut vec![u64::MAX; bits::words(row_in.len())])
    };
    let empty = (0..order.len()).filter(|&row| column_in[row].is_none());
    let rows = empty.take(TRIED).map(group).min_by_key(Vec::len)?;
    let mut lines: [Vec<usize>; 2] = [
        rows.iter().map(|&row| order[row]).collect(),
        rows.iter().filter_map(|&row| column_in[row]).collect(),
    ];
    lines.iter_mut().for_each(|lines| lines.sort_unstable());
    Some(lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::question::Piece,
        support::{Dice, random_board},
    };

    #[test]
    fn the_essential_squares_are_those_of_the_largest_placements() {
        let mut dice = Dice::new(26);
        for _ in 0..400 {
            let board = random_board(&mut dice, 9, 9).keeping(|_| dice.chance(0.6));
            let most = |board: &Board| Matching::largest(board).rooks();
            let is_used = |square| {
                most(&board.keeping(|other| !Piece::Rook.attacks(square, other))) + 1
                    == most(&board)
            };
            assert_eq!(essential(&board), board.keeping(is_used), "{board:?}");
        }
    }
}
