//! What a row of kings is worth in each lane of a pass.

use super::states::State;
use crate::engine::arithmetic::{
    Prime, Residue,
    simd::{Lanes, inverse_of_odd},
};

/// A prime and a point x for each lane.
pub struct Weights<V> {
    pub primes: V,
    inverses: V,
    /// x to each number of kings in a row. Like `unit`, it is in Montgomery's form.
    powers: Vec<V>,
    /// 2³², which undoes the division in one product of plain residues.
    pub unit: V,
}

impl<V: Lanes> Weights<V> {
    pub fn new(width: usize, lane: impl Fn(usize) -> (Prime, Residue)) -> Self {
        let lanes: Vec<(Prime, Residue)> = (0..V::COUNT).map(lane).collect();
        let primes = V::from_fn(|at| lanes[at].0.get());
        let inverses = V::from_fn(|at| inverse_of_odd(lanes[at].0.get()));
        let one = V::from_fn(|at| lanes[at].0.reduce(1 << 32));
        let unit = V::from_fn(|at| lanes[at].0.multiply(one.lane(at), one.lane(at)));
        let x = V::from_fn(|at| lanes[at].0.multiply(one.lane(at), lanes[at].1));
        let powers =
            std::iter::successors(Some(one), |power| Some(power.multiply(x, primes, inverses)));
        Self { primes, inverses, powers: powers.take(width.div_ceil(2) + 1).collect(), unit }
    }

    #[inline(always)]
    pub fn multiply(&self, a: V, b: V) -> V {
        a.multiply(b, self.primes, self.inverses)
    }

    #[inline(always)]
    pub fn weigh(&self, ways: V, kings: State, holes: State) -> V {
        if kings & holes == 0 {
            self.multiply(ways, self.powers[kings.count_ones() as usize])
        } else {
            V::from_fn(|_| 0)
        }
    }
}
