//! The products of the two halves' polynomials, summed coefficient by coefficient.
//!
//! The polynomials are of levels, and a row's sum is twice its level plus a shift. That map is linear
//! on the coefficients of each half, so it is made once, on the totals.

use super::{
    keys::Half,
    table::{LANES, Line, bound},
};
use crate::engine::{
    arithmetic::{Prime, Residue},
    inlined::array_of,
    simd::Simd,
};

pub struct Products<'a> {
    halves: &'a [Half; 2],
    primes: &'a [Prime],
    /// By a degree in the large half, and one in the small: the latest products, a bound on those,
    /// and all the earlier ones. A term adds less than 2⁶⁰, so no job can overflow them.
    latest: Vec<[[i64; LANES]; 2]>,
    latest_bound: i64,
    earlier: Vec<[i128; 2 * LANES]>,
    /// The totals of the plain terms, for each prime.
    plain: Vec<Vec<Residue>>,
}

impl<'a> Products<'a> {
    pub fn new(halves: &'a [Half; 2], primes: &'a [Prime]) -> Self {
        let [small, large] = halves.each_ref().map(|half| half.rows.len());
        Self {
            halves,
            primes,
            latest: vec![[[0; LANES]; 2]; large + 1],
            latest_bound: 0,
            earlier: vec![[0; 2 * LANES]; large + 1],
            plain: vec![vec![0; small + large + 1]; primes.len()],
        }
    }

    pub fn add(&mut self, small: &[Line], large: &[Line], simd: Simd) {
        let most = i64::from(bound(small)) * i64::from(bound(large));
        if self.latest_bound.checked_add(most).is_none() {
            self.carry();
        }
        self.latest_bound += most;
        let latest = &mut self.latest[..];
        simd.run(
            #[inline(always)]
            || {
                for (line, &Line(sum)) in small.iter().enumerate() {
                    let sum: [i64; LANES] = array_of(|lane| sum[lane].into());
                    for degree in 0..latest.len() {
                        let factor = i64::from(large[degree / LANES].0[degree % LANES]);
                        let products = &mut latest[degree][line];
                        *products = array_of(|lane| products[lane] + factor * sum[lane]);
                    }
                }
            },
        );
    }

    fn carry(&mut self) {
        for (earlier, latest) in self.earlier.iter_mut().zip(&mut self.latest) {
            earlier
                .iter_mut()
                .zip(latest.as_flattened())
                .for_each(|(sum, &it)| *sum += i128::from(it));
            *latest = [[0; LANES]; 2];
        }
        self.latest_bound = 0;
    }

    #[cold]
    pub fn add_plainly(&mut self, minus: u64, centre: i64) {
        for (prime, totals) in self.primes.iter().zip(&mut self.plain) {
            let mut e = vec![1];
            for half in self.halves {
                for level in half.levels(minus, centre) {
                    let times_sum =
                        prime.multiplier(prime.reduce(2 * level + half.parity + centre));
                    e.push(0);
                    (1..e.len())
                        .rev()
                        .for_each(|at| e[at] = prime.add(e[at], times_sum(e[at - 1])));
                }
            }
            totals.iter_mut().zip(e).for_each(|(total, term)| *total = prime.add(*total, term));
        }
    }

    /// For each prime and each k, the total of e(k) of the rows' sums since it was last taken.
    pub fn take_totals(&mut self, centre: i64) -> Vec<Vec<Residue>> {
        self.carry();
        let [small, large] = self.halves;
        let mut all = self.plain.clone();
        for (&prime, totals) in self.primes.iter().zip(&mut all) {
            let of_small_sums = |products: &[i128; 2 * LANES]| {
                let residues = products[..=small.rows.len()]
                    .iter()
                    .map(|it| it.rem_euclid(prime.get().into()));
                of_sums(residues.map(|it| it as Residue).collect(), centre, prime)
            };
            let by_large_degree = Vec::from_iter(self.earlier.iter().map(of_small_sums));
            for small_degree in 0..=small.rows.len() {
                let of_levels = by_large_degree.iter().map(|it| it[small_degree]).collect();
                let terms = of_sums(of_levels, centre + large.parity, prime);
                totals[small_degree..]
                    .iter_mut()
                    .zip(terms)
                    .for_each(|(sum, it)| *sum = prime.add(*sum, it));
            }
        }
        self.earlier.fill([0; 2 * LANES]);
        self.plain.iter_mut().for_each(|totals| totals.fill(0));
        all
    }
}

/// From e(k) of some levels to e(k) of twice each plus a `shift`: Taylor's shift, by Horner's rule.
fn of_sums(mut e: Vec<Residue>, shift: i64, prime: Prime) -> Vec<Residue> {
    (0..e.len()).for_each(|k| e[k] = prime.multiply(e[k], prime.reduce(1 << k)));
    let times_shift = prime.multiplier(prime.reduce(shift));
    for last in (1..e.len()).rev() {
        (1..=last).for_each(|k| e[k] = prime.add(e[k], times_shift(e[k - 1])));
    }
    e
}
