//! A method whose circuit is priced from its outline, and made when it runs.

use std::{fmt, sync::Arc};

use crate::engine::{
    elimination::{
        circuit::Circuit,
        outline::Outline,
        search::{Tree, trees},
    },
    error::Error,
    estimate::Estimate,
    family::Choice,
    question::{Budget, Question},
    run::{Method, Rings, Run, boxed},
};

type Planning<T> = Arc<dyn Fn(Circuit) -> Box<dyn Method<T>> + Send + Sync>;

struct Unmade<T> {
    outline: Outline,
    walking: Rings,
    plan: Planning<T>,
}

/// Offers what `plan` makes of each tree, for states of so many `terms`. `price` gives its walks.
pub fn offer<T: 'static>(
    question: &Question,
    terms: usize,
    best: &mut Choice<T>,
    price: &dyn Fn(&Outline) -> Rings,
    plan: Planning<T>,
) {
    for tree in trees(question, terms, best.to_beat().min(question.rival_seconds)) {
        best.offer(match tree {
            Tree::Made(circuit) => plan(circuit),
            Tree::Outlined(outline) => {
                boxed(Unmade { walking: price(&outline), outline: *outline, plan: plan.clone() })
            }
        });
    }
}

impl<T> Method<T> for Unmade<T> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.outline.making.then(self.walking.schedule(budget).1)
    }

    fn run(&self, run: Run) -> Result<T, Error> {
        let estimate = self.estimate(run.budget);
        let share = self.outline.making.seconds / estimate.seconds;
        let circuit = self.outline.make(run.part(share))?;
        let circuit = circuit.ok_or_else(|| Error::outgrown(estimate, self))?;
        (self.plan)(circuit).run(run.part(1.0 - share))
    }
}

impl<T> fmt::Display for Unmade<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outline.size.fmt(f)
    }
}
