//! Limbs to decimal digits.
//!
//! Each division by 10¹⁹ gives 19 digits, but its steps wait for one another. So several divisions
//! go down the limbs together, each taking the quotient of the one before.

use std::fmt::Write;

use super::limbs;
use crate::engine::cost::Step;

pub const GROUP_DIGITS: usize = 19;
const GROUP: u64 = 10_u64.pow(GROUP_DIGITS as u32);
const TOGETHER: usize = 4;

/// The time to write a number of this many bits.
pub fn seconds_to_print(bits: f64) -> f64 {
    let limbs = 1.0 + bits / 64.0;
    Step::Lookup.times(limbs) + Step::Word.times(limbs * limbs)
}

/// The digits of a number that is not 0.
pub fn digits(limbs: &[u64]) -> String {
    let mut rest = limbs.to_vec();
    let mut groups = Vec::new();
    while !rest.is_empty() {
        let mut remainders = [0; TOGETHER];
        for limb in rest.iter_mut().rev() {
            for remainder in &mut remainders {
                (*limb, *remainder) = divide(*remainder, *limb);
            }
        }
        groups.extend(remainders);
        while rest.pop_if(|limb| *limb == 0).is_some() {}
    }
    while groups.pop_if(|group| *group == 0).is_some() {}
    let mut digits = groups.pop().unwrap_or(0).to_string();
    for group in groups.iter().rev() {
        let _strings_never_fail = write!(digits, "{group:0GROUP_DIGITS$}");
    }
    digits
}

/// [`limbs::divide`] by [`GROUP`], with Möller and Granlund's reciprocal.
#[inline(always)]
fn divide(high: u64, low: u64) -> (u64, u64) {
    const RECIPROCAL: u64 = (u128::MAX / GROUP as u128) as u64;
    let (fraction, whole) = limbs::multiply_add(high, RECIPROCAL, low, 0);
    let quotient = whole.wrapping_add(high).wrapping_add(1);
    let rest = low.wrapping_sub(quotient.wrapping_mul(GROUP));
    let is_over = u64::from(rest > fraction);
    let quotient = quotient.wrapping_sub(is_over);
    let rest = rest.wrapping_add(is_over.wrapping_neg() & GROUP);
    if rest >= GROUP { one_more(quotient, rest) } else { (quotient, rest) }
}

#[cold]
fn one_more(quotient: u64, rest: u64) -> (u64, u64) {
    (quotient + 1, rest - GROUP)
}
