//! The methods. Each [family](super::family) of them is a file or a folder, imports none of the others,
//! and has one line in the [planner](super::planner)'s table.

pub mod by_counts;
pub mod by_squares;
pub mod kings;
pub mod rejection;
pub mod rooks;
pub mod tree;
