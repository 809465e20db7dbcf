//! The arithmetic that users of a count get: `+`, `-`, `*`, `/`, `sum` and `parse`.

use std::{
    borrow::Borrow,
    iter::Sum,
    num::NonZeroU64,
    ops::{Add, Div, Mul, Sub},
    str::FromStr,
};

use super::{Count, decimal::GROUP_DIGITS};
use crate::engine::error::Error;

/// The operators for one pair of operands, each a value or a reference.
macro_rules! operators {
    ($left:ty, $right:ty) => {
        impl Add<$right> for $left {
            type Output = Count;

            fn add(self, term: $right) -> Count {
                [self.borrow(), term.borrow()].into_iter().sum()
            }
        }

        /// # Panics
        ///
        /// If the difference is negative: see [`Count::checked_sub`].
        impl Sub<$right> for $left {
            type Output = Count;

            fn sub(self, term: $right) -> Count {
                self.checked_sub(term.borrow()).expect("a count is never negative")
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

impl Count {
    /// The difference, unless it is negative.
    ///
    /// ```
    /// use std::num::NonZeroU64;
    /// use nonattack::Count;
    ///
    /// let (all, symmetric) = (Count::from(79), Count::from(7));
    /// assert_eq!(symmetric.checked_sub(&all), None);
    /// assert_eq!((all - symmetric) / NonZeroU64::new(2).unwrap(), 36.into());
    /// ```
    #[must_use]
    pub fn checked_sub(&self, term: &Self) -> Option<Self> {
        let mut difference = (term <= self).then(|| self.clone())?;
        difference.subtract(term);
        Some(difference)
    }
}

/// Rounds down. [`Count::remainder`] gives what is left.
impl Div<NonZeroU64> for Count {
    type Output = Self;

    fn div(mut self, divisor: NonZeroU64) -> Self {
        self.divide(divisor.get());
        self
    }
}

impl Div<NonZeroU64> for &Count {
    type Output = Count;

    fn div(self, divisor: NonZeroU64) -> Count {
        self.clone() / divisor
    }
}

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
