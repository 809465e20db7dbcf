//! AVX2 and AVX-512 vectors.
//!
//! Only [`Simd`](super::Simd) can name these types, and it does so only for a set that was
//! detected. That is what makes their instructions safe to use.

use std::{arch::x86_64::*, mem::transmute};

use super::lanes::{Floats, Lanes, Residue};
use crate::engine::inlined::array_of;

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

const ODD_TO_EVEN: i32 = 0b11_11_01_01;

/// The two sets differ only in their width and their names.
macro_rules! vector {
    (
        $name:ident($register:ty, $floats:ty), $count:literal lanes, $registers:literal registers, $features:literal,
        $add:ident, $sub:ident, $min:ident, $mul_even:ident, $mul_low:ident, $shuffle:ident,
        |$even:ident, $odd:ident| $interleave:expr
    ) => {
        #[derive(Clone, Copy)]
        pub struct $name($register);

        impl Lanes for $name {
            const COUNT: usize = $count;
            const REGISTERS: usize = $registers;
            type Doubles = $floats;

            #[inline(always)]
            fn from_fn(lane: impl FnMut(usize) -> Residue) -> Self {
                // SAFETY: the sizes are equal, and any bits are a valid register.
                Self(unsafe { transmute::<[Residue; $count], $register>(array_of(lane)) })
            }

            #[inline(always)]
            fn lane(self, lane: usize) -> Residue {
                // SAFETY: the sizes are equal, and any bits are valid integers.
                let lanes = unsafe { transmute::<$register, [Residue; $count]>(self.0) };
                lanes[lane]
            }

            #[inline(always)]
            fn add(self, other: Self, primes: Self) -> Self {
                // SAFETY: the instructions were detected; see the module's docs.
                unsafe {
                    let sum = $add(self.0, other.0);
                    Self($min(sum, $sub(sum, primes.0)))
                }
            }

            #[inline(always)]
            fn multiply(self, other: Self, primes: Self, inverses: Self) -> Self {
                // SAFETY: the instructions were detected; see the module's docs.
                unsafe {
                    let even = $mul_even(self.0, other.0);
                    let excess = $mul_even($mul_even(even, inverses.0), primes.0);
                    let $even = $shuffle::<ODD_TO_EVEN>($sub(even, excess));

                    let odd = $mul_even(
                        $shuffle::<ODD_TO_EVEN>(self.0),
                        $shuffle::<ODD_TO_EVEN>(other.0),
                    );
                    let quotient = $mul_even(odd, $shuffle::<ODD_TO_EVEN>(inverses.0));
                    let $odd = $sub(odd, $mul_even(quotient, $shuffle::<ODD_TO_EVEN>(primes.0)));

                    let difference = $interleave;
                    Self($min(difference, $add(difference, primes.0)))
                }
            }

            #[inline(always)]
            fn subtract(self, other: Self, primes: Self) -> Self {
                // SAFETY: the instructions were detected; see the module's docs.
                unsafe {
                    let difference = $sub(self.0, other.0);
                    Self($min(difference, $add(difference, primes.0)))
                }
            }

            #[inline(always)]
            fn scale(self, factor: Self, ratios: Self, primes: Self) -> Self {
                // SAFETY: the instructions were detected; see the module's docs.
                unsafe {
                    let $even = $shuffle::<ODD_TO_EVEN>($mul_even(self.0, ratios.0));
                    let $odd = $mul_even(
                        $shuffle::<ODD_TO_EVEN>(self.0),
                        $shuffle::<ODD_TO_EVEN>(ratios.0),
                    );
                    let rest = $sub($mul_low(self.0, factor.0), $mul_low($interleave, primes.0));
                    Self($min(rest, $sub(rest, primes.0)))
                }
            }

            #[inline(always)]
            fn multiply_out(first: [i16; 16], others: &[[i16; 16]]) -> [i64; 4] {
                // SAFETY: both sets have AVX2, and any bits are valid integers and registers.
                unsafe {
                    let mut columns = transmute::<[i16; 16], __m256i>(first);
                    for &row in others {
                        columns = _mm256_mullo_epi16(columns, transmute::<[i16; 16], __m256i>(row));
                    }
                    let pairs = _mm256_madd_epi16(columns, _mm256_srli_epi32::<16>(columns));
                    let fours = _mm256_mul_epi32(pairs, _mm256_shuffle_epi32::<ODD_TO_EVEN>(pairs));
                    transmute::<__m256i, [i64; 4]>(fours)
                }
            }

            #[inline(always)]
            fn run<T>(kernel: impl FnOnce() -> T) -> T {
                #[target_feature(enable = $features)]
                fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
                    kernel()
                }
                // SAFETY: the instructions were detected; see the module's docs.
                unsafe { enabled(kernel) }
            }
        }
    };
}

vector! {
    Avx2(__m256i, Avx2Doubles), 8 lanes, 16 registers, "avx2,fma,bmi1,bmi2,popcnt",
    _mm256_add_epi32, _mm256_sub_epi32, _mm256_min_epu32, _mm256_mul_epu32,
    _mm256_mullo_epi32, _mm256_shuffle_epi32,
    |even, odd| _mm256_blend_epi32::<0xAA>(even, odd)
}

vector! {
    Avx512(__m512i, Avx512Doubles), 16 lanes, 32 registers, "avx512f,avx512bw,bmi1,bmi2,popcnt",
    _mm512_add_epi32, _mm512_sub_epi32, _mm512_min_epu32, _mm512_mul_epu32,
    _mm512_mullo_epi32, _mm512_shuffle_epi32,
    |even, odd| _mm512_mask_blend_epi32(0xAAAA, even, odd)
}

macro_rules! floats {
    ($name:ident($register:ty), $count:literal, $load:ident, $store:ident, $add:ident, $fused:ident) => {
        #[derive(Clone, Copy)]
        pub struct $name($register);

        impl Floats for $name {
            const COUNT: usize = $count;

            #[inline(always)]
            fn load(values: &[f64]) -> Self {
                // SAFETY: the instructions were detected, and the slice is long enough.
                Self(unsafe { $load(values[..$count].as_ptr()) })
            }

            #[inline(always)]
            fn store(self, values: &mut [f64]) {
                // SAFETY: the instructions were detected, and the slice is long enough.
                unsafe { $store(values[..$count].as_mut_ptr(), self.0) }
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                // SAFETY: the instructions were detected; see the module's docs.
                Self(unsafe { $add(self.0, other.0) })
            }

            #[inline(always)]
            fn multiply_add(self, factor: Self, term: Self) -> Self {
                // SAFETY: the instructions were detected; see the module's docs.
                Self(unsafe { $fused(self.0, factor.0, term.0) })
            }
        }
    };
}

floats!(Avx2Doubles(__m256d), 4, _mm256_loadu_pd, _mm256_storeu_pd, _mm256_add_pd, _mm256_fmadd_pd);
floats!(
    Avx512Doubles(__m512d),
    8,
    _mm512_loadu_pd,
    _mm512_storeu_pd,
    _mm512_add_pd,
    _mm512_fmadd_pd
);
