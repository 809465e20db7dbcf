//! Answers past exact reach, from random walks among the placements.
//!
//! With N(k) placements of k pieces, and F(k) free squares in one of them on average,
//!
//! ```text
//! N(k + 1) = N(k) · F(k) / (k + 1)
//! ```
//!
//! so [`counts`] climb a [`ladder`] of such ratios. A [`walk`] of [`kings`] or of [`rooks`] keeps
//! all the placements of k pieces equally likely, and measures F. The same walk gives [`odds`] and
//! [`draws`].
//!
//! A walk is right only once it has forgotten its start. So half of the independent replicas in each
//! of the [`rounds`] start from an empty board, and half from a full one. Their [`spread`] gives the
//! error, and a gap between the halves widens it or withholds the answer. Odds and draws first
//! measure the steps that [`forgetting`] takes.

mod clock;
mod counts;
mod draws;
mod forgetting;
mod kings;
mod ladder;
mod odds;
mod rooks;
mod rounds;
mod spread;
mod task;
#[cfg(test)]
mod tests;
mod walk;

pub use self::{
    counts::{LadderCounts, Logarithm},
    draws::WalkDraws,
    odds::{SquareShares, WalkOdds},
    task::Task,
};
