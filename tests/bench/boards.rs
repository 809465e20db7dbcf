//! Seeded boards, as text.

use nonattack::Board;

use crate::support::{Dice, shuffled};

/// About half of the squares.
pub fn dense(side: usize) -> String {
    let mut dice = Dice::new(side as u64);
    square(side, |_, _| dice.chance(0.5)).to_string()
}

/// About three squares in a row.
pub fn sparse() -> String {
    let mut dice = Dice::new(30);
    square(30, |row, column| row == column || dice.chance(0.07)).to_string()
}

/// The squares of some random placements, each with a rook in every row.
pub fn overlaid(side: usize, placements: usize) -> String {
    let mut dice = Dice::new(side as u64);
    let diagonal = square(side, |row, column| row == column);
    let layers = Vec::from_iter((0..placements).map(|_| shuffled(&diagonal, &mut dice)));
    square(side, |row, column| layers.iter().any(|it| it.is_usable(row, column))).to_string()
}

/// About four squares in five, as in the published boards of kings.
pub fn hall(rows: usize, columns: usize) -> String {
    let mut dice = Dice::new(rows as u64);
    Board::from_fn(rows, columns, |_, _| dice.chance(0.8)).unwrap().to_string()
}

pub fn square(side: usize, usable: impl FnMut(usize, usize) -> bool) -> Board {
    Board::from_fn(side, side, usable).unwrap()
}
