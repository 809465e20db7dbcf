//! Chooses how to count kings.

use super::{
    bound, parts,
    strip::Strip,
    sweep::{ModularTotal, Sweep},
    windows::Windows,
};
use crate::engine::{
    board::Board,
    claims::Piece,
    plan::{Budget, Effort, Modulus, Want},
    product::{self, Part},
    run::{Choice, Method, TooMany, boxed},
    tree::{Circuit, Elimination},
};

const WIDEST_FULL_TREE: usize = 20;

/// The cheapest way to count kings on a board.
pub fn plan(board: &Board, want: Want, modulus: Modulus, budget: &Budget) -> Box<dyn Method> {
    let most = bound::most_kings(board);
    let Some(want) = want.within(most) else { return boxed(TooMany) };
    if most == 0 {
        return product::of_parts(&[], want, modulus, |_, _| boxed(TooMany));
    }
    let effort = &Effort::default();
    let or_by_tree = |mut best: Choice, board: &Board, most: usize, want: Want| {
        // A rectangle has no better order than a sweep's. On a narrow one, a tree can gain by its
        // polynomials, which are short where a sweep needs every point.
        if !board.is_full()
            || matches!(want, Want::Counts(_))
                && board.size().0.min(board.size().1) <= WIDEST_FULL_TREE
        {
            let circuits = Circuit::search(
                Piece::King,
                board,
                want.terms(most),
                best.to_beat(),
                budget,
                effort,
            );
            best.offer(circuits.into_iter().map(|it| Elimination::plan(it, want, modulus)));
        }
        best.method
    };
    let mut best = by_lines(board, most, want, modulus, budget);
    if let Some(parts) = parts::split(board, best.estimate) {
        let Some(want) = want.within(parts.iter().map(|part| part.most).sum()) else {
            return boxed(TooMany);
        };
        let part = |Part { board, most }: &Part, want| {
            or_by_tree(by_lines(board, *most, want, modulus, budget), board, *most, want)
        };
        best.offer(Some(product::of_parts(&parts, want, modulus, part)));
        return best.method;
    }
    or_by_tree(best, board, most, want)
}

/// The cheapest way that goes along the board. At most `most` kings fit on the board.
fn by_lines<'a>(
    board: &Board,
    most: usize,
    want: Want,
    modulus: Modulus,
    budget: &'a Budget,
) -> Choice<'a> {
    if let Some(strip) = Strip::new(board, most, want) {
        return Choice::new(budget, boxed(strip));
    }
    let turned = board.transposed();
    let (tall, wide) =
        if board.size() >= turned.size() { (board, &turned) } else { (&turned, board) };

    let sweep = |board| match (want, modulus) {
        (Want::Total, Some(modulus)) => boxed(ModularTotal::new(board, modulus)),
        _ => boxed(Sweep::new(board, most, want, modulus)),
    };
    let mut best = Choice::new(budget, sweep(tall));
    // A slightly wider frontier can win on a board that is its own mirror image only that way round.
    if !board.is_full() && wide.size().1 <= tall.size().1 + 1 {
        best.offer(Some(sweep(wide)));
    }
    if let Want::Counts(span) = want {
        best.offer(Windows::new(tall, wide, span).map(boxed));
    }
    best
}
