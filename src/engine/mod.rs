//! All that needs `std`: counts that are made at run time. It never prints.
//!
//! Each module uses only those listed before it:
//!
//! | Module | Job |
//! |---|---|
//! | [`count`], [`arithmetic`] | numbers of any size; primes, rings, vector lanes and chance |
//! | [`plan`], [`error`] | the question, its budgets and estimates; what can go wrong |
//! | [`board`], [`claims`] | the squares, and what a piece on one claims |
//! | [`run`] | what a method is; threads, progress, jobs and stored work |
//! | [`product`], [`tree`] | the methods that serve both pieces |
//! | [`kings`], [`rooks`], [`planner`] | each piece's own methods, and the choice among them all |
//! | [`placements`] | lists, draws, odds, and why there is none |
//! | [`ready`], [`counter`] | the way in: a [`Counter`] makes a [`Plan`] |

mod arithmetic;
mod board;
mod claims;
mod count;
mod counter;
mod error;
mod kings;
mod placements;
mod plan;
mod planner;
mod product;
mod ready;
mod rooks;
mod run;
#[cfg(test)]
mod testing;
mod tree;

pub use self::{
    board::Board,
    count::Count,
    counter::Counter,
    error::Error,
    placements::{Odds, Placements, Shortage},
    plan::Estimate,
    ready::Plan,
};
