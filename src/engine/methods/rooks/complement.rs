//! Rooks by inclusion and exclusion over the holes.
//!
//! Let h(j) count the placements of j rooks on the holes of an m × n board, and let
//! F(j, k) = C(m − j, k − j) · C(n − j, k − j) · (k − j)! count the ways to extend one of them to k
//! rooks with every square allowed. Then the count with no rook on a hole is
//!
//! ```text
//! h(0)·F(0, k) − h(1)·F(1, k) + h(2)·F(2, k) − ...
//! ```
//!
//! Each term follows from its neighbour by a ratio of small numbers. A full board has one term.
//!
//! Modulo a number there is no dividing, but F(j, ·) is x^j after m − j full rows, each of which
//! turns k rooks into k + 1 in n − k ways. So Horner's rule gives the sum, a row at a time.

use std::iter;

use crate::engine::{
    arithmetic::{Modulo, Ring},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family, Planner},
    logarithm::log2,
    question::{Budget, Question, Span, Want},
    run::{Jobs, Method, Run, boxed},
};

/// Past this length, a modulus saves time.
const LIMBS_WORTH_REDUCING: f64 = 8.0;

/// How many times over a board may be traded for its holes: the holes' parts may be dense in turn.
const MOST_TRADES: usize = 2;

pub struct Complement;

struct ComplementCounts {
    rows: usize,
    columns: usize,
    want: Want,
    span: Span,
    holes: Box<dyn Method>,
    converting: Estimate,
    /// The ring for Horner's rule, if that is the quicker.
    ring: Option<Modulo>,
}

impl Family for Complement {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let origins = || iter::successors(question.origin, |origin| origin.origin);
        // The holes of holes that hang together are the board again.
        let is_new = origins().all(|origin| origin.board.area() > question.board.area());
        if question.board.is_dense() && is_new && origins().count() < MOST_TRADES {
            let question = Question { rival_seconds: best.to_beat(), ..*question };
            best.offer(boxed(ComplementCounts::new(&question, best.planner)));
        }
    }
}

impl ComplementCounts {
    fn new(question: &Question, planner: &'static dyn Planner) -> Self {
        let Question { board, want, modulus, .. } = *question;
        let span = question.span();
        let holes = board.holes();
        let (rows, columns) = board.size();
        let terms = 1 + holes.row_sizes().filter(|&size| size > 0).count().min(span.last);
        let limbs = 4.0 + span.last as f64 * log2(rows.max(columns) as f64) / 64.0;
        let steps = span.last as f64 + terms as f64 * (span.len() + 4) as f64;
        let mut converting = Estimate {
            seconds: Step::Product.times(steps * limbs),
            bytes: (terms + 2 * span.len()) as f64 * (Count::OVERHEAD_BYTES + 8.0 * limbs),
        };
        let ring = modulus.filter(|_| terms > 1 && limbs > LIMBS_WORTH_REDUCING).map(Modulo);
        if ring.is_some() {
            converting = Estimate {
                seconds: Step::Product.times((2 * rows * span.last) as f64),
                bytes: 2.0 * Count::OVERHEAD_BYTES * span.last as f64,
            };
        }
        let on_holes = question.about(&holes, Want::Counts(Span::up_to(span.last)));
        let modulus = ring.map(|Modulo(modulus)| modulus);
        let holes = planner.counts(&Question { modulus, origin: Some(question), ..on_holes });
        Self { rows, columns, want, span, holes, converting, ring }
    }

    fn by_horner(&self, on_holes: &[Count], ring: Modulo) -> Vec<Count> {
        let Self { rows, columns, .. } = *self;
        let mut sums = vec![0; self.span.last + 1];
        for j in 0..=rows {
            for k in (0..j.min(self.span.last)).rev() {
                sums[k + 1] = ring.add(sums[k + 1], ring.multiply(sums[k], (columns - k) as u64));
            }
            if let Some(ways) = on_holes.get(j).map(|ways| ring.of(ways)) {
                sums[j] =
                    if j % 2 == 0 { ring.add(sums[j], ways) } else { ring.subtract(sums[j], ways) };
            }
        }
        sums[self.span.iter()].iter().map(|&sum| sum.into()).collect()
    }

    /// The squares that are left when `rooks` rows and columns are taken.
    fn room(&self, rooks: usize) -> u64 {
        ((self.rows - rooks) * (self.columns - rooks)) as u64
    }

    /// Turns a multiple of F(j, k) into the same multiple of F(j, k + 1).
    fn add_a_rook(&self, term: &mut Count, j: usize, k: usize) {
        term.scale(self.room(k), (k + 1 - j) as u64);
    }
}

impl Method for ComplementCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.holes.estimate(budget).plus(self.converting.seconds, self.converting.bytes)
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        self.holes.divided()
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let share = self.converting.seconds / self.estimate(run.budget).seconds;
        let on_holes = self.holes.run(run.part(1.0 - share))?;
        if let Some(ring) = self.ring {
            return Ok(self.want.answer(self.by_horner(&on_holes, ring)));
        }

        let Span { first, last } = self.span;
        let mut extensions = Count::from(1); // F(j, first), or F(j, j) once j is past `first`.
        (0..first).for_each(|k| self.add_a_rook(&mut extensions, 0, k));
        let mut by_sign = [(); 2].map(|()| vec![Count::ZERO; self.span.len()]);
        for (j, ways) in on_holes.iter().enumerate() {
            let mut term = ways.times(&extensions);
            for k in first.max(j)..=last {
                by_sign[j % 2][k - first].add(&term);
                self.add_a_rook(&mut term, j, k);
            }
            if j < first {
                extensions.scale((first - j) as u64, self.room(j));
            }
            run.progress.advance(share / on_holes.len() as f64)?;
        }
        let [mut counts, excess] = by_sign;
        counts.iter_mut().zip(&excess).for_each(|(count, excess)| count.subtract(excess));
        Ok(self.want.answer(counts))
    }

    fn describe(&self) -> String {
        format!("inclusion and exclusion over the holes, counted by {}", self.holes)
    }
}
