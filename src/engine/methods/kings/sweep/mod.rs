//! Kings on any board, by the [transfer matrix](crate::engine::transfer): counts, [`odds`] and a
//! [`total`].

mod odds;
mod total;

use self::odds::SweepOdds;
use crate::engine::{
    board::Board,
    family::{Choice, Counts, Family, SquareCounts},
    question::{Question, Want},
    run::boxed,
    transfer::SweepCounts,
};

pub struct Sweep;

impl Family for Sweep {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let Question { board, most, want, modulus, .. } = *question;
        let down = |board: &Board| match (want, modulus) {
            (Want::Total, Some(modulus)) => total::plan(board, modulus),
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
