//! The placements that use each square, by inclusion and exclusion over the holes.
//!
//! With a rook on a square, the rest is the sum of inclusion and exclusion over the holes
//! outside its row and its column. For one row, a walk over the holes forwards and back gives that
//! sum with every column, and the part of it that each hole has. So each distinct row takes one.

use std::sync::Arc;

use super::{odds::Uses, unmade};
use crate::engine::{
    arithmetic::Ring,
    board::{Board, Square},
    count::Count,
    elimination::{Circuit, Outline, most_pieces},
    error::Error,
    estimate::Estimate,
    family::{Choice, Family, SquareCounts},
    question::{Budget, Question, Span, choice_bits},
    run::{Method, OverRings, Progress, RingWork, Rings, Run, boxed},
};

/// The walks are made for each distinct row, so the tree gets this share of a rival's time.
const RIVAL_SHARE: f64 = 0.25;

pub struct HoleTree;

impl Family for HoleTree {
    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        if !question.board.is_dense() {
            return;
        }
        let (board, rooks) = (question.board.clone(), question.pieces());
        let rival_seconds = RIVAL_SHARE * best.to_beat();
        let on_holes = Question { board: &board.holes(), rival_seconds, ..*question };
        let price = |outline: &Outline| {
            let bits = choice_bits(question.board.area(), Span::only(rooks));
            for_each_row(question.board, Uses::work(outline.size, outline.work(rooks)), bits)
        };
        let plan = move |circuit| boxed(HoleOdds::new(&board, rooks, circuit));
        unmade::offer(&on_holes, rooks, best, &price, Arc::new(plan));
    }
}

/// The cost of a walk for each distinct row.
fn for_each_row(board: &Board, work: RingWork, bits: f64) -> Rings {
    let firsts = board.first_equal_rows();
    let times = firsts.iter().enumerate().filter(|&(row, &first)| row == first).count() as f64;
    let work = RingWork {
        additions: times * work.additions,
        multiplications: times * work.multiplications,
        seconds: times * work.seconds,
        results: times * board.size().1 as f64,
        ..work
    };
    Rings { bits, modulus: None, work }
}

struct HoleOdds {
    board: Board,
    holes: Vec<Square>,
    uses: Uses,
    /// The ways to extend 0, 1, 2, ... rooks on holes to all but one, in all but one row and column.
    extensions: Vec<Count>,
    /// The first row that equals each, and the rows that are first.
    firsts: Vec<usize>,
    distinct: Vec<usize>,
    rings: Rings,
}

impl HoleOdds {
    fn new(board: &Board, rooks: usize, circuit: Circuit) -> Self {
        let (rows, columns) = board.size();
        let holes = board.holes().usable().collect();
        let firsts = board.first_equal_rows();
        let distinct: Vec<usize> = (0..rows).filter(|&row| firsts[row] == row).collect();
        let most = most_pieces(&circuit);
        let others = rooks - 1;
        let span = Span::up_to(most.min(rooks - 1));

        let room = |rooks: usize| ((rows - 1 - rooks) * (columns - 1 - rooks)) as u64;
        let mut extensions = vec![Count::from(1)];
        (0..others).for_each(|k| extensions[0].scale(room(k), k as u64 + 1));
        let bits = extensions[0].bits() as f64;
        for j in 0..span.last {
            extensions.push(extensions[j].clone());
            extensions[j + 1].scale((others - j) as u64, room(j));
        }

        let uses = Uses::new(circuit, span, most);
        let rings = for_each_row(board, uses.work, bits);
        Self { board: board.clone(), holes, uses, extensions, firsts, distinct, rings }
    }
}

impl OverRings for HoleOdds {
    /// For each distinct row and each column.
    fn run<R: Ring>(&self, ring: &R, progress: Progress) -> Result<Vec<R::Value>, Error> {
        let signed = |(j, ways): (usize, &Count)| {
            if j % 2 == 0 { ring.of(ways) } else { ring.subtract(ring.zero(), ring.of(ways)) }
        };
        let worths: Vec<R::Value> = self.extensions.iter().enumerate().map(signed).collect();
        let mut results = Vec::new();
        for &row in &self.distinct {
            let share = progress.part(1.0 / self.distinct.len() as f64);
            let uses = self.uses.find(ring, &worths, |hole| self.holes[hole].0 == row, share)?;
            let mut sums = vec![uses[self.holes.len()]; self.board.size().1];
            for (&(_, column), uses) in self.holes.iter().zip(uses) {
                sums[column] = ring.subtract(sums[column], uses);
            }
            results.extend(sums);
        }
        Ok(results)
    }
}

impl Method for HoleOdds {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.rings.schedule(budget).1
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let uses = self.rings.run(self, run)?;
        let columns = self.board.size().1;
        let of = |(row, column): Square| {
            uses[self.distinct.partition_point(|&it| it < self.firsts[row]) * columns + column]
                .clone()
        };
        Ok(self.board.usable().map(of).collect())
    }

    fn describe(&self) -> String {
        format!("inclusion and exclusion over the holes, by {}", self.uses.circuit.size)
    }
}
