//! An unsigned integer of any size.

mod decimal;
pub(crate) mod limbs;
mod operators;
#[cfg(test)]
mod tests;

use std::{cmp::Ordering, f64::consts::LN_2, fmt, iter, num::NonZeroU64};

pub use self::decimal::seconds_to_print;
use crate::engine::logarithm::log2;

const LIMB_BASE: f64 = (1_u128 << 64) as f64;

/// An exact number of placements, however large. It displays and parses in decimal, and has `+`,
/// `-`, `*`, `sum`, and `/` by a [`NonZeroU64`].
///
/// ```
/// use std::num::NonZeroU64;
///
/// let count = nonattack::Board::full(40, 40)?.rooks(40)?;
/// assert_eq!(count.to_string(), "815915283247897734345611269596115894272000000000");
/// assert_eq!(count.to_u128(), None);
/// assert_eq!(count.to_f64(), 8.159152832478977e47);
/// assert_eq!(count.remainder(NonZeroU64::new(41).unwrap()), 40);
/// assert_eq!(count.ln().round(), 110.0);
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Count {
    /// Least significant first; the last is never 0.
    limbs: Vec<u64>,
}

impl Count {
    pub(crate) const ZERO: Self = Self { limbs: Vec::new() };

    /// What a count takes beside its limbs: its own three words, and the allocator's.
    pub(crate) const OVERHEAD_BYTES: f64 = 64.0;

    /// The count as a `u64`, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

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

    /// The nearest `f64`, which is infinite past about 1.8 × 10³⁰⁸.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        let (leading, lower_limbs) = self.leading();
        (0..lower_limbs).fold(leading, |value, _| value * LIMB_BASE)
    }

    /// The natural logarithm, however large the count is; minus infinity for 0.
    #[must_use]
    pub fn ln(&self) -> f64 {
        let (leading, lower_limbs) = self.leading();
        if self.is_zero() {
            return f64::NEG_INFINITY;
        }
        (log2(leading) + (64 * lower_limbs) as f64) * LN_2
    }

    /// The count in base 256, least significant first and in the fewest bytes: none for 0.
    /// `num_bigint::BigUint::from_bytes_le` takes them.
    #[must_use]
    pub fn to_bytes_le(&self) -> Vec<u8> {
        self.limbs
            .iter()
            .flat_map(|limb| limb.to_le_bytes())
            .take(self.bits().div_ceil(8))
            .collect()
    }

    /// This count's share of one that is no less, however large they are; 0 of 0.
    pub(crate) fn share_of(&self, whole: &Self) -> f64 {
        let (part, part_limbs) = self.leading();
        let (whole, whole_limbs) = whole.leading();
        (part_limbs..whole_limbs).fold(part / whole.max(1.0), |share, _| share / LIMB_BASE)
    }

    /// The top two limbs, rounded as the whole count would be, and the number of limbs below them.
    fn leading(&self) -> (f64, usize) {
        let (lower, top) = self.limbs.split_at(self.limbs.len().saturating_sub(2));
        let top = top.iter().rfold(0, |top, &limb| top << 64 | u128::from(limb));
        let breaks_a_tie = lower.iter().any(|&limb| limb != 0);
        ((top | u128::from(breaks_a_tie)) as f64, lower.len())
    }

    /// The remainder if there is a modulus, and else the count itself.
    pub(crate) fn reduced(self, modulus: Option<NonZeroU64>) -> Self {
        modulus.map(|modulus| self.remainder(modulus).into()).unwrap_or(self)
    }

    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        let len = limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1);
        Self { limbs: limbs[..len].to_vec() }
    }

    /// The number with these digits, most significant first, each after its base.
    pub(crate) fn from_digits(digits: impl Iterator<Item = (u64, u64)>) -> Self {
        let mut count = Self { limbs: Vec::with_capacity(digits.size_hint().0) };
        digits.for_each(|(base, digit)| count.multiply_add(base, digit));
        count
    }

    pub(crate) fn limbs(&self) -> &[u64] {
        &self.limbs
    }

    /// The number of binary digits.
    pub(crate) fn bits(&self) -> usize {
        self.limbs.last().map_or(0, |last| 64 * self.limbs.len() - last.leading_zeros() as usize)
    }

    /// Multiplies by a `factor` that is not 0, and adds `term`.
    pub(crate) fn multiply_add(&mut self, factor: u64, term: u64) {
        let mut carry = term;
        for limb in &mut self.limbs {
            (*limb, carry) = limbs::multiply_add(*limb, factor, carry, 0);
        }
        if carry != 0 {
            self.limbs.push(carry);
        }
    }

    /// Multiplies by a power of 2.
    pub(crate) fn shift_up(&mut self, bits: usize) {
        self.multiply_add(1 << (bits % 64), 0);
        self.limbs.splice(..0, iter::repeat_n(0, bits / 64));
        self.trim();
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
        self.multiply_add(numerator, 0);
        assert_eq!(self.divide(denominator), 0, "a count is never rounded");
    }

    /// Divides in place, and returns the remainder.
    pub(crate) fn divide(&mut self, divisor: u64) -> u64 {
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
        match self.to_u128() {
            Some(small) => small.fmt(f),
            None => f.pad_integral(true, "", &decimal::digits(&self.limbs)),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
