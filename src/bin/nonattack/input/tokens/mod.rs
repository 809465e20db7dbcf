//! Text to cells. A cell is a slice of the text, so it knows its own place.

mod area;
pub mod brackets;
pub mod coordinates;
mod dialect;
mod markup;
mod records;
mod separator;

pub use self::{
    area::{Area, Axis, column_name, column_named},
    dialect::{DELIMITERS, Dialect, MAX_CELLS, unquoted},
    markup::Markup,
    records::{Record, Records, Splitting},
    separator::whole_lines,
};
