//! The table of methods, and the choice among them.
//!
//! The families are asked stage by stage for what they can offer, and the cheapest is kept. Those that
//! are quick to plan come first, since a search for a plan gets a share of the time that it could
//! save. The families of one stage have the same time to beat, so their order means nothing.
//!
//! To add a method, write its [`Family`] and name it in one of the [`Stages`]. The tests loop
//! over the same table.

#[cfg(test)]
mod tests;

use std::iter;

use crate::engine::{
    board::Board,
    count::Count,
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

type Families = &'static [&'static dyn Family];

/// The families for one piece, by what it costs to plan them. They are asked in this order.
#[derive(Clone, Copy)]
struct Stages {
    /// They see at a glance that a board is of their kind, and may settle the choice.
    shortcuts: Families,
    /// A formula prices them.
    formulas: Families,
    /// A trial prices them, or a plan for another board.
    trials: Families,
    /// They search for an order or a split, in a time that is about linear.
    short_searches: Families,
    /// They search for as long as the best so far could repay.
    long_searches: Families,
    /// They plan the question again in another form, or make one count after another.
    reductions: Families,
}

impl Stages {
    fn in_order(self) -> [Families; 6] {
        let Self { shortcuts, formulas, trials, short_searches, long_searches, reductions } = self;
        [shortcuts, formulas, trials, short_searches, long_searches, reductions]
    }
}

/// The planner, and the families that it asks for each piece.
pub struct Table {
    kings: Stages,
    rooks: Stages,
}

pub static TABLE: Table = Table {
    kings: Stages {
        shortcuts: &[&Bands, &Strip],
        formulas: &[&OnSquares, &Sweep, &Windows],
        trials: &[&Priced],
        short_searches: &[&Islands],
        long_searches: &[&Tree],
        reductions: &[&ByCounts, &BySquares, &Narrowed],
    },
    rooks: Stages {
        shortcuts: &[&Dfs, &Matched, &Parts],
        formulas: &[&BySquares, &Glynn, &OnLines, &OnSquares, &Patterns],
        trials: &[&Complement, &HoleTree, &HuberLaw, &Sieve],
        short_searches: &[&Frontier],
        long_searches: &[&Tree],
        reductions: &[&ByCounts],
    },
};

impl Table {
    fn stages(&self, piece: Piece) -> [Families; 6] {
        match piece {
            Piece::King => self.kings.in_order(),
            Piece::Rook => self.rooks.in_order(),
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

/// The count of rooks on a board so small that there is nothing to choose.
pub fn rooks_at_once(board: &Board, rooks: usize) -> Option<Count> {
    Dfs::at_once(board, rooks)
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
