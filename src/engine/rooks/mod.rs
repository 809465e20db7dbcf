//! Rooks.
//!
//! A board of up to 10 × 10 is always searched depth-first. A larger one loses the squares that no
//! wanted placement uses, and is split into independent parts. The [`planner`] gives each part the
//! cheapest of:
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

mod bound;
mod complement;
mod dfs;
mod endings;
mod frontier;
mod glynn;
mod hole_odds;
mod huber_law;
mod matching;
mod parts;
mod patterns;
mod planner;
mod search;
mod sieve;
#[cfg(test)]
mod tests;

pub use self::{
    hole_odds::HoleOdds,
    huber_law::HuberLaw,
    matching::{Matching, short_group},
    parts::{Share, shares},
    planner::plan,
    search::RookSearch,
    sieve::SieveOdds,
};
