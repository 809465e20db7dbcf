//! Elimination along a tree, for both pieces.
//!
//! Things that pieces [claim](super::question::Piece::claims) are eliminated one by one, in a good [`order`]. To
//! eliminate one, join every table that mentions it, and put a piece on at most one of the squares
//! that still claim it. A table holds the ways for each set of claims that its pieces make and that
//! something outside it could also make, so branches of a board are counted apart and meet once:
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

pub mod circuit;
mod graph;
mod order;
pub mod outline;
pub mod search;
pub mod shape;
pub mod tables;
pub mod weighing;
