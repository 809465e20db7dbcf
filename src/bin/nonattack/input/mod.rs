//! Reads what people save, type and paste.
//!
//! All input is first [`decode`]d to plain [`Text`]. A board file then goes through [`sheet`], and
//! a list of holes through [`holes`].

mod decode;
mod holes;
pub mod judge;
pub mod sheet;
mod text;

pub use self::{
    holes::without_holes,
    sheet::{Marks, as_board, read_board},
    text::Text,
};
