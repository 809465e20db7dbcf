//! Reads the numbers, sizes, times and names that options and operands hold.

use std::{num::NonZeroU64, time::Duration};

/// What a value should have been.
pub struct Expected(pub String);

type Parsed<T> = Result<T, Expected>;

/// One of some equal shares of a count's jobs.
#[derive(Clone, Copy)]
pub struct ShardAsked {
    /// From 1.
    pub number: usize,
    pub shards: usize,
}

impl ShardAsked {
    pub const WHOLE: Self = Self { number: 1, shards: 1 };
}

pub fn expect<T>(value: Option<T>, expected: &str) -> Parsed<T> {
    value.ok_or_else(|| Expected(expected.into()))
}

/// Digits only. A number too large to hold is read as the largest, which no board has room for.
pub fn whole(text: &str) -> Parsed<usize> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    expect(is_digits.then(|| text.parse().unwrap_or(usize::MAX)), "a whole number")
}

pub fn positive(text: &str) -> Parsed<usize> {
    expect(whole(text).ok().filter(|&number| number > 0), "a whole number from 1 up")
}

/// `I/N`, where 1 ≤ I ≤ N.
pub fn shard(text: &str) -> Parsed<ShardAsked> {
    let shard = |(number, shards)| {
        Some(ShardAsked { number: positive(number).ok()?, shards: positive(shards).ok()? })
    };
    let shard = text.split_once('/').and_then(shard);
    expect(
        shard.filter(|shard| shard.number <= shard.shards),
        "I/N with I from 1 to N, such as 3/8",
    )
}

/// A number, or a sum such as `1e9+7`, `10^9+7` or `2**61-1`.
pub fn modulus(text: &str) -> Parsed<NonZeroU64> {
    let number = |digits: &str| whole(digits).ok().and_then(|_| digits.parse::<i128>().ok());
    let power = |base: i128, exponent: &str| base.checked_pow(number(exponent)?.try_into().ok()?);
    let term = |term: &str| match (term.split_once('^'), term.split_once('e')) {
        (Some((base, exponent)), _) => power(number(base)?, exponent),
        (_, Some((factor, exponent))) => number(factor)?.checked_mul(power(10, exponent)?),
        _ => number(term),
    };
    let signed =
        |text: &str| text.strip_prefix('-').map_or_else(|| term(text), |it| Some(-term(it)?));
    let sum = text.to_lowercase().replace("**", "^").replace([' ', '_'], "").replace('-', "+-");
    let mut terms = sum.strip_prefix('+').unwrap_or(&sum).split('+');
    let value = terms.try_fold(0_i128, |sum, term| sum.checked_add(signed(term)?));
    let modulus = value.and_then(|value| NonZeroU64::new(value.try_into().ok()?));
    expect(modulus, "a whole number from 1 to 2^64 - 1, such as 998244353 or 1e9+7")
}

pub fn bytes(text: &str) -> Parsed<u64> {
    let size = |unit: &str| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        Some((1_u64 << (10 * power)) as f64)
    };
    expect(amount(text, size).map(|bytes| bytes.ceil() as u64), "a size such as 512M or 16G")
}

pub fn time(text: &str) -> Parsed<Duration> {
    let seconds = amount(text, |unit| match unit {
        "ms" => Some(1e-3),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        "y" => Some(365.0 * 86_400.0),
        _ => None,
    });
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    expect(time, "a time such as 0.5, 90s, 10m, 2h or 7d")
}

/// A positive decimal number, times the size of the unit after it.
fn amount(text: &str, size_of_unit: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim_end().parse().ok().filter(|&number| number > 0.0)?;
    Some(number * size_of_unit(&unit.to_ascii_lowercase())?)
}

/// A parser of one of these names.
pub fn one_of<T: Copy>(choices: &[(&str, T)]) -> impl Fn(&str) -> Parsed<T> {
    move |text| {
        choices.iter().find(|(name, _)| *name == text).map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            Expected(format!("one of {}", names.join(", ")))
        })
    }
}
