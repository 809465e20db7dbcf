//! Kings. Nothing here reads the built-in table or shares code with its generator.

mod bound;
mod parts;
mod planner;
mod search;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;
mod windows;

pub use self::{bound::most_kings, planner::plan, search::KingSearch, sweep::SweepOdds};
