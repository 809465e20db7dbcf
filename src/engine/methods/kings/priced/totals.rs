//! What the last layer of a priced sweep says: the counts, and the most kings that fit.

use std::fmt;

use super::{
    prices::{KING, Prices},
    stride::Loss,
    sweep::{Find, Layers, PricedSweep},
};
use crate::engine::{
    board::Board,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Effort, Question, Span},
    run::{Method, Run},
};

pub struct PricedCounts {
    pub sweep: PricedSweep,
    pub span: Span,
}

impl Method for PricedCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.sweep.cost(Find::Ways, Layers::Last, budget)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let last = self.sweep.run(Find::Ways, Layers::Last, run)?.pop().unwrap_or_default();
        let mut counts = vec![Count::ZERO; last.losses.len()];
        for (state, &loss) in last.losses.iter().enumerate() {
            let extra_kings = (self.sweep.limit - loss) / KING as Loss;
            counts[extra_kings as usize] = last.ways(state);
        }
        counts.truncate(self.span.len());
        Ok(counts)
    }
}

impl fmt::Display for PricedCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sweep.fmt(f)
    }
}

/// Any sweep may be the last, so each is shown as this share of the work that is left.
const PROGRESS_SHARE: f64 = 0.4;

/// Sweeps for fewer and fewer kings until they fit. Each takes a few times as long as the one before.
pub struct PricedMost {
    board: Board,
    prices: Prices,
    /// So many are known to fit.
    packed: usize,
    /// The sweep for one less than the bound, which on the published boards is most often the last.
    typical: PricedSweep,
}

impl PricedMost {
    pub fn new(question: &Question, prices: Prices, packed: usize) -> Self {
        let Question { board, effort, .. } = *question;
        let typical =
            PricedSweep::new(board, &prices, (prices.bound() - 1).max(packed + 1), 1, effort);
        Self { board: board.clone(), prices, packed, typical }
    }
}

impl Method<usize> for PricedMost {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.typical.cost(Find::States, Layers::Last, budget)
    }

    fn run(&self, run: Run) -> Result<usize, Error> {
        let mut share_left = 1.0;
        for kings in (self.packed + 1..=self.prices.bound()).rev() {
            let sweep =
                PricedSweep::new(&self.board, &self.prices, kings, 1, &Effort::within(run.budget));
            run.budget.admit(sweep.cost(Find::States, Layers::Last, run.budget), &sweep)?;
            let share = share_left * PROGRESS_SHARE;
            share_left -= share;
            let last =
                sweep.run(Find::States, Layers::Last, run.part(share))?.pop().unwrap_or_default();
            if !last.losses.is_empty() {
                return Ok(kings);
            }
        }
        Ok(self.packed)
    }
}

impl fmt::Display for PricedMost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.typical.fmt(f)
    }
}
