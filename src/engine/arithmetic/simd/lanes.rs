//! What every kind of vector can do.

use crate::engine::arithmetic::prime::Residue;

/// A vector of residues, each modulo the prime in the same lane of another vector.
pub trait Lanes: Copy + Send + Sync {
    const COUNT: usize;

    fn from_fn(lane: impl FnMut(usize) -> Residue) -> Self;

    fn lane(self, lane: usize) -> Residue;

    fn add(self, other: Self, primes: Self) -> Self;

    /// Montgomery's product, `self * other / 2³²`. `inverses` are the primes' inverses modulo 2³².
    fn multiply(self, other: Self, primes: Self, inverses: Self) -> Self;

    /// Runs a kernel with this vector's instructions.
    fn run<T>(kernel: impl FnOnce() -> T) -> T;
}
