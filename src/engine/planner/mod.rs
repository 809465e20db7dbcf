//! The table of methods, and the choice among them.
//!
//! Each family in the table is asked in turn for what it can offer, and the cheapest is kept. Those
//! that are quick to plan come first, since a search for a plan gets a share of the time that it
//! could save. To add a method, write its [`Family`] and give it a line here: the tests loop over
//! the same table.

#[cfg(test)]
mod tests;

use std::{fmt, iter};

use crate::engine::{
    error::Error,
    estimate::Estimate,
    methods::{
        by_counts::ByCounts,
        by_squares::BySquares,
        family::{Choice, Counts, Family, Planner, SquareCounts},
        kings::{Bands, Islands, Narrowed, Priced, Strip, Sweep, Windows},
        product,
        rejection::{OnLines, OnSquares},
        rooks::{
            self, Complement, Dfs, Frontier, Glynn, HuberLaw, Matched, Patterns, Shared, Sieve,
        },
        tree::{HoleTree, Tree},
    },
    question::{Budget, Piece, Question},
    run::{Method, Run, SourceMethod, boxed, no_pieces, no_placement, too_many},
};

const KINGS: &[&dyn Family] = &[
    &Strip, &Bands, &Sweep, &Windows, &OnSquares, &Priced, &Islands, &Narrowed, &Tree, &BySquares,
    &ByCounts,
];

const ROOKS: &[&dyn Family] = &[
    &Dfs,
    &Matched,
    &BySquares,
    &OnSquares,
    &OnLines,
    &HuberLaw,
    &Glynn,
    &Patterns,
    &Sieve,
    &Complement,
    &HoleTree,
    &Frontier,
    &Tree,
    &ByCounts,
];

/// The planner that reads the table.
pub struct Table;

fn families(piece: Piece) -> &'static [&'static dyn Family] {
    match piece {
        Piece::King => KINGS,
        Piece::Rook => ROOKS,
    }
}

fn choose<T>(question: &Question, ask: &dyn Fn(&dyn Family, &mut Choice<T>)) -> Box<dyn Method<T>> {
    let mut best = Choice::new(&Table, question);
    for &family in families(question.piece) {
        ask(family, &mut best);
        if best.is_settled() {
            break;
        }
    }
    best.finish().unwrap_or_else(|| boxed(Beaten))
}

/// Stands for the best method where none was worth planning beside a rival. It loses to any other.
struct Beaten;

impl<T> Method<T> for Beaten {
    fn estimate(&self, _: &Budget) -> Estimate {
        Estimate { seconds: f64::INFINITY, bytes: f64::INFINITY }
    }

    fn run(&self, run: Run) -> Result<T, Error> {
        let estimate = Method::<T>::estimate(self, run.budget);
        Err(Error::OverBudget {
            estimate,
            method: self.to_string(),
            over_time: true,
            over_memory: true,
        })
    }
}

impl fmt::Display for Beaten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no method within reach")
    }
}

fn choose_counts(question: &Question) -> Box<dyn Method> {
    choose(question, &|family, best| family.counts(question, best))
}

/// A board of rooks loses the squares that no wanted placement uses, and is split into parts.
fn rook_counts_by_parts(question: &Question) -> Box<dyn Method> {
    let Some((parts, want)) = rooks::parts_for(question.board, question.want) else {
        return too_many();
    };
    let mut question = Question { want, ..*question };
    // The holes of holes that hang together are the board again.
    if question.is_about_holes()
        && parts.iter().any(|part| part.board.area() == question.board.area())
    {
        question.complements_left = 0;
    }
    product::of_parts(&question, &parts, &choose_counts)
}

impl Planner for Table {
    fn counts(&self, question: &Question) -> Box<dyn Method<Counts>> {
        match (question.piece, question.want.within(question.most)) {
            (Piece::Rook, _) if Dfs::takes(question.board) => choose_counts(question),
            (Piece::Rook, _) => rook_counts_by_parts(question),
            (Piece::King, None) => too_many(),
            (Piece::King, Some(want)) if question.most == 0 => {
                product::of_parts(&Question { want, ..*question }, &[], &choose_counts)
            }
            (Piece::King, Some(want)) => choose_counts(&Question { want, ..*question }),
        }
    }

    fn odds(&self, question: &Question) -> Box<dyn Method<SquareCounts>> {
        let plan =
            |question: &Question| choose(question, &|family, best| family.odds(question, best));
        match question.piece {
            _ if !(1..=question.most).contains(&question.pieces()) => too_many(),
            Piece::King => plan(question),
            Piece::Rook => Shared::new(question, &plan).map_or_else(too_many, boxed),
        }
    }

    /// The choice is made for one agreed machine, so that a seed gives the same draws on all.
    fn draws(&self, question: &Question, how_many: u64) -> SourceMethod {
        let question = &Question { budget: &question.budget.anywhere(), ..*question };
        let plan = |question: &Question| {
            choose(question, &|family, best| family.draws(question, how_many, best))
        };
        match question.piece {
            _ if question.pieces() == 0 => no_pieces(iter::repeat(Vec::new())),
            _ if question.pieces() > question.most => no_placement(),
            Piece::King => plan(question),
            Piece::Rook => Shared::new(question, &plan).map_or_else(no_placement, boxed),
        }
    }

    fn list(&self, question: &Question) -> SourceMethod {
        match question.pieces() {
            0 => no_pieces(iter::once(Vec::new())),
            pieces if pieces > question.most => no_placement(),
            _ => choose(question, &|family, best| family.list(question, best)),
        }
    }
}
