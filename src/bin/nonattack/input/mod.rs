//! Reads what people save, type and paste. Readers return values and notes, and never print.
//!
//! ```text
//! bytes → text → tokens → sheet, lists or market → a board, less its holes
//! ```
//!
//! A refusal costs a minute, and a wrong count is believed. So a file is answered or refused, and one
//! with two fair readings is refused with both. Each rule is written once:
//!
//! | Rule | Module |
//! |---|---|
//! | Text is UTF-8 | `text::decode` |
//! | Cells come before meaning | `tokens::separator`, `tokens::brackets` |
//! | No mark or number is explained away | `sheet::margins`, `sheet::strays` |
//! | A labelled line belongs to the board | `sheet::belonging` |
//! | For kings, place is meaning | `sheet::aisles`, `lists::seats` |
//! | A first line is data or a header only if something shows which | `lists::first_line` |
//! | A near miss is no new name | [`near`], `lists::households` |
//! | Advice is safe to follow | `sheet::doubts` |
//!
//! To add a layout, write its reader and name it in [`board`].

mod board;
pub mod contest;
mod directory;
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
    board::{Form, Layout, read_board},
    directory::Numbers,
    holes::{HoleKind, square_named, without_holes},
    lists::{Fields, ListOptions},
    marks::{Marks, Meaning},
    people::People,
    recognise::is_contest_input,
    sheet::GridOptions,
    text::Text,
};
