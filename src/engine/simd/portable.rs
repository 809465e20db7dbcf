//! Vectors for any machine: arrays as wide as the registers that every x86-64 and Arm has.

use super::lanes::{Floats, Lanes, Residue};
use crate::engine::inlined::array_of;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([Residue; 4]);

impl Lanes for Portable {
    const COUNT: usize = 4;
    const REGISTERS: usize = if cfg!(target_arch = "aarch64") { 32 } else { 16 };
    type Doubles = [f64; 2];

    #[inline(always)]
    fn from_fn(lane: impl FnMut(usize) -> Residue) -> Self {
        Self(array_of(lane))
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> Residue {
        self.0[lane]
    }

    #[inline(always)]
    fn add(self, other: Self, primes: Self) -> Self {
        Self::from_fn(|i| {
            lift(self.0[i].wrapping_add(other.0[i]).wrapping_sub(primes.0[i]), primes.0[i])
        })
    }

    #[inline(always)]
    fn multiply(self, other: Self, primes: Self, inverses: Self) -> Self {
        Self::from_fn(|i| {
            let product = u64::from(self.0[i]) * u64::from(other.0[i]);
            let quotient = (product as u32).wrapping_mul(inverses.0[i]);
            let [high, excess] =
                [product, u64::from(quotient) * u64::from(primes.0[i])].map(|it| (it >> 32) as u32);
            lift(high.wrapping_sub(excess), primes.0[i])
        })
    }

    #[inline(always)]
    fn subtract(self, other: Self, primes: Self) -> Self {
        Self::from_fn(|i| lift(self.0[i].wrapping_sub(other.0[i]), primes.0[i]))
    }

    #[inline(always)]
    fn scale(self, factor: Self, ratios: Self, primes: Self) -> Self {
        Self::from_fn(|i| {
            let quotient = ((u64::from(self.0[i]) * u64::from(ratios.0[i])) >> 32) as u32 + 1;
            lift(
                self.0[i]
                    .wrapping_mul(factor.0[i])
                    .wrapping_sub(quotient.wrapping_mul(primes.0[i])),
                primes.0[i],
            )
        })
    }

    #[inline(always)]
    fn multiply_out(first: [i16; 16], others: &[[i16; 16]]) -> [i64; 4] {
        let columns = others.iter().fold(first, |all, row| array_of(|at| all[at] * row[at]));
        let pairs: [i32; 8] = array_of(|at| i32::from(columns[at]) * i32::from(columns[at + 8]));
        array_of(|at| i64::from(pairs[at]) * i64::from(pairs[at + 4]))
    }

    fn run<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

impl Floats for [f64; 2] {
    const COUNT: usize = 2;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        [values[0], values[1]]
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        values[..2].copy_from_slice(&self);
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        [self[0] + other[0], self[1] + other[1]]
    }

    #[inline(always)]
    fn multiply_add(self, factor: Self, term: Self) -> Self {
        [self[0] * factor[0], self[1] * factor[1]].add(term)
    }
}

/// Adds the prime to a difference that is negative.
#[inline(always)]
fn lift(difference: u32, prime: u32) -> Residue {
    difference.wrapping_add((difference.cast_signed() >> 31).cast_unsigned() & prime)
}
