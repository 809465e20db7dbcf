//! The inner loop of the signed sum.
//!
//! The first columns take every choice of signs at once, one in each lane. The next ones are
//! stepped through in Gray-code order, so that one column's sign changes at a time.
//!
//! The arithmetic is on whole numbers held in `f64`, which every vector unit multiplies quickly.
//! It is exact because no value reaches 2⁵³: values are reduced modulo the prime just before the
//! rows' sizes say that they could pass 2⁵².

use std::{array, ops::RangeInclusive};

use crate::engine::{
    arithmetic::{Prime, Residue, simd::Simd},
    plan::Span,
};

/// Enough lanes to hide the latency of a chain of multiplications.
pub const LANE_COLUMNS: usize = 6;
const LANES: usize = 1 << LANE_COLUMNS;

/// A reduced value is below 2³¹ in size, so it may grow by this factor.
const ROOM_TO_GROW: f64 = (1 << 21) as f64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([f64; LANES]);

/// `e(k)` of the signs modulo a prime, for each number of minus signs and each k.
pub struct SignFactors {
    pub prime: Prime,
    pub by_minus_signs: Vec<Vec<Residue>>,
}

struct Row {
    usable: u64,
    /// The part of the row's sum that the lanes' columns give.
    in_lanes: Vector,
    /// Whether to reduce after this row.
    reduces: bool,
}

pub struct Kernel {
    rows: Vec<Row>,
    /// For each stepped column, what each row's sum loses when its sign turns to minus.
    drops: Vec<Vec<f64>>,
    span: Span,
}

/// The degrees that change at a row and can still reach the span.
pub fn band(span: Span, height: usize, row: usize) -> RangeInclusive<usize> {
    span.first.saturating_sub(height - 1 - row).max(1)..=span.last.min(row + 1)
}

/// The sum of the signs of the `usable` columns, where those in `minus` are negative.
fn signed_sum(usable: u64, minus: u64) -> f64 {
    f64::from(usable.count_ones()) - 2.0 * f64::from((usable & minus).count_ones())
}

impl Kernel {
    pub fn bytes(height: usize, stepped: usize, span: Span, primes: usize) -> f64 {
        ((2 * height + (stepped + 1) * primes * span.len() + span.last) * size_of::<Vector>())
            as f64
    }

    pub fn new(usable: &[u64], stepped: usize, span: Span) -> Self {
        let growth = |usable: &u64| f64::from(usable.count_ones() + 1);
        // Before the first reduction there is room for a residue's bits too.
        let mut room = ROOM_TO_GROW * f64::from(1_u32 << 31);
        let row = |(at, columns): (usize, &u64)| {
            room /= growth(columns);
            let reduces = usable.get(at + 1).is_none_or(|next| growth(next) > room);
            if reduces {
                room = ROOM_TO_GROW;
            }
            let in_lanes = array::from_fn(|minus| signed_sum(columns % LANES as u64, minus as u64));
            Row { usable: columns >> LANE_COLUMNS, in_lanes: Vector(in_lanes), reduces }
        };
        let rows: Vec<Row> = usable.iter().enumerate().map(row).collect();
        let drops =
            |column| rows.iter().map(|row| 2.0 * (row.usable >> column & 1_u64) as f64).collect();
        Self { drops: (0..stepped).map(drops).collect(), rows, span }
    }

    /// The signed sum for each prime and each k, over the choices in which the columns after the
    /// stepped ones have the minus signs `fixed`.
    pub fn sum(&self, fixed: u64, factors: &[SignFactors], simd: Simd) -> Vec<Vec<Residue>> {
        let terms = self.span.len();
        let moduli: Vec<Modulus> =
            factors.iter().map(|factors| Modulus::new(factors.prime)).collect();
        // For each prime: by the number of stepped minus signs, then k. There are too few terms to
        // pass 2⁵³.
        let mut totals =
            vec![vec![Vector([0.0; LANES]); (self.drops.len() + 1) * terms]; moduli.len()];
        simd.run(
            #[inline(always)]
            || self.step_through(fixed << self.drops.len(), &moduli, &mut totals),
        );

        let sums =
            |(totals, SignFactors { prime, by_minus_signs }): (&Vec<Vector>, &SignFactors)| {
                let mut sums = vec![0; terms];
                for (at, total) in totals.iter().enumerate() {
                    let mut in_lanes = [0; LANE_COLUMNS + 1];
                    for (lane, &value) in total.0.iter().enumerate() {
                        in_lanes[lane.count_ones() as usize] += value as i64;
                    }
                    let (k, minus_signs) = (at % terms, at / terms + fixed.count_ones() as usize);
                    for (total, factors) in in_lanes.into_iter().zip(&by_minus_signs[minus_signs..])
                    {
                        sums[k] =
                            prime.add(sums[k], prime.multiply(prime.reduce(total), factors[k]));
                    }
                }
                sums
            };
        totals.iter().zip(factors).map(sums).collect()
    }

    #[inline(always)]
    fn step_through(&self, fixed: u64, moduli: &[Modulus], totals: &mut [Vec<Vector>]) {
        let mut sums: Vec<f64> =
            self.rows.iter().map(|row| signed_sum(row.usable, fixed)).collect();
        let mut e = vec![Vector([1.0; LANES]); self.span.last + 1];
        let mut groups = Vec::new();
        for step in 0_u64..1 << self.drops.len() {
            let minus = step ^ step >> 1;
            if step > 0 {
                let column = step.trailing_zeros() as usize;
                let sign = if minus >> column & 1 == 1 { -1.0 } else { 1.0 };
                for (sum, drop) in sums.iter_mut().zip(&self.drops[column]) {
                    *sum += sign * drop;
                }
            }
            let first_total = minus.count_ones() as usize * self.span.len();
            if self.span.first == self.rows.len() {
                self.multiply_groups(&sums, &mut groups);
                for (modulus, totals) in moduli.iter().zip(&mut *totals) {
                    totals[first_total].add(&modulus.product(&groups));
                }
                continue;
            }
            for (&modulus, totals) in moduli.iter().zip(&mut *totals) {
                self.symmetric(&sums, modulus, &mut e);
                for (total, term) in totals[first_total..].iter_mut().zip(&e[self.span.first..]) {
                    total.add(term);
                }
            }
        }
    }

    /// Multiplies out the product of 1 + sum·x over the rows, as far as the span needs.
    #[inline(always)]
    fn symmetric(&self, sums: &[f64], modulus: Modulus, e: &mut [Vector]) {
        for (at, (row, sum)) in self.rows.iter().zip(sums).enumerate() {
            let mut factor = row.in_lanes;
            factor.update(|_, in_lanes| in_lanes + sum);
            if let Some(new) = e.get_mut(at + 1) {
                *new = Vector([0.0; LANES]);
            }
            for k in band(self.span, self.rows.len(), at).rev() {
                let lower = e[k - 1];
                if row.reduces {
                    e[k].update(|lane, e| modulus.reduce(e + factor.0[lane] * lower.0[lane]));
                } else {
                    e[k].update(|lane, e| e + factor.0[lane] * lower.0[lane]);
                }
            }
        }
    }

    /// A permanent needs only the product of the sums. Between two reductions that is exact, so
    /// these partial products serve for every prime.
    #[inline(always)]
    fn multiply_groups(&self, sums: &[f64], groups: &mut Vec<Vector>) {
        groups.clear();
        let mut product = Vector([1.0; LANES]);
        for (row, sum) in self.rows.iter().zip(sums) {
            product.update(|lane, product| product * (row.in_lanes.0[lane] + sum));
            if row.reduces {
                groups.push(std::mem::replace(&mut product, Vector([1.0; LANES])));
            }
        }
    }
}

impl Vector {
    #[inline(always)]
    fn add(&mut self, term: &Self) {
        self.update(|lane, sum| sum + term.0[lane]);
    }

    #[inline(always)]
    fn update(&mut self, with: impl Fn(usize, f64) -> f64) {
        for lane in 0..LANES {
            self.0[lane] = with(lane, self.0[lane]);
        }
    }
}

#[derive(Clone, Copy)]
struct Modulus {
    prime: f64,
    reciprocal: f64,
}

impl Modulus {
    fn new(prime: Prime) -> Self {
        Self { prime: prime.get().into(), reciprocal: f64::from(prime.get()).recip() }
    }

    #[inline(always)]
    fn product(self, groups: &[Vector]) -> Vector {
        let mut product = Vector([1.0; LANES]);
        for group in groups {
            product.update(|lane, product| self.reduce(product * group.0[lane]));
        }
        product
    }

    /// Subtracts the nearest multiple of the prime, or its neighbour.
    #[inline(always)]
    fn reduce(self, value: f64) -> f64 {
        /// Adding this leaves no bits for a fraction.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        value - (value * self.reciprocal + ROUNDER - ROUNDER) * self.prime
    }
}
