//! The rings that a method can be written over once: [`Residues`] for exact counts, and [`Modulo`]
//! for counts that are wanted modulo some number.

use std::{hint, num::NonZeroU64};

use super::prime::{Prime, Residue};
use crate::engine::{
    count::Count,
    simd::{Lanes, Simd},
};

/// Values to add and multiply. All but `of` and `factor` are for inner loops, under `run`.
pub trait Ring: Copy + Send + Sync {
    type Value: Copy + Send + Sync;
    /// A value that is prepared for many multiplications.
    type Factor: Copy + Send + Sync;
    /// How many values the processor holds at once.
    const REGISTERS: usize;

    fn zero(&self) -> Self::Value;
    fn one(&self) -> Self::Value;
    fn of(&self, count: &Count) -> Self::Value;
    fn add(&self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn subtract(&self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn multiply(&self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn factor(&self, value: Self::Value) -> Self::Factor;
    fn scale(&self, value: Self::Value, factor: &Self::Factor) -> Self::Value;

    /// Runs a kernel with this ring's instructions.
    fn run<T>(kernel: impl FnOnce() -> T) -> T;
}

/// Integers modulo one prime in each lane of a vector, in Montgomery's form: times 2³².
#[derive(Clone, Copy)]
pub struct Residues<V> {
    primes: V,
    inverses: V,
    one: V,
    /// 2⁶⁴, by which a product puts a plain residue into the form.
    square: V,
}

impl<V: Lanes> Residues<V> {
    pub fn new(prime: impl Fn(usize) -> Prime) -> Self {
        let one = V::from_fn(|lane| prime(lane).reduce(1 << 32));
        // Each of Newton's steps doubles the right bits of an inverse modulo 2³².
        let inverse = |odd: u32| {
            (0..4).fold(odd, |x, _| x.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(x))))
        };
        Self {
            primes: V::from_fn(|lane| prime(lane).get()),
            inverses: V::from_fn(|lane| inverse(prime(lane).get())),
            square: V::from_fn(|lane| prime(lane).multiply(one.lane(lane), one.lane(lane))),
            one,
        }
    }

    /// The value with these residues.
    pub fn value(&self, residue: impl FnMut(usize) -> Residue) -> V {
        let plain = V::from_fn(residue);
        V::run(
            #[inline(always)]
            || self.multiply(plain, self.square),
        )
    }

    /// The residues of a value.
    pub fn plain(&self, value: V) -> V {
        V::run(
            #[inline(always)]
            || self.multiply(value, V::from_fn(|_| 1)),
        )
    }
}

impl<V: Lanes> Ring for Residues<V> {
    type Value = V;
    type Factor = [V; 2];
    const REGISTERS: usize = V::REGISTERS;

    #[inline(always)]
    fn zero(&self) -> V {
        V::from_fn(|_| 0)
    }

    #[inline(always)]
    fn one(&self) -> V {
        self.one
    }

    fn of(&self, count: &Count) -> V {
        self.value(|lane| Prime::known(self.primes.lane(lane)).residue(count))
    }

    #[inline(always)]
    fn add(&self, a: V, b: V) -> V {
        a.add(b, self.primes)
    }

    #[inline(always)]
    fn subtract(&self, a: V, b: V) -> V {
        a.subtract(b, self.primes)
    }

    #[inline(always)]
    fn multiply(&self, a: V, b: V) -> V {
        a.multiply(b, self.primes, self.inverses)
    }

    fn factor(&self, value: V) -> [V; 2] {
        let plain = self.plain(value);
        [
            plain,
            V::from_fn(|lane| {
                ((u64::from(plain.lane(lane)) << 32) / u64::from(self.primes.lane(lane))) as u32
            }),
        ]
    }

    #[inline(always)]
    fn scale(&self, value: V, &[factor, ratios]: &[V; 2]) -> V {
        value.scale(factor, ratios, self.primes)
    }

    #[inline(always)]
    fn run<T>(kernel: impl FnOnce() -> T) -> T {
        V::run(kernel)
    }
}

/// Integers modulo any number, prime or not.
#[derive(Clone, Copy)]
pub struct Modulo(pub NonZeroU64);

impl Ring for Modulo {
    type Value = u64;
    type Factor = u64;
    const REGISTERS: usize = 16;

    #[inline(always)]
    fn zero(&self) -> u64 {
        0
    }

    fn one(&self) -> u64 {
        1 % self.0
    }

    fn of(&self, count: &Count) -> u64 {
        count.remainder(self.0)
    }

    #[inline(always)]
    fn add(&self, a: u64, b: u64) -> u64 {
        self.subtract(a, self.0.get() - b)
    }

    #[inline(always)]
    fn subtract(&self, a: u64, b: u64) -> u64 {
        a.wrapping_sub(b).wrapping_add(hint::select_unpredictable(a < b, self.0.get(), 0))
    }

    /// `b` may be any number.
    #[inline(always)]
    fn multiply(&self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0.get())) as u64
    }

    fn factor(&self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn scale(&self, value: u64, &factor: &u64) -> u64 {
        self.multiply(value, factor)
    }

    #[inline(always)]
    fn run<T>(kernel: impl FnOnce() -> T) -> T {
        Simd::widest().min(Simd::Avx2).run(kernel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::simd::WithLanes, support::Dice};

    struct AgreesWithScalars;

    impl WithLanes for AgreesWithScalars {
        type Output = ();

        fn with<V: Lanes>(self) {
            let mut dice = Dice::new(7);
            let mut primes: Vec<_> = Prime::descending().take(V::COUNT).collect();
            primes[1] = Prime::new(101).unwrap();
            let ring = Residues::<V>::new(|lane| primes[lane]);
            for _ in 0..2_000 {
                let [a, b] = [(); 2].map(|()| {
                    ring.value(|lane| {
                        primes[lane].reduce([0, 1, -1, dice.word() as i64][dice.below(4)])
                    })
                });
                let results = [
                    ring.add(a, b),
                    ring.subtract(a, b),
                    ring.multiply(a, b),
                    ring.scale(a, &ring.factor(b)),
                ];
                for (lane, prime) in primes.iter().enumerate() {
                    let [a, b] = [a, b].map(|it| i64::from(ring.plain(it).lane(lane)));
                    assert!(results.iter().all(|it| it.lane(lane) < prime.get()));
                    assert_eq!(
                        results.map(|it| ring.plain(it).lane(lane)),
                        [a + b, a - b, a * b, a * b].map(|it| prime.reduce(it))
                    );
                }
            }
        }
    }

    #[test]
    fn every_vector_agrees_with_scalars() {
        Simd::widest().and_narrower().for_each(|simd| simd.with_lanes(AgreesWithScalars));
    }
}
