//! Reads boards that are lists: of [`pairs`], of [`groups`], a [`roster`], [`squares`] or [`marks`].
//!
//! Each reads a [`table`], once its [`first_line`] is settled. Names go on a [`roll`], which refuses
//! any that show the file to have another shape.

mod cell;
mod first_line;
mod groups;
mod households;
mod marks;
mod pairs;
mod roll;
mod roster;
mod seats;
mod squares;
mod table;

pub use self::{
    groups::groups, marks::marks, pairs::pairs, roster::roster, squares::squares, table::Table,
};
