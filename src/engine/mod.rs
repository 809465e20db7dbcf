//! All that needs `std`: counts that are made at run time. It never prints.
//!
//! Each module uses only those listed before it:
//!
//! | Module | Job |
//! |---|---|
//! | [`count`], [`arithmetic`] | numbers of any size; primes, residues and vector lanes |
//! | [`plan`], [`error`] | the question, its budgets and estimates; what can go wrong |
//! | [`board`] | the squares |
//! | [`run`] | what a method is, and its threads and progress |
//! | [`product`] | combines independent parts |
//! | [`kings`], [`rooks`] | the methods, and a planner for each piece |
//! | [`counter`] | the way in |

mod arithmetic;
mod board;
mod claims;
mod count;
mod counter;
mod error;
mod kings;
mod plan;
mod product;
mod rooks;
mod run;
#[cfg(test)]
mod testing;
mod tree;

pub use self::{
    board::Board,
    count::Count,
    counter::{Counter, Plan},
    error::Error,
    plan::Estimate,
};
