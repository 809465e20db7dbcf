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
use crate::engine::{
    arithmetic::simd::Simd,
    board::Board,
    plan::{Budget, Want},
    product::{Part, Product},
    run::{Method, TooMany, boxed, keep_better},
};

/// How many times over a board may be traded for its holes: the holes' parts may be dense in turn.
const MAX_COMPLEMENTS: usize = 2;

/// The cheapest way to count rooks on a board.
pub fn plan(board: &Board, want: Want, budget: &Budget) -> Box<dyn Method> {
    if let Some(search) = Dfs::new(board, want) {
        return boxed(search);
    }
    let effort = &Effort::default();
    Planner { budget, effort, complements: MAX_COMPLEMENTS, rival_seconds: f64::INFINITY }
        .by_parts(board, want)
}

#[derive(Clone, Copy)]
struct Planner<'a> {
    budget: &'a Budget,
    effort: &'a Effort,
    complements: usize,
    /// A plan that takes longer than this will not be chosen, so it is not worth improving.
    rival_seconds: f64,
}

impl Planner<'_> {
    fn by_parts(mut self, board: &Board, want: Want) -> Box<dyn Method> {
        let parts = parts::split(board);
        let Some(want) = want.within(parts.iter().map(|part| part.most).sum()) else {
            return boxed(TooMany);
        };
        // The holes of holes that hang together are the board again.
        let (rows, columns) = board.size();
        let is_whole = |part: &Part| part.board.size() == (rows.max(columns), rows.min(columns));
        if self.complements < MAX_COMPLEMENTS && parts.iter().any(is_whole) {
            self.complements = 0;
        }
        boxed(Product::new(&parts, want, |part, want| self.whole(part, want)))
    }

    /// Plans a connected board that is no wider than tall.
    fn whole(self, Part { board, most }: &Part, want: Want) -> Box<dyn Method> {
        if let Some(search) = Dfs::new(board, want) {
            return boxed(search);
        }
        let (budget, span) = (self.budget, want.span(*most));
        let mut best = boxed(Glynn::new(board, want, span, Simd::widest(), budget));
        keep_better(budget, &mut best, Patterns::new(board, want, span, budget));

        let (rows, columns) = board.size();
        if self.complements > 0 && 3 * board.squares() >= rows * columns {
            let inner = Self {
                complements: self.complements - 1,
                rival_seconds: self.to_beat(&*best),
                ..self
            };
            let complement =
                Complement::new(board, want, span, |holes, want| inner.by_parts(holes, want));
            keep_better(budget, &mut best, Some(complement));
        }
        let frontier =
            Frontier::search(board, want, span, self.to_beat(&*best), budget, self.effort);
        keep_better(budget, &mut best, frontier);
        best
    }

    fn to_beat(self, best: &dyn Method) -> f64 {
        let fits = best.estimate().bytes <= self.budget.bytes;
        if fits { self.rival_seconds.min(best.estimate().seconds) } else { self.rival_seconds }
    }
}
