//! All that needs `std`: counts that are made at run time. It never prints.
//!
//! Each module uses only those listed before it:
//!
//! | Module | Job |
//! |---|---|
//! | [`inlined`], [`logarithm`], [`simd`], [`sorting`] | loops for kernels; what `std` would take from C; vector lanes; one sort for all |
//! | [`cost`], [`estimate`], [`error`] | what a step costs; what work is expected to; what can go wrong |
//! | [`count`], [`arithmetic`] | numbers of any size; primes, rings and chance |
//! | [`board`], [`question`] | the squares; the piece, what is wanted, and the budgets |
//! | [`run`] | what a method is; threads, progress and jobs |
//! | [`checkpoint`] | stored jobs |
//! | [`matching`], [`transfer`], [`elimination`] | what several methods need: the most rooks; the sweep; the tree |
//! | [`fullest`], [`loops`] | the most kings; rules for who gives to whom |
//! | [`family`] | what a method offers, and the choice among offers |
//! | [`methods`], [`planner`] | the methods; the table of them, and the choice among them |
//! | [`approximate`] | Markov chains, for what no method can reach |
//! | [`answers`] | odds, placements, the most that fit, and why there is none |
//! | [`plan`], [`counter`] | the way in: a [`Counter`] makes a [`Plan`] |

mod answers;
mod approximate;
mod arithmetic;
mod board;
mod checkpoint;
mod cost;
mod count;
mod counter;
mod elimination;
mod error;
mod estimate;
mod family;
mod fullest;
mod inlined;
mod logarithm;
mod loops;
mod matching;
mod methods;
mod plan;
mod planner;
mod question;
mod run;
mod simd;
mod sorting;
#[cfg(test)]
mod testing;
mod transfer;

pub use self::{
    answers::{Approximation, Odds, Packing, Placements, Shares, Shortage},
    board::{Board, Square},
    count::Count,
    counter::{Approximator, Counter},
    error::Error,
    estimate::Estimate,
    plan::Plan,
    question::{Loops, Piece},
};
