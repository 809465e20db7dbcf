//! The placements that use each square, from one walk.
//!
//! They are the derivatives of the permanent. A term gives the square (i, j), if its set has column
//! j, the product of every factor but row i's. So a term with one zero factor still counts, for that
//! row alone. The products are gathered by each digit of the set, and only then by column.

use std::{array, ops::Range, sync::Mutex};

use super::{
    count::{SETUP_STARTS, SieveCount, with_limbs},
    factors::{BASE, DIGIT_BITS, DIGITS, digits},
    matrix::{MAX_ORDER, Matrix},
    walk::{Walk, Workspace},
};
use crate::engine::{
    arithmetic::Wrapped,
    board::{Board, Square, bits},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    inlined::{array_of, side_by_side},
    question::Budget,
    run::{Job, Method, Run, passes},
    simd::Simd,
};

/// For each row of a term: the steps for each pair of limbs, and for a term with
/// a zero factor.
const LIMB_PAIR_PRODUCTS: f64 = 0.5;
const ONE_ZERO_PRODUCTS: f64 = 0.5;

/// The sums for every digit and every column.
const SUMS_BYTES: f64 = 1e6;

pub struct SieveOdds {
    board: Board,
    sieve: SieveCount,
}

/// For each of some things, a sum for each row.
type RowSums<const LIMBS: usize> = Vec<[Wrapped<LIMBS>; MAX_ORDER]>;

impl SieveOdds {
    /// As [`SieveCount::new`].
    pub fn new(board: &Board, rooks: usize) -> Option<Self> {
        Some(Self { sieve: SieveCount::new(board, rooks)?, board: board.clone() })
    }

    /// As [`SieveCount::refined`].
    pub fn refined(self) -> Self {
        Self { sieve: self.sieve.refined(), ..self }
    }

    fn schedule(&self, budget: &Budget) -> (usize, Estimate) {
        let Matrix { order, survival, .. } = self.sieve.matrix;
        let limbs = self.sieve.limbs() as f64;
        let with_a_zero = ONE_ZERO_PRODUCTS * survival.one_zero / survival.no_zero;
        let term =
            Step::Product.times(order as f64) * (limbs * limbs * LIMB_PAIR_PRODUCTS + with_a_zero);
        let job = self.sieve.job_cost(term, budget).plus(0.0, SUMS_BYTES);
        budget.share_out(self.sieve.jobs as f64, job)
    }

    fn uses<const LIMBS: usize>(&self, run: Run) -> Result<Vec<Count>, Error> {
        let SieveCount { matrix, jobs, is_turned, .. } = &self.sieve;
        let walk = Walk::<MAX_ORDER>::new(&self.sieve.matrix);
        let total = Mutex::new(zeros::<LIMBS>(matrix.order));
        let (threads, _) = self.schedule(run.budget);
        passes::map(threads, *jobs as usize, &|job| {
            let mut by_column = zeros(matrix.order);
            let mut block = walk.workspace();
            for number in self.sieve.blocks_of(job as Job) {
                sieve_with_a_zero(&walk, number, &mut block, run.budget.simd());
                add_block(matrix, number, &block, &mut by_column);
                run.progress.advance(1.0 / matrix.blocks())?;
            }
            let mut total = total.lock().expect("no job panics");
            total.iter_mut().zip(&by_column).for_each(|(sum, own)| add(sum, &own[..matrix.order]));
            Ok(())
        })?;
        let total = total.into_inner().expect("no job panics");
        let uses = |(row, column): Square| {
            if *is_turned { total[row][column] } else { total[column][row] }
        };
        Ok(self.board.usable().map(|square| matrix.unpadded(&uses(square).0)).collect())
    }
}

fn sieve_with_a_zero(
    walk: &Walk<MAX_ORDER>,
    number: u64,
    block: &mut Workspace<MAX_ORDER>,
    simd: Simd,
) {
    simd.run(
        #[inline(always)]
        || walk.sieve::<2>(number, block),
    );
}

fn zeros<const LIMBS: usize>(len: usize) -> RowSums<LIMBS> {
    vec![[Wrapped::ZERO; MAX_ORDER]; len]
}

#[inline(always)]
fn add<const LIMBS: usize>(sums: &mut [Wrapped<LIMBS>], terms: &[Wrapped<LIMBS>]) {
    side_by_side(sums, terms, |sum, &term| *sum += term);
}

fn add_block<const LIMBS: usize>(
    matrix: &Matrix,
    number: u64,
    block: &Workspace<MAX_ORDER>,
    by_column: &mut RowSums<LIMBS>,
) {
    let order = matrix.order;
    let mut others = [Wrapped::ZERO; MAX_ORDER];
    let mut by_digit: [RowSums<LIMBS>; DIGITS] = array::from_fn(|place| {
        zeros((1 << matrix.inner.len().saturating_sub(place * DIGIT_BITS)).min(BASE))
    });
    for &set in &block.survivors.sets {
        let is_odd = set.count_ones() % 2 == 1;
        let rows = products_of_others(&block.factors.of(set).0, order, is_odd, &mut others);
        side_by_side(&mut by_digit, &digits(set), |sums, &digit| {
            add(&mut sums[digit][rows.clone()], &others[rows.clone()])
        });
    }

    let mut in_block = [Wrapped::ZERO; MAX_ORDER];
    let mut by_inner = zeros(matrix.inner.len());
    by_digit[DIGITS - 1].iter().for_each(|sums| add(&mut in_block, &sums[..order]));
    for (place, by_digit) in by_digit.iter().enumerate() {
        for (digit, sums) in (0..).zip(by_digit) {
            bits::ones(digit << (place * DIGIT_BITS))
                .for_each(|at| add(&mut by_inner[at], &sums[..order]));
        }
    }
    let inner = matrix.inner.iter().zip(&by_inner).map(|(class, sums)| (class, 1, sums));
    let weight = matrix.weight(number);
    for (class, taken, sums) in
        inner.chain(matrix.taken_in(number).map(|(class, taken)| (class, taken, &in_block)))
    {
        let weight = Wrapped::new(weight * taken as i128 / class.columns.len() as i128);
        for (column, row) in
            class.columns.iter().flat_map(|&column| (0..order).map(move |row| (column, row)))
        {
            by_column[column][row] += sums[row] * weight;
        }
    }
}

/// Finds the signed product of the other factors, for the rows where it is not 0, and returns those.
#[inline(always)]
fn products_of_others<const LIMBS: usize>(
    factors: &[i16; MAX_ORDER],
    order: usize,
    is_odd: bool,
    others: &mut [Wrapped<LIMBS>; MAX_ORDER],
) -> Range<usize> {
    // Eight factors fit a word.
    let eights = &factors.as_chunks::<8>().0[..order.div_ceil(8)];
    let wide = |it: i64| Wrapped::<LIMBS>::new(it.into());
    let mut products = [1; MAX_ORDER / 8];
    let mut before = [wide(if is_odd { -1 } else { 1 }); MAX_ORDER / 8 + 1];
    for (at, eight) in eights.iter().enumerate() {
        let unless_zero = |at: usize| i32::from(eight[at] + i16::from(eight[at] == 0));
        let pairs: [i32; 4] = array_of(|at| unless_zero(at) * unless_zero(at + 4));
        products[at] = i64::from(pairs[0] * pairs[1]) * i64::from(pairs[2] * pairs[3]);
        before[at + 1] = before[at] * wide(products[at]);
    }
    let zeros = factors.iter().rfold(0_u64, |zeros, &it| zeros << 1 | u64::from(it == 0));
    if let Some(row) = bits::ones(zeros).next() {
        others[row] = before[eights.len()];
        return row..row + 1;
    }
    let mut after = wide(1);
    for (at, eight) in eights.iter().enumerate().rev() {
        let outside = before[at] * after;
        let mut within = [1_i64; 8];
        let mut later = 1;
        (1..8).for_each(|it| within[it] = within[it - 1] * i64::from(eight[it - 1]));
        for it in (0..8).rev() {
            others[8 * at + it] = outside * wide(within[it] * later);
            later *= i64::from(eight[it]);
        }
        after = after * wide(products[at]);
    }
    0..order
}

impl Method for SieveOdds {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.schedule(budget).1.plus(Step::Start.times(10.0 * SETUP_STARTS), SUMS_BYTES)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        with_limbs!(self.sieve.matrix.bits, LIMBS => self.uses::<LIMBS>(run))
    }

    fn describe(&self) -> String {
        format!("the derivatives of {}", self.sieve.describe())
    }
}
