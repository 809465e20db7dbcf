//! The planner for rooks.
//!
//! A board of up to 10 × 10 is always searched depth-first. A larger one is split into independent
//! parts, and each part gets the cheapest of:
//!
//! | Method | Suits |
//! |---|---|
//! | [`dfs`] | a part of up to 10 × 10 |
//! | [`frontier`] | bands, sparse boards, staircases, blocks |
//! | [`complement`] | few holes, or holes with structure |
//! | [`glynn`] | dense boards with a short side and no structure |
//! | [`patterns`] | few rooks on any board |

mod complement;
mod dfs;
mod frontier;
mod glynn;
mod matching;
mod parts;
mod patterns;
#[cfg(test)]
mod tests;

use self::{
    complement::Complement,
    dfs::Dfs,
    frontier::{Effort, Frontier},
    glynn::Glynn,
    patterns::Patterns,
};
use crate::{
    Board,
    method::{Budget, Method, Product, TooMany, Want, boxed},
    simd::Simd,
};

/// How many times over a board may be traded for its holes: the holes' parts may be dense in turn.
const MAX_COMPLEMENTS: usize = 2;

/// The cheapest way to count rooks on a board.
pub fn plan(board: &Board, want: Want, budget: &Budget) -> Box<dyn Method> {
    match Dfs::new(board, want) {
        Some(search) => boxed(search),
        None => {
            Planner { budget, effort: Effort::default() }.by_parts(board, want, MAX_COMPLEMENTS)
        }
    }
}

struct Planner<'a> {
    budget: &'a Budget,
    effort: Effort,
}

impl Planner<'_> {
    fn by_parts(&mut self, board: &Board, want: Want, complements: usize) -> Box<dyn Method> {
        let parts = parts::split(board);
        let Some(want) = want.within(parts.iter().map(|part| part.most).sum()) else {
            return boxed(TooMany);
        };
        boxed(Product::new(&parts, want, |part, want| {
            self.whole(&part.board, part.most, want, complements)
        }))
    }

    /// Plans a connected board that is no wider than tall, on which `most` rooks fit.
    fn whole(
        &mut self,
        board: &Board,
        most: usize,
        want: Want,
        complements: usize,
    ) -> Box<dyn Method> {
        if let Some(search) = Dfs::new(board, want) {
            return boxed(search);
        }
        let (budget, span) = (self.budget, want.span(most));
        let mut best = boxed(Glynn::new(board, want, span, Simd::widest(), budget));
        budget.keep_better(&mut best, Patterns::new(board, want, span, budget));

        let (rows, columns) = board.size();
        if complements > 0 && 3 * board.squares() >= rows * columns {
            let plan_holes = |holes: &Board, want| self.by_parts(holes, want, complements - 1);
            budget.keep_better(&mut best, Some(Complement::new(board, want, span, plan_holes)));
        }
        let frontier =
            Frontier::search(board, want, span, best.estimate(), budget, &mut self.effort);
        budget.keep_better(&mut best, frontier);
        best
    }
}
