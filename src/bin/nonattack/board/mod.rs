//! The board that a command works on, with its labels, its given pieces and their kind.

mod labelled;
mod piece;

pub use self::{
    labelled::{AISLE, Labelled, Labels, NO_PIECES, NOTHING, Reading},
    piece::Piece,
};
