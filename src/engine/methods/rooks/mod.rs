//! Rooks.
//!
//! A board of up to 10 × 10 is always searched depth-first. A larger one loses the squares that no
//! wanted placement uses, and is split into independent [`parts`]. Each is counted by one of:
//!
//! | Method | Suits |
//! |---|---|
//! | [`dfs`] | a part of up to 10 × 10 |
//! | [`frontier`] | bands, sparse boards, staircases, blocks |
//! | [`tree`](super::tree) | trees, hubs and other boards that branch |
//! | [`complement`] | few holes, or holes with structure |
//! | [`sieve`] | one count on a dense board |
//! | [`glynn`] | many counts on a dense board, or one on a tall board |
//! | [`patterns`] | few rooks on any board |

mod complement;
mod dfs;
mod frontier;
mod glynn;
mod huber_law;
mod parts;
mod patterns;
mod search;
mod sieve;

#[cfg(test)]
pub use self::parts::parts_for;
pub use self::{
    complement::Complement, dfs::Dfs, frontier::Frontier, glynn::Glynn, huber_law::HuberLaw,
    parts::Parts, patterns::Patterns, search::Matched, sieve::Sieve,
};
