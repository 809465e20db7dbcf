//! Adds the small half's polynomial of each term to an accumulator for its large half's histogram.
//!
//! Nothing wraps. The last lane of an accumulator is a sum of bounds, and so bounds its other lanes.
//! One that passes the limit is at once multiplied into the [`Products`]. A term that has no
//! polynomial in the tables is multiplied out plainly.

use std::ops::Range;

use super::{
    keys::{Batch, Half},
    products::Products,
    table::{self, LANES, LIMIT, Line, Table, bound},
};
use crate::engine::{
    arithmetic::{Prime, Residue},
    inlined::array_of,
    simd::Simd,
};

/// Each pair is for the small half and for the large one.
pub struct Sums<'a> {
    capacity: usize,
    tables: [Table<'a>; 2],
    numbers: [Vec<u32>; 2],
    /// For each histogram of the large half.
    accumulators: Vec<Line>,
    products: Products<'a>,
    simd: Simd,
}

/// What the tables take for each histogram that they have room for.
pub fn entry_bytes([small, large]: &[Half; 2]) -> f64 {
    let accumulator = table::lines_of(small) * size_of::<Line>();
    (table::entry_bytes(small) + table::entry_bytes(large) + accumulator) as f64
}

impl<'a> Sums<'a> {
    pub fn new(halves: &'a [Half; 2], primes: &'a [Prime], capacity: usize, simd: Simd) -> Self {
        let tables = halves.each_ref().map(|half| Table::new(half, capacity));
        let accumulators = Vec::with_capacity(capacity * tables[0].lines);
        let products = Products::new(halves, primes);
        Self { capacity, tables, numbers: Default::default(), accumulators, products, simd }
    }

    pub fn add(&mut self, batch: &Batch, centre: i64) {
        let is_full = self.tables.each_ref().map(|it| it.len() + batch.lows.len() > self.capacity);
        if is_full[1] {
            self.empty_accumulators();
            self.accumulators.clear();
        }
        for (half, (table, numbers)) in self.tables.iter_mut().zip(&mut self.numbers).enumerate() {
            if is_full[half] {
                table.clear();
            }
            numbers.resize(numbers.len().max(batch.lows.len()), 0);
            table.number(batch.keys[half], numbers, self.simd);
        }
        let [small, large] = &self.tables;
        for number in self.accumulators.len() / small.lines..large.len() {
            self.accumulators.resize((number + 1) * small.lines, fresh_line(large, number));
        }
        let mut next = 0;
        while let Some(at) = self.accumulate(next..batch.lows.len()) {
            let is_plain =
                |half: usize| self.tables[half].is_plain(self.numbers[half][at] as usize);
            if is_plain(0) || is_plain(1) {
                self.products.add_plainly(batch.high | batch.lows[at], centre);
            }
            self.empty_accumulator(self.numbers[1][at] as usize);
            next = at + 1;
        }
    }

    /// For each prime and each k, the total of e(k) of the rows' sums since it was last taken.
    pub fn take_totals(&mut self, centre: i64) -> Vec<Vec<Residue>> {
        self.empty_accumulators();
        self.products.take_totals(centre)
    }

    /// Adds some `terms` of a batch, and stops after one that fills an accumulator.
    fn accumulate(&mut self, terms: Range<usize>) -> Option<usize> {
        let Table { lines, polynomials, .. } = &self.tables[0];
        let [smalls, larges] = [&self.numbers[0][terms.clone()], &self.numbers[1][terms.clone()]];
        let sums = &mut self.accumulators[..];
        let added = self.simd.run(
            #[inline(always)]
            || match lines {
                1 => accumulate::<1>(polynomials, smalls, sums, larges),
                _ => accumulate::<2>(polynomials, smalls, sums, larges),
            },
        );
        Some(terms.start + added).filter(|&at| at < terms.end)
    }

    fn empty_accumulator(&mut self, number: usize) {
        let [small, large] = &self.tables;
        let sum = &mut self.accumulators[number * small.lines..][..small.lines];
        if bound(sum) > 0 {
            self.products.add(sum, large.get(number), self.simd);
            sum.fill(fresh_line(large, number));
        }
    }

    fn empty_accumulators(&mut self) {
        (0..self.accumulators.len() / self.tables[0].lines)
            .for_each(|it| self.empty_accumulator(it));
    }
}

/// That of a histogram with no polynomial is always full, so that each of its terms is seen to.
fn fresh_line(large: &Table, number: usize) -> Line {
    Line([if large.is_plain(number) { LIMIT } else { 0 }; LANES])
}

/// The hot loop. It returns the place of the term that has filled an accumulator, or else the end.
#[inline(always)]
fn accumulate<const LINES: usize>(
    polynomials: &[Line],
    smalls: &[u32],
    sums: &mut [Line],
    larges: &[u32],
) -> usize {
    let (polynomials, sums) = (polynomials.as_chunks::<LINES>().0, sums.as_chunks_mut::<LINES>().0);
    let larges = &larges[..smalls.len()];
    for at in 0..smalls.len() {
        let (term, sum) = (polynomials[smalls[at] as usize], &mut sums[larges[at] as usize]);
        let so_far = *sum;
        *sum = array_of(|line| {
            Line(array_of(|lane| so_far[line].0[lane].wrapping_add(term[line].0[lane])))
        });
        if bound(sum) > LIMIT {
            return at;
        }
    }
    smalls.len()
}
