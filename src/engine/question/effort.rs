//! A limit on planning itself.

use std::cell::Cell;

use super::budget::Budget;

/// Work that is out of reach is to be refused within seconds, whatever the time budget.
const MOST_SECONDS: f64 = 3.0;

/// Searching gets this share of the time budget; the rest of planning takes about as much again.
const BUDGET_SHARE: f64 = 0.5;

/// The time that one plan, with all its parts, may still spend on searching. It is spent by a model
/// and not by the clock, so a plan is the same on every machine.
pub struct Effort {
    seconds: Cell<f64>,
}

impl Effort {
    pub fn within(budget: &Budget) -> Self {
        Self { seconds: Cell::new((BUDGET_SHARE * budget.seconds).min(MOST_SECONDS)) }
    }

    pub fn left(&self) -> f64 {
        self.seconds.get()
    }

    pub fn spend(&self, seconds: f64) {
        self.seconds.update(|left| left - seconds);
    }
}
