//! Runs methods for the unit tests.

use std::num::NonZeroU64;

use crate::{
    engine::{
        board::Board,
        count::Count,
        question::{Budget, Effort, Modulus, Piece, Question, Want},
        run::{Method, Progress, Run},
        simd::Simd,
    },
    support,
};

/// A budget for each instruction set that this machine has.
pub fn budgets() -> impl Iterator<Item = Budget> {
    Simd::widest()
        .and_narrower()
        .map(|simd| Budget { machine: Some((2, simd)), ..Budget::default() })
}

/// Plans for a question with the default budgets.
pub fn ask<T>(piece: Piece, board: &Board, want: Want, plan: impl FnOnce(&Question) -> T) -> T {
    let budget = Budget::default();
    plan(&Question::new(piece, board, want, &budget, &Effort::within(&budget, board)))
}

pub fn run_within<T>(method: &dyn Method<T>, budget: &Budget) -> T {
    Progress::unwatched(|progress| method.run(Run::new(budget, progress))).unwrap()
}

/// The counts of a method, up to the last that is not 0.
pub fn counts_of(method: &dyn Method) -> Vec<Count> {
    support::trimmed(run_within(method, &Budget::default()))
}

/// No modulus, a prime, or a number that shares factors with everything.
pub fn random_modulus(dice: &mut support::Dice) -> Modulus {
    NonZeroU64::new([0, 0, 1, 997, 1_000_000_007, 1 << 32, 720_720, u64::MAX][dice.below(8)])
}

pub fn reduced(counts: &[Count], modulus: Modulus) -> Vec<Count> {
    let reduced = |count: &Count| count.clone().reduced(modulus);
    support::trimmed(counts.iter().map(reduced).collect())
}
