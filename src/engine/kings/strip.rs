//! Kings on a full strip of one or two lines, in closed form.
//!
//! Kings attack each other unless a column lies between them. So k kings on n columns take them in
//! C(n − k + 1, k) ways, and each is free to take any line. Each count follows from the one before
//! by a ratio of small numbers.

use std::fmt;

use crate::engine::{
    board::Board,
    count::Count,
    error::Error,
    plan::{Budget, Estimate, Span, Want},
    run::{Method, Run},
};

const LIMB_SECONDS: f64 = 4e-9;

pub struct Strip {
    lines: usize,
    columns: usize,
    want: Want,
    span: Span,
}

impl Strip {
    /// `most` kings fit, and no more are wanted. `None` unless the board is such a strip.
    pub fn new(board: &Board, most: usize, want: Want) -> Option<Self> {
        let (height, width) = board.size();
        let lines = height.min(width);
        let columns = height.max(width);
        (lines <= 2 && board.is_full()).then(|| Self {
            lines,
            columns,
            want,
            span: want.span(most),
        })
    }
}

impl Method for Strip {
    fn estimate(&self, _: &Budget) -> Estimate {
        // No count passes 2^columns.
        let limbs = 8.0 + self.columns as f64 / 64.0;
        Estimate {
            seconds: self.span.last as f64 * limbs * LIMB_SECONDS,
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
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the closed form for a strip")
    }
}
