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

pub const MAX_SIDE: usize = 10;

/// A set of columns.
pub type Columns = usize;

/// No count on 10 × 10 passes C(10, 8)² · 8!, which is 81,648,000.
pub type Ways = u32;

const HALF_BITS: usize = MAX_SIDE / 2;
const HALF: usize = 1 << HALF_BITS;

/// Sums over a set of columns, 16 bits each so that one addition serves for all: the columns, their
/// squares, and the pairs and the triples of squares that share one.
#[derive(Clone, Copy)]
struct Sums(u64);

impl Sums {
    fn of_column(squares: u64) -> Self {
        let pairs = squares * squares.saturating_sub(1) / 2;
        Self(1 | squares << 16 | pairs << 32 | (pairs * squares.saturating_sub(2) / 3) << 48)
    }

    #[inline(always)]
    fn split(self) -> [i32; 4] {
        [0, 16, 32, 48].map(|shift| i32::from((self.0 >> shift) as u16))
    }
}

/// The rows from some row on.
pub struct LastRows<'a> {
    rows: &'a [Columns],
    /// For the sets within each half of the columns.
    sums: [[Sums; HALF]; 2],
}

impl<'a> LastRows<'a> {
    pub fn new(rows: &'a [Columns]) -> Self {
        let mut sums = [[Sums(0); HALF]; 2];
        for (half, sums) in sums.iter_mut().enumerate() {
            for bit in 0..HALF_BITS {
                let squares = rows.iter().map(|row| (row >> (half * HALF_BITS + bit) & 1) as u64);
                let column = Sums::of_column(squares.sum());
                for without in 0..1 << bit {
                    sums[1 << bit | without] = Sums(sums[without].0 + column.0);
                }
            }
        }
        Self { rows, sums }
    }

    #[inline(always)]
    fn sums(&self, columns: Columns) -> [i32; 4] {
        Sums(self.sums[0][columns % HALF].0 + self.sums[1][columns / HALF % HALF].0).split()
    }

    /// The ways to place 0, 1, 2 and 3 rooks in the `free` columns.
    #[inline(always)]
    pub fn ways(&self, free: Columns) -> [Ways; 4] {
        let [_, squares, column_pairs, column_triples] = self.sums(free);
        // Along the rows, pairs and triples are counted in every order, which spares dividing.
        let (mut row_pairs, mut row_triples, mut bent) = (0, 0, 0);
        for row in self.rows {
            let [here, in_their_columns, ..] = self.sums(row & free);
            row_pairs += here * (here - 1);
            row_triples += here * (here - 1) * (here - 2);
            bent += (here - 1) * (in_their_columns - here);
        }
        let pairs = column_pairs + row_pairs / 2;
        let any_two = squares * (squares - 1) / 2;
        let three = (any_two * (squares - 2) + row_triples) / 3 - (squares - 2) * pairs
            + 2 * column_triples
            + bent;
        [1, squares, any_two - pairs, three].map(i32::cast_unsigned)
    }
}
