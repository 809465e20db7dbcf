//! Reads what people save, type and paste.
//!
//! All input is first [`decode`]d to plain [`Text`]. A board file then goes through [`sheet`], and
//! a list of holes through [`holes`].

mod decode;
mod holes;
mod sheet;
mod text;

pub use self::{
    holes::without_holes,
    sheet::{Marks, Trimmings, as_board, read_board},
    text::Text,
};

/// Whether a line opens or closes a Markdown code block.
fn is_fence(line: &str) -> bool {
    ["```", "~~~"].into_iter().any(|fence| {
        line.trim()
            .strip_prefix(fence)
            .is_some_and(|rest| fence == "```" || rest.chars().all(char::is_alphabetic))
    })
}
