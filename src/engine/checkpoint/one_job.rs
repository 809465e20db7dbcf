//! A whole count as one job. It is made twice, the second time modulo a spare prime, as its check.

use std::num::NonZeroU64;

use crate::engine::{
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Effort, Question, Span, Want},
    run::{Job, Jobs, Method, Run, Sink, jobs},
};

const SPARE_PRIME: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();

pub struct OneJob {
    method: Box<dyn Method>,
    /// The same count modulo `modulus`.
    check: Box<dyn Method>,
    modulus: NonZeroU64,
    name: String,
}

impl OneJob {
    /// `method` answers the question, and `plan` plans its check.
    pub fn new(
        question: &Question,
        method: Box<dyn Method>,
        plan: &dyn Fn(&Question) -> Box<dyn Method>,
    ) -> Self {
        let modulus = question.modulus.unwrap_or(SPARE_PRIME);
        let effort = &Effort::within(question.budget, question.board);
        let check = plan(&Question { modulus: Some(modulus), effort, ..*question });
        Self { method, check, modulus, name: Self::name_for(question) }
    }

    /// The name that its record has, whichever method made it. Stored folders are found by it, so
    /// its words, the piece's too, may not change.
    pub fn name_for(question: &Question) -> String {
        let Question { piece, board, want, modulus, .. } = *question;
        let want = match want {
            Want::Counts(Span { first, last }) => {
                format!("{first} to {}", last.min(board.squares().max(first)))
            }
            Want::Total => "total".to_owned(),
        };
        format!("{piece} {want} modulo {} {}", modulus.map_or(0, NonZeroU64::get), board.code())
    }
}

impl Method for OneJob {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.method.estimate(budget).then(self.check.estimate(budget))
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let words = jobs::results(self, run)?;
        let mut counts = Vec::new();
        let mut rest = &words[..];
        while let [check, len, after @ ..] = rest
            && let Some((limbs, after)) = after.split_at_checked(*len as usize)
        {
            let count = Count::from_limbs(limbs);
            counts.push((count.remainder(self.modulus) == *check).then_some(count));
            rest = after;
        }
        // One word ends the result, so that it is never empty.
        let counts = counts.into_iter().collect::<Option<_>>().filter(|_| rest == [0]);
        counts.ok_or_else(|| jobs::failed_check(self, run))
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        vec![self]
    }

    fn describe(&self) -> String {
        format!("{}, as one job", self.method)
    }
}

impl Jobs for OneJob {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn jobs(&self, _: bool) -> Vec<Job> {
        vec![0]
    }

    fn cost(&self, _: usize, budget: &Budget) -> Estimate {
        self.estimate(budget)
    }

    fn work(&self, jobs: &[Job], run: Run, sink: Sink) -> Result<(), Error> {
        let half = run.within(run.budget).part(0.5);
        let counts = self.method.run(half)?;
        let checks = self.check.run(half)?;
        let mut words = Vec::new();
        for (at, count) in counts.iter().enumerate() {
            let check = checks.get(at).map_or(0, |it| it.remainder(self.modulus));
            words.extend([check, count.limbs().len() as u64]);
            words.extend(count.limbs());
        }
        words.push(0);
        sink(0, jobs, &words)
    }
}
