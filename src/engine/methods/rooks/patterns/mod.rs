//! Few rooks on any board: Möbius inversion over the ways in which rooks can coincide.
//!
//! Number k rooks and drop each on any usable square. Asking some to share rows and some to share
//! columns gives a small graph, with a vertex for each line and an edge for each rook. The drops
//! that comply are the homomorphisms from that graph to the board:
//!
//! ```text
//! rooks 1 and 2 share a row,       1 2 .        column - row - column - row
//! 2 and 3 share a column           . 3 .               1     2        3
//! ```
//!
//! Summing these over all pairs of set partitions, each weighted by the product of
//! (−1)^(size − 1) · (size − 1)! over its blocks, leaves the drops in which nothing is shared:
//! k! times the count. Up to k = 7 every graph is series-parallel, so [`homomorphisms`] counts it
//! with a few matrix products: cubic time in the side, and quadratic up to k = 3.

mod homomorphisms;

use std::collections::HashMap;

use self::homomorphisms::{Homomorphisms, Pattern};
use crate::engine::{
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family},
    logarithm::power,
    question::{Budget, Question, Span, Want},
    run::{Method, Run, boxed},
};

/// Eight edges can make a subdivided K₄, which no product of matrices counts.
const MAX_ROOKS: usize = 7;

/// Steps of reading a square and of starting a graph, and the terms of a product in one step.
const SQUARE_WORDS: f64 = 2.0;
const GRAPH_STARTS: f64 = 20.0;
const TERMS_IN_A_WORD: f64 = 2.5;

/// No graph of seven edges keeps more matrices at once.
const MATRICES_HELD: f64 = 5.0;

/// The block that each rook is in, with blocks numbered in order of appearance.
type Partition = Vec<usize>;

pub struct Patterns;

struct PatternCounts {
    board: Board,
    want: Want,
    span: Span,
    /// The cost of each line of the matrices, and of all else.
    line: Estimate,
    rest: Estimate,
}

impl Family for Patterns {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if question.span().last <= MAX_ROOKS {
            best.offer(boxed(PatternCounts::new(question)));
        }
    }
}

impl PatternCounts {
    fn new(question: &Question) -> Self {
        let Question { board, want, .. } = *question;
        let span = question.span();
        let rooks = span.last;
        let (rows, columns) = board.size();
        let squares = (rows * columns) as f64;
        let side = rows.max(columns);
        // Each further rook about triples the graphs. The first cycle comes with the fourth.
        let graphs = power(3.0, rooks) / 3.0;
        let products = if rooks < 4 { 0.0 } else { power(6.0, rooks - 4) / 2.0 };
        let line = Estimate::FREE.plus(Step::Word.times(products * squares / TERMS_IN_A_WORD), 0.0);
        let rest = Estimate {
            seconds: graphs
                * (Step::Word.times(squares * SQUARE_WORDS) + Step::Start.times(GRAPH_STARTS)),
            bytes: products.ceil().min(MATRICES_HELD) * 16.0 * (side * side) as f64 + squares / 2.0,
        };
        Self { board: board.clone(), want, span, line, rest }
    }

    fn schedule(&self, budget: &Budget) -> (usize, Estimate) {
        budget.share_out(self.board.size().0.max(self.board.size().1) as f64, self.line)
    }
}

impl Method for PatternCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.schedule(budget).1.plus(self.rest.seconds, self.rest.bytes)
    }

    fn run(&self, Run { budget, progress, .. }: Run) -> Result<Vec<Count>, Error> {
        let sums: Vec<_> = self.span.iter().map(weighted_graphs).collect();
        let graphs = sums.iter().flat_map(HashMap::keys).flatten();
        let mut counted = HashMap::<_, _>::from_iter(graphs.map(|graph| (graph, Count::ZERO)));
        let maps = Homomorphisms::new(&self.board, self.schedule(budget).0);
        let each = progress.part(1.0 / counted.len().max(1) as f64);
        for (graph, count) in &mut counted {
            let ways = maps.count(graph, each)?;
            *count = Count::from_limbs(&[ways as u64, (ways >> 64) as u64]);
        }

        let count = |(rooks, sum): (usize, &HashMap<Vec<Pattern>, i64>)| {
            let [mut count, mut excess] = [Count::ZERO, Count::ZERO];
            for (graphs, weight) in sum {
                let ways =
                    graphs.iter().fold(Count::from(1), |ways, graph| ways.times(&counted[graph]));
                let side = if *weight > 0 { &mut count } else { &mut excess };
                side.add_multiple(&ways, weight.unsigned_abs());
            }
            count.subtract(&excess);
            count.scale(1, (1..=rooks as u64).product());
            count
        };
        Ok(self.want.answer(self.span.iter().zip(&sums).map(count).collect()))
    }

    fn describe(&self) -> String {
        "Moebius inversion over the patterns in which few rooks share lines".into()
    }
}

/// The sum for this many rooks: the weight of each product of connected graphs.
fn weighted_graphs(rooks: usize) -> HashMap<Vec<Pattern>, i64> {
    let partitions = partitions(rooks);
    // Renumbering the rooks changes nothing, so one partition stands for all of its shape.
    let mut shapes: HashMap<Vec<usize>, (&Partition, i64)> = HashMap::new();
    for rows in &partitions {
        shapes.entry(shape(rows)).or_insert((rows, 0)).1 += moebius(rows);
    }
    let mut sum = HashMap::new();
    for columns in &partitions {
        let weight = moebius(columns);
        for (rows, weight_of_rows) in shapes.values() {
            let graphs = Pattern::components(rows.iter().copied().zip(columns.iter().copied()));
            *sum.entry(graphs).or_default() += weight * weight_of_rows;
        }
    }
    sum
}

fn partitions(rooks: usize) -> Vec<Partition> {
    let with_another_rook = |partition: Partition| {
        let blocks = partition.iter().max().map_or(0, |last| last + 1);
        (0..=blocks).map(move |block| [&partition[..], &[block]].concat())
    };
    (0..rooks)
        .fold(vec![Vec::new()], |all, _| all.into_iter().flat_map(with_another_rook).collect())
}

/// The sizes of the blocks, in rising order.
fn shape(partition: &Partition) -> Vec<usize> {
    let size = |block| partition.iter().filter(|&&of| of == block).count();
    let mut sizes: Vec<usize> = (0..).map(size).take_while(|&size| size > 0).collect();
    sizes.sort_unstable();
    sizes
}

fn moebius(partition: &Partition) -> i64 {
    shape(partition).into_iter().flat_map(|size| 1..size as i64).map(|factor| -factor).product()
}
