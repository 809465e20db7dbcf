//! One case of POJ 1321.

use nonattack::Board;

use super::suite::Test;
use crate::failure::Result;

/// The usable squares of a square board, by rows, and a number of rooks.
#[derive(Clone, PartialEq)]
pub struct RookCase {
    pub rows: Vec<Vec<bool>>,
    pub rooks: usize,
}

impl RookCase {
    /// The nearest legal case: k is from 1 to n, and each empty line gets a square.
    pub fn legal(side: usize, rooks: usize, mut usable: impl FnMut(usize, usize) -> bool) -> Self {
        let mut rows: Vec<Vec<bool>> =
            (0..side).map(|row| (0..side).map(|column| usable(row, column)).collect()).collect();
        let empty_rows: Vec<usize> = (0..side).filter(|&row| !rows[row].contains(&true)).collect();
        let empty_columns: Vec<usize> =
            (0..side).filter(|&column| rows.iter().all(|row| !row[column])).collect();
        for at in 0..empty_rows.len().max(empty_columns.len()) {
            let line = |empty: &[usize]| empty.get(at).copied().unwrap_or(at);
            rows[line(&empty_rows)][line(&empty_columns)] = true;
        }
        Self { rows, rooks: rooks.clamp(1, side) }
    }

    /// Every legal case of one side, which had better be small.
    pub fn all(side: usize) -> impl Iterator<Item = Self> {
        let cases = (0..1_u32 << (side * side)).flat_map(move |squares| {
            (1..=side).map(move |rooks| {
                (
                    squares,
                    Self::legal(side, rooks, |row, column| {
                        squares >> (row * side + column) & 1 == 1
                    }),
                )
            })
        });
        cases
            .filter(|(squares, case)| case.squares() == squares.count_ones() as usize)
            .map(|(_, case)| case)
    }

    pub fn side(&self) -> usize {
        self.rows.len()
    }

    pub fn squares(&self) -> usize {
        self.rows.iter().flatten().filter(|&&usable| usable).count()
    }

    pub fn board(&self) -> Result<Board> {
        Ok(Board::from_fn(self.side(), self.side(), |row, column| self.rows[row][column])?)
    }
}

/// The input file that holds these cases.
pub fn file_of(cases: &[RookCase]) -> Result<Test> {
    let mut input = String::new();
    let mut answers = Vec::new();
    for case in cases {
        let board = case.board()?;
        input += &format!("{} {}\n{board}\n", case.side(), case.rooks);
        answers.extend(board.rooks(case.rooks)?.to_u128().map(|count| count as u64));
    }
    Ok(Test { input: input + "-1 -1\n", answers })
}
