//! Counting modulo primes, and rebuilding exact counts from the residues.
//!
//! Modulo a prime, a method may subtract and divide freely. If the primes' product passes a bound
//! on the count, the Chinese remainder theorem leaves one count with those residues.

use super::prime::{Prime, Residue};
use crate::engine::{cost::Step, count::Count, simd::Simd};

/// Each of the primes is more than 2 to this power: there are over 600,000 such below 2³¹.
const BITS_PER_PRIME: f64 = 30.99;

/// The steps of finding a prime. Then, to rebuild counts: those of each residue and of each pair of
/// primes, and of a digit.
const PRIME_PRODUCTS: f64 = 1500.0;
const RESIDUE_PRODUCTS: f64 = 4.0;
const DIGIT_WORDS: f64 = 0.3;

/// The number of primes for counts of at most 2 to the power `bits`. The margin is far more than a
/// bound can lose to floating-point rounding.
pub fn primes_needed(bits: f64) -> usize {
    ((bits.max(0.0) + 0.01) / BITS_PER_PRIME).ceil() as usize
}

/// The counts with these residues: a list for each prime.
pub fn rebuild(
    residues: impl IntoIterator<Item = (Prime, Vec<Residue>)>,
    simd: Simd,
) -> Vec<Count> {
    let mut rebuilder = Rebuilder::new(simd);
    for (prime, residues) in residues {
        let so_far = rebuilder.so_far(prime, residues.len());
        rebuilder.push(prime, residues, &so_far);
    }
    rebuilder.counts()
}

/// Garner's algorithm, a prime at a time: each gives every count one more digit, whose worth is
/// the product of the primes before it.
pub struct Rebuilder {
    simd: Simd,
    digits: Vec<(Prime, Vec<Residue>)>,
}

impl Rebuilder {
    pub fn new(simd: Simd) -> Self {
        Self { simd, digits: Vec::new() }
    }

    /// The time to rebuild some counts.
    pub fn seconds(primes: usize, counts: f64) -> f64 {
        let primes = primes as f64;
        let products = PRIME_PRODUCTS + (primes + counts) * RESIDUE_PRODUCTS;
        let digits = primes * primes * counts;
        Step::Product.times(primes * products) + Step::Word.times(digits * DIGIT_WORDS)
    }

    /// The memory for that: each count's residues, its digits and its limbs.
    pub fn bytes(primes: usize, counts: f64) -> f64 {
        counts * (Count::OVERHEAD_BYTES + (3 * primes * size_of::<Residue>()) as f64)
    }

    /// What the digits so far of `len` counts come to, modulo another prime.
    pub fn so_far(&self, prime: Prime, len: usize) -> Vec<Residue> {
        let mut sums = vec![0; len];
        let mut worth = 1;
        for (before, digits) in &self.digits {
            let times_worth = prime.multiplier(worth);
            self.simd.run(
                #[inline(always)]
                || {
                    sums.iter_mut()
                        .zip(digits)
                        .for_each(|(sum, &it)| *sum = prime.add(*sum, times_worth(it)))
                },
            );
            worth = times_worth(before.get());
        }
        sums
    }

    /// Adds the digits that turn [`Rebuilder::so_far`] into these residues.
    pub fn push(&mut self, prime: Prime, mut residues: Vec<Residue>, so_far: &[Residue]) {
        let worth =
            self.digits.iter().fold(1, |worth, (before, _)| prime.multiply(worth, before.get()));
        let over_worth = prime.multiplier(prime.inverse(worth));
        residues
            .iter_mut()
            .zip(so_far)
            .for_each(|(it, &so_far)| *it = over_worth(prime.subtract(*it, so_far)));
        self.digits.push((prime, residues));
    }

    pub fn counts(&self) -> Vec<Count> {
        let count = |at: usize| {
            // Two digits fit a limb.
            let pairs = self.digits.chunks(2).map(|pair| {
                pair.iter().rfold((1, 0), |(base, digit), (prime, digits)| {
                    (
                        base * u64::from(prime.get()),
                        digit * u64::from(prime.get()) + u64::from(digits[at]),
                    )
                })
            });
            Count::from_digits(pairs.rev())
        };
        (0..self.digits.first().map_or(0, |(_, digits)| digits.len())).map(count).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Dice;

    #[test]
    fn counts_come_back_from_their_residues() {
        let mut dice = Dice::new(5);
        for limbs in 0..40 {
            let random: Vec<_> = (0..limbs).map(|_| dice.word()).collect();
            let counts = [&random, &vec![u64::MAX; limbs]].map(|limbs| Count::from_limbs(limbs));
            let residues = |prime: Prime| counts.iter().map(|it| prime.residue(it)).collect();
            let primes = Prime::descending().take(primes_needed(64.0 * limbs as f64));
            assert_eq!(
                rebuild(primes.map(|prime| (prime, residues(prime))), Simd::widest()),
                counts
            );
        }
    }
}
