//! Exact counts of non-attacking kings and rooks.

#![no_std]

mod table;

pub use table::{KINGS, kings};
