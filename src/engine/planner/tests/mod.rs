//! Every family in the table, against brute force and against the others.

mod choice;
mod counts;
mod placements;
mod stored;

use std::collections::BTreeSet;

use super::TABLE;
use crate::{
    engine::{
        family::{Choice, Family},
        question::{Piece, Question, Want},
        run::Method,
        testing,
    },
    support::full,
};

type Ask<'a, T> = &'a dyn Fn(&dyn Family, &Question, &mut Choice<T>);

/// What one family offers when it has no rival.
fn offer_of<T>(
    family: &dyn Family,
    question: &Question,
    ask: Ask<T>,
) -> Option<Box<dyn Method<T>>> {
    let mut best = Choice::new(&TABLE, question);
    ask(family, question, &mut best);
    best.finish()
}

/// Which families have made an offer, and which of those have had one tried.
#[derive(Default)]
struct Coverage {
    offered: BTreeSet<(String, usize)>,
    tried: BTreeSet<(String, usize)>,
}

impl Coverage {
    /// The offer of each family in the table that makes one which the test `can_afford`.
    fn offers<T>(
        &mut self,
        question: &Question,
        ask: Ask<T>,
        can_afford: &dyn Fn(&dyn Method<T>) -> bool,
    ) -> Vec<Box<dyn Method<T>>> {
        let mut methods = Vec::new();
        for (place, family) in TABLE.stages(question.piece).concat().into_iter().enumerate() {
            let name = (question.piece.to_string(), place);
            let Some(method) = offer_of(family, question, ask) else { continue };
            self.offered.insert(name.clone());
            if can_afford(&*method) {
                self.tried.insert(name);
                methods.push(method);
            }
        }
        methods
    }

    /// Every family that serves a kind of question offered something that was tried.
    #[track_caller]
    fn assert_complete<T>(&self, ask: Ask<T>) {
        assert_eq!(self.offered, self.tried);
        for piece in [Piece::King, Piece::Rook] {
            for (place, family) in TABLE.stages(piece).concat().into_iter().enumerate() {
                let is_served = testing::ask(piece, &full(1, 1), Want::only(1), |question| {
                    let mut best = Choice::new(&TABLE, question);
                    ask(family, question, &mut best);
                    best.is_served
                });
                assert_eq!(
                    self.tried.contains(&(piece.to_string(), place)),
                    is_served,
                    "{piece} {place}"
                );
            }
        }
    }
}
