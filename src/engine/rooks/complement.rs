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

use std::fmt;

use crate::engine::{
    arithmetic::logarithm::log2,
    board::Board,
    count::Count,
    error::Error,
    plan::{Estimate, Span, Want},
    run::{Method, Progress},
};

const LIMB_SECONDS: f64 = 8e-9;

pub struct Complement {
    size: (usize, usize),
    want: Want,
    span: Span,
    holes: Box<dyn Method>,
    converting: Estimate,
}

impl Complement {
    /// Plans the board of holes with `plan`.
    pub fn new(
        board: &Board,
        want: Want,
        span: Span,
        plan: impl FnOnce(&Board, Want) -> Box<dyn Method>,
    ) -> Self {
        let (holes, (rows, columns)) = (board.holes(), board.size());
        let terms = 1 + holes.row_sizes().filter(|&size| size > 0).count().min(span.last);
        let limbs = 4.0 + span.last as f64 * log2(rows.max(columns) as f64) / 64.0;
        let steps = span.last + terms * (span.len() + 4);
        let converting = Estimate {
            seconds: steps as f64 * limbs / 2.0 * LIMB_SECONDS,
            bytes: (terms + 2 * span.len()) as f64 * 8.0 * limbs,
        };
        let holes = plan(&holes, Want::Counts(Span::up_to(span.last)));
        Self { size: board.size(), want, span, holes, converting }
    }

    /// The squares that are left when `rooks` rows and columns are taken.
    fn room(&self, rooks: usize) -> u64 {
        ((self.size.0 - rooks) * (self.size.1 - rooks)) as u64
    }

    /// Turns a multiple of F(j, k) into the same multiple of F(j, k + 1).
    fn add_a_rook(&self, term: &mut Count, j: usize, k: usize) {
        term.scale(self.room(k), (k + 1 - j) as u64);
    }
}

impl Method for Complement {
    fn estimate(&self) -> Estimate {
        self.holes.estimate().then(self.converting)
    }

    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error> {
        let share = self.converting.seconds / self.estimate().seconds;
        let on_holes = self.holes.run(progress.part(1.0 - share))?;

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
            progress.advance(share / on_holes.len() as f64)?;
        }
        let [mut counts, excess] = by_sign;
        counts.iter_mut().zip(&excess).for_each(|(count, excess)| count.subtract(excess));
        Ok(self.want.answer(counts))
    }
}

impl fmt::Display for Complement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "inclusion and exclusion over the holes, counted by {}", self.holes)
    }
}
