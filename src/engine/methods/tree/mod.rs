//! Both pieces on thin boards, by [elimination](crate::engine::elimination) along a tree. Its circuit is
//! walked forwards over a ring for [`counts`], and backwards for [`odds`], [`draws`] and a [`list`].

mod counts;
mod drawer;
mod draws;
mod hole_odds;
mod list;
mod odds;

pub use self::hole_odds::HoleTree;
use self::{counts::TreeCounts, draws::TreeDraws, list::TreeList, odds::TreeOdds};
use crate::engine::{
    elimination::circuit::Circuit,
    family::{Choice, Counts, Family, SquareCounts, Stage},
    question::{Piece, Question, Want},
    run::{Source, boxed},
};

/// A rectangle has no better order than a sweep's. On a narrow one, a tree can gain by its
/// polynomials, which are short where a sweep needs every point. These are the widest on which it
/// was seen to, for counts and for odds.
const WIDEST_FULL_FOR_COUNTS: usize = 20;
const WIDEST_FULL_FOR_ODDS: usize = 14;

pub struct Tree;

impl Family for Tree {
    fn stage(&self, _: &Question) -> Stage {
        Stage::LongSearch
    }

    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let Question { piece, board, most, want, modulus, .. } = *question;
        let may_win = match (piece, want) {
            (Piece::Rook, _) => !board.is_dense(),
            (Piece::King, Want::Total) => !board.is_full(),
            (Piece::King, Want::Counts(_)) => {
                !board.is_full() || board.short_side() <= WIDEST_FULL_FOR_COUNTS
            }
        };
        if may_win {
            for circuit in Circuit::search(question, want.terms(most), best.to_beat()) {
                best.offer(TreeCounts::plan(circuit, want, modulus));
            }
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        let Question { piece, board, most, want, .. } = *question;
        if piece == Piece::Rook || !board.is_full() || board.short_side() <= WIDEST_FULL_FOR_ODDS {
            for circuit in Circuit::search(question, want.terms(most), best.to_beat()) {
                best.offer(TreeOdds::plan(circuit, question.pieces()));
            }
        }
    }

    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        for circuit in Circuit::search(question, 1, best.to_beat()) {
            best.offer(TreeDraws::plan(
                circuit,
                question.board,
                question.pieces(),
                how_many as f64,
            ));
        }
    }

    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        for circuit in Circuit::search(question, 1, best.to_beat()) {
            best.offer(boxed(TreeList::new(circuit, question.board, question.pieces())));
        }
    }
}
