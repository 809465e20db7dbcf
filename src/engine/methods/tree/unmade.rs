//! A method whose circuit is priced from its outline, and made when it runs.

use std::sync::Arc;

use crate::engine::{
    elimination::{Circuit, Outline, Tree, trees},
    error::Error,
    family::Choice,
    question::{Budget, Question},
    run::{Method, Rings, simple},
};

type Planning<T> = Arc<dyn Fn(Circuit) -> Box<dyn Method<T>> + Send + Sync>;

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
            Tree::Outlined(outline) => unmade(price(&outline), outline.into(), plan.clone()),
        });
    }
}

fn unmade<T: 'static>(
    walks: Rings,
    outline: Arc<Outline>,
    plan: Planning<T>,
) -> Box<dyn Method<T>> {
    let Outline { size, making, .. } = *outline;
    let cost = move |budget: &Budget| making.then(walks.schedule(budget).1);
    simple(size, cost, move |run| {
        let estimate = cost(run.budget);
        let share = making.seconds / estimate.seconds;
        let circuit = outline.make(run.part(share))?;
        plan(circuit.ok_or_else(|| Error::outgrown(estimate, &size))?).run(run.part(1.0 - share))
    })
}
