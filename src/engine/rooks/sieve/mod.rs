//! One count of rooks on a dense board: Ryser's sum for the permanent, with most terms sieved out.
//!
//! The permanent of a square matrix is the sum, over every set S of columns, of
//!
//! ```text
//! ± the product over the rows of (the row's squares in S − the row's offset)
//! ```
//!
//! with a minus sign if an odd number of columns is left out. Any offsets will do, because every
//! product that holds one misses some column, and cancels. The [`matrix`] has offsets that make
//! about 99% of the terms 0, and the [`walk`] skips those with sets of bits. The [`terms`] of its
//! [`survivors`] are added modulo a power of 2 that passes a proved bound on the result.
//!
//! On n columns there are 2^n sets. Equal columns are taken together, so padding a rectangle, or
//! any k, into a square costs little. A job is a range of the sets, and a stored one carries its sum
//! modulo a spare prime too.

mod count;
mod factors;
mod matrix;
mod odds;
mod survivors;
mod terms;
mod walk;

pub use self::{count::Sieve, odds::SieveOdds};
