//! The board that a command works on, with its labels and its given pieces.

mod labelled;
mod people;
pub mod source;

pub use self::{
    labelled::{Labelled, Labels, NO_PIECES, NOTHING, Reading},
    people::People,
};
