//! Arithmetic modulo a prime below 2³¹, so that a sum of two residues fits 32 bits.

use std::{num::NonZeroU64, sync::LazyLock};

use crate::engine::count::Count;
pub use crate::engine::simd::Residue;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prime(u32);

impl Prime {
    /// `None` for any other number, and for the small ones that the test of primes cannot take.
    pub fn new(number: u64) -> Option<Self> {
        Some(Self(number as u32))
            .filter(|it| (62..1 << 31).contains(&number) && number % 2 == 1 && it.is_prime())
    }

    /// A number that came from [`Prime::get`].
    pub fn known(prime: u32) -> Self {
        Self(prime)
    }

    /// The primes below 2³¹, largest first.
    pub fn descending() -> impl Iterator<Item = Self> {
        static FIRST: LazyLock<Vec<Prime>> =
            LazyLock::new(|| Prime::below(1 << 31).take(4).collect());
        FIRST.iter().copied().chain(Self::below(FIRST[FIRST.len() - 1].0 - 1))
    }

    fn below(even: u32) -> impl Iterator<Item = Self> {
        (1 << 30..even).rev().step_by(2).map(Self).filter(|odd| odd.is_prime())
    }

    #[inline]
    pub fn get(self) -> u32 {
        self.0
    }

    pub fn residue(self, count: &Count) -> Residue {
        count.remainder(NonZeroU64::new(self.0.into()).expect("a prime is not 0")) as Residue
    }

    pub fn reduce(self, value: i64) -> Residue {
        value.rem_euclid(self.0.into()) as Residue
    }

    #[inline]
    pub fn add(self, a: Residue, b: Residue) -> Residue {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    #[inline]
    pub fn subtract(self, a: Residue, b: Residue) -> Residue {
        self.add(a, self.0 - b)
    }

    pub fn multiply(self, a: Residue, b: Residue) -> Residue {
        (u64::from(a) * u64::from(b) % u64::from(self.0)) as Residue
    }

    /// Multiplies by one `factor` many times over without dividing, by Shoup's method.
    #[inline]
    pub fn multiplier(self, factor: Residue) -> impl Fn(Residue) -> Residue {
        let ratio = ((u64::from(factor) << 32) / u64::from(self.0)) as u32;
        move |value| {
            let quotient = ((u64::from(value) * u64::from(ratio)) >> 32) as u32;
            self.add(value.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(self.0)), 0)
        }
    }

    pub fn power(self, base: Residue, exponent: u32) -> Residue {
        (0..u32::BITS - exponent.leading_zeros()).rfold(1, |result, bit| {
            let squared = self.multiply(result, result);
            if exponent >> bit & 1 == 1 { self.multiply(squared, base) } else { squared }
        })
    }

    pub fn inverse(self, value: Residue) -> Residue {
        self.power(value, self.0 - 2)
    }

    /// Miller and Rabin's test, which these three bases make exact below 2³² (Jaeschke).
    fn is_prime(self) -> bool {
        let minus_one = self.0 - 1;
        let twos = minus_one.trailing_zeros();
        [3, 5, 7, 11, 13].into_iter().all(|small| !self.0.is_multiple_of(small))
            && [2, 7, 61].into_iter().all(|base| {
                let first = self.power(base, minus_one >> twos);
                let squares = std::iter::successors(Some(first), |&x| Some(self.multiply(x, x)));
                first == 1 || squares.take(twos as usize).any(|x| x == minus_one)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Dice;

    #[test]
    fn the_primes_are_those_of_trial_division() {
        let by_division = (0..1 << 31).rev().filter(|n| (2..46_341).all(|d| n % d != 0));
        assert!(Prime::descending().map(Prime::get).take(300).eq(by_division.take(300)));
    }

    #[test]
    fn operations_undo_each_other() {
        let mut dice = Dice::new(6);
        for prime in Prime::descending().take(200) {
            let [a, b] = [(); 2].map(|()| 1 + dice.below(prime.get() as usize - 1) as u32);
            assert_eq!(prime.add(prime.subtract(a, b), b), a);
            assert_eq!(prime.subtract(a, 0), a);
            assert_eq!(prime.multiply(prime.multiplier(b)(a), prime.inverse(b)), a);
        }
    }
}
