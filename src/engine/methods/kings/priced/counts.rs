//! The counts in the last layer of a priced sweep.

use std::fmt;

use super::{
    prices::KING,
    stride::Loss,
    sweep::{Find, Layers, PricedSweep},
};
use crate::engine::{
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Span},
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
