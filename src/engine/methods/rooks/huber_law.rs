//! Draws on a dense board, by rejection against Huber and Law's bound on the permanent ("Fast
//! approximation of the permanent for very dense problems", 2008).
//!
//! For entries from 0 to 1, and rows that sum to r, the product of h(r) / e bounds the permanent,
//! where h(r) is r + ½ ln r + e − 1 from 1 up, and 1 + (e − 1)·r below. It also bounds the sum, over
//! a column's entries, of each entry times the bound that is left without its row and column. So
//! pick a row for each column by its part of the bound, and start again on the part that no row has.
//! Each placement comes with the same chance, and a [`Trial`] makes that exact.
//!
//! The board is padded to a square for its number of rooks, as for the [`sieve`](super::sieve).
//! Weights on its columns change no placement's share, but can bring the bound much closer.

use std::f64::consts::{E, LN_2};

use crate::engine::{
    arithmetic::{MARGIN, Magnitude, Random, Trial},
    board::{Board, Square, bits},
    cost::Step,
    error::Error,
    estimate::Estimate,
    family::{Choice, Family},
    logarithm::log2,
    question::Question,
    run::{Run, Source, SourceMethod, Watcher, ready, until_success},
};

/// A row's bounds, chances and weights, in the plan and in its source.
const ROW_BYTES: f64 = 200.0;

/// Balancing the weights, and the trials for an estimate, each visit about this many entries.
const PLANNING_ENTRIES: f64 = 1e7;

/// Above this sum, four terms of a series give a row's bound to 13 digits. Below, it takes a logarithm.
const SHORT_ROW: f64 = 12.0;

/// The steps of a logarithm, and of a column beside its entries, as timed on a staircase.
const LOGARITHM_BRANCHES: f64 = 5.0;
const COLUMN_BRANCHES: f64 = 4.0;

pub struct HuberLaw;

impl Family for HuberLaw {
    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        if let Some(method) = BoundedDraws::plan(question, how_many as f64, best.to_beat()) {
            best.offer(method);
        }
    }
}

/// The padded board, with a weight for each column.
#[derive(Clone)]
struct Weighted {
    turned: Board,
    weights: Vec<f64>,
}

#[derive(Clone, Copy)]
struct RowBound {
    /// Makes its greatest entry 1; it is 0 once the row has its rook.
    scale: f64,
    /// Over the columns that are left.
    sum: f64,
    bound: f64,
}

#[derive(Clone)]
struct BoundedDraws {
    matrix: Weighted,
    first_rows: Vec<RowBound>,
    trial: Trial,
    /// About how often an attempt succeeds.
    success: f64,
    rows: Vec<RowBound>,
    chances: Vec<(usize, f64)>,
    ends: Vec<u64>,
}

impl Weighted {
    fn order(&self) -> usize {
        self.weights.len()
    }

    #[inline]
    fn for_rows_of(&self, column: usize, visit: impl FnMut(usize)) {
        let (width, height) = self.turned.size();
        if column < width {
            bits::members(self.turned.row(column)).chain(height..self.order()).for_each(visit);
        } else {
            (0..height).for_each(visit);
        }
    }

    fn rows(&self) -> Vec<RowBound> {
        let mut greatest = vec![0.0_f64; self.order()];
        let mut sums = vec![0.0; self.order()];
        for (column, &weight) in self.weights.iter().enumerate() {
            self.for_rows_of(column, |row| {
                greatest[row] = greatest[row].max(weight);
                sums[row] += weight;
            });
        }
        let row = |(most, sum): (f64, f64)| RowBound {
            scale: most.recip(),
            sum: sum / most,
            bound: h(sum / most),
        };
        greatest.into_iter().zip(sums).map(row).collect()
    }

    /// The chance of each placement of the padded board.
    fn chance(&self) -> Magnitude {
        let factor = |(row, weight): (RowBound, &f64)| row.scale * weight * E / row.bound;
        let factors = self.rows().into_iter().zip(&self.weights).map(factor);
        factors.fold(Magnitude::ONE, Magnitude::times)
    }

    /// One of Sinkhorn's steps: with the rows scaled to sum to 1, scales each column to do so too.
    fn balance(&mut self) {
        let rows = self.rows();
        for column in 0..self.order() {
            let mut sum = 0.0;
            self.for_rows_of(column, |row| sum += rows[row].scale / rows[row].sum);
            self.weights[column] = sum.recip();
        }
    }
}

fn h(sum: f64) -> f64 {
    if sum < 1.0 { 1.0 + (E - 1.0) * sum.max(0.0) } else { sum + 0.5 * LN_2 * log2(sum) + E - 1.0 }
}

impl RowBound {
    /// The row without one entry. Where that is a small part of it, h follows by a short series.
    #[inline]
    fn without(self, entry: f64) -> Self {
        let sum = self.sum - entry;
        let z = entry / (2.0 * self.sum - entry);
        let series = z * (1.0 + z * z * (1.0 / 3.0 + z * z * (1.0 / 5.0 + z * z / 7.0)));
        let bound = if sum > SHORT_ROW { self.bound - entry - series } else { h(sum) };
        Self { sum, bound, ..self }
    }
}

impl BoundedDraws {
    /// `None` if planning would take as long as a rival.
    fn plan(question: &Question, draws: f64, rival_seconds: f64) -> Option<SourceMethod> {
        let board = question.board;
        let (height, width) = board.size();
        let order = height + width - question.pieces();
        let entries =
            (board.squares() + (order - height) * width + (order - width) * height) as f64;
        let rounds = (PLANNING_ENTRIES / entries).clamp(2.0, 24.0) as usize;
        if Step::Branch.times((4.0 * rounds as f64 + draws) * entries) > rival_seconds {
            return None;
        }
        let even = Weighted { turned: board.transposed(), weights: vec![1.0; order] };
        let mut balanced = even.clone();
        (0..rounds).for_each(|_| balanced.balance());
        let mut by_kind = balanced.clone();
        by_kind.weights[..width].fill(balanced.weights[..width].iter().sum::<f64>() / width as f64);
        let by_chance = [even, by_kind, balanced].map(|matrix| (matrix.chance(), matrix));
        let (chance, matrix) =
            by_chance.into_iter().max_by(|(a, _), (b, _)| a.log2().total_cmp(&b.log2()))?;

        let first_rows = matrix.rows();
        let trial = Trial::new(chance, order);
        let mut source = Self {
            matrix,
            first_rows,
            trial,
            success: 0.0,
            rows: Vec::new(),
            chances: Vec::new(),
            ends: Vec::new(),
        };
        let mut random = Random::new(0);
        let mut branches = 0.0;
        source.success =
            (0..rounds).map(|_| source.survival(&mut random, &mut branches)).sum::<f64>()
                / rounds as f64;
        let estimate = Estimate {
            seconds: Step::Branch.times(draws * branches / rounds as f64 / source.success),
            bytes: ROW_BYTES * order as f64 + (height * width) as f64 / 2.0,
        };
        Some(ready("rejection against Huber and Law's bound", estimate, source))
    }

    /// Takes a column out of the rows, finds each one's chance of having it, and returns their sum.
    fn weigh(&mut self, column: usize) -> f64 {
        let weight = self.matrix.weights[column];
        let mut shrinking = E;
        self.chances.clear();
        self.matrix.for_rows_of(column, |at| {
            let row = &mut self.rows[at];
            if row.scale > 0.0 {
                let before = row.bound;
                let entry = row.scale * weight;
                *row = row.without(entry);
                let inverse = (before * row.bound).recip();
                shrinking *= row.bound * row.bound * inverse;
                self.chances.push((at, entry * before * inverse));
            }
        });
        self.chances.iter_mut().for_each(|(_, chance)| *chance *= shrinking);
        let sum = self.chances.iter().map(|(_, chance)| chance).sum();
        assert!(sum <= 1.0 + MARGIN / 2.0, "the bound holds");
        sum
    }

    /// Gives the column to a row, by the chances as parts of a `whole`.
    fn pick(&mut self, random: &mut Random, whole: f64) -> Option<usize> {
        self.ends.clear();
        self.ends
            .extend(Trial::shares(self.chances.iter().map(|(_, chance)| chance * whole.recip())));
        let (row, _) = self.chances[self.trial.pick(random, &self.ends)?];
        self.rows[row].scale = 0.0;
        Some(row)
    }

    /// The chance of getting through an attempt that is never started again. Its mean is the chance
    /// of success. It adds the `branches` that an attempt is expected to take.
    fn survival(&mut self, random: &mut Random, branches: &mut f64) -> f64 {
        self.rows.clone_from(&self.first_rows);
        let mut survival = 1.0;
        for column in 0..self.matrix.order() {
            let sum = self.weigh(column);
            let short_rows =
                self.chances.iter().filter(|&&(row, _)| self.rows[row].sum <= SHORT_ROW).count();
            let entries = self.chances.len() as f64 + LOGARITHM_BRANCHES * short_rows as f64;
            *branches += survival * (COLUMN_BRANCHES + entries);
            if self.pick(random, sum).is_none() {
                return 0.0;
            }
            survival *= sum;
        }
        survival
    }

    fn attempt(&mut self, random: &mut Random, watcher: Watcher) -> Option<Vec<Square>> {
        let (width, height) = self.matrix.turned.size();
        let mut placement = Vec::new();
        self.rows.clone_from(&self.first_rows);
        self.trial.restart();
        for column in 0..self.matrix.order() {
            self.weigh(column);
            let row = self.pick(random, 1.0)?;
            if row < height && column < width {
                placement.push((row, column));
                if !watcher(placement.len() - 1, (row, column)) {
                    return Some(placement);
                }
            }
        }
        self.trial.keeps(random).then_some(placement)
    }
}

impl Source for BoundedDraws {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        self.next_while(random, run, &mut |_, _| true)
    }

    fn next_while(
        &mut self,
        random: &mut Random,
        run: Run,
        watcher: Watcher,
    ) -> Result<Option<Vec<Square>>, Error> {
        until_success(self.success, run.progress, || self.attempt(random, watcher))
    }
}
