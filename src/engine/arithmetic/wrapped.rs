//! Integers of a few limbs that wrap around, for signed sums whose result is known to fit.

use std::ops::{AddAssign, Mul};

use crate::engine::{
    count::limbs,
    inlined::{array_of, side_by_side},
};

#[derive(Clone, Copy)]
pub struct Wrapped<const LIMBS: usize>(pub [u64; LIMBS]);

impl<const LIMBS: usize> Wrapped<LIMBS> {
    pub const ZERO: Self = Self([0; LIMBS]);

    #[inline(always)]
    pub fn new(value: i128) -> Self {
        Self(array_of(|at| (value >> (64 * at).min(127)) as u64))
    }

    /// The low limbs of a number.
    pub fn from_limbs(limbs: &[u64]) -> Self {
        Self(array_of(|at| limbs.get(at).copied().unwrap_or(0)))
    }
}

impl<const LIMBS: usize> AddAssign for Wrapped<LIMBS> {
    #[inline(always)]
    fn add_assign(&mut self, term: Self) {
        let mut carry = false;
        for at in 0..LIMBS {
            (self.0[at], carry) = limbs::add_carry(self.0[at], term.0[at], carry);
        }
    }
}

impl<const LIMBS: usize> Mul for Wrapped<LIMBS> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let mut product = Self::ZERO;
        for shift in 0..LIMBS {
            let mut carry = 0;
            side_by_side(&mut product.0[shift..], &other.0, |sum, &limb| {
                (*sum, carry) = limbs::multiply_add(self.0[shift], limb, *sum, carry);
            });
        }
        product
    }
}
