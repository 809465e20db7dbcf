//! Elimination along a tree, for both pieces.
//!
//! Things that pieces [claim](super::question::Piece::claims) are eliminated one by one, in a good
//! [`order`]. To eliminate one, join every table that mentions it, and put a piece on at most one
//! of the squares that still claim it. A table holds the ways for each set of claims that its
//! pieces make and that something outside it could also make, so branches of a board are counted
//! apart and meet once:
//!
//! ```text
//!       #
//!       #            each arm is a chain of tables about as wide as it is,
//! # # # # # # #      and they are joined in the middle
//!       #
//! ```
//!
//! The cost follows the board's treewidth, not its size. The [`shape`] of the tree becomes a
//! [`circuit`], which says which states add up to which and holds no numbers. A large one is
//! priced from its [`outline`].

mod circuit;
mod graph;
mod order;
mod outline;
mod search;
mod shape;
pub mod tables;
mod weighing;

pub use self::{
    circuit::{Circuit, Keep, Merge, Size},
    outline::Outline,
    search::{Tree, trees},
    shape::{Right, walk_seconds},
    tables::{Limits, Reach, most_pieces},
    weighing::Weighing,
};
