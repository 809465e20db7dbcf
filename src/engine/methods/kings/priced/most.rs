//! The most kings that fit. A packing places many, and sweeps look for more.

use std::fmt;

use super::{
    prices::Prices,
    sweep::{Find, Layers, PricedSweep},
};
use crate::engine::{
    board::Board,
    error::Error,
    estimate::Estimate,
    methods::kings::packing::packing,
    question::{Budget, Effort, Question},
    run::{Method, Run, boxed, known},
};

/// Any sweep may be the last, so each is shown as this share of the work that is left.
const PROGRESS_SHARE: f64 = 0.4;

/// Sweeps for fewer and fewer kings until they fit. Each takes several times as long as the one before.
pub struct PricedMost {
    board: Board,
    prices: Prices,
    /// So many are known to fit.
    placed: usize,
    /// The sweep that is expected to be the last.
    last: PricedSweep,
}

impl PricedMost {
    pub fn plan(question: &Question, prices: Prices) -> Box<dyn Method<usize>> {
        let Question { board, effort, .. } = *question;
        let bound = prices.bound();
        let placed = packing(question, bound).len();
        if placed == bound {
            return known("a packing that reaches the bound of the prices", bound);
        }
        // On the published boards, one less than the bound is most often what fits.
        let last = PricedSweep::new(board, &prices, (bound - 1).max(placed + 1), 1, effort);
        boxed(Self { board: board.clone(), prices, placed, last })
    }
}

impl Method<usize> for PricedMost {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.last.cost(Find::States, Layers::Last, budget)
    }

    fn run(&self, run: Run) -> Result<usize, Error> {
        let mut share_left = 1.0;
        for kings in (self.placed + 1..=self.prices.bound()).rev() {
            let sweep =
                PricedSweep::new(&self.board, &self.prices, kings, 1, &Effort::within(run.budget));
            run.budget.admit(sweep.cost(Find::States, Layers::Last, run.budget), &sweep)?;
            let share = share_left * PROGRESS_SHARE;
            share_left -= share;
            let end =
                sweep.run(Find::States, Layers::Last, run.part(share))?.pop().unwrap_or_default();
            if !end.losses.is_empty() {
                return Ok(kings);
            }
        }
        Ok(self.placed)
    }
}

impl fmt::Display for PricedMost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.last.fmt(f)
    }
}
