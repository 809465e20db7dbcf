//! Kings on a full strip of one or two lines, in closed form.
//!
//! Kings attack each other unless a column lies between them. So k kings on n columns take them in
//! C(n − k + 1, k) ways, and each is free to take any line. Each count follows from the one before
//! by a ratio of small numbers.

use crate::engine::{
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family},
    question::{Budget, Question, Span, Want},
    run::{Method, Run, boxed},
};

pub struct Strip;

struct StripCounts {
    lines: usize,
    columns: usize,
    want: Want,
    span: Span,
}

impl Family for Strip {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let Question { board, want, .. } = *question;
        let lines = board.short_side();
        if lines <= 2 && board.is_full() {
            let columns = board.area() / lines;
            best.settle(boxed(StripCounts { lines, columns, want, span: question.span() }));
        }
    }
}

impl Method for StripCounts {
    fn estimate(&self, _: &Budget) -> Estimate {
        // No count passes 2^columns.
        let limbs = 8.0 + self.columns as f64 / 64.0;
        Estimate {
            seconds: Step::Product.times(self.span.last as f64 * limbs),
            bytes: self.span.len() as f64 * limbs * 8.0,
        }
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let mut count = Count::from(1);
        let mut counts = Vec::new();
        for k in 0..self.span.last {
            counts.extend((k >= self.span.first).then(|| count.clone()));
            let [room, lines, k] = [self.columns - 2 * k, self.lines, k].map(|it| it as u64);
            count.scale(lines * room * (room + 1), (k + 1) * (room + k + 1));
        }
        counts.push(count);
        run.progress.advance(1.0).map(|()| self.want.answer(counts))
    }

    fn describe(&self) -> String {
        "the closed form for a strip".into()
    }
}
