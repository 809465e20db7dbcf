//! One relaxation of the search: strips of one width pass messages while the temperature falls.

use std::collections::HashMap;

use super::{
    patterns::RowPatterns,
    strips::{Filling, KING, Score, StripLayout, Strips},
};
use crate::engine::{
    board::Board,
    error::Error,
    estimate::Estimate,
    logarithm::{exp2, log2},
    question::Budget,
    run::{Run, passes, while_planning},
    sorting::sort_by_key,
};

/// The temperature falls between these, in kings, by equal factors. On the published boards, a
/// first temperature of 0.2 did as well, a last one of 0.01 took twice as long, and 3 to 6 passes
/// were alike.
const FIRST_TEMPERATURE: f64 = 0.12;
const LAST_TEMPERATURE: f64 = 0.004;
pub const STEPS: usize = 16;
const PASSES: usize = 4;

/// A step's first sweep, its filling and the refills take about as long as this many passes.
const PASSES_BESIDE: usize = 4;

/// Two bundles that share a strip would both draw on it, and overshoot. So they take turns.
const TURNS: usize = 2;

/// Strips this wide rule out squares for a count.
const NARROWING_WIDTH: usize = 12;

/// The tables for each layout that has been used.
#[derive(Default)]
pub struct Tables(HashMap<(usize, usize), RowPatterns>);

/// The direction of some strips.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Down,
    Across,
}

impl Way {
    /// The board as these strips go down it, or back again.
    fn turn(self, board: Board) -> Board {
        if self == Self::Down { board } else { board.transposed() }
    }

    /// The length of a strip, and the lines that they share out.
    fn size(self, board: &Board) -> (usize, usize) {
        let (rows, columns) = board.size();
        if self == Self::Down { (rows, columns) } else { (columns, rows) }
    }
}

/// Strips that are yet to be made.
pub struct Relaxation {
    /// With the length of its strips.
    ways: Vec<(Way, StripLayout, usize)>,
}

impl Relaxation {
    /// One strip, if that spans the board. Otherwise the `preferred` way, and on a small board the
    /// other too, since either may prove what the other cannot.
    pub fn new(board: &Board, width: usize, preferred: Way) -> Self {
        let mut ways: Vec<(Way, StripLayout, usize)> = [Way::Down, Way::Across]
            .map(|way| (way, StripLayout::new(way.size(board).1, width), way.size(board).0))
            .into();
        sort_by_key(&mut ways, |(_, layout, _)| (layout.strips, layout.width));
        if ways[0].1.strips == 1 {
            ways.truncate(1);
        } else if ways[1].1.bundles() > TURNS {
            ways.retain(|&(way, ..)| way == preferred);
        }
        Self { ways }
    }

    /// One strip needs no message passing, and gives the most that fit.
    pub fn is_exact(&self) -> bool {
        self.ways[0].1.strips == 1
    }

    /// The threads to use, and the cost of all the steps.
    pub fn cost(&self, budget: &Budget) -> (usize, Estimate) {
        let passes = if self.is_exact() { 1 } else { STEPS * (PASSES + PASSES_BESIDE) };
        let mut at_once = 0;
        let mut multiplier_bytes = 0.0;
        let mut each = Estimate::FREE;
        for &(_, layout, length) in &self.ways {
            let pass = layout.pass_cost(length);
            let turns = layout.bundles().min(TURNS);
            at_once += layout.bundles().div_ceil(TURNS);
            multiplier_bytes += layout.multiplier_bytes(length);
            each.seconds = each.seconds.max(pass.seconds * (passes * turns) as f64);
            each.bytes = each.bytes.max(pass.bytes);
        }
        let step = Estimate { seconds: each.seconds / STEPS as f64, ..each };
        let left = Budget { bytes: budget.bytes - multiplier_bytes, ..*budget };
        let (threads, Estimate { seconds, .. }) = left.share_out(at_once as f64, step);
        let bytes = multiplier_bytes + each.bytes * threads.max(self.ways.len()) as f64;
        (threads, Estimate { seconds: seconds * STEPS as f64, bytes })
    }

    pub fn start<'a>(&self, board: &Board, tables: &'a mut Tables, run: Run<'a>) -> Dual<'a> {
        for &(_, StripLayout { width, edge, .. }, _) in &self.ways {
            tables.0.entry((width, edge)).or_insert_with(|| RowPatterns::new(width, edge));
        }
        let tables: &Tables = tables;
        let strips = |&(way, layout, _): &(Way, StripLayout, usize)| {
            let patterns = &tables.0[&(layout.width, layout.edge)];
            (way, Strips::new(way.turn(board.clone()), layout, patterns, run.budget.simd()))
        };
        let ways: Vec<(Way, Strips)> = self.ways.iter().map(strips).collect();
        let bundles = (0..ways.len())
            .flat_map(|way| (0..ways[way].1.layout.bundles()).map(move |number| (way, number)))
            .collect();
        Dual { ways, bundles, threads: self.cost(run.budget).0, run }
    }
}

/// The strips of a relaxation at work.
pub struct Dual<'a> {
    ways: Vec<(Way, Strips<'a>)>,
    /// The bundles of every way.
    bundles: Vec<(usize, usize)>,
    threads: usize,
    run: Run<'a>,
}

/// What the strips of one way come to.
pub struct Solution {
    pub bound: Score,
    pub kings: Board,
}

impl Dual<'_> {
    /// One step, this far from the first temperature to the last.
    pub fn cool(&mut self, fraction: f64) -> Result<(), Error> {
        let temperature = FIRST_TEMPERATURE
            / exp2(fraction.min(1.0) * log2(FIRST_TEMPERATURE / LAST_TEMPERATURE));
        self.ways.iter_mut().for_each(|(_, strips)| strips.push_on());
        for turn in 0..TURNS {
            let mut bundles = self.bundles.clone();
            bundles.retain(|(_, number)| number % TURNS == turn);
            let multipliers = passes::map(self.threads, bundles.len(), &|at| {
                let (way, number) = bundles[at];
                self.run.progress.check()?;
                Ok(self.ways[way].1.pass_messages(number, temperature, PASSES))
            })?;
            for ((way, number), multipliers) in bundles.into_iter().zip(multipliers) {
                self.ways[way].1.agree(number, multipliers);
            }
        }
        Ok(())
    }

    /// Strips that are `joined` take longer to fill, and lose far fewer kings at their seams.
    pub fn solutions(&self, is_joined: bool) -> Result<Vec<Solution>, Error> {
        let fillings = passes::map(self.threads, self.bundles.len(), &|at| {
            let (way, number) = self.bundles[at];
            self.run.progress.check().map(|()| self.ways[way].1.fill(number, is_joined))
        })?;
        let mut fillings = fillings.into_iter();
        let solution = |(way, strips): &(Way, Strips)| {
            let own: Vec<Filling> = fillings.by_ref().take(strips.layout.bundles()).collect();
            let bound = own.iter().map(|filling| filling.score).sum();
            Solution { bound, kings: way.turn(strips.stitch(&own)) }
        };
        Ok(self.ways.iter().map(solution).collect())
    }

    /// Takes off a board each square that no placement of so many kings can use. The `solutions` are
    /// those of the multipliers as they stand.
    pub fn rule_out(
        &self,
        board: &mut Board,
        solutions: &[Solution],
        kings: usize,
    ) -> Result<(), Error> {
        let possible = passes::map(self.threads, self.ways.len(), &|at| {
            let (way, strips) = &self.ways[at];
            Ok(Some(way.turn(strips.squares_within(solutions[at].bound - kings as Score * KING))))
        })?;
        for possible in possible.iter().flatten() {
            *board = board.keeping(|(row, column)| possible.is_usable(row, column));
        }
        Ok(())
    }
}

/// Every placement of so many kings or more is on these squares.
pub fn possible_squares(board: &Board, kings: usize) -> Board {
    let relaxation = Relaxation::new(board, NARROWING_WIDTH, Way::Down);
    while_planning(|run| {
        let tables = &mut Tables::default();
        let mut dual = relaxation.start(board, tables, run);
        for step in (0..STEPS).filter(|_| !relaxation.is_exact()) {
            dual.cool(step as f64 / (STEPS - 1) as f64)?;
        }
        let mut possible = board.clone();
        dual.rule_out(&mut possible, &dual.solutions(false)?, kings).map(|()| possible)
    })
}

pub fn narrowing_cost(board: &Board) -> Estimate {
    let (_, cost) =
        Relaxation::new(board, NARROWING_WIDTH, Way::Down).cost(&Budget::for_planning());
    cost.plus(0.0, (board.area() * size_of::<Score>()) as f64)
}
