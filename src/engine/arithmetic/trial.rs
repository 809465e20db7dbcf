//! Exactly fair draws from chances that are only rounded.
//!
//! A trial makes a placement by a series of picks. Each pick's chance is rounded to a whole number
//! of 2⁻⁶², so the chance of the whole series is known exactly. The placement is then kept with the
//! chance `floor / that`, where `floor` is one number for all placements that no series falls
//! below. So each is drawn with the chance `floor`, whatever the rounding did.

use std::iter;

use super::{
    logarithm::{exponent_of, log2, power_of_two},
    random::Random,
};
use crate::engine::count::Count;

const CHANCE_BITS: i64 = 62;

/// Each chance is cut by this share, so that rounding cannot make them sum to more than 1.
pub const MARGIN: f64 = 1.0 / (1_u64 << 30) as f64;

/// Floating point decides whether to keep a placement, unless it is closer than this.
const CLOSE: f64 = 1e-3;

/// A positive number of any size: a value from 1 to 2, times a power of 2.
#[derive(Clone, Copy)]
pub struct Magnitude {
    value: f64,
    exponent: i64,
}

impl Magnitude {
    pub const ONE: Self = Self { value: 1.0, exponent: 0 };

    #[inline]
    pub fn times(self, factor: f64) -> Self {
        let (value, shift) = (self.value * factor, exponent_of(self.value * factor));
        Self { value: value * power_of_two(-shift), exponent: self.exponent + shift }
    }

    pub fn shifted(self, bits: i64) -> Self {
        Self { exponent: self.exponent + bits, ..self }
    }

    pub fn log2(self) -> f64 {
        log2(self.value) + self.exponent as f64
    }
}

#[derive(Clone)]
pub struct Trial {
    floor: Magnitude,
    /// The chance of each pick so far, in units of 2⁻⁶².
    chances: Vec<u64>,
}

impl Trial {
    /// But for rounding, every placement comes of at most `picks` picks with the same `chance`.
    pub fn new(chance: Magnitude, picks: usize) -> Self {
        Self { floor: chance.times(1.0 - 2.0 * MARGIN * (picks + 1) as f64), chances: Vec::new() }
    }

    pub fn restart(&mut self) {
        self.chances.clear();
    }

    /// Where the share of each of some options ends, given chances that sum to at most 1.
    pub fn shares(chances: impl Iterator<Item = f64>) -> impl Iterator<Item = u64> {
        chances.scan(0, |end, chance| {
            let units = (chance * ((1.0 - MARGIN) * (1_u64 << CHANCE_BITS) as f64)) as i64;
            *end = (*end + units.cast_unsigned() + 1).min(1 << CHANCE_BITS);
            Some(*end)
        })
    }

    /// Picks an option by its [share](Trial::shares), or else none.
    #[inline]
    pub fn pick(&mut self, random: &mut Random, ends: &[u64]) -> Option<usize> {
        let point = random.word() >> (64 - CHANCE_BITS);
        let option = ends.partition_point(|&end| end <= point);
        self.chances
            .push(ends.get(option)? - ends[option.saturating_sub(1)] * u64::from(option > 0));
        Some(option)
    }

    /// Whether to keep the placement that the picks have made.
    pub fn keeps(&self, random: &mut Random) -> bool {
        let chance =
            self.chances.iter().fold(Magnitude::ONE, |all, &it| all.times(it.cast_signed() as f64));
        let shift = self.floor.exponent + CHANCE_BITS * self.chances.len() as i64;
        let ratio = self.floor.value / chance.value * power_of_two(shift - chance.exponent);
        assert!(ratio < 1.0, "no placement's chance is below the floor");

        let first = random.word();
        let point = first as f64 * power_of_two(-64);
        if (point - ratio).abs() > CLOSE {
            return point < ratio;
        }
        let (mut numerator, mut denominator) =
            (Count::from((self.floor.value * power_of_two(52)) as u64), Count::from(1));
        self.chances.iter().for_each(|&chance| denominator.multiply_add(chance, 0));
        let larger = if shift > 52 { &mut numerator } else { &mut denominator };
        larger.shift_up((shift - 52).unsigned_abs() as usize);
        is_below(
            iter::once(first).chain(iter::repeat_with(|| random.word())),
            numerator,
            &denominator,
        )
    }
}

/// Whether the fraction with these endless digits, in base 2⁶⁴, is below a ratio.
fn is_below(digits: impl Iterator<Item = u64>, mut numerator: Count, denominator: &Count) -> bool {
    for digit in digits {
        numerator.shift_up(64);
        let reached = denominator.times(&digit.into());
        if reached >= numerator {
            return false;
        }
        numerator.subtract(&reached);
        if numerator >= *denominator {
            break;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_is_compared_to_its_last_digit() {
        const THIRD: u64 = u64::MAX / 3;
        for (digits, expected) in [
            ([THIRD - 1, u64::MAX, 0], true),
            ([THIRD + 1, 0, 0], false),
            ([THIRD, THIRD, THIRD - 1], true),
            ([THIRD, THIRD, THIRD + 1], false),
        ] {
            assert_eq!(is_below(digits.into_iter(), 1.into(), &3.into()), expected);
        }
    }

    /// The first option is picked three times as often as it should be, and kept a third as often.
    #[test]
    fn keeping_undoes_any_error_in_the_chances() {
        let (mut trial, mut random, mut kept) =
            (Trial::new(Magnitude::ONE.times(0.25), 1), Random::new(1), [0.0_f64; 2]);
        for _ in 0..400_000 {
            trial.restart();
            let option = trial
                .pick(&mut random, &Vec::from_iter(Trial::shares([0.75, 0.25].into_iter())))
                .unwrap();
            kept[option] += f64::from(trial.keeps(&mut random));
        }
        assert!(kept.iter().all(|kept| (kept - 100_000.0).abs() < 1_200.0), "{kept:?}");
    }
}
