//! Answers past exact reach, by Markov chain Monte Carlo.
//!
//! A [`chain`] of [`kings`] or of [`rooks`] has a stationary distribution in which all placements
//! of k pieces are equally likely. With N(k) such placements, and F(k) free squares in one of them
//! on average,
//!
//! ```text
//! N(k + 1) = N(k) · F(k) / (k + 1)
//! ```
//!
//! so [`counts`] are products of ratios, measured on a [`ladder`]. In each of the [`rounds`], half of
//! the replicas anneal up from the empty board, and half down from a dense [`start`]. A chain that
//! lags behind equilibrium errs one way going up and the other coming down, so the halves
//! [`bracket`] the truth. Their hysteresis widens the error, or withholds the answer.
//!
//! [`odds`] and [`draws`] need more, since a count is blind to a phase that a symmetry hides. They
//! come from an [`ensemble`] of chains with overdispersed starts. Its burn-in goes on until neither
//! the [`occupancy`] of any of the [`sites`] nor the [`overlap`] of whole placements tells the chains
//! apart.

mod bracket;
mod chain;
mod clock;
mod counts;
mod draws;
mod ensemble;
mod kings;
mod ladder;
mod occupancy;
mod odds;
mod overlap;
mod rooks;
mod rounds;
mod sites;
mod start;
mod task;
#[cfg(test)]
mod tests;

pub use self::{
    counts::LadderCounts,
    draws::ChainDraws,
    ladder::Logarithm,
    odds::{ChainOdds, SquareShares},
    task::Task,
};
