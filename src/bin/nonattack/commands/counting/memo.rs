//! Remembers the counts for judge input, so that one board is not swept again for each k.
//!
//! A board's whole row is counted as soon as its single counts would have cost as much. Whatever
//! is asked next, that takes at most about twice the time of the best choice.

use std::{borrow::Cow, collections::HashMap, time::Duration};

use nonattack::{Board, Count, Counter};

use crate::{
    failure::Result,
    output::progress::{self, INSTANT},
};

/// All is forgotten when the memo passes this size.
const MAX_BYTES: usize = 32 << 20;
const ENTRY_BYTES: usize = 128;

/// A count that is quicker than this is not worth remembering.
const TRIVIAL: Duration = Duration::from_micros(200);

#[derive(PartialEq, Eq, Hash)]
pub enum Subject {
    /// The full board of this side.
    Square(usize),
    Board(Board),
}

#[derive(Default)]
struct KnownCounts {
    counts: HashMap<usize, String>,
    /// Whether every other count is 0.
    is_whole: bool,
    spent: Duration,
}

pub struct Memo {
    counter: Counter,
    boards: HashMap<Subject, KnownCounts>,
    bytes: usize,
}

impl Memo {
    pub fn new(counter: Counter) -> Self {
        Self { counter, boards: HashMap::new(), bytes: 0 }
    }

    /// The count of `k` pieces, in decimal.
    pub fn count(
        &mut self,
        subject: Subject,
        k: usize,
        before_long_work: impl Fn() -> Result<()>,
    ) -> Result<String> {
        if let Some(count) = self.boards.get(&subject).and_then(|known| known.count(k)) {
            return Ok(count);
        }
        let board = match &subject {
            &Subject::Square(side) => Cow::Owned(Board::full(side, side)?),
            Subject::Board(board) => Cow::Borrowed(board),
        };
        let one = self.counter.one(&board, k)?;
        let time = one.estimate().time();
        if time < TRIVIAL && matches!(subject, Subject::Board(_)) {
            return Ok(one.run()?.to_string());
        }
        if time >= INSTANT {
            before_long_work()?;
        }
        if self.bytes > MAX_BYTES {
            self.boards = HashMap::new();
            self.bytes = 0;
        }

        let mut known = self.boards.remove(&subject).unwrap_or_default();
        known.spent += time;
        let affordable = self.counter.clone().max_time(known.spent + time / 4);
        let row = (known.spent >= INSTANT).then(|| affordable.row(&board).ok()).flatten();
        let counts: Vec<(usize, Count)> = match row {
            Some(row) => {
                known.is_whole = true;
                before_long_work()
                    .and_then(|()| Ok(progress::watch(&row)?))?
                    .into_iter()
                    .enumerate()
                    .collect()
            }
            None => vec![(k, progress::watch(&one)?)],
        };
        self.bytes += board.size().0 * board.size().1 / 8;
        for (k, count) in counts {
            let digits = count.to_string();
            self.bytes += ENTRY_BYTES + digits.len();
            known.counts.insert(k, digits);
        }
        let count = known.count(k).unwrap_or_default();
        self.boards.insert(subject, known);
        Ok(count)
    }
}

impl KnownCounts {
    fn count(&self, k: usize) -> Option<String> {
        self.counts.get(&k).cloned().or_else(|| self.is_whole.then(|| "0".to_owned()))
    }
}
