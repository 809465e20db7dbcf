//! Reads what people save, type and paste. Readers return values and notes, and never print.
//!
//! ```text
//! bytes → text → tokens → proposers: sheet, lists, market → judge
//! ```
//!
//! To add a layout, write a proposer and name it in [`board`]. [`contest`] input has one form and is
//! streamed, and [`holes`] are checked against the board's names, so neither needs the judge.

mod board;
pub mod contest;
mod directory;
mod graph;
mod headings;
mod holes;
mod judge;
mod lists;
mod market;
mod people;
mod recognise;
mod sheet;
mod text;
mod tokens;

pub use self::{
    board::{Form, LAYOUTS, read_board},
    directory::Numbers,
    holes::{HoleKind, square_named, without_holes},
    lists::{Fields, ListOptions, refuse_moved_squares},
    people::People,
    recognise::is_contest_input,
    sheet::{Marks, Meaning},
    text::Text,
};
