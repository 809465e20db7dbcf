//! The library, through its public interface.

mod board;
mod counter;
mod floors;
mod kings;
mod published;
mod questions;
mod rooks;
#[path = "../support/mod.rs"]
mod support;
mod table;
