//! The two kinds of piece.

use nonattack::Counter;

use crate::labelled::Square;

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Kings,
    Rooks,
}

impl Piece {
    pub fn counter(self) -> Counter {
        match self {
            Self::Kings => Counter::kings(),
            Self::Rooks => Counter::rooks(),
        }
    }

    /// A piece attacks its own square too.
    pub fn attacks(self, (row, column): Square, (other_row, other_column): Square) -> bool {
        let apart = [row.abs_diff(other_row), column.abs_diff(other_column)];
        match self {
            Self::Kings => apart.iter().all(|&lines| lines <= 1),
            Self::Rooks => apart.contains(&0),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Kings => "kings",
            Self::Rooks => "rooks",
        }
    }
}
