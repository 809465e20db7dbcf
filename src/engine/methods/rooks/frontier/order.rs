//! Orders the rows so that few columns are open at once.
//!
//! A column is open from its first row to its last. The best order is NP-hard to find, so this is a
//! beam search: it keeps the few best beginnings of each length, and with a beam of one it is
//! greedy. Ties go by what surrounds a row, not by where it stood in the input.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::engine::{
    board::{Board, bits},
    cost::Step,
    logarithm::power_of_two,
    sorting::{sort_by, sort_by_key},
};

/// The time of a search, for each place in its beam.
pub fn seconds(board: &Board) -> f64 {
    let side = board.size().0.max(board.size().1);
    Step::Branch.times((side * (side + 40) + board.squares()) as f64)
}

/// The first rows of an order.
#[derive(Clone)]
struct Beginning {
    order: Vec<u16>,
    /// For each row, how many more columns would be open if it came next; [`DONE`] if it has come.
    growth: Vec<i32>,
    /// For each row, how many of its columns are open.
    overlap: Vec<u16>,
    /// For each column, how many of its rows have not come.
    waiting: Vec<u16>,
    open: i32,
    /// The sum of 2^open so far.
    cost: f64,
    /// A hash of the set of rows that have come.
    set: u64,
}

const DONE: i32 = i32::MAX / 2;

pub struct Orders {
    board: Board,
    turned: Board,
    column_sizes: Vec<u16>,
}

impl Orders {
    pub fn new(board: &Board, turned: &Board) -> Self {
        let mut of_rows = Vec::new();
        let mut of_columns = vec![1; board.size().1];
        for _ in 0..2 {
            of_rows = fingerprints(board, &of_columns);
            of_columns = fingerprints(turned, &of_rows);
        }
        let mut rows: Vec<usize> = (0..board.size().0).collect();
        // Equal rows end up together, so that the columns they tell apart join sooner.
        sort_by_key(&mut rows, |&row| (of_rows[row], board.row(row)));
        let board = board.with_rows(rows.into_iter());
        let column_sizes = turned.row_sizes().map(|size| size as u16).collect();
        Self { turned: board.transposed(), board, column_sizes }
    }

    /// The board with its rows in the best order that a beam of this width finds.
    pub fn best(&self, width: usize) -> Board {
        let height = self.board.size().0;
        let opens = |row| {
            bits::members(self.board.row(row)).filter(|&it| self.column_sizes[it] > 1).count()
        };
        let mut beam = vec![Beginning {
            order: Vec::with_capacity(height),
            growth: (0..height).map(|row| opens(row) as i32).collect(),
            overlap: vec![0; height],
            waiting: self.column_sizes.clone(),
            open: 0,
            cost: 0.0,
            set: 0,
        }];
        for _ in 0..height {
            beam = self.extend(&beam, width);
        }
        self.board.with_rows(beam[0].order.iter().map(|&row| row.into()))
    }

    /// The best beginnings that are one row longer, best first.
    fn extend(&self, beam: &[Beginning], width: usize) -> Vec<Beginning> {
        let mut choices = Vec::new();
        for (rank, beginning) in beam.iter().enumerate() {
            let rows = beginning.growth.iter().zip(&beginning.overlap).enumerate();
            for (row, (growth, overlap)) in rows.filter(|(_, (growth, _))| **growth < DONE / 2) {
                choices.push((beginning.open + growth, rank as u16, !overlap, row as u16));
            }
        }
        // Some choices reach the same set of rows, so more than `width` are looked at.
        let looked_at = choices.len().min(3 * width - 2);
        choices.select_nth_unstable(looked_at - 1);
        choices[..looked_at].sort_unstable();

        let mut seen = HashSet::new();
        let choices =
            choices[..looked_at].iter().map(|&(_, rank, _, row)| (&beam[usize::from(rank)], row));
        let fresh = choices.filter(|(beginning, row)| seen.insert(beginning.set ^ hash(row)));
        let mut next: Vec<_> =
            fresh.take(width).map(|(beginning, row)| self.then(beginning, row)).collect();
        sort_by(&mut next, |a, b| a.cost.total_cmp(&b.cost));
        next
    }

    fn then(&self, beginning: &Beginning, row: u16) -> Beginning {
        let mut next = beginning.clone();
        next.order.push(row);
        next.set ^= hash(row);
        next.open += std::mem::replace(&mut next.growth[usize::from(row)], DONE);
        next.cost += power_of_two(next.open.into());
        for column in bits::members(self.board.row(row.into())) {
            let opens = next.waiting[column] == self.column_sizes[column];
            next.waiting[column] -= 1;
            let closes_next = next.waiting[column] == 1;
            if opens || closes_next {
                for other in bits::members(self.turned.row(column)) {
                    next.growth[other] -= i32::from(opens) + i32::from(closes_next);
                    next.overlap[other] += u16::from(opens);
                }
            }
        }
        next
    }
}

/// For each row, a hash of the fingerprints of its columns, whatever their order.
fn fingerprints(board: &Board, of_columns: &[u64]) -> Vec<u64> {
    let sum =
        |row| bits::members(board.row(row)).fold(0_u64, |sum, it| sum.wrapping_add(of_columns[it]));
    (0..board.size().0).map(|row| hash(sum(row))).collect()
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
