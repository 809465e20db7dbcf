//! Rooks on a small board: depth-first search over rows, with a mask of taken columns and a memo.
//!
//! In each row the search puts a rook on a usable square of a free column, or leaves the row empty.
//! What can follow depends only on the row and the taken columns, so that is remembered.
//!
//! The sparsest rows come first, which keeps the top of the tree thin, and the [`last_rooks`] are
//! counted in closed form. The cost is at most rows × 2^columns states.

mod last_rooks;

use self::last_rooks::{Columns, LastRows, MAX_SIDE, SmallCount};
use crate::engine::{
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family},
    inlined::array_of,
    question::{Budget, Question, Want},
    run::{Method, Run, boxed},
};

/// The most rooks that are placed without a search.
const CLOSED_FORM: usize = 3;

const KNOWN: SmallCount = 1 << 31;

pub struct Dfs;

struct DfsCounts {
    /// The usable columns of each row, sparsest first.
    rows: [Columns; MAX_SIDE],
    height: usize,
    width: usize,
    want: Want,
}

impl Dfs {
    /// The count on a small board, which takes less time than a plan for it would.
    pub fn at_once(board: &Board, rooks: usize) -> Option<Count> {
        let count = || match rooks <= board.short_side() {
            true => DfsCounts::new(board, Want::only(rooks)).count(rooks),
            false => 0,
        };
        board.is_small().then(|| u64::from(count()).into())
    }
}

impl Family for Dfs {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if question.board.is_small() {
            best.settle(boxed(DfsCounts::new(question.board, question.want)));
        }
    }
}

impl DfsCounts {
    fn new(board: &Board, want: Want) -> Self {
        let (height, width) = board.size();
        let mut unsorted = [0; MAX_SIDE];
        for (at, row) in unsorted.iter_mut().enumerate().take(height) {
            *row = board.row(at).first().map_or(0, |&word| word as Columns);
        }
        // Each row goes to its rank, since the branches of a sort could not be predicted.
        let size = |at: usize| if at < height { unsorted[at].count_ones() as u8 } else { u8::MAX };
        let keys: [u16; MAX_SIDE] = array_of(|at| u16::from_be_bytes([size(at), at as u8]));
        let mut rows = [0; MAX_SIDE];
        for at in 0..height {
            let mut rank = 0;
            for other in keys {
                rank += usize::from(other < keys[at]);
            }
            rows[rank] = unsorted[at];
        }
        Self { rows, height, width, want }
    }

    fn count(&self, rooks: usize) -> SmallCount {
        let rows = &self.rows[..self.height];
        let width = self.width;
        if rooks <= CLOSED_FORM {
            return LastRows::new(rows).ways(Columns::MAX)[rooks];
        }
        // The closed form can start no sooner, and no later.
        let starts = rooks - CLOSED_FORM..=rows.len() - CLOSED_FORM;
        let last_rows = starts.rev().map(|row| LastRows::new(&rows[row..])).collect();
        Search { rows, width, last_rows, memo: vec![0; (rows.len() - CLOSED_FORM + 1) << width] }
            .branch(0, 0, rooks)
    }
}

struct Search<'a> {
    rows: &'a [Columns],
    width: usize,
    /// The last three rows, the last four, and so on.
    last_rows: Vec<LastRows<'a>>,
    /// The ways from each row with each set of taken columns, marked [`KNOWN`].
    memo: Vec<SmallCount>,
}

impl Search<'_> {
    /// Counts and remembers the ways to place `rooks` more, from `row` on. There are rows for them.
    #[inline(always)]
    fn place(&mut self, row: usize, taken: Columns, rooks: usize) -> SmallCount {
        let ways = if rooks == CLOSED_FORM {
            self.last_rows[self.rows.len() - CLOSED_FORM - row].ways(!taken)[CLOSED_FORM]
        } else {
            self.branch(row, taken, rooks)
        };
        self.memo[row << self.width | taken] = KNOWN | ways;
        ways
    }

    fn branch(&mut self, row: usize, taken: Columns, rooks: usize) -> SmallCount {
        // Whether a move is remembered cannot be predicted, so those are added without branching.
        let memo = &self.memo[(row + 1) << self.width..];
        let mut ways = 0;
        let mut unknown = 0;
        let mut choices = self.rows[row] & !taken;
        while choices != 0 {
            let column = choices & choices.wrapping_neg();
            let remembered = memo[taken | column];
            ways += remembered & !KNOWN;
            unknown |= column * Columns::from(remembered == 0);
            choices ^= column;
        }
        if self.rows.len() - row > rooks {
            ways += match memo[taken] {
                0 => self.place(row + 1, taken, rooks),
                remembered => remembered & !KNOWN,
            };
        }
        // Told apart here, the closed forms make one loop with no call in it.
        ways + match rooks - 1 {
            CLOSED_FORM => self.place_after_each(unknown, row + 1, taken, CLOSED_FORM),
            rooks => self.place_after_each(unknown, row + 1, taken, rooks),
        }
    }

    /// [`Search::place`], with each of some columns taken in turn.
    #[inline(always)]
    fn place_after_each(
        &mut self,
        mut columns: Columns,
        row: usize,
        taken: Columns,
        rooks: usize,
    ) -> SmallCount {
        let mut ways = 0;
        while columns != 0 {
            let column = columns & columns.wrapping_neg();
            ways += self.place(row, taken | column, rooks);
            columns ^= column;
        }
        ways
    }
}

impl Method for DfsCounts {
    fn estimate(&self, _: &Budget) -> Estimate {
        let states = self.height << self.width;
        Estimate {
            seconds: Step::Branch.times(states as f64),
            bytes: (states * size_of::<SmallCount>()) as f64,
        }
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let most = self.height.min(self.width);
        let Some(want) = self.want.within(most) else { return Ok(Vec::new()) };
        let mut counts: Vec<Count> =
            want.span(most).iter().map(|rooks| u64::from(self.count(rooks)).into()).collect();
        while counts.pop_if(|count| count.is_zero()).is_some() {}
        run.progress.advance(1.0)?;
        Ok(want.answer(counts))
    }

    fn describe(&self) -> String {
        "depth-first search (DFS) with a memo".into()
    }
}
