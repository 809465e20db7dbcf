//! Lists rooks row by row, by a search that has no dead ends.
//!
//! It keeps a matching of the rows below into the free columns. If that has a rook to spare, this
//! row may take any free column, or none. Otherwise it must take one that the matching can do
//! without: a column that is empty, or whose rook can be moved along to one. The last few rows
//! and columns are left to [`endings`].

mod endings;

use self::endings::Endings;
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square, bits},
    error::Error,
    family::{Choice, Family},
    inlined::side_by_side,
    matching::Matching,
    question::Question,
    run::{Run, Source, no_placement, ready, search_cost},
};

pub struct Matched;

impl Family for Matched {
    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        best.settle(match RookSearch::new(question.board, question.pieces()) {
            Some(search) => ready("a search guided by a matching", search_cost(question), search),
            None => no_placement(),
        });
    }
}

#[derive(Clone)]
struct RookSearch {
    board: Board,
    turned: Board,
    rooks: usize,
    placed: Vec<Square>,
    /// For the next rook and each before it: its row, and whether it may go on to a later one.
    rows: Vec<(usize, bool)>,
    /// For each rook, the columns that it has yet to try in that row.
    options: Vec<Vec<u64>>,
    free: Vec<u64>,
    matching: Matching,
    matched: usize,
    endings: Endings,
    /// Room for [`RookSearch::grow`].
    unseen: Vec<u64>,
    queue: Vec<usize>,
    reached_from: Vec<usize>,
}

impl RookSearch {
    /// At least one rook is asked for. `None` if they do not fit.
    fn new(board: &Board, rooks: usize) -> Option<Self> {
        let matching = Matching::largest(board);
        let (height, width) = board.size();
        let matched = Some(matching.rooks()).filter(|&most| most >= rooks)?;
        let free: Vec<u64> = bits::from_fn(width, |_| true).collect();
        let mut search = Self {
            board: board.clone(),
            turned: board.transposed(),
            rooks,
            placed: Vec::new(),
            rows: Vec::new(),
            options: vec![free.clone(); rooks],
            free,
            matching,
            matched,
            endings: Endings::default(),
            unseen: vec![0; bits::words(height)],
            queue: Vec::new(),
            reached_from: vec![0; height],
        };
        search.open(0);
        Some(search)
    }

    #[inline]
    fn unmatch(&mut self, row: Option<usize>) {
        if let Some(column) = row.and_then(|row| self.matching.column_in[row].take()) {
            self.matching.row_in[column] = None;
            self.matched -= 1;
        }
    }

    /// Finds the options of the next rook in this row.
    fn open(&mut self, row: usize) {
        let depth = self.placed.len();
        self.unmatch(Some(row));
        let missing = self.rooks - depth;
        let (height, width) = self.board.size();
        if (height - row).max(width - depth) <= endings::SIDE {
            self.endings.open(&self.board, row, &self.free, missing);
            self.options[depth].fill(0);
            return self.rows.push((row, false));
        }
        while self.matched < missing && self.grow(row) {}
        let may_go_on = self.matched >= missing;
        let options = &mut self.options[depth];
        if may_go_on {
            side_by_side(options, &self.free, |options, &free| *options = free);
        } else {
            options.fill(0);
            self.queue.iter().for_each(|&column| bits::flip(options, column));
        }
        side_by_side(options, self.board.row(row), |options, usable| *options &= usable);
        self.rows.push((row, may_go_on));
    }

    /// Adds a rook to the matching of the rows below this one, if it can. If not, the queue is left
    /// with the columns that the matching can do without.
    fn grow(&mut self, row: usize) -> bool {
        let Matching { column_in, row_in } = &mut self.matching;
        for (at, unseen) in self.unseen.iter_mut().enumerate() {
            *unseen = u64::MAX.unbounded_shl((row + 1).saturating_sub(64 * at) as u32);
        }
        self.queue.clear();
        let mut empty = bits::members(&self.free);
        let mut next = 0;
        loop {
            if next == self.queue.len() {
                let Some(column) = empty.find(|&column| row_in[column].is_none()) else {
                    return false;
                };
                self.queue.push(column);
            }
            let column = self.queue[next];
            while let Some(reached) = bits::take_first(&mut self.unseen, self.turned.row(column)) {
                self.reached_from[reached] = column;
                self.queue.extend(column_in[reached]);
                let mut moving = Some(reached).filter(|&row| column_in[row].is_none());
                let is_found = moving.is_some();
                while let Some(row) = moving {
                    column_in[row] = Some(self.reached_from[row]);
                    moving = row_in[self.reached_from[row]].replace(row);
                }
                if is_found {
                    self.matched += 1;
                    return true;
                }
            }
            next += 1;
        }
    }
}

/// As `concat`, which would not be inlined.
#[inline]
fn joined(start: &[Square], end: &[Square]) -> Vec<Square> {
    let mut squares = Vec::with_capacity(start.len() + end.len());
    squares.extend_from_slice(start);
    end.iter().for_each(|&square| squares.push(square));
    squares
}

impl Source for RookSearch {
    fn is_in_order(&self) -> bool {
        true
    }

    fn next(&mut self, _: &mut Random, _: Run) -> Result<Option<Vec<Square>>, Error> {
        while let Some(&(row, may_go_on)) = self.rows.last() {
            let depth = self.placed.len();
            if let Some(ending) = self.endings.take(self.rooks - depth) {
                return Ok(Some(joined(&self.placed, ending)));
            }
            if let Some(column) = bits::take_first(&mut self.options[depth], &self.free) {
                if depth + 1 == self.rooks {
                    return Ok(Some(joined(&self.placed, &[(row, column)])));
                }
                self.placed.push((row, column));
                bits::flip(&mut self.free, column);
                self.unmatch(self.matching.row_in[column]);
                self.open(row + 1);
                continue;
            }
            self.rows.pop();
            if may_go_on {
                self.open(row + 1);
            } else if let Some((_, column)) = self.placed.pop() {
                bits::flip(&mut self.free, column);
            }
        }
        Ok(None)
    }
}
