//! The planner for kings. Nothing here reads the built-in table or shares code with its generator.

mod bound;
mod parts;
mod sweep;
#[cfg(test)]
mod tests;
mod windows;

use self::{sweep::Sweep, windows::Windows};
use crate::engine::{
    arithmetic::simd::Simd,
    board::Board,
    plan::{Budget, Want},
    product::Product,
    run::{Method, TooMany, boxed, keep_better},
};

/// The cheapest way to count kings on a board.
pub fn plan(board: &Board, want: Want, budget: &Budget) -> Box<dyn Method> {
    let most = bound::most_kings(board);
    let Some(want) = want.within(most) else { return boxed(TooMany) };
    let mut best = plan_whole(board, most, want, budget);
    if let Some(parts) = parts::split(board, best.estimate()) {
        let Some(want) = want.within(parts.iter().map(|part| part.most).sum()) else {
            return boxed(TooMany);
        };
        let product = Product::new(&parts, want, |part, want| {
            plan_whole(&part.board, part.most, want, budget)
        });
        keep_better(budget, &mut best, Some(product));
    }
    best
}

/// The cheapest way that does not split the board. At most `most` kings fit on it.
fn plan_whole(board: &Board, most: usize, want: Want, budget: &Budget) -> Box<dyn Method> {
    let turned = board.transposed();
    let (tall, wide) =
        if board.size() >= turned.size() { (board, &turned) } else { (&turned, board) };

    let sweep = |board, simd| Sweep::new(board, most, want, simd, budget);
    let mut best = boxed(sweep(tall, Simd::widest()));
    // The wider frontier can win on a board that is its own mirror image only that way round.
    if !board.is_full() {
        keep_better(budget, &mut best, Some(sweep(wide, Simd::widest())));
    }
    // Narrower vectors make more passes, each in less memory.
    if best.estimate().bytes > budget.bytes {
        Simd::available()
            .rev()
            .for_each(|simd| keep_better(budget, &mut best, Some(sweep(tall, simd))));
    }
    if let Want::Counts(span) = want {
        keep_better(budget, &mut best, Windows::new(tall, wide, span, budget));
    }
    best
}
