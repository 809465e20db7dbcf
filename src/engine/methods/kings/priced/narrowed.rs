//! Takes off the squares that no wanted placement uses, and hands what is left to the planner.
//!
//! A king loses what its square is overpaid, and every corner that only squares it attacks could
//! claim. If that passes the gap, no wanted placement has it. Each square that goes may rule out
//! more. Where that leaves most of the board, the strips that bound the most kings take off more.
//! This serves boards of any width.

use super::{
    may_repay,
    prices::{Price, Prices, squares_at},
    prices_of,
};
use crate::engine::{
    board::{Board, Square},
    cost::Step,
    count::Count,
    family::{Choice, Counts, Family, SquareCounts},
    fullest::{narrowing_cost, possible_squares},
    question::{Piece, Question, Want},
    run::{Source, mapped},
};

/// Passes go to and fro, and end when one takes off less than this share of the squares.
const LEAST_SHARE_FOR_A_PASS: f64 = 0.02;

/// A board is planned again only if this share of it has gone, so all the planning is bounded.
const LEAST_SHARE_FOR_A_PLAN: f64 = 0.25;

/// The steps of a pass for each square: one for each corner that is near it.
const SQUARE_BRANCHES: f64 = 16.0;

pub struct Narrowed;

impl Family for Narrowed {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if let Want::Counts(_) = question.want
            && let Some(board) = narrowed(question, best)
        {
            best.offer(best.planner.counts(&as_rival(question, &board, best)));
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        let Some(board) = narrowed(question, best) else { return };
        let method = best.planner.odds(&as_rival(question, &board, best));
        let whole = question.board.clone();
        best.offer(mapped(method, move |uses: SquareCounts| {
            let mut uses = uses.into_iter();
            let mut uses_of = |(row, column)| board.is_usable(row, column).then(|| uses.next())?;
            whole.usable().map(|square| uses_of(square).unwrap_or(Count::ZERO)).collect()
        }));
    }

    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        if let Some(board) = narrowed(question, best) {
            best.offer(best.planner.draws(&as_rival(question, &board, best), how_many));
        }
    }

    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        if let Some(board) = narrowed(question, best) {
            best.offer(best.planner.list(&as_rival(question, &board, best)));
        }
    }
}

fn as_rival<'a, T>(question: &Question<'a>, board: &'a Board, best: &Choice<T>) -> Question<'a> {
    Question { rival_seconds: best.to_beat(), ..question.about(board, question.want) }
}

/// The question's board with much of it taken off, if that can be done.
fn narrowed<T>(question: &Question, best: &Choice<T>) -> Option<Board> {
    let is_much_less =
        |left: &Board| has_lost(left, question.board.squares(), LEAST_SHARE_FOR_A_PLAN);
    let left = by_prices(question, prices_of(question, best.to_beat())?);
    if is_much_less(&left) {
        return Some(left);
    }
    let cost = narrowing_cost(&left);
    may_repay(cost, question, best.to_beat()).then(|| {
        question.effort.spend(cost.seconds);
        Some(possible_squares(&left, question.pieces())).filter(is_much_less)
    })?
}

/// Every placement of the question's kings or more is on these squares.
fn by_prices(question: &Question, mut prices: Prices) -> Board {
    let kings = question.pieces();
    let mut board = question.board.clone();
    let mut is_backwards = false;
    loop {
        let mut squares: Vec<Square> = board.usable().collect();
        if is_backwards {
            squares.reverse();
        }
        question.effort.spend(Step::Branch.times(squares.len() as f64 * SQUARE_BRANCHES));
        let gap = prices.gap(kings);
        for &square in &squares {
            if loss_of(square, &board, &prices) > gap {
                board.take_off(square);
            }
        }
        prices.lower(&board);
        if !has_lost(&board, squares.len(), LEAST_SHARE_FOR_A_PASS) {
            return board;
        }
        is_backwards = !is_backwards;
    }
}

/// Whether a board has lost more than a share of the squares that it had.
fn has_lost(board: &Board, had: usize, share: f64) -> bool {
    (had - board.squares()) as f64 > share * had as f64
}

/// The least loss of a placement with a king on this square.
fn loss_of(king @ (row, column): Square, board: &Board, prices: &Prices) -> Price {
    let (rows, columns) = board.size();
    let is_lost = |corner: Square| {
        let may_claim = |square @ (row, column): Square| {
            board.is_usable(row, column) && (square == king || !Piece::King.attacks(king, square))
        };
        !squares_at(corner).into_iter().any(may_claim)
    };
    let near = |line: usize, lines: usize| line.saturating_sub(1)..=lines.min(line + 2);
    let corners =
        near(row, rows).flat_map(|row| near(column, columns).map(move |column| (row, column)));
    prices.overpayment(king)
        + corners.filter(|&corner| is_lost(corner)).map(|corner| prices.of(corner)).sum::<Price>()
}
