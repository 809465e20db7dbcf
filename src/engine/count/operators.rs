//! The arithmetic that users of a count get: `+`, `*`, `sum` and `parse`.

use std::{
    borrow::Borrow,
    iter::Sum,
    ops::{Add, Mul},
    str::FromStr,
};

use super::{Count, decimal::GROUP_DIGITS};
use crate::engine::error::Error;

/// Both operators for one pair of operands, each a value or a reference.
macro_rules! operators {
    ($left:ty, $right:ty) => {
        impl Add<$right> for $left {
            type Output = Count;

            fn add(self, term: $right) -> Count {
                [self.borrow(), term.borrow()].into_iter().sum()
            }
        }

        impl Mul<$right> for $left {
            type Output = Count;

            fn mul(self, factor: $right) -> Count {
                self.times(factor.borrow())
            }
        }
    };
}

operators!(Count, Count);
operators!(Count, &Count);
operators!(&Count, Count);
operators!(&Count, &Count);

impl<T: Borrow<Self>> Sum<T> for Count {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        let mut sum = Self::ZERO;
        terms.for_each(|term| sum.add_multiple(term.borrow(), 1));
        sum
    }
}

/// Decimal digits, which may follow a `+`.
impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('+').unwrap_or(text).as_bytes();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(Error::NotACount);
        }
        Ok(Self::from_digits(digits.chunks(GROUP_DIGITS).map(|group| {
            let value = group.iter().fold(0, |value, digit| 10 * value + u64::from(digit - b'0'));
            (10_u64.pow(group.len() as u32), value)
        })))
    }
}
