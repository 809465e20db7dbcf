//! Proposes boards that are lists: of [`pairs`], of [`groups`], a [`roster`], or [`squares`].
//!
//! Each reads a [`table`], once for each thing that its [`first_line`] may be. Names go on a
//! [`roll`], which refuses any that show the file to have another shape.

mod fields;
mod first_line;
mod groups;
mod pairs;
mod roll;
mod roster;
mod squares;
mod table;

pub use self::{
    fields::Fields,
    groups::groups,
    pairs::{pairs, refuse_moved_squares},
    roster::roster,
    squares::{may_be_squares, squares},
    table::ListOptions,
};
