//! Logarithms and powers, for bounds and estimates.
//!
//! Those in `std` call the C maths library, whose last digits differ between systems, and loading it
//! slows every lookup. These are right to a few parts in 10¹⁵ and the same everywhere, as the jobs
//! of a stored count and the draws of a seed must be.

use std::f64::consts::{LN_2, PI};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const BIAS: i64 = f64::MAX_EXP as i64 - 1;

/// The whole part of the logarithm of a positive number.
#[inline]
pub fn exponent_of(x: f64) -> i64 {
    (x.to_bits() >> FRACTION_BITS) as i64 - BIAS
}

/// The logarithm of a positive number: its exponent, and the series of artanh for the rest.
pub fn log2(x: f64) -> f64 {
    let exponent = exponent_of(x);
    let mantissa = x / power_of_two(exponent);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let series = (0..17).rfold(0.0, |rest, term| rest * z * z + 1.0 / f64::from(2 * term + 1));
    exponent as f64 + 2.0 * z * series / LN_2
}

/// 2 to a power from 0 up, which stops at about 2¹⁰⁰⁰ so that it stays finite.
pub fn exp2(x: f64) -> f64 {
    let whole = x as i64;
    let rest = (x - whole as f64) * LN_2;
    power_of_two(whole) * (1..18).rfold(1.0, |tail, term| 1.0 + tail * rest / f64::from(term))
}

/// The natural logarithm of a positive number.
pub fn ln(x: f64) -> f64 {
    log2(x) * LN_2
}

/// e to any power.
pub fn exp(x: f64) -> f64 {
    if x < 0.0 { exp(-x).recip() } else { exp2(x / LN_2) }
}

/// A whole power, by squaring. The precision of `powi` may differ between platforms.
pub fn power(mut base: f64, mut exponent: usize) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        base *= base;
        exponent /= 2;
    }
    result
}

/// [`exp2`] of a whole number.
#[inline]
pub fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent.clamp(-1000, 1000) + BIAS) as u64) << FRACTION_BITS)
}

/// An upper bound on log2 C(n, k), for k ≤ n.
///
/// Robbins's bounds on factorials give C(n, k) < sqrt(n / (2πk(n − k))) · 2^(n·H(k/n)), with H the
/// binary entropy.
pub fn log2_binomial(n: usize, k: usize) -> f64 {
    if k == 0 || k >= n {
        return 0.0;
    }
    let (n, k, rest) = (n as f64, k as f64, (n - k) as f64);
    k * log2(n / k) + rest * log2(n / rest) + log2(n / (2.0 * PI * k * rest)) / 2.0
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "they are the oracle")]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_std() {
        for x in (1..100_000).map(|step| f64::from(step) / 137.0) {
            assert!((log2(x) - x.log2()).abs() < 1e-14, "log2({x})");
            assert!((exp2(x) / x.exp2() - 1.0).abs() < 1e-14, "exp2({x})");
        }
    }

    #[test]
    fn binomials_are_bounded_closely() {
        for n in 0..300 {
            let mut exact = 0.0;
            for k in 0..=n {
                let excess = log2_binomial(n, k) - exact;
                assert!((-1e-9..0.2).contains(&excess), "C({n}, {k}): {excess}");
                exact += ((n - k) as f64 / (k + 1) as f64).log2();
            }
        }
    }
}
