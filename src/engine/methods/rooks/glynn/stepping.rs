//! The signed sum, term by term.
//!
//! The first columns take every choice of signs at once, one in each lane. The next ones are
//! stepped through. The product of
//! 1 + sum·x over the rows is multiplied out a few rows at a time, which stay in registers.
//!
//! The arithmetic is on whole numbers held in `f64`, which every vector unit multiplies quickly.
//! It is exact because no value reaches 2⁵³: values are reduced modulo the prime after each group
//! of rows, whose sizes say how far they can grow.

use std::{mem, ops::Range};

use crate::engine::{
    arithmetic::Prime,
    inlined::array_of,
    question::Span,
    simd::{Floats, Lanes, Simd, WithLanes},
};

pub const LANE_COLUMNS: usize = 3;
const LANES: usize = 1 << LANE_COLUMNS;

/// The most rows in a group.
const GROUP: usize = 5;

/// A reduced value is below 2³¹ in size, so it may grow by this factor.
const ROOM_TO_GROW: f64 = (1 << 21) as f64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([f64; LANES]);

struct Group {
    /// Its rows, and then empty ones.
    rows: [u64; GROUP],
    /// The part of each row's sum that the lanes' columns give.
    in_lanes: [Vector; GROUP],
    /// The degrees that can reach the span, from before its first row to after its last.
    degrees: Range<usize>,
}

pub struct Kernel {
    groups: Vec<Group>,
    span: Span,
}

/// For each prime, each number of minus signs and each k: a sum of e(k) of the rows' sums.
pub type Totals = Vec<Vec<Vec<i64>>>;

/// The sum of the signs of the `usable` columns, where those in `minus` are negative.
#[inline(always)]
fn signed_sum(usable: u64, minus: u64) -> f64 {
    f64::from(usable.count_ones() as i32 - 2 * (usable & minus).count_ones() as i32)
}

impl Kernel {
    pub fn new(mut rows: &[u64], span: Span) -> Self {
        let height = rows.len();
        let mut groups = Vec::new();
        while !rows.is_empty() {
            let mut growth = 1.0;
            let fitting = rows.iter().take(GROUP).take_while(|row| {
                growth *= f64::from(row.count_ones() + 1);
                growth <= ROOM_TO_GROW
            });
            let first = span.first.saturating_sub(rows.len());
            let (own, rest) = rows.split_at(fitting.count());
            let own: [u64; GROUP] = array_of(|at| own.get(at).copied().unwrap_or(0));
            let in_lanes =
                |row: u64| Vector(array_of(|minus| signed_sum(row % LANES as u64, minus as u64)));
            let degrees = first..span.last.min(height - rest.len()) + 1;
            groups.push(Group {
                rows: own.map(|row| row >> LANE_COLUMNS),
                in_lanes: own.map(in_lanes),
                degrees,
            });
            rows = rest;
        }
        Self { groups, span }
    }

    /// The steps of a group through one degree that a choice of signs takes, for each prime.
    pub fn steps(&self) -> usize {
        self.groups.iter().map(|group| group.degrees.len() + 2).sum::<usize>() + self.span.len() / 2
    }

    /// The totals over the choices in which the columns after the lanes' and the `stepped` ones have
    /// the minus signs `fixed`, which are not counted among them.
    pub fn totals(&self, fixed: u64, stepped: usize, primes: &[Prime], simd: Simd) -> Totals {
        // There are too few terms to pass 2⁵³.
        let mut totals =
            vec![vec![vec![Vector([0.0; LANES]); self.span.len()]; stepped + 1]; primes.len()];
        simd.with_lanes(Stepping {
            kernel: self,
            fixed: fixed << stepped,
            stepped,
            primes,
            totals: &mut totals,
        });
        let by_minus_signs = |totals: &Vec<Vec<Vector>>| {
            let mut sums = vec![vec![0; self.span.len()]; stepped + LANE_COLUMNS + 1];
            for (minus_signs, totals) in totals.iter().enumerate() {
                for (k, lane) in
                    (0..totals.len()).flat_map(|k| (0..LANES).map(move |lane| (k, lane)))
                {
                    sums[minus_signs + lane.count_ones() as usize][k] += totals[k].0[lane] as i64;
                }
            }
            sums
        };
        totals.iter().map(by_minus_signs).collect()
    }
}

struct Stepping<'a> {
    kernel: &'a Kernel,
    fixed: u64,
    stepped: usize,
    primes: &'a [Prime],
    totals: &'a mut [Vec<Vec<Vector>>],
}

impl WithLanes for Stepping<'_> {
    type Output = ();

    fn with<V: Lanes>(self) {
        V::run(
            #[inline(always)]
            || self.run::<V::Doubles>(),
        );
    }
}

impl Stepping<'_> {
    #[inline(always)]
    fn run<F: Floats>(self) {
        let Kernel { groups, span } = self.kernel;
        let splat = |value: f64| F::load(&[value; LANES]);
        let mut sums = vec![[splat(0.0); GROUP]; groups.len()];
        let mut e = vec![splat(0.0); span.last + 1];
        let moduli: Vec<[F; 2]> = self
            .primes
            .iter()
            .map(|it| f64::from(it.get()))
            .map(|it| [-it, it.recip()].map(splat))
            .collect();
        for minus in 0_u64..1 << self.stepped {
            for lane in (0..LANES).step_by(F::COUNT) {
                for (sums, group) in sums.iter_mut().zip(groups) {
                    for (at, sum) in sums.iter_mut().enumerate() {
                        *sum = F::load(&group.in_lanes[at].0[lane..])
                            .add(splat(signed_sum(group.rows[at], self.fixed | minus)));
                    }
                }
                for (&modulus, totals) in moduli.iter().zip(&mut *self.totals) {
                    e.fill(splat(0.0));
                    e[0] = splat(1.0);
                    for (sums, group) in sums.iter().zip(groups) {
                        multiply(&mut e[group.degrees.clone()], *sums, modulus);
                    }
                    for (total, &term) in
                        totals[minus.count_ones() as usize].iter_mut().zip(&e[span.first..])
                    {
                        F::load(&total.0[lane..]).add(term).store(&mut total.0[lane..]);
                    }
                }
            }
        }
    }
}

/// Multiplies a polynomial by 1 + sum·x for each sum, and subtracts from each term the nearest
/// multiple of the prime, or its neighbour.
#[inline(always)]
fn multiply<F: Floats>(e: &mut [F], sums: [F; GROUP], [minus_prime, reciprocal]: [F; 2]) {
    /// Adding this leaves no bits for a fraction.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let up = F::load(&[ROUNDER; LANES]);
    let down = F::load(&[-ROUNDER; LANES]);
    let mut lower = [F::load(&[0.0; LANES]); GROUP];
    for term in e {
        let mut value = *term;
        for at in 0..GROUP {
            value = sums[at].multiply_add(mem::replace(&mut lower[at], value), value);
        }
        *term = value.multiply_add(reciprocal, up).add(down).multiply_add(minus_prime, value);
    }
}
