//! Counts from one walk forwards.

use crate::engine::{
    arithmetic::{Ring, primes_needed},
    count::Count,
    elimination::{Circuit, Keep, Limits, Weighing, tables},
    error::Error,
    estimate::Estimate,
    question::{Budget, Modulus, Span, Want, choice_bits},
    run::{Method, OverRings, Progress, Rings, Run, boxed, too_many},
};

pub struct TreeCounts {
    circuit: Circuit,
    /// What is wanted, and the limits for it unless it is the total.
    span: Span,
    limits: Option<Limits>,
    rings: Rings,
}

impl TreeCounts {
    pub fn plan(circuit: Circuit, want: Want, modulus: Modulus) -> Box<dyn Method> {
        let most = tables::most_pieces(&circuit);
        let Some(want) = want.within(most) else { return too_many() };
        let span = want.span(most);
        let bits = count_bits(&circuit, want.span(most));
        let limits = matches!(want, Want::Counts(_)).then(|| Limits::new(span, most));
        let mut work =
            tables::work(&circuit, limits.unwrap_or(Limits { last: u32::MAX - 1, slack: 0 })).0;
        work.results = want.len() as f64;
        boxed(Self { circuit, span, limits, rings: Rings { bits, modulus, work } })
    }

    /// The total takes one number for each state.
    fn total<R: Ring>(&self, ring: &R, progress: Progress) -> Result<Vec<R::Value>, Error> {
        let mut tables = self.circuit.walk(vec![ring.one()], Keep::Last, |step, left, right| {
            progress.advance(1.0 / self.circuit.steps.len() as f64)?;
            Ok(R::run(
                #[inline(always)]
                || match right {
                    Some(right) => step.links.fold(
                        ring.zero(),
                        #[inline(always)]
                        |sum, a, b| ring.add(sum, ring.multiply(left[a], right[b])),
                    ),
                    None => step.links.fold(
                        ring.zero(),
                        #[inline(always)]
                        |sum, a, _| ring.add(sum, left[a]),
                    ),
                },
            ))
        })?;
        Ok(tables.pop().unwrap_or_default())
    }
}

/// The counts in a span do not pass 2 to this power: they are choices of squares, and part of the
/// total, which is found in floating point from sums of positive terms.
pub fn count_bits(circuit: &Circuit, span: Span) -> f64 {
    let by_choice = choice_bits(circuit.size.squares, span);
    if primes_needed(by_choice) <= 4 {
        by_choice
    } else {
        by_choice.min(Weighing::new(circuit, 1.0, Keep::Last).log2_total())
    }
}

impl OverRings for TreeCounts {
    fn run<R: Ring>(&self, ring: &R, progress: Progress) -> Result<Vec<R::Value>, Error> {
        let Some(limits) = self.limits else { return self.total(ring, progress) };
        let tables = tables::forwards(&self.circuit, limits, ring, Keep::Last, |_| false, progress);
        let whole = tables?.pop().unwrap_or_default();
        assert_eq!(whole.ways.len(), self.span.len());
        Ok(whole.ways)
    }
}

impl Method for TreeCounts {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.rings.schedule(budget).1.plus(0.0, self.circuit.size.held())
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        self.rings.run(self, run)
    }

    fn describe(&self) -> String {
        self.circuit.size.to_string()
    }
}
