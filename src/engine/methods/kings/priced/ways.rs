//! The number of ways to reach a state, in as few bytes as will do.

use crate::engine::count::{Count, limbs};

pub trait Ways: Clone + Send + Sync {
    /// About the memory of one, beside its own size.
    const HEAP_BYTES: usize = 0;

    fn one() -> Self;
    fn add(&mut self, other: &Self);
    /// `None` if it has overflowed.
    fn limbs(&self) -> Option<&[u64]>;
}

/// For a sweep that only finds what fits.
impl Ways for () {
    fn one() {}

    #[inline(always)]
    fn add(&mut self, (): &()) {}

    fn limbs(&self) -> Option<&[u64]> {
        Some(&[])
    }
}

/// For a trial, which only needs to know their size.
impl Ways for f64 {
    fn one() -> Self {
        1.0
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn limbs(&self) -> Option<&[u64]> {
        None
    }
}

/// A number whose top limb stays at its greatest once it overflows, as does any sum with it. So an
/// overflow in a state that leads nowhere does no harm.
#[derive(Clone)]
pub struct Saturating<const LIMBS: usize>([u64; LIMBS]);

impl<const LIMBS: usize> Ways for Saturating<LIMBS> {
    fn one() -> Self {
        let mut limbs = [0; LIMBS];
        limbs[0] = 1;
        Self(limbs)
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        let mut carry = false;
        for at in 0..LIMBS {
            (self.0[at], carry) = limbs::add_carry(self.0[at], other.0[at], carry);
        }
        self.0[LIMBS - 1] |= u64::from(carry).wrapping_neg();
    }

    fn limbs(&self) -> Option<&[u64]> {
        Some(&self.0[..]).filter(|limbs| limbs[LIMBS - 1] != u64::MAX)
    }
}

impl Ways for Count {
    const HEAP_BYTES: usize = 2 * Count::OVERHEAD_BYTES as usize;

    fn one() -> Self {
        1.into()
    }

    fn add(&mut self, other: &Self) {
        Count::add(self, other);
    }

    fn limbs(&self) -> Option<&[u64]> {
        Some(Count::limbs(self))
    }
}
