//! A walk forwards in floating point, with a weight for each piece. Every result is, but for
//! rounding, no less than the true one.

use super::circuit::{Circuit, Keep};
use crate::engine::logarithm::{exponent_of, log2, power_of_two};

/// A table's least value, beside its greatest. It keeps the product of two from underflowing.
const LEAST: f64 = 1e-140;

/// Each state's weight is its value times 2 to the power of the table's exponent.
#[derive(Default)]
pub struct Scaled {
    pub values: Vec<f64>,
    exponent: i64,
    /// What the sums of the step were multiplied by, to give the values.
    pub scale: f64,
}

pub struct Weighing {
    pub weight: f64,
    pub tables: Vec<Scaled>,
}

impl Weighing {
    pub fn new(circuit: &Circuit, weight: f64, keep: Keep) -> Self {
        let first = Scaled { values: vec![1.0], exponent: 0, scale: 1.0 };
        let weights = [1.0, weight];
        let tables = circuit.walk(first, keep, |step, left, right| {
            let right_values = right.map(|right| &right.values[..]);
            let mut values = match right_values {
                Some(right) => step.links.fold(0.0, |sum, a, b| sum + left.values[a] * right[b]),
                None => step.links.fold(0.0, |sum, a, b| sum + left.values[a] * weights[b.min(1)]),
            };
            let shift = exponent_of(values.iter().copied().fold(0.0, f64::max));
            let scale = power_of_two(-shift);
            values.iter_mut().for_each(|value| *value = (*value * scale).max(LEAST));
            let exponent = left.exponent + right.map_or(0, |it| it.exponent) + shift;
            Ok(Scaled { values, exponent, scale })
        });
        Self { weight, tables: tables.unwrap_or_default() }
    }

    /// The weight of all placements, as a number and a power of 2.
    pub fn total(&self) -> (f64, i64) {
        let whole = &self.tables[self.tables.len() - 1];
        (whole.values[0], whole.exponent)
    }

    pub fn log2_total(&self) -> f64 {
        log2(self.total().0) + self.total().1 as f64
    }
}
