//! Which placements there are, a fair draw of one, the odds of each square, and why there is none.
//!
//! These planners choose among the methods of the pieces and of the tree, and those here, which
//! serve both pieces.

mod by_counts;
mod by_squares;
mod odds;
mod rejection;
mod shares;
mod shortage;
mod sources;
#[cfg(test)]
mod tests;

pub use self::{
    odds::{Odds, plan_odds},
    shortage::Shortage,
    sources::{Placements, plan_draws, plan_list},
};
