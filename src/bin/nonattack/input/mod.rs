//! Reads what people save, type and paste. Readers return values and notes, and never print.
//!
//! ```text
//! bytes → text → tokens → sheet, lists or market → a board, less its holes
//! ```
//!
//! A refusal costs a minute, and a wrong count is believed. So a grammar gives each file one reading
//! or none. A guess may refuse that reading, but never drops a line and never picks another.
//!
//! To add a layout, write its reader and name it in [`form`] and [`board`].

mod board;
pub mod contest;
mod directory;
mod fields;
mod form;
mod headings;
mod holes;
mod kinds;
mod listed;
mod lists;
mod market;
mod marks;
mod near;
mod people;
mod recognise;
mod sheet;
mod text;
mod tokens;

pub use self::{
    board::read_board,
    directory::Numbers,
    fields::Fields,
    form::{Form, Gaps, Layout},
    holes::{HoleKind, square_named, take_off},
    marks::{Marks, Meaning},
    people::People,
    recognise::is_contest_input,
    sheet::SUSPICIONS,
    text::Text,
};
