//! Arithmetic on unsigned numbers stored as 64-bit limbs, least significant first.

use crate::engine::inlined::side_by_side;

/// The low and the high limb of `a * b + c + d`, which always fits.
#[inline(always)]
pub fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let both = u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d);
    (both as u64, (both >> 64) as u64)
}

/// `a + b + carry`, and the carry out.
#[inline(always)]
pub fn add_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
    let (sum, first) = a.overflowing_add(b);
    let (sum, second) = sum.overflowing_add(carry.into());
    (sum, first | second)
}

/// Adds `term * factor` to a `sum` of the same length, and returns the carry out.
#[inline]
fn add_product(sum: &mut [u64], term: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    side_by_side(sum, term, |sum, &limb| (*sum, carry) = multiply_add(limb, factor, *sum, carry));
    carry
}

/// [`add_product`] for a factor of 1. Within a block, the carry stays in the processor's flag.
#[inline]
fn add(sum: &mut [u64], term: &[u64]) -> u64 {
    let mut carry = false;
    let mut add_block = |sum: &mut [u64], term: &[u64]| {
        side_by_side(sum, term, |sum, &limb| (*sum, carry) = add_carry(*sum, limb, carry));
    };
    let (sums, sum_rest) = sum.as_chunks_mut::<8>();
    let (terms, term_rest) = term.as_chunks::<8>();
    side_by_side(sums, terms, |sum, term| add_block(sum, term));
    add_block(sum_rest, term_rest);
    carry.into()
}

/// Adds `term * factor` to `sum`.
///
/// # Panics
///
/// If the result does not fit: a count is never wrapped.
#[inline]
pub fn accumulate(sum: &mut [u64], term: &[u64], factor: u64) {
    let low = &mut sum[..term.len()];
    let mut carry = if factor == 1 { add(low, term) } else { add_product(low, term, factor) };
    let mut next = term.len();
    while carry != 0 {
        let overflowed;
        (sum[next], overflowed) = sum[next].overflowing_add(carry);
        carry = u64::from(overflowed);
        next += 1;
    }
}

/// Divides the two-limb number `high, low`, where `high < divisor`, giving quotient and remainder.
#[inline]
pub fn divide(high: u64, low: u64, divisor: u64) -> (u64, u64) {
    let quotient = ((u128::from(high) << 64 | u128::from(low)) / u128::from(divisor)) as u64;
    (quotient, low.wrapping_sub(quotient.wrapping_mul(divisor)))
}
