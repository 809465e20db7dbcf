//! Reads what people save, type and paste. Readers return values and notes, and never print.
//!
//! All input is first [`decode`]d to plain [`Text`]. It is then [`judge`] input, or a [`document`]
//! whose lines a [`dialect`] splits into cells: a board as a [`sheet`], in [`market`] form, as
//! [`lists`] of names or as [`squares`]; or some [`holes`].
//!
//! A refusal costs a minute, and a wrong count is believed. So a reader accounts for the whole file
//! or refuses it, and spells out an option only if following it would keep all of the data.

mod board;
mod coordinates;
mod decode;
mod dialect;
mod document;
mod headings;
mod holes;
pub mod judge;
mod lists;
mod market;
mod quoting;
mod recognise;
mod records;
mod sheet;
mod spelling;
mod squares;
mod text;

pub use self::{
    board::{Form, ListLayout, read_board},
    holes::{Directory, HoleKind, Numbers, square_named, without_holes},
    lists::{Fields, refuse_moved_squares},
    recognise::is_judge_input,
    sheet::{Area, Marks},
    text::Text,
};
