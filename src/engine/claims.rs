//! One idea for both pieces: a piece *claims* things, and no two pieces may claim the same one.
//!
//! ```text
//! a rook claims its row and its column        a king claims the four corners of its square
//!
//!        . | .                                       +---+---o---o
//!        - R -                                       |   |   | K |
//!        . | .                                       +---+---o---o
//! ```

use crate::engine::board::{Board, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    King,
    Rook,
}

impl Piece {
    /// The number of things to claim on a board.
    pub fn things(self, board: &Board) -> usize {
        let (rows, columns) = board.size();
        match self {
            Self::King => (rows + 1) * (columns + 1),
            Self::Rook => rows + columns,
        }
    }

    /// What a piece on this square claims.
    #[inline]
    pub fn claims(
        self,
        board: &Board,
        (row, column): Square,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let (rows, columns) = board.size();
        let corner = row * (columns + 1) + column;
        let below = columns + 1;
        match self {
            Self::King => {
                [corner, corner + 1, corner + below, corner + below + 1].into_iter().take(4)
            }
            Self::Rook => [row, rows + column, 0, 0].into_iter().take(2),
        }
    }

    pub fn attacks(self, a: Square, b: Square) -> bool {
        match self {
            Self::King => a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1,
            Self::Rook => a.0 == b.0 || a.1 == b.1,
        }
    }
}
