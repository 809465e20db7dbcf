//! Reads what people save, type and paste. Readers return values and notes, and never print.
//!
//! All input is first [`decode`]d to plain [`Text`]. It is then [`judge`] input, a board as a
//! [`sheet`], in [`market`] form or as [`lists`] of names, or a list of [`holes`].

mod board;
mod decode;
mod holes;
pub mod judge;
mod lists;
mod market;
mod names;
mod quoting;
mod recognise;
mod sheet;
mod spelling;
mod text;

pub use self::{
    board::{Form, read_board},
    holes::without_holes,
    recognise::is_judge_input,
    sheet::{Area, Marks},
    text::Text,
};
