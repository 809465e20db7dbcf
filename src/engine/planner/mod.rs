//! The table of methods, and the choice among them.
//!
//! The families are asked [`Stage`] by stage for what they can offer, and the cheapest is kept. The
//! order of the table means nothing. To add a method, write its [`Family`] and give it a line here:
//! the tests loop over the same table.

#[cfg(test)]
mod tests;

use std::{fmt, iter};

use crate::engine::{
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family, Planner, SquareCounts, Stage},
    methods::{
        by_counts::ByCounts,
        by_squares::BySquares,
        kings::{Bands, Islands, Narrowed, Priced, Strip, Sweep, Windows},
        rejection::{OnLines, OnSquares},
        rooks::{Complement, Dfs, Frontier, Glynn, HuberLaw, Matched, Parts, Patterns, Sieve},
        tree::{HoleTree, Tree},
    },
    question::{Budget, Piece, Question},
    run::{Method, Run, SourceMethod, boxed, no_pieces, no_placement, no_squares, too_many},
};

type Families = &'static [&'static dyn Family];

/// The planner, and the families that it asks for each piece.
pub struct Table {
    kings: Families,
    rooks: Families,
}

pub static TABLE: Table = Table {
    kings: &[
        &Bands, &ByCounts, &BySquares, &Islands, &Narrowed, &OnSquares, &Priced, &Strip, &Sweep,
        &Tree, &Windows,
    ],
    rooks: &[
        &ByCounts,
        &BySquares,
        &Complement,
        &Dfs,
        &Frontier,
        &Glynn,
        &HoleTree,
        &HuberLaw,
        &Matched,
        &OnLines,
        &OnSquares,
        &Parts,
        &Patterns,
        &Sieve,
        &Tree,
    ],
};

impl Table {
    fn families(&self, piece: Piece) -> Families {
        match piece {
            Piece::King => self.kings,
            Piece::Rook => self.rooks,
        }
    }

    fn choose<T>(
        &'static self,
        question: &Question,
        ask: &dyn Fn(&dyn Family, &mut Choice<T>),
    ) -> Box<dyn Method<T>> {
        let mut best = Choice::new(self, question);
        for stage in Stage::ALL {
            if !best.goes_on() {
                break;
            }
            let families = self.families(question.piece).iter();
            for &family in families.filter(|family| family.stage(question) == stage) {
                ask(family, &mut best);
            }
        }
        best.finish().unwrap_or_else(|| boxed(Beaten))
    }
}

/// Stands for the best method where none was worth planning beside a rival. It loses to any other.
struct Beaten;

impl<T> Method<T> for Beaten {
    fn estimate(&self, _: &Budget) -> Estimate {
        Estimate { seconds: f64::INFINITY, bytes: f64::INFINITY }
    }

    fn run(&self, run: Run) -> Result<T, Error> {
        Err(run
            .budget
            .admit(Method::<T>::estimate(self, run.budget), self)
            .expect_err("no budget is endless"))
    }
}

impl fmt::Display for Beaten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no method within reach")
    }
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
