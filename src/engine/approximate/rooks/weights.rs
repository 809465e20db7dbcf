//! Weights on the squares, which take most of the noise out of the ladder.
//!
//! Adding a rook and lifting one are the same event, so for any weights
//!
//! ```text
//! N(k) · (mean weight of the free squares) = N(k + 1) · (mean weight of the rooks' squares)
//! ```
//!
//! When the free lines happen to be long, there are more free squares, and the rooks' lines are short.
//! With weights that fall as a line grows, that chance raises the left of one level as much as the
//! right of the level below, and cancels in the product. This is after Bennett's acceptance ratio
//! ("Efficient estimation of free energy differences from Monte Carlo data", 1976).

use super::lines::Lines;
use crate::engine::approximate::chain::Level;

/// The longest line keeps at least this much of the weight that an empty one would have.
const LEAST_WEIGHT: f64 = 0.1;

/// What some turns of the rows have seen, summed.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub free_squares: u64,
    /// Each free square as often as its row has squares.
    pub free_squares_by_size: u64,
    /// The squares of the free rows.
    pub free_sizes: u64,
}

/// The weight of a square in a row of s squares is `base` − `slope` · s.
struct Weight {
    base: f64,
    slope: f64,
}

impl Weight {
    /// Between `rooks` and one more. It is 1 for a row of the mean size. Rows and columns take turns,
    /// so each has twice the slope that would cancel.
    fn above(rooks: usize, levels: usize, rows: &Lines) -> Self {
        if rooks + 1 == levels {
            // No chain sees the level above, so its weight must be known.
            return Self { base: 1.0, slope: 0.0 };
        }
        let mean_size = rows.across.len() as f64 / rows.tokens.len() as f64;
        let steepness = 2.0 * rooks as f64 / rows.tokens.len() as f64;
        let fall = (steepness / (1.0 + steepness) / mean_size)
            .min((1.0 - LEAST_WEIGHT) / rows.longest as f64);
        let base = 1.0 / (1.0 - fall * mean_size);
        Self { base, slope: base * fall }
    }

    fn of(&self, squares: u64, by_size: u64) -> f64 {
        self.base * squares as f64 - self.slope * by_size as f64
    }
}

impl Sums {
    /// What some `turns` with so many `rooks` come to, on a ladder of so many `levels`.
    pub fn weighed(self, turns: u64, rooks: usize, levels: usize, rows: &Lines) -> Level {
        let held_sizes = turns * rows.across.len() as u64 - self.free_sizes;
        let above = Weight::above(rooks, levels, rows);
        let below = Weight::above(rooks.saturating_sub(1), levels, rows);
        Level {
            free: above.of(self.free_squares, self.free_squares_by_size),
            held: below.of(turns * rooks as u64, held_sizes),
            visits: turns as f64,
        }
    }
}
