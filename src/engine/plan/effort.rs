//! A limit on planning itself.

use std::cell::Cell;

/// The time that one plan, with all its parts, may still spend on searching. It is spent by a model
/// and not by the clock, so a plan is the same on every machine.
pub struct Effort {
    seconds: Cell<f64>,
}

impl Default for Effort {
    fn default() -> Self {
        Self { seconds: Cell::new(3.0) }
    }
}

impl Effort {
    pub fn left(&self) -> f64 {
        self.seconds.get()
    }

    pub fn spend(&self, seconds: f64) {
        self.seconds.update(|left| left - seconds);
    }
}
