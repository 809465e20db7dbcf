//! Runs methods for the unit tests.

use std::num::NonZeroU64;

use crate::{
    engine::{
        answers::Placements,
        board::{Board, Square},
        count::Count,
        question::{Budget, Effort, Modulus, Piece, Question, Want},
        run::{Method, Progress, Run, SourceMethod},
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

/// The placements that a method gives: so many, or all.
pub fn take(method: &SourceMethod, how_many: Option<u64>) -> Vec<Vec<Square>> {
    let start = |progress: Progress| {
        Placements::start(
            &**method,
            Vec::new(),
            1,
            how_many,
            Run::new(&Budget::default(), progress),
        )
    };
    Progress::unwatched(start).unwrap().map(Result::unwrap).collect()
}

/// Whether Pearson's chi-square is within six standard deviations of a fair draw's.
pub fn seems_fair(drawn: &[Vec<Square>], every: &[Vec<Square>]) -> bool {
    let mut times = vec![0.0; every.len()];
    drawn
        .iter()
        .for_each(|it| times[every.binary_search(it).expect("a draw is a placement")] += 1.0);
    let expected = drawn.len() as f64 / every.len() as f64;
    let freedom = every.len() as f64 - 1.0;
    times.iter().map(|times: &f64| (times - expected) * (times - expected) / expected).sum::<f64>()
        <= freedom + 6.0 * (2.0 * freedom).sqrt() + 8.0
}
