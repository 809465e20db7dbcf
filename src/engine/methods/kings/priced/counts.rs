//! The counts in the last layer of a priced sweep.

use super::{
    prices::KING,
    stride::Loss,
    sweep::{Find, Layers, PricedSweep},
};
use crate::engine::{count::Count, question::Span, run::Method};

pub fn plan(sweep: PricedSweep, span: Span) -> Box<dyn Method> {
    sweep.then(Find::Ways, Layers::Last, 0.0, move |sweep, run| {
        let last = sweep.run(Find::Ways, Layers::Last, run)?.pop().unwrap_or_default();
        let mut counts = vec![Count::ZERO; last.losses.len()];
        for (state, &loss) in last.losses.iter().enumerate() {
            let extra_kings = (sweep.limit - loss) / KING as Loss;
            counts[extra_kings as usize] = last.ways(state);
        }
        counts.truncate(span.len());
        Ok(counts)
    })
}
