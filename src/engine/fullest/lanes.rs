//! A score for each of eight strips. The compiler makes one instruction of each operation.

use std::ops::{Add, BitAnd, Sub};

use crate::engine::inlined::array_of;

pub const LANES: usize = 8;

/// Scores that differ by more than this are far apart: their soft maximum is just the greater.
pub const SOFTNESS: i32 = 1 << SOFTNESS_BITS;
const SOFTNESS_BITS: u32 = 10;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Scores(pub [i32; LANES]);

impl Scores {
    pub const ZERO: Self = Self::all(0);

    #[inline(always)]
    pub const fn all(score: i32) -> Self {
        Self([score; LANES])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self(array_of(|lane| change(self.0[lane])))
    }

    #[inline(always)]
    pub fn with(self, other: Self, join: impl Fn(i32, i32) -> i32) -> Self {
        Self(array_of(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.with(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.with(other, |a, b| if a < b { a } else { b })
    }

    /// The maximum, with its corner rounded by a parabola. It is close to the logarithm of a sum of
    /// exponentials, and needs neither.
    #[inline(always)]
    pub fn soft_max(self, other: Self) -> Self {
        let greater = self.max(other);
        let nearness = (self.min(other) - greater + Self::all(SOFTNESS)).max(Self::ZERO);
        greater + nearness.map(|near| near.wrapping_mul(near) >> (SOFTNESS_BITS + 2))
    }

    /// These scores in the lanes where `clashes` is 0, and `otherwise` in the rest.
    #[inline(always)]
    pub fn unless(self, clashes: Self, otherwise: Self) -> Self {
        let kept = clashes.map(|clash| -i32::from(clash == 0));
        otherwise + ((self - otherwise) & kept)
    }

    /// Each lane has the score of the one before it, and the first has 0.
    #[inline(always)]
    pub fn of_previous(self) -> Self {
        Self(array_of(|lane| if lane == 0 { 0 } else { self.0[lane - 1] }))
    }

    /// Each lane has the score of the one after it, and the last has 0.
    #[inline(always)]
    pub fn of_next(self) -> Self {
        Self(array_of(|lane| if lane + 1 == LANES { 0 } else { self.0[lane + 1] }))
    }
}

impl Add for Scores {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, i32::wrapping_add)
    }
}

impl Sub for Scores {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(other, i32::wrapping_sub)
    }
}

impl BitAnd for Scores {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }
}
