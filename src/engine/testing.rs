//! Runs methods for the unit tests.

use std::num::NonZeroU64;

use crate::{
    engine::{
        arithmetic::simd::Simd,
        board::Board,
        claims::Piece,
        count::Count,
        plan::{Budget, Effort, Modulus},
        run::{Method, Progress, Run},
        tree::Circuit,
    },
    support,
};

/// A budget for each instruction set that this machine has.
pub fn budgets() -> impl Iterator<Item = Budget> {
    Simd::widest()
        .and_narrower()
        .map(|simd| Budget { machine: Some((2, simd)), ..Budget::default() })
}

pub fn run_within<T>(method: &dyn Method<T>, budget: &Budget) -> T {
    Progress::unwatched(|progress| method.run(Run::new(budget, progress))).unwrap()
}

/// The counts of a method, up to the last that is not 0.
pub fn counts_of(method: &dyn Method) -> Vec<Count> {
    support::trimmed(run_within(method, &Budget::default()))
}

pub fn circuit_of(piece: Piece, board: &Board) -> Circuit {
    Circuit::search(piece, board, 1, f64::INFINITY, &Budget::default(), &Effort::default())
        .remove(0)
}

/// No modulus, a prime, or a number that shares factors with everything.
pub fn random_modulus(dice: &mut support::Dice) -> Modulus {
    NonZeroU64::new([0, 0, 1, 997, 1_000_000_007, 1 << 32, 720_720, u64::MAX][dice.below(8)])
}

pub fn reduced(counts: &[Count], modulus: Modulus) -> Vec<Count> {
    support::trimmed(
        counts
            .iter()
            .map(|it| modulus.map_or(it.clone(), |modulus| it.remainder(modulus).into()))
            .collect(),
    )
}
