//! The last three rooks need no search.
//!
//! Of S free squares, P pairs share a line, so two rooks have C(S, 2) − P places. For three,
//! taking each such pair with any third square from C(S, 3) removes a straight triple three times,
//! and a bent one twice:
//!
//! ```text
//! # # #        # #
//!              . #
//! ```
//!
//! So they have C(S, 3) − (S − 2)·P + 2·straight + bent places. A column's share in these sums does
//! not depend on which other columns are free, so it is tabulated.

use crate::engine::{board::Board, inlined::array_of};

pub const MAX_SIDE: usize = Board::SMALL_SIDE;

/// A set of columns.
pub type Columns = usize;

/// No count on 10 × 10 passes C(10, 8)² · 8!, which is 81,648,000.
pub type SmallCount = u32;

const HALF_BITS: usize = MAX_SIDE / 2;
const HALF: usize = 1 << HALF_BITS;

/// For each number of squares in a line: C(n, 3), the triples among them.
const TRIPLES: [u16; 16] = [0, 0, 0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455];

/// Sums over a set of columns, 16 bits each so that one operation serves for all: the columns, their
/// squares, and the pairs and the triples of squares that share one.
#[derive(Clone, Copy)]
struct Sums(u64);

impl Sums {
    #[inline]
    fn of_column(squares: u64) -> Self {
        let pairs = squares * squares.saturating_sub(1) / 2;
        let triples = triples(squares);
        Self(1 | squares << 16 | pairs << 32 | u64::from(triples) << 48)
    }

    #[inline(always)]
    fn split(self) -> [i32; 4] {
        array_of(|at| i32::from((self.0 >> (16 * at)) as u16))
    }
}

#[inline(always)]
fn triples(squares: u64) -> u16 {
    TRIPLES[squares as usize % TRIPLES.len()]
}

/// The rows from some row on.
pub struct LastRows<'a> {
    rows: &'a [Columns],
    /// For the sets within each half of the columns.
    sums: [[Sums; HALF]; 2],
}

impl<'a> LastRows<'a> {
    pub fn new(rows: &'a [Columns]) -> Self {
        let mut sizes = [0_u16; 16];
        for &row in rows {
            sizes = array_of(|column| sizes[column] + u16::from(row as u16 & 1 << column != 0));
        }
        let mut sums = [[Sums(0); HALF]; 2];
        for (half, sums) in sums.iter_mut().enumerate() {
            for bit in 0..HALF_BITS {
                let column = Sums::of_column(sizes[half * HALF_BITS + bit].into());
                for without in 0..1 << bit {
                    sums[1 << bit | without] = Sums(sums[without].0 + column.0);
                }
            }
        }
        Self { rows, sums }
    }

    #[inline(always)]
    fn sums(&self, columns: Columns) -> Sums {
        Sums(self.sums[0][columns % HALF].0 + self.sums[1][columns / HALF % HALF].0)
    }

    /// The ways to place 0, 1, 2 and 3 rooks in the `free` columns.
    #[inline(always)]
    pub fn ways(&self, free: Columns) -> [SmallCount; 4] {
        let [_, squares, column_pairs, mut straight] = self.sums(free).split();
        // For each square and each other in its row: the sums of its column.
        let mut beside = 0_u64;
        for row in self.rows {
            let Sums(here) = self.sums(row & free);
            beside = beside.wrapping_add(here.wrapping_mul(u64::from(here as u16).wrapping_sub(1)));
            straight += i32::from(triples(here));
        }
        let [twice_row_pairs, in_their_columns, ..] = Sums(beside).split();
        let pairs = column_pairs + twice_row_pairs / 2;
        let bent = in_their_columns - twice_row_pairs;
        let any_two = squares * (squares - 1) / 2;
        let three = any_two * (squares - 2) / 3 - (squares - 2) * pairs + 2 * straight + bent;
        [1, squares as SmallCount, (any_two - pairs) as SmallCount, three as SmallCount]
    }
}
