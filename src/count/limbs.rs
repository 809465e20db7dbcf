//! Arithmetic on unsigned numbers stored as 64-bit limbs, least significant first.

/// Adds `term * factor` to as many limbs of `sum` as `term` has, and returns the carry out.
#[inline]
pub fn add_product(sum: &mut [u64], term: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (sum, &limb) in sum[..term.len()].iter_mut().zip(term) {
        (*sum, carry) = limb.carrying_mul_add(factor, *sum, carry);
    }
    carry
}

/// Adds `term * factor` to `sum`.
///
/// # Panics
///
/// If the result does not fit: a count is never wrapped.
#[inline]
pub fn accumulate(sum: &mut [u64], term: &[u64], factor: u64) {
    let mut carry = add_product(sum, term, factor);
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
