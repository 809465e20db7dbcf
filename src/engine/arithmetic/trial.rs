//! Exactly fair draws from chances that are only rounded.
//!
//! A trial makes a placement by a series of picks. Each pick's chance is rounded to a whole number
//! of 2⁻⁶², so the chance of the whole series is known exactly. The placement is then kept with the
//! chance `floor / that`, where `floor` is one number for all placements that no series falls
//! below. So each is drawn with the chance `floor`, whatever the rounding did.

use std::{hint, iter, ops::Range};

use super::random::Random;
use crate::engine::{
    count::Count,
    logarithm::{exponent_of, log2, power_of_two},
};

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
        let value = self.value * factor;
        let shift = exponent_of(self.value * factor);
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
        let point = point(random);
        let option = ends.partition_point(|&end| end <= point);
        self.chances
            .push(ends.get(option)? - ends[option.saturating_sub(1)] * u64::from(option > 0));
        Some(option)
    }

    /// Starts again from picks that have been made already.
    #[inline]
    pub fn replay<'a>(&mut self, picks: impl Iterator<Item = (&'a Lotteries, usize)>) {
        self.restart();
        self.chances.extend(picks.map(|(lotteries, place)| lotteries.chance(place)));
    }

    /// Whether to keep the placement that the picks have made.
    pub fn keeps(&self, random: &mut Random) -> bool {
        // The product of eight chances is well within the range of floating point.
        let product = |eight: &[u64]| eight.iter().map(|&it| it.cast_signed() as f64).product();
        let chance = self.chances.chunks(8).map(product).fold(Magnitude::ONE, Magnitude::times);
        let shift = self.floor.exponent + CHANCE_BITS * self.chances.len() as i64;
        let ratio = self.floor.value / chance.value * power_of_two(shift - chance.exponent);
        assert!(ratio < 1.0, "no placement's chance is below the floor");

        let first = random.word();
        let point = first as f64 * power_of_two(-64);
        if (point - ratio).abs() > CLOSE {
            return point < ratio;
        }
        let mut numerator = Count::from((self.floor.value * power_of_two(52)) as u64);
        let mut denominator = Count::from(1);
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

/// A pick is of the first option whose share ends after such a point.
#[inline(always)]
fn point(random: &mut Random) -> u64 {
    random.word() >> (64 - CHANCE_BITS)
}

/// Lists of options, laid end to end. The last of each takes what is left, so a pick never fails.
pub struct Lotteries {
    /// A 0, and then where each option's share ends.
    ends: Vec<u64>,
    /// How many halvings find an option in the longest list.
    pub halvings: u32,
}

impl Lotteries {
    pub fn with_capacity(options: usize) -> Self {
        let mut ends = Vec::with_capacity(options + 1);
        ends.push(0);
        Self { ends, halvings: 0 }
    }

    /// Adds a list, given at least one chance, and no more than 1 in all.
    pub fn add(&mut self, chances: impl ExactSizeIterator<Item = f64>) {
        let options = chances.len();
        self.ends.extend(Trial::shares(chances.take(options - 1)).chain([1 << CHANCE_BITS]));
        self.halvings = self.halvings.max(options.next_power_of_two().ilog2());
    }

    /// Picks one of the `places` of a list, with no branch. `halvings` is this one's own, and is
    /// passed so that it can be a constant.
    #[inline(always)]
    pub fn pick(&self, places: Range<usize>, halvings: u32, random: &mut Random) -> usize {
        let point = point(random);
        let mut place = places.start;
        for stride in (0..halvings).rev().map(|it| 1 << it) {
            let probe = (place + stride).min(places.end);
            place = hint::select_unpredictable(self.ends[probe] <= point, probe, place);
        }
        place
    }

    /// Modulo the whole, each list ends where the next begins.
    #[inline(always)]
    fn chance(&self, place: usize) -> u64 {
        self.ends[place + 1] - self.ends[place] % (1 << CHANCE_BITS)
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
        let mut trial = Trial::new(Magnitude::ONE.times(0.25), 1);
        let mut random = Random::new(1);
        let mut kept = [0.0_f64; 2];
        for _ in 0..400_000 {
            trial.restart();
            let option = trial
                .pick(&mut random, &Vec::from_iter(Trial::shares([0.75, 0.25].into_iter())))
                .unwrap();
            kept[option] += f64::from(trial.keeps(&mut random));
        }
        assert!(kept.iter().all(|kept| (kept - 100_000.0).abs() < 1_200.0), "{kept:?}");
    }

    #[test]
    fn lotteries_are_picked_with_the_chances_that_they_give_a_trial() {
        let mut lotteries = Lotteries::with_capacity(8);
        let mut random = Random::new(2);
        let lists: [&[f64]; 3] = [&[0.1, 0.2, 0.3, 0.05, 0.15], &[0.5], &[0.25, 0.75]];
        lists.iter().for_each(|list| lotteries.add(list.iter().copied()));
        let mut times = [0.0; 8];
        for places in [0..5, 5..6, 6..8].iter().cycle().take(300_000) {
            times[lotteries.pick(places.clone(), lotteries.halvings, &mut random)] += 1.0;
        }
        for (place, expected) in [0.1, 0.2, 0.3, 0.05, 0.35, 1.0, 0.25, 0.75].iter().enumerate() {
            assert!((lotteries.chance(place) as f64 * power_of_two(-62) - expected).abs() < 1e-8);
            assert!((times[place] / 100_000.0 - expected).abs() < 0.006, "{times:?}");
        }
    }
}
