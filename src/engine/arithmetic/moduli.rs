//! Counting modulo primes, and rebuilding exact counts from the residues.
//!
//! Modulo a prime, a method may subtract and divide freely. If the primes' product passes a bound
//! on the count, the Chinese remainder theorem leaves one count with those residues.

use std::num::NonZeroU64;

use super::prime::{Prime, Residue};
use crate::engine::count::Count;

/// Each of the primes is more than 2 to this power: there are over 600,000 such below 2³¹.
const BITS_PER_PRIME: f64 = 30.99;

/// Enough primes to tell apart all counts up to a bound.
pub struct Moduli {
    primes: Vec<Prime>,
    /// For each prime, the product of those before it, and that product's inverse modulo it.
    products: Vec<(Count, Residue)>,
}

impl Moduli {
    /// The number of primes for counts of at most 2 to the power `bits`. The margin is far more
    /// than a bound can lose to floating-point rounding.
    pub fn needed(bits: f64) -> usize {
        ((bits.max(0.0) + 0.01) / BITS_PER_PRIME).ceil() as usize
    }

    pub fn new(primes: usize) -> Self {
        let primes: Vec<Prime> = Prime::descending().take(primes).collect();
        let mut product = Count::from(1);
        let products = primes.iter().map(|&prime| {
            let before = product.clone();
            product.scale(prime.get().into(), 1);
            let inverse = prime.inverse(residue(&before, prime));
            (before, inverse)
        });
        Self { products: products.collect(), primes }
    }

    pub fn primes(&self) -> &[Prime] {
        &self.primes
    }

    /// The counts whose residues modulo the i-th prime are `residues[i]`, by Garner's algorithm.
    pub fn rebuild(&self, residues: &[Vec<Residue>]) -> Vec<Count> {
        let mut counts = vec![Count::ZERO; residues[0].len()];
        for ((&prime, (product, inverse)), residues) in
            self.primes.iter().zip(&self.products).zip(residues)
        {
            for (count, &wanted) in counts.iter_mut().zip(residues) {
                let missing = prime.subtract(wanted, residue(count, prime));
                count.add_multiple(product, prime.multiply(missing, *inverse).into());
            }
        }
        counts
    }
}

pub fn residue(count: &Count, prime: Prime) -> Residue {
    count.remainder(NonZeroU64::new(prime.get().into()).expect("a prime is not 0")) as Residue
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
            let moduli = Moduli::new(Moduli::needed(64.0 * limbs as f64));
            let residues = |&prime| counts.iter().map(|count| residue(count, prime)).collect();
            let residues: Vec<_> = moduli.primes().iter().map(residues).collect();
            assert_eq!(moduli.rebuild(&residues), counts);
        }
    }
}
