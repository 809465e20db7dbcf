//! The table of methods, and the choice among them.
//!
//! The families are asked stage by stage for what they can offer, and the cheapest is kept. Those that
//! are quick to plan come first, since a search for a plan gets a share of the time that it could
//! save. The families of one stage have the same time to beat, so their order means nothing.
//!
//! To add a method, write its [`Family`] and name it here: the tests loop over the same table.

#[cfg(test)]
mod tests;

use std::iter;

use crate::engine::{
    estimate::Estimate,
    family::{Choice, Counts, Family, Planner, SquareCounts},
    methods::{
        by_counts::ByCounts,
        by_squares::BySquares,
        kings::{Bands, Islands, Narrowed, Priced, Strip, Sweep, Windows},
        rejection::{OnLines, OnSquares},
        rooks::{Complement, Dfs, Frontier, Glynn, HuberLaw, Matched, Parts, Patterns, Sieve},
        tree::{HoleTree, Tree},
    },
    question::{Piece, Question},
    run::{Method, Run, SourceMethod, no_pieces, no_placement, no_squares, simple, too_many},
};

type Stages = [&'static [&'static dyn Family]; 6];

/// The planner, and the families that it asks for each piece.
pub struct Table {
    kings: Stages,
    rooks: Stages,
}

pub static TABLE: Table = Table {
    kings: [
        &[&Bands, &Strip],                   // may settle the choice
        &[&OnSquares, &Sweep, &Windows],     // priced by a formula
        &[&Priced],                          // priced by a trial, or by a plan for another board
        &[&Islands],                         // a short search
        &[&Tree],                            // a long search
        &[&ByCounts, &BySquares, &Narrowed], // plans again, or makes one count after another
    ],
    rooks: [
        &[&Dfs, &Matched, &Parts],
        &[&BySquares, &Glynn, &OnLines, &OnSquares, &Patterns],
        &[&Complement, &HoleTree, &HuberLaw, &Sieve],
        &[&Frontier],
        &[&Tree],
        &[&ByCounts],
    ],
};

impl Table {
    fn stages(&self, piece: Piece) -> &Stages {
        match piece {
            Piece::King => &self.kings,
            Piece::Rook => &self.rooks,
        }
    }

    fn choose<T: 'static>(
        &'static self,
        question: &Question,
        ask: &dyn Fn(&dyn Family, &mut Choice<T>),
    ) -> Box<dyn Method<T>> {
        let mut best = Choice::new(self, question);
        for families in self.stages(question.piece) {
            if best.goes_on() {
                families.iter().for_each(|&family| ask(family, &mut best));
            }
        }
        best.finish().unwrap_or_else(beaten)
    }
}

/// Stands for the best method where none was worth planning beside a rival. It loses to any other.
fn beaten<T: 'static>() -> Box<dyn Method<T>> {
    const NAME: &str = "no method within reach";
    const ENDLESS: Estimate = Estimate { seconds: f64::INFINITY, bytes: f64::INFINITY };
    let refuse =
        |run: Run| Err(run.budget.admit(ENDLESS, &NAME).expect_err("no budget is endless"));
    simple(NAME, |_| ENDLESS, refuse)
}

impl Planner for Table {
    fn counts(&'static self, question: &Question) -> Box<dyn Method<Counts>> {
        let want = match (question.piece, question.want.within(question.most)) {
            (Piece::Rook, _) => question.want,
            (Piece::King, None) => return too_many(),
            (Piece::King, _) if question.most == 0 => return no_squares(),
            (Piece::King, Some(want)) => want,
        };
        let question = &Question { want, ..*question };
        self.choose(question, &|family, best| family.counts(question, best))
    }

    fn odds(&'static self, question: &Question) -> Box<dyn Method<SquareCounts>> {
        if !(1..=question.most).contains(&question.pieces()) {
            return too_many();
        }
        self.choose(question, &|family, best| family.odds(question, best))
    }

    /// The choice is made for one agreed machine, so that a seed gives the same draws on all.
    fn draws(&'static self, question: &Question, how_many: u64) -> SourceMethod {
        let question = &Question { budget: &question.budget.anywhere(), ..*question };
        match question.pieces() {
            0 => no_pieces(iter::repeat(Vec::new())),
            pieces if pieces > question.most => no_placement(),
            _ => self.choose(question, &|family, best| family.draws(question, how_many, best)),
        }
    }

    fn list(&'static self, question: &Question) -> SourceMethod {
        match question.pieces() {
            0 => no_pieces(iter::once(Vec::new())),
            pieces if pieces > question.most => no_placement(),
            _ => self.choose(question, &|family, best| family.list(question, best)),
        }
    }
}
