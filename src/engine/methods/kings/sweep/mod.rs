//! Kings on any board: a transfer-matrix sweep, at points, modulo primes.
//!
//! Let Z(x) be the sum of x^k over all placements of k kings. A [`pass`] sweeps a [`frontier`] down
//! the board once, and each of its vector lanes comes out with Z at one point modulo one prime.
//! Passes share nothing, so they fill the threads, and the memory is one frontier for each.
//!
//! A board w wide and h tall takes about w·h·φ^w vector additions a pass, and of the order of
//! (w·h)² lanes in all.

mod counts;
mod frontier;
mod interpolate;
mod kernel;
mod odds;
mod pass;
mod sizes;
mod stages;
mod states;
#[cfg(test)]
mod tests;
mod total;

pub use self::counts::SweepCounts;
use self::{odds::SweepOdds, total::ModularTotal};
use crate::engine::{
    board::Board,
    methods::family::{Choice, Counts, Family, SquareCounts, Stage},
    question::{Question, Want},
    run::boxed,
};

pub struct Sweep;

impl Family for Sweep {
    fn stage(&self, _: &Question) -> Stage {
        Stage::Formula
    }

    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let Question { board, most, want, modulus, .. } = *question;
        let down = |board: &Board| match (want, modulus) {
            (Want::Total, Some(modulus)) => boxed(ModularTotal::new(board, modulus)),
            _ => boxed(SweepCounts::new(board, most, want, modulus)),
        };
        let [tall, wide] = board.tall_and_wide();
        best.offer(down(&tall));
        // A slightly wider frontier can win on a board that is its own mirror image only that way round.
        let (rows, columns) = tall.size();
        if !board.is_full() && rows <= columns + 1 {
            best.offer(down(&wide));
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        best.offer(boxed(SweepOdds::new(question.board, question.most, question.pieces())));
    }
}
