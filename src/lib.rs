//! Exact counts of the ways to place k kings or k rooks on a board so that none attacks another.
//!
//! Kings attack the eight squares around them. Rooks attack along their whole row and column,
//! across holes. Pieces are identical, and rotations and mirror images count separately.
//!
//! # The table
//!
//! [`KINGS`] and [`kings()`] hold every count on full squares up to 10 × 10, computed when the
//! crate is built. With `default-features = false` they are the whole crate, and it needs neither
//! `std` nor an allocator.
//!
//! ```
//! const TEN_ON_TEN: Option<u64> = nonattack::kings(10, 10);
//! assert_eq!(TEN_ON_TEN, Some(423_677_826_986));
//! ```
//!
//! # Any board
//!
//! The default feature `std` adds `Board`, whose counts are made at run time and never rounded or
//! wrapped. `Counter` does the same with a choice of threads and budgets, an estimate and progress.
//! It also lists and draws placements, and `Counter::approximate` goes on past exact reach.
//! Reading files is the command's alone: a program builds its `Board` with `from_fn`, or parses rows
//! of `#` and `.`.
//!
//! ```
//! # #[cfg(feature = "std")] {
//! let board: nonattack::Board = "
//!     .###
//!     .#.#
//!     ..##
//! ".parse()?;
//! assert_eq!(board.rooks(3)?.to_string(), "3");
//! assert_eq!(board.king_counts()?, [1, 7, 11, 3].map(Into::into));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "std")]
mod engine;
mod table;

#[cfg(feature = "std")]
pub use engine::*;
pub use table::{KINGS, kings};

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../README.md")]
struct Readme;

// The unit tests share their oracles with the integration tests, which know the crate by name.
#[cfg(all(test, feature = "std"))]
extern crate self as nonattack;
#[cfg(all(test, feature = "std"))]
#[path = "../tests/support/mod.rs"]
mod support;
