//! The methods. Each [`family`] of them is a file or a folder, knows nothing of the others, and has
//! one line in the [planner](super::planner)'s table.

pub mod by_counts;
pub mod by_squares;
pub mod family;
pub mod kings;
mod nested;
pub mod product;
pub mod rejection;
pub mod rooks;
pub mod tree;

pub use self::nested::count_from;
