//! Chooses among the orders, in a part of the time that a rival method would take.

use std::iter;

use super::{
    circuit::{Circuit, SQUARE_BYTES},
    graph::{Claim, Graph},
    order,
    outline::Outline,
    shape::{Cost, Growth, Shape, walk_seconds},
};
use crate::engine::{
    board::Board,
    cost::Step,
    question::{Effort, Piece, Question},
    sorting::sort_by,
};

/// The search may take this fraction of the time of the best other method.
const PLANNING_SHARE: f64 = 0.25;

/// A shape with this many times the pairs of another is not expected to make up for them. On halls,
/// rings and sparse boards, a shape's guess at its pairs was from 0.08 to 13 times the truth.
const MOST_EXCESS: f64 = 30.0;

/// A second shape is kept only if it is this many times as quick: less is lost in that guess.
const LEAST_GAIN: f64 = 1.5;

/// What each claim in its scope multiplies a table's states by. A straight line of kings' corners
/// has the golden ratio, and holes make that less.
const KING_GROWTH: f64 = 1.55;
const ROOK_GROWTH: f64 = 2.0;

/// The graph and the quick orders each take about a start for each square, and a shape one more.
const ORDER_STARTS: f64 = 2.0;
const OUTLINE_STARTS: f64 = 4.0;

/// The order of least fill takes long to find, so it gets no more than this share of a rival's time.
const LEAST_FILL_SHARE: f64 = 0.01;

/// A trial circuit may take this share of the effort that is left.
const TRIAL_SHARE: f64 = 0.3;

/// A circuit that was small enough to make, or else its outline.
pub enum Tree {
    Made(Circuit),
    Outlined(Box<Outline>),
}

/// The trees that may beat a rival, where states hold up to `terms` numbers each. The first has the
/// fewest pairs. A second has cheaper joins, so the two are left to their own estimates.
pub fn trees(question: &Question, terms: usize, rival_seconds: f64) -> Vec<Tree> {
    let Question { piece, board, budget, effort, .. } = *question;
    let squares = board.squares() as f64;
    // An outline is not left to what others have spared of the effort: it may be the only plan.
    let outline_seconds = Step::Start.times(squares * OUTLINE_STARTS);
    let allowed = (PLANNING_SHARE * rival_seconds).min(Effort::most(budget));
    let least_seconds = Step::Start.times(squares * (ORDER_STARTS + 1.0));
    if squares == 0.0 || least_seconds > allowed || squares * SQUARE_BYTES > budget.bytes {
        return Vec::new();
    }
    let graph = Graph::new(piece, board);
    let mut seconds = allowed - Step::Start.times(squares * ORDER_STARTS);
    let mut trees = Vec::new();
    let mut to_beat = rival_seconds;
    for shape in shapes(question, &graph, terms, rival_seconds, &mut seconds) {
        let most_seconds = seconds.min(to_beat).min(TRIAL_SHARE * effort.left());
        let mut spent = 0.0;
        let mut spend = |more: f64| {
            spent += more;
            spent < most_seconds
        };
        let most_bytes = budget.bytes.min(effort.bytes_left(squares * SQUARE_BYTES));
        to_beat = shape.cost.seconds;
        if let Some(circuit) = Circuit::new(&graph, &shape, most_bytes, &mut spend) {
            effort.hold(circuit.size.bytes);
            trees.push(Tree::Made(circuit));
        } else if outline_seconds < seconds {
            spent += outline_seconds;
            trees.push(Tree::Outlined(Box::new(Outline::new(graph.clone(), shape))));
        }
        seconds -= spent;
    }
    effort.spend(allowed - seconds);
    trees
}

/// The `seconds` are counted down.
fn shapes(
    question: &Question,
    graph: &Graph,
    terms: usize,
    rival_seconds: f64,
    seconds: &mut f64,
) -> Vec<Shape> {
    let (orders, states) = quick_orders(question.piece, question.board, graph);
    let most_pairs = MOST_EXCESS * question.budget.seconds.min(rival_seconds) / walk_seconds(1.0);
    let offer = |mut best: Vec<Shape>, order: &Vec<Claim>| {
        let pairs =
            best.first().map_or(most_pairs, |it| most_pairs.min(MOST_EXCESS * it.cost.pairs));
        let most = Cost { pairs, seconds: rival_seconds };
        best.extend(Shape::new(graph, order, Growth { states, terms }, most));
        narrowest_and_quickest(best)
    };
    let best = orders.iter().fold(Vec::new(), offer);

    // The other order gets no more time than it could save: half of the best's.
    let saving = |Cost { pairs, seconds }: Cost| (Step::Lookup.times(pairs) + seconds) / 2.0;
    let share = best.last().map_or(f64::INFINITY, |best| saving(best.cost));
    let spare = question.effort.left_to_save(share).min(*seconds);
    let share = share.min(TRIAL_SHARE * spare).min(LEAST_FILL_SHARE * rival_seconds);
    if share < Step::Start.times(graph.squares() as f64 * OUTLINE_STARTS) {
        return best;
    }
    let mut left = share;
    let order = order::least_fill(graph, &mut left);
    *seconds -= share - left;
    order.iter().fold(best, offer)
}

/// Some orders that take little to find, and how a table's states grow with each claim.
fn quick_orders(piece: Piece, board: &Board, graph: &Graph) -> (Vec<Vec<Claim>>, f64) {
    let inward = order::inward(graph);
    match piece {
        Piece::King => {
            let mut orders = vec![inward];
            orders.extend(order::by_lines(graph, board.size().1));
            orders.extend((!board.is_full()).then(|| order::by_cuts(graph, board.size().1)));
            (orders, KING_GROWTH)
        }
        Piece::Rook => (vec![order::by_growth(graph, &inward), inward], ROOK_GROWTH),
    }
}

/// The shape with the fewest pairs, and the quickest if that is much quicker.
fn narrowest_and_quickest(mut shapes: Vec<Shape>) -> Vec<Shape> {
    sort_by(&mut shapes, |a, b| a.cost.pairs.total_cmp(&b.cost.pairs));
    let mut shapes = shapes.into_iter();
    let Some(narrowest) = shapes.next() else { return Vec::new() };
    let quicker = shapes.filter(|it| LEAST_GAIN * it.cost.seconds < narrowest.cost.seconds);
    let quickest = quicker.min_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    iter::once(narrowest).chain(quickest).collect()
}
