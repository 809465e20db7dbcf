//! Hit numbers: the full placements on a whole rectangle with just h rooks on usable squares.
//!
//! Choose k rooks on usable squares and then the rest anywhere. That counts a placement with h hits
//! C(h, k) times, so those numbers are the terms of H(x + 1), where H has the hit numbers.

use crate::engine::{
    cost::Step,
    count::{Count, seconds_to_print},
    estimate::Estimate,
    logarithm::log2,
    question::Modulus,
};

/// The shorter and the longer side of a board.
#[derive(Clone, Copy)]
pub struct Rectangle {
    short: usize,
    long: usize,
}

impl Rectangle {
    pub fn new((rows, columns): (usize, usize)) -> Self {
        Self { short: rows.min(columns), long: rows.max(columns) }
    }

    /// The cost of [`Rectangle::hits`], and of writing them in decimal.
    pub fn cost(self, modulus: Modulus) -> Estimate {
        let terms = self.short as f64 + 1.0;
        let bits = if modulus.is_some() { 64.0 } else { terms * log2(self.long as f64 + 1.0) };
        let subtracting = terms / 2.0 * (Step::Branch.times(1.0) + Step::Word.times(bits / 64.0));
        Estimate {
            seconds: terms * (subtracting + seconds_to_print(bits)),
            bytes: terms * (Count::OVERHEAD_BYTES + bits / 8.0),
        }
    }

    /// From the whole row of counts of rooks.
    pub fn hits(self, mut terms: Vec<Count>, modulus: Modulus) -> Vec<Count> {
        let mut ways_for_the_rest = Count::from(1);
        for k in (0..=self.short).rev() {
            if let Some(term) = terms.get_mut(k) {
                *term = term.times(&ways_for_the_rest).reduced(modulus);
            }
            ways_for_the_rest.multiply_add((self.long - k + 1) as u64, 0);
            ways_for_the_rest = ways_for_the_rest.reduced(modulus);
        }

        // Horner's shift from H(x) to H(x + 1), undone step by step, so no exact term is negative.
        for first in (1..terms.len()).rev() {
            for above in first..terms.len() {
                let (lower, upper) = terms.split_at_mut(above);
                let term = &mut lower[above - 1];
                if let Some(modulus) = modulus.filter(|_| *term < upper[0]) {
                    term.multiply_add(1, modulus.get());
                }
                term.subtract(&upper[0]);
            }
        }
        terms
    }
}
