//! Rooks on a small board: depth-first search over rows, with a bitmask of taken columns and a memo.
//!
//! In each row the search puts a rook on a usable square of a free column, or leaves the row empty.
//! What can follow depends only on the row and the taken columns, so that is remembered.
//!
//! The sparsest rows come first, which keeps the top of the tree thin. The last two rooks need no
//! search: they are any two free squares that share neither a row nor a column. The cost is at
//! most rows × 2^columns states.

use std::fmt;

use crate::{
    Board, Count, Error, Estimate,
    method::{Method, Progress, Want},
};

const MAX_SIDE: usize = 10;

const STATE_SECONDS: f64 = 1e-8;

/// A set of columns.
type Columns = u16;

/// No count on 10 × 10 passes C(10, 8)² · 8!, which is 81,648,000.
type Ways = u32;

pub struct Dfs {
    /// The usable columns of each row, sparsest first, with empty rows after them.
    rows: [Columns; MAX_SIDE],
    height: usize,
    width: usize,
    want: Want,
}

impl Dfs {
    /// `None` for a board past 10 × 10.
    pub fn new(board: &Board, want: Want) -> Option<Self> {
        let (height, width) = board.size();
        if height.max(width) > MAX_SIDE {
            return None;
        }
        // A row's size above its columns, so that one comparison sorts by size.
        let mut sized = [0_u32; MAX_SIDE];
        for (row, sized) in sized.iter_mut().enumerate().take(height) {
            let columns = board.row(row).first().map_or(0, |&word| word as Columns);
            *sized = size(columns) << 16 | u32::from(columns);
        }
        sized[..height].sort_unstable();
        Some(Self { rows: sized.map(|sized| sized as Columns), height, width, want })
    }

    fn count(&self, rooks: usize) -> Ways {
        match rooks {
            0 => 1,
            1 => self.rows.into_iter().map(size).sum(),
            _ if rooks > self.height.min(self.width) => 0,
            _ => Search::new(self).place(0, 0, rooks),
        }
    }
}

struct Search {
    /// Padded with empty rows, so that the last ones can be read [`ROWS_AT_ONCE`].
    rows: [Columns; MAX_SIDE + ROWS_AT_ONCE],
    height: usize,
    width: usize,
    /// For each row and each half of the columns: how many pairs of usable squares, from that row
    /// on, share one of a set of columns.
    in_a_column: [[[u16; HALF]; MAX_SIDE]; 2],
    /// One more than the ways from each row with each set of taken columns, or 0 if not yet known.
    memo: Vec<Ways>,
}

const ROWS_AT_ONCE: usize = 4;
const HALF_BITS: usize = MAX_SIDE / 2;
const HALF: usize = 1 << HALF_BITS;

impl Search {
    fn new(&Dfs { ref rows, height, width, .. }: &Dfs) -> Self {
        let rows = &rows[..height];
        let mut in_a_column = [[[0; HALF]; MAX_SIDE]; 2];
        for (half, tables) in in_a_column.iter_mut().enumerate() {
            let (mut squares, mut pairs) = ([0; HALF_BITS], [0; HALF_BITS]);
            for (table, row) in tables.iter_mut().zip(rows).rev() {
                for bit in 0..HALF_BITS {
                    let usable = row >> (half * HALF_BITS + bit) & 1;
                    pairs[bit] += usable * squares[bit];
                    squares[bit] += usable;
                    for without in 0..1 << bit {
                        table[1 << bit | without] = table[without] + pairs[bit];
                    }
                }
            }
        }
        let rows = std::array::from_fn(|row| rows.get(row).copied().unwrap_or(0));
        Self { rows, height, width, in_a_column, memo: vec![0; height << width] }
    }

    /// The ways to place `rooks` more, from `row` on. There are at least two, and rows for them all.
    #[inline(always)]
    fn place(&mut self, row: usize, taken: Columns, rooks: usize) -> Ways {
        let ways =
            if rooks == 2 { self.last_two(row, !taken) } else { self.branch(row, taken, rooks) };
        self.memo[row << self.width | usize::from(taken)] = ways + 1;
        ways
    }

    fn branch(&mut self, row: usize, taken: Columns, rooks: usize) -> Ways {
        // Whether a move is remembered cannot be predicted, so those are added without branching.
        let memo = &self.memo[(row + 1) << self.width..];
        let (mut ways, mut unknown, mut choices) = (0, 0, self.rows[row] & !taken);
        while choices != 0 {
            let column = choices & choices.wrapping_neg();
            let remembered = memo[usize::from(taken | column)];
            ways += remembered.saturating_sub(1);
            unknown |= column * Columns::from(remembered == 0);
            choices ^= column;
        }
        if self.height - row > rooks {
            ways += match memo[usize::from(taken)] {
                0 => self.place(row + 1, taken, rooks),
                remembered => remembered - 1,
            };
        }
        while unknown != 0 {
            let column = unknown & unknown.wrapping_neg();
            ways += self.place(row + 1, taken | column, rooks - 1);
            unknown ^= column;
        }
        ways
    }

    #[inline(always)]
    fn last_two(&self, row: usize, free: Columns) -> Ways {
        let (mut squares, mut in_two_rows) = (0, 0);
        for block in (row..self.height).step_by(ROWS_AT_ONCE) {
            for usable in &self.rows[block..block + ROWS_AT_ONCE] {
                let here = size(usable & free);
                in_two_rows += here * squares;
                squares += here;
            }
        }
        let in_a_column = |half: usize| {
            Ways::from(
                self.in_a_column[half][row][usize::from(free) >> (half * HALF_BITS) & (HALF - 1)],
            )
        };
        in_two_rows - in_a_column(0) - in_a_column(1)
    }
}

/// The size of a set. A table, because the first x86-64 processors have no instruction for it.
#[inline(always)]
fn size(columns: Columns) -> Ways {
    static SIZES: [u8; 1 << MAX_SIDE] = {
        let (mut sizes, mut set) = ([0; 1 << MAX_SIDE], 0);
        while set < sizes.len() {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(columns) % SIZES.len()].into()
}

impl Method for Dfs {
    fn estimate(&self) -> Estimate {
        let states = self.height << self.width;
        Estimate {
            seconds: states as f64 * STATE_SECONDS,
            bytes: (states * size_of::<Ways>()) as f64,
        }
    }

    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error> {
        let most = self.height.min(self.width);
        let Some(want) = self.want.within(most) else { return Ok(Vec::new()) };
        let counts =
            want.span(most).iter().map(|rooks| u64::from(self.count(rooks)).into()).collect();
        progress.advance(1.0)?;
        Ok(want.answer(counts))
    }
}

impl fmt::Display for Dfs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("depth-first search (DFS) with a memo")
    }
}
