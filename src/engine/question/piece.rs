//! One idea for both pieces: a piece *claims* things, and no two pieces may claim the same one.
//!
//! ```text
//! a rook claims its row and its column        a king claims the four corners of its square
//!
//!        . | .                                       +---+---o---o
//!        - R -                                       |   |   | K |
//!        . | .                                       +---+---o---o
//! ```

use std::fmt;

use crate::engine::board::{Board, Square, bits};

/// What is placed. It displays its plural, `kings` or `rooks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// It attacks the eight squares around it.
    King,
    /// It attacks along its whole row and column, across holes.
    Rook,
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::King { "kings" } else { "rooks" })
    }
}

impl Piece {
    /// The number of things to claim on a board.
    pub(crate) fn things(self, board: &Board) -> usize {
        let (rows, columns) = board.size();
        match self {
            Self::King => (rows + 1) * (columns + 1),
            Self::Rook => rows + columns,
        }
    }

    /// What a piece on this square claims.
    #[inline]
    pub(crate) fn claims(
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

    pub(crate) fn attacks(self, (row, column): Square, (other_row, other_column): Square) -> bool {
        match self {
            Self::King => row.abs_diff(other_row) <= 1 && column.abs_diff(other_column) <= 1,
            Self::Rook => row == other_row || column == other_column,
        }
    }

    /// No more pieces than this fit, and on a full rectangle so many do. For kings, tile the board
    /// with 2 × 2 blocks: each holds one at most. Stored sweeps have a job for each king of this
    /// bound, so it must stay as it is.
    pub(crate) fn bound(self, board: &Board) -> usize {
        let (rows, columns) = board.size();
        let blocks = |top: usize| {
            let pairs = board.row(top).iter().zip(board.row((top + 1).min(rows - 1)));
            pairs.map(|(a, b)| ((a | b | (a | b) >> 1) & bits::EVEN).count_ones() as usize)
        };
        match self {
            Self::King => (0..rows).step_by(2).flat_map(blocks).sum(),
            Self::Rook => rows.min(columns),
        }
    }
}
