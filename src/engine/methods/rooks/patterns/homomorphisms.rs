//! Counts the maps from a small graph to a board that put every edge on a usable square.
//!
//! Vertices are summed out one by one. One with a single neighbour leaves a weight on that
//! neighbour, and one with two leaves a matrix between them. A connected graph of seven edges has
//! at most eight vertices, each with at most 2¹² places, so every sum fits 128 bits. A matrix lies
//! on a cycle and stands for at most five vertices, so its entries fit 64.

use std::borrow::Cow;

use crate::engine::{
    board::{Board, bits},
    error::Error,
    run::{Progress, passes},
};

/// A connected graph of rows and columns: each row's set of columns. Graphs that differ only in
/// their numbering are mostly equal, which is all that saving work needs.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(Vec<u64>);

impl Pattern {
    /// The connected parts of the graph with these edges, each a row and a column, in order.
    pub fn components(edges: impl Iterator<Item = (usize, usize)>) -> Vec<Self> {
        let mut rows: Vec<u64> = Vec::new();
        for (row, column) in edges {
            rows.resize(rows.len().max(row + 1), 0);
            rows[row] |= 1 << column;
        }
        let mut graphs = Vec::new();
        while let Some(&first) = rows.first() {
            let grow = |columns, _| {
                rows.iter().filter(|&row| row & columns != 0).fold(0, |all, row| all | row)
            };
            let columns = (0..rows.len()).fold(first, grow);
            let part: Vec<u64> = rows.extract_if(.., |row| *row & columns != 0).collect();
            graphs.push(Self(turn(&turn(&turn(&turn(&part))))));
        }
        graphs.sort_unstable();
        graphs
    }
}

/// Exchanges rows and columns, and sorts the new rows. Doing so a few times settles the numbering.
fn turn(rows: &[u64]) -> Vec<u64> {
    let used = rows.iter().fold(0, |all, row| all | row);
    let rows_of = |column| rows.iter().rfold(0, |set, row| set << 1 | (row >> column & 1_u64));
    let mut columns: Vec<u64> = bits::ones(used).map(rows_of).collect();
    columns.sort_unstable_by_key(|&rows| (rows.count_ones(), rows));
    columns
}

/// A number for each place of one vertex and each place of another.
enum EdgeWeights {
    /// The board itself, one way round or the other.
    Board,
    Table(Vec<Vec<u64>>),
}

struct WeightedEdge {
    ends: [usize; 2],
    /// A line for each place of the first end.
    matrix: EdgeWeights,
}

struct Vertex<'a> {
    /// The board, with the lines that this vertex may be as its rows.
    lines: &'a Board,
    /// What the vertices already summed out give for each of its places; `None` for 1.
    weights: Option<Vec<u128>>,
}

impl Vertex<'_> {
    fn places(&self) -> usize {
        self.lines.size().0
    }

    fn weight(&self, place: usize) -> u128 {
        self.weights.as_ref().map_or(1, |weights| weights[place])
    }
}

impl WeightedEdge {
    fn other_end(&self, vertex: usize) -> usize {
        self.ends[0] + self.ends[1] - vertex
    }

    /// The same edge, turned so that `vertex` is its second end.
    fn ending_at(self, vertex: usize) -> Self {
        let ends = [self.other_end(vertex), vertex];
        let matrix = match self.matrix {
            EdgeWeights::Table(lines) if self.ends != ends => EdgeWeights::Table(
                (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect(),
            ),
            matrix => matrix,
        };
        Self { ends, matrix }
    }

    /// The line for one place of the first end.
    fn line(&self, vertices: &[Vertex], place: usize) -> Cow<'_, [u64]> {
        let board = vertices[self.ends[0]].lines;
        match &self.matrix {
            EdgeWeights::Table(lines) => Cow::Borrowed(&lines[place]),
            EdgeWeights::Board => {
                (0..board.size().1).map(|at| u64::from(board.is_usable(place, at))).collect()
            }
        }
    }
}

pub struct Homomorphisms<'a> {
    board: &'a Board,
    turned: Board,
    threads: usize,
}

impl<'a> Homomorphisms<'a> {
    pub fn new(board: &'a Board, threads: usize) -> Self {
        Self { board, turned: board.transposed(), threads }
    }

    pub fn count(&self, Pattern(rows): &Pattern, progress: Progress) -> Result<u128, Error> {
        let mut edges = Vec::new();
        for (row, &columns) in rows.iter().enumerate() {
            let ends = bits::ones(columns).map(|column| [row, rows.len() + column]);
            edges.extend(ends.map(|ends| WeightedEdge { ends, matrix: EdgeWeights::Board }));
        }
        let lines = |at| if at < rows.len() { self.board } else { &self.turned };
        let vertex = |at| Vertex { lines: lines(at), weights: None };
        let count = edges.iter().map(|edge| edge.ends[1] + 1).fold(0, usize::max);
        let mut vertices: Vec<Vertex> = (0..count).map(vertex).collect();

        let mut last = 0;
        while let Some(gone) = cheapest(&vertices, &edges) {
            let touching = edges.extract_if(.., |edge| edge.ends.contains(&gone));
            let inward: Vec<WeightedEdge> = touching.map(|edge| edge.ending_at(gone)).collect();
            last = inward[0].ends[0];
            match &inward[..] {
                [edge] => vertices[last].weights = Some(fold_leaf(&vertices, edge)),
                [left, right] => {
                    let joined = self.join(&vertices, left, right, progress)?;
                    insert(&mut edges, joined, &vertices);
                }
                _ => unreachable!("a graph of seven edges has a vertex of degree 1 or 2"),
            }
        }
        progress.advance(1.0)?;
        Ok((0..vertices[last].places()).map(|place| vertices[last].weight(place)).sum())
    }

    /// The edge that stands for two which lead to the same vertex, and for that vertex.
    fn join(
        &self,
        vertices: &[Vertex],
        left: &WeightedEdge,
        right: &WeightedEdge,
        progress: Progress,
    ) -> Result<WeightedEdge, Error> {
        let [from, middle, to] =
            [left.ends[0], left.ends[1], right.ends[0]].map(|at| &vertices[at]);
        let plain = matches!(
            (&left.matrix, &middle.weights, &right.matrix),
            (EdgeWeights::Board, None, EdgeWeights::Board)
        );
        let line = |place: usize| {
            progress.check()?;
            if plain {
                let shared = |other| {
                    let words = from.lines.row(place).iter().zip(to.lines.row(other));
                    words.map(|(a, b)| u64::from((a & b).count_ones())).sum()
                };
                return Ok((0..to.places()).map(shared).collect());
            }
            let mut weighted = left.line(vertices, place).into_owned();
            (0..).zip(&mut weighted).for_each(|(at, value)| *value *= middle.weight(at) as u64);
            let product = |other| match &right.matrix {
                EdgeWeights::Board => {
                    bits::members(to.lines.row(other)).map(|at| weighted[at]).sum::<u64>()
                }
                EdgeWeights::Table(lines) => {
                    lines[other].iter().zip(&weighted).map(|(a, b)| a * b).sum()
                }
            };
            Ok((0..to.places()).map(product).collect())
        };
        let lines = passes::map(self.threads, from.places(), &line)?;
        Ok(WeightedEdge { ends: [left.ends[0], right.ends[0]], matrix: EdgeWeights::Table(lines) })
    }
}

/// The vertex to sum out next: a leaf, or else one that is still as the board made it, and among
/// those one that leaves a small matrix.
fn cheapest(vertices: &[Vertex], edges: &[WeightedEdge]) -> Option<usize> {
    edges.iter().flat_map(|edge| edge.ends).min_by_key(|&vertex| {
        let touching = || edges.iter().filter(move |edge| edge.ends.contains(&vertex));
        let tables = touching().filter(|edge| matches!(edge.matrix, EdgeWeights::Table(_))).count();
        let neighbours = || touching().map(|edge| &vertices[edge.other_end(vertex)]);
        (
            touching().count(),
            tables + usize::from(vertices[vertex].weights.is_some()),
            neighbours().all(|neighbour| neighbour.weights.is_none()),
            neighbours().map(Vertex::places).sum::<usize>(),
        )
    })
}

/// The weights of an edge's first end, once the leaf at its second is summed out.
fn fold_leaf(vertices: &[Vertex], edge: &WeightedEdge) -> Vec<u128> {
    let [stem, leaf] = edge.ends.map(|at| &vertices[at]);
    let through = |place: usize| -> u128 {
        let line = edge.line(vertices, place);
        line.iter().enumerate().map(|(at, &ways)| u128::from(ways) * leaf.weight(at)).sum()
    };
    (0..stem.places()).map(|place| stem.weight(place) * through(place)).collect()
}

/// Adds an edge. One that joins the same vertices is merged into it, entry by entry.
fn insert(edges: &mut Vec<WeightedEdge>, mut new: WeightedEdge, vertices: &[Vertex]) {
    let [from, to] = new.ends;
    for old in edges.extract_if(.., |edge| edge.ends.contains(&from) && edge.ends.contains(&to)) {
        let old = old.ending_at(to);
        if let EdgeWeights::Table(lines) = &mut new.matrix {
            for (place, line) in lines.iter_mut().enumerate() {
                line.iter_mut().zip(&*old.line(vertices, place)).for_each(|(a, b)| *a *= b);
            }
        }
    }
    edges.push(new);
}
