//! An unsigned integer of any size, with just the operations that counting needs.

pub(crate) mod limbs;
#[cfg(test)]
mod tests;

use std::{
    cmp::Ordering,
    fmt::{self, Write},
    num::NonZeroU64,
};

/// An exact number of placements, however large. It displays in decimal.
///
/// ```
/// use std::num::NonZeroU64;
///
/// let count = nonattack::Board::from_fn(40, 40, |_, _| true)?.rooks(40)?;
/// assert_eq!(count.to_string(), "815915283247897734345611269596115894272000000000");
/// assert_eq!(count.to_u128(), None);
/// assert_eq!(count.remainder(NonZeroU64::new(41).unwrap()), 40);
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Count {
    /// Least significant first; the last is never 0.
    limbs: Vec<u64>,
}

impl Count {
    pub(crate) const ZERO: Self = Self { limbs: Vec::new() };

    /// The count as a `u128`, if it fits.
    #[must_use]
    pub fn to_u128(&self) -> Option<u128> {
        let limb = |at: usize| u128::from(self.limbs.get(at).copied().unwrap_or(0));
        (self.limbs.len() <= 2).then(|| limb(1) << 64 | limb(0))
    }

    /// The count modulo `modulus`.
    #[must_use]
    pub fn remainder(&self, modulus: NonZeroU64) -> u64 {
        self.limbs.iter().rfold(0, |rest, &limb| limbs::divide(rest, limb, modulus.get()).1)
    }

    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        let len = limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1);
        Self { limbs: limbs[..len].to_vec() }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.limbs.is_empty()
    }

    pub(crate) fn add(&mut self, term: &Self) {
        self.add_multiple(term, 1);
    }

    /// Adds `term * factor`.
    pub(crate) fn add_multiple(&mut self, term: &Self, factor: u64) {
        self.add_limb_product(&term.limbs, &[factor]);
    }

    /// Adds `left * right`.
    pub(crate) fn add_product(&mut self, left: &Self, right: &Self) {
        self.add_limb_product(&left.limbs, &right.limbs);
    }

    fn add_limb_product(&mut self, left: &[u64], right: &[u64]) {
        let (long, short) = if left.len() < right.len() { (right, left) } else { (left, right) };
        self.limbs.resize(self.limbs.len().max(long.len() + short.len()) + 1, 0);
        for (shift, &limb) in short.iter().enumerate() {
            limbs::accumulate(&mut self.limbs[shift..], long, limb);
        }
        self.trim();
    }

    /// Subtracts a `term` that is no greater.
    pub(crate) fn subtract(&mut self, term: &Self) {
        assert!(*term <= *self, "a count is never negative");
        let mut carry = true;
        for (at, limb) in self.limbs.iter_mut().enumerate() {
            (*limb, carry) =
                limbs::add_carry(*limb, !term.limbs.get(at).copied().unwrap_or(0), carry);
        }
        self.trim();
    }

    pub(crate) fn times(&self, factor: &Self) -> Self {
        let mut product = Self::ZERO;
        product.add_product(self, factor);
        product
    }

    /// Multiplies by `numerator / denominator`, where the result is whole.
    pub(crate) fn scale(&mut self, numerator: u64, denominator: u64) {
        let mut carry = 0;
        for limb in &mut self.limbs {
            (*limb, carry) = limbs::multiply_add(*limb, numerator, carry, 0);
        }
        self.limbs.push(carry);
        assert_eq!(self.divide(denominator), 0, "a count is never rounded");
    }

    /// Divides in place, and returns the remainder.
    fn divide(&mut self, divisor: u64) -> u64 {
        let mut rest = 0;
        for limb in self.limbs.iter_mut().rev() {
            (*limb, rest) = limbs::divide(rest, *limb, divisor);
        }
        self.trim();
        rest
    }

    fn trim(&mut self) {
        while self.limbs.pop_if(|limb| *limb == 0).is_some() {}
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self::from_limbs(&[value])
    }
}

impl Ord for Count {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_limbs = || self.limbs.iter().rev().cmp(other.limbs.iter().rev());
        self.limbs.len().cmp(&other.limbs.len()).then_with(by_limbs)
    }
}

impl PartialOrd for Count {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GROUP_DIGITS: usize = 19;
        if let Some(small) = self.to_u128() {
            return small.fmt(f);
        }
        let (mut rest, mut groups) = (self.clone(), Vec::new());
        while !rest.is_zero() {
            groups.push(rest.divide(10_u64.pow(GROUP_DIGITS as u32)));
        }
        let mut digits = String::with_capacity(GROUP_DIGITS * groups.len());
        for group in groups.iter().rev() {
            write!(digits, "{group:0GROUP_DIGITS$}")?;
        }
        f.pad_integral(true, "", digits.trim_start_matches('0'))
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
