//! Vector instructions, chosen at run time.
//!
//! Kernels are written once, either as plain loops for the compiler to vectorise under
//! [`Simd::run`], or over any [`Lanes`]. Everything they call must be inlined, since only inlined
//! code is compiled with the instructions that were chosen.

mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub use self::lanes::Lanes;

/// Work that can be done with any kind of vector.
pub trait WithLanes {
    type Output;

    fn with<V: Lanes>(self) -> Self::Output;
}

/// An instruction set that this machine is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Evaluates an expression with `$V` as the vector type of an instruction set.
macro_rules! with_vector {
    ($simd:expr, $V:ident => $body:expr) => {
        match $simd.0 {
            Set::Portable => {
                type $V = portable::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => {
                type $V = x86::Avx2;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => {
                type $V = x86::Avx512;
                $body
            }
        }
    };
}

impl Simd {
    pub const PORTABLE: Self = Self(Set::Portable);

    /// The sets that this machine has, narrowest first.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, x86::has_avx512()),
        ];
        sets.into_iter().filter(|&(_, present)| present).map(|(set, _)| Self(set))
    }

    pub fn widest() -> Self {
        Self::available().next_back().unwrap_or(Self::PORTABLE)
    }

    /// The number of residues in a vector.
    pub fn lanes(self) -> usize {
        with_vector!(self, V => V::COUNT)
    }

    /// Runs a kernel with these instructions.
    #[inline]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        with_vector!(self, V => V::run(kernel))
    }

    pub fn with_lanes<W: WithLanes>(self, work: W) -> W::Output {
        with_vector!(self, V => work.with::<V>())
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Set::Portable => "portable vectors",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "AVX-512",
        })
    }
}

/// The inverse of an odd number modulo 2³². Each of Newton's steps doubles the right bits.
pub fn inverse_of_odd(odd: u32) -> u32 {
    (0..4).fold(odd, |x, _| x.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(x))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::arithmetic::prime::Prime, support::Dice};

    struct AgreesWithScalars;

    impl WithLanes for AgreesWithScalars {
        type Output = ();

        fn with<V: Lanes>(self) {
            let mut dice = Dice::new(7);
            let scalars: Vec<_> = Prime::descending().take(V::COUNT).collect();
            let primes = V::from_fn(|lane| scalars[lane].get());
            let inverses = V::from_fn(|lane| inverse_of_odd(scalars[lane].get()));
            for _ in 0..2_000 {
                let [a, b] = [(); 2].map(|()| {
                    V::from_fn(|lane| {
                        scalars[lane].reduce([0, 1, -1, dice.word() as i64][dice.below(4)])
                    })
                });
                let (sum, product) = (a.add(b, primes), a.multiply(b, primes, inverses));
                for (lane, prime) in scalars.iter().enumerate() {
                    let (a, b) = (a.lane(lane), b.lane(lane));
                    let unit = prime.inverse(prime.reduce(1 << 32));
                    assert_eq!(sum.lane(lane), prime.reduce(i64::from(a) + i64::from(b)));
                    assert_eq!(product.lane(lane), prime.multiply(prime.multiply(a, b), unit));
                }
            }
        }
    }

    #[test]
    fn every_vector_agrees_with_scalars() {
        Simd::available().for_each(|simd| simd.with_lanes(AgreesWithScalars));
    }
}
