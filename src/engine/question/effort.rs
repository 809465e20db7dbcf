//! A limit on planning itself.

use std::cell::Cell;

use super::budget::Budget;
use crate::engine::{board::Board, cost::Step};

/// Searching and trials get this long, and more on a board past side 100, up to the most. A checkpoint
/// gets the most, with which earlier releases found the jobs that it may hold.
const LEAST_SECONDS: f64 = 0.2;
const SQUARE_STARTS: f64 = 20.0;
const MOST_SECONDS: f64 = 3.0;

/// They get no more than this share of the time budget.
const BUDGET_SHARE: f64 = 0.5;

/// Beyond that, a search gets this share of the time that is both estimated and allowed.
const RESERVE_SHARE: f64 = 0.01;

/// Trials may hold this much, which leaves a plan for side 100 within 64 MiB.
const TRIAL_BYTES: f64 = (24 << 20) as f64;

/// They get no more than this share of a small budget. The rest is for the plans of other parts.
const TRIAL_BUDGET_SHARE: f64 = 0.5;

/// What one plan, with all its parts, may still spend on searching. Its time is spent by a model and
/// not by the clock, so a plan is the same on every machine.
pub struct Effort {
    seconds: Cell<f64>,
    /// What may be spent on work that is long enough to repay it.
    reserve: f64,
    /// The memory budget, and what the trials that are kept hold of it.
    budget_bytes: f64,
    held_bytes: Cell<f64>,
}

impl Effort {
    pub fn within(budget: &Budget, board: &Board) -> Self {
        let by_size = Step::Start.times(board.squares() as f64 * SQUARE_STARTS);
        let least = if budget.is_stored { MOST_SECONDS } else { LEAST_SECONDS };
        let seconds = by_size.max(least).min(Self::most(budget));
        let reserve = ((RESERVE_SHARE * budget.seconds).min(MOST_SECONDS) - seconds).max(0.0);
        Self {
            seconds: Cell::new(seconds),
            reserve,
            budget_bytes: budget.bytes,
            held_bytes: Cell::new(0.0),
        }
    }

    pub fn most(budget: &Budget) -> f64 {
        (BUDGET_SHARE * budget.seconds).min(MOST_SECONDS)
    }

    /// What is left for a search that could save these seconds.
    pub fn left_to_save(&self, to_beat: f64) -> f64 {
        self.left() + self.reserve.min(RESERVE_SHARE * to_beat)
    }

    pub fn left(&self) -> f64 {
        self.seconds.get()
    }

    pub fn spend(&self, seconds: f64) {
        self.seconds.update(|left| left - seconds);
    }

    /// What a trial may take, while its search holds some `working` bytes of its own.
    pub fn bytes_left(&self, working: f64) -> f64 {
        TRIAL_BYTES.min(TRIAL_BUDGET_SHARE * (self.budget_bytes - working)) - self.held_bytes.get()
    }

    pub fn hold(&self, bytes: f64) {
        self.held_bytes.update(|held| held + bytes);
    }
}
