//! Chooses among the orders, in a part of the time that a rival method would take.

use super::{
    circuit::{Circuit, LINK_SECONDS, SQUARE_BYTES},
    graph::{Claim, Graph},
    order,
    shape::{Cost, Growth, PAIR_SECONDS, Shape},
};
use crate::engine::{
    board::Board,
    claims::Piece,
    plan::{Budget, Effort},
};

/// The search may take this fraction of the time of the best other method.
const PLANNING_SHARE: f64 = 0.25;

const ORDER_SECONDS: f64 = 1e-6;

impl Circuit {
    /// The circuit of the best order for states that hold up to `terms` numbers each, unless it
    /// cannot beat a rival, or takes too much to make.
    pub fn search(
        piece: Piece,
        board: &Board,
        terms: usize,
        rival_seconds: f64,
        budget: &Budget,
        effort: &Effort,
    ) -> Option<Self> {
        let (allowed, squares) =
            (effort.left().min(PLANNING_SHARE * rival_seconds), board.squares() as f64);
        let order_seconds = squares * ORDER_SECONDS;
        if squares == 0.0 || 3.0 * order_seconds > allowed || squares * SQUARE_BYTES > budget.bytes
        {
            return None;
        }
        let (graph, mut seconds) = (Graph::new(piece, board), allowed - 2.0 * order_seconds);
        let mut orders = vec![order::inward(&graph)];
        let states = match piece {
            Piece::King => {
                orders.extend(order::by_lines(&graph, board.size().1));
                orders.extend((!board.is_full()).then(|| order::by_cuts(&graph, board.size().1)));
                1.55
            }
            Piece::Rook => 2.0,
        };
        let most = Cost { pairs: 8.0 * seconds / PAIR_SECONDS, seconds: rival_seconds };
        let best_of = |best: Option<Shape>, order: &Vec<Claim>| {
            let seconds = best.as_ref().map_or(most.seconds, |best| best.cost.seconds);
            Shape::new(&graph, order, Growth { states, terms }, Cost { seconds, ..most }).or(best)
        };
        let mut best = orders.iter().fold(None, best_of);
        // This order takes long to find, so it gets no more time than it could save.
        let saving = |Cost { pairs, seconds }: Cost| (pairs * LINK_SECONDS + seconds) / 2.0;
        let mut share = best
            .as_ref()
            .map_or(f64::INFINITY, |best| saving(best.cost))
            .min(seconds / 3.0)
            .min(rival_seconds / 100.0);
        seconds -= share;
        if share > 4.0 * order_seconds {
            best = order::least_fill(&graph, &mut share).iter().fold(best, best_of);
        }
        seconds += share;
        let circuit = best.and_then(|best| Self::new(&graph, best, budget.bytes, &mut seconds));
        effort.spend(allowed - seconds);
        circuit
    }
}
