//! Seeded boards, as text.

use nonattack::Board;

use crate::support::Dice;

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

/// About four squares in five, as in the published boards of kings.
pub fn hall(rows: usize, columns: usize) -> String {
    let mut dice = Dice::new(rows as u64);
    Board::from_fn(rows, columns, |_, _| dice.chance(0.8)).unwrap().to_string()
}

pub fn square(side: usize, usable: impl FnMut(usize, usize) -> bool) -> Board {
    Board::from_fn(side, side, usable).unwrap()
}
