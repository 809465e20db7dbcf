//! Chooses among the orders, in a part of the time that a rival method would take.

use std::iter;

use super::{
    circuit::{Circuit, SQUARE_BYTES},
    graph::{Claim, Graph},
    order,
    shape::{Cost, Growth, Shape, walk_seconds},
};
use crate::engine::{
    board::Board,
    cost::Step,
    question::{Piece, Question},
};

/// The search may take this fraction of the time of the best other method.
const PLANNING_SHARE: f64 = 0.25;

/// A shape with this many times the pairs of another is not expected to make up for them.
const MOST_EXCESS: f64 = 30.0;

impl Circuit {
    /// The circuits that may beat a rival, where states hold up to `terms` numbers each, and that do
    /// not take too much to make. The first has the fewest pairs. A second has cheaper joins, but
    /// its states were only guessed, so the two are left to their own estimates.
    pub fn search(question: &Question, terms: usize, rival_seconds: f64) -> Vec<Self> {
        let Question { piece, board, budget, effort, .. } = *question;
        let allowed = effort.left().min(PLANNING_SHARE * rival_seconds);
        let squares = board.squares() as f64;
        let order_seconds = Step::Start.times(squares);
        if squares == 0.0 || 3.0 * order_seconds > allowed || squares * SQUARE_BYTES > budget.bytes
        {
            return Vec::new();
        }
        let graph = Graph::new(piece, board);
        let mut seconds = allowed - 2.0 * order_seconds;
        let (orders, states) = quick_orders(piece, board, &graph);
        let most = Cost { pairs: 8.0 * seconds / walk_seconds(1.0), seconds: rival_seconds };
        let offer = |mut best: Vec<Shape>, order: &Vec<Claim>| {
            let pairs = best.first().map_or(most.pairs, |it| MOST_EXCESS * it.cost.pairs);
            let most = Cost { pairs: pairs.min(most.pairs), ..most };
            best.extend(Shape::new(&graph, order, Growth { states, terms }, most));
            narrowest_and_quickest(best)
        };
        let mut best = orders.iter().fold(Vec::new(), offer);

        // This order takes long to find, so it gets no more time than it could save.
        let saving = |Cost { pairs, seconds }: Cost| (Step::Lookup.times(pairs) + seconds) / 2.0;
        let mut share = best
            .last()
            .map_or(f64::INFINITY, |best| saving(best.cost))
            .min(seconds / 3.0)
            .min(rival_seconds / 100.0);
        seconds -= share;
        if share > 4.0 * order_seconds {
            best = order::least_fill(&graph, &mut share).iter().fold(best, offer);
        }
        seconds += share;

        let mut circuits = Vec::new();
        let mut to_beat = rival_seconds;
        let mut bytes = budget.bytes;
        for shape in best {
            let own = shape.cost.seconds;
            let mut share = seconds.min(to_beat);
            seconds -= share;
            if let Some(circuit) = Self::new(&graph, shape, bytes, &mut share) {
                to_beat = own;
                bytes -= circuit.bytes;
                circuits.push(circuit);
            }
            seconds += share;
        }
        effort.spend(allowed - seconds);
        circuits
    }
}

/// Some orders that take little to find, and how a table's states grow with each claim.
fn quick_orders(piece: Piece, board: &Board, graph: &Graph) -> (Vec<Vec<Claim>>, f64) {
    let inward = order::inward(graph);
    match piece {
        Piece::King => {
            let mut orders = vec![inward];
            orders.extend(order::by_lines(graph, board.size().1));
            orders.extend((!board.is_full()).then(|| order::by_cuts(graph, board.size().1)));
            (orders, 1.55)
        }
        Piece::Rook => (vec![order::by_growth(graph, &inward), inward], 2.0),
    }
}

/// The shape with the fewest pairs, and the quickest if that is much quicker.
fn narrowest_and_quickest(mut shapes: Vec<Shape>) -> Vec<Shape> {
    shapes.sort_by(|a, b| a.cost.pairs.total_cmp(&b.cost.pairs));
    let mut shapes = shapes.into_iter();
    let Some(narrowest) = shapes.next() else { return Vec::new() };
    let quicker = shapes.filter(|it| 1.5 * it.cost.seconds < narrowest.cost.seconds);
    let quickest = quicker.min_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    iter::once(narrowest).chain(quickest).collect()
}

/// The most pieces that fit, if a tree is narrow enough to be worth a share of a rival's time.
pub fn most(question: &Question, rival_seconds: f64) -> Option<usize> {
    Circuit::search(question, 1, rival_seconds)
        .pop()
        .map(|circuit| super::tables::most_pieces(&circuit))
}
