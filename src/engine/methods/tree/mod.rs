//! Both pieces on thin boards, by [elimination](crate::engine::elimination) along a tree. Its circuit is
//! walked forwards over a ring for [`counts`], and backwards for [`odds`], [`draws`] and a [`list`].

mod counts;
mod drawer;
mod draws;
mod hole_odds;
mod list;
mod odds;
mod unmade;

use std::sync::Arc;

pub use self::hole_odds::HoleTree;
use self::{counts::TreeCounts, draws::TreeDraws, odds::Uses};
use crate::engine::{
    elimination::Outline,
    estimate::Estimate,
    family::{Choice, Counts, Family, SquareCounts},
    question::{Piece, Question, Want, choice_bits},
    run::{RingWork, Rings, Source},
};

/// A rectangle has no better order than a sweep's. On a narrow one, a tree can gain by its
/// polynomials, which are short where a sweep needs every point. These are the widest on which it
/// was seen to, for counts and for odds.
const WIDEST_FULL_FOR_COUNTS: usize = 20;
const WIDEST_FULL_FOR_ODDS: usize = 14;

pub struct Tree;

impl Family for Tree {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let Question { piece, board, most, want, modulus, .. } = *question;
        let may_win = match (piece, want) {
            (Piece::Rook, _) => !board.is_dense(),
            (Piece::King, Want::Total) => !board.is_full(),
            (Piece::King, Want::Counts(_)) => {
                !board.is_full() || board.short_side() <= WIDEST_FULL_FOR_COUNTS
            }
        };
        let price = |outline: &Outline| {
            let (work, _) = outline.work(want.terms(most));
            let bytes = work.bytes + outline.size.held();
            let work = RingWork { bytes, results: want.len() as f64, ..work };
            Rings { bits: choice_bits(board.squares(), question.span()), modulus, work }
        };
        if may_win {
            let plan = move |circuit| TreeCounts::plan(circuit, want, modulus);
            unmade::offer(question, want.terms(most), best, &price, Arc::new(plan));
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        let Question { piece, board, most, want, .. } = *question;
        let pieces = question.pieces();
        let price = |outline: &Outline| {
            let work = Uses::work(outline.size, outline.work(want.terms(most)));
            Rings { bits: choice_bits(board.squares(), question.span()), modulus: None, work }
        };
        if piece == Piece::Rook || !board.is_full() || board.short_side() <= WIDEST_FULL_FOR_ODDS {
            let plan = move |circuit| odds::plan(circuit, pieces);
            unmade::offer(question, want.terms(most), best, &price, Arc::new(plan));
        }
    }

    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        let (board, pieces, draws) = (question.board.clone(), question.pieces(), how_many as f64);
        let price = |outline: &Outline| over_no_ring(TreeDraws::cost(outline.size, pieces, draws));
        let plan = move |circuit| TreeDraws::plan(circuit, &board, pieces, draws);
        unmade::offer(question, 1, best, &price, Arc::new(plan));
    }

    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        let (board, pieces) = (question.board.clone(), question.pieces());
        let price = |outline: &Outline| over_no_ring(list::cost(outline.size));
        let plan = move |circuit| list::plan(circuit, &board, pieces as u32);
        unmade::offer(question, 1, best, &price, Arc::new(plan));
    }
}

fn over_no_ring(Estimate { seconds, bytes }: Estimate) -> Rings {
    Rings { bits: 0.0, modulus: None, work: RingWork { seconds, bytes, ..RingWork::default() } }
}
