//! Chooses how to count rooks.

use super::{
    complement::Complement, dfs::Dfs, frontier::Frontier, glynn::Glynn, matching, parts,
    patterns::Patterns, sieve::Sieve,
};
use crate::engine::{
    board::Board,
    claims::Piece,
    plan::{Budget, Effort, Modulus, Want},
    product::{self, Part},
    run::{Choice, Method, TooMany, boxed},
    tree::{Circuit, Elimination},
};

/// How many times over a board may be traded for its holes: the holes' parts may be dense in turn.
const MAX_COMPLEMENTS: usize = 2;

/// Choosing the sieve's offsets and making its tables take about this long.
const WORTH_A_SIEVE_SECONDS: f64 = 3e-4;

/// The cheapest way to count rooks on a board.
pub fn plan(board: &Board, want: Want, modulus: Modulus, budget: &Budget) -> Box<dyn Method> {
    if let Some(search) = Dfs::new(board, want) {
        return boxed(search);
    }
    let effort = &Effort::default();
    Planner { modulus, budget, effort, complements: MAX_COMPLEMENTS, rival_seconds: f64::INFINITY }
        .by_parts(board, want)
}

#[derive(Clone, Copy)]
struct Planner<'a> {
    modulus: Modulus,
    budget: &'a Budget,
    effort: &'a Effort,
    complements: usize,
    /// A plan that takes longer than this will not be chosen, so it is not worth improving.
    rival_seconds: f64,
}

impl Planner<'_> {
    fn by_parts(mut self, board: &Board, want: Want) -> Box<dyn Method> {
        let mut parts = parts::split(board);
        let most = parts.iter().map(|part| part.most).sum();
        let Some(want) = want.within(most) else { return boxed(TooMany) };
        if want.span(most).first == most {
            parts = parts
                .iter()
                .flat_map(|part| parts::split(&matching::essential(&part.board)))
                .collect();
        }
        // The holes of holes that hang together are the board again.
        let (rows, columns) = board.size();
        let is_whole = |part: &Part| part.board.size() == (rows.max(columns), rows.min(columns));
        if self.complements < MAX_COMPLEMENTS && parts.iter().any(is_whole) {
            self.complements = 0;
        }
        product::of_parts(&parts, want, self.modulus, |part, want| self.whole(part, want))
    }

    /// Plans a connected board that is no wider than tall.
    fn whole(self, Part { board, most }: &Part, want: Want) -> Box<dyn Method> {
        if let Some(search) = Dfs::new(board, want) {
            return boxed(search);
        }
        let Self { modulus, budget, effort, .. } = self;
        let span = want.span(*most);
        let to_beat = |best: &Choice| self.rival_seconds.min(best.to_beat());
        let mut best = Choice::new(budget, boxed(Glynn::new(board, want, span, modulus)));
        best.offer(Patterns::new(board, want, span).map(boxed));

        let is_one_count = span.len() == 1 && to_beat(&best) > WORTH_A_SIEVE_SECONDS;
        let sieve = is_one_count.then(|| Sieve::new(board, span.first)).flatten();
        let by_sieve = sieve.as_ref().map_or(f64::INFINITY, |sieve| sieve.estimate(budget).seconds);
        let to_beat = |best: &Choice| to_beat(best).min(2.0 * by_sieve);
        if self.complements > 0 && board.is_dense() {
            let inner =
                Self { complements: self.complements - 1, rival_seconds: to_beat(&best), ..self };
            let plan =
                |holes: &Board, want, modulus| Self { modulus, ..inner }.by_parts(holes, want);
            best.offer(Some(boxed(Complement::new(board, want, span, modulus, plan))));
        }
        best.offer(
            Frontier::search(board, want, span, modulus, to_beat(&best), budget, effort).map(boxed),
        );
        if !board.is_dense() {
            let circuits = Circuit::search(
                Piece::Rook,
                board,
                want.terms(*most),
                to_beat(&best),
                budget,
                effort,
            );
            best.offer(circuits.into_iter().map(|it| Elimination::plan(it, want, modulus)));
        }
        best.offer(
            sieve.filter(|_| by_sieve < 2.0 * best.to_beat()).map(Sieve::refined).map(boxed),
        );
        best.method
    }
}
