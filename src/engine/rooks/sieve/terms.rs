//! Multiplies out the terms that the sieve lets through.

use super::walk::{Factors, Leaf, WORDS, Walk};
use crate::engine::{
    arithmetic::{Wrapped, simd::Lanes},
    board::bits,
};

/// The spare prime, 2⁶¹ − 1.
pub const SPARE: i128 = (1 << 61) - 1;

/// The bits of a word that stand for an odd number of columns.
const ODD_BITS: u64 = 0x6996_9669_9669_6996;

/// A signed sum of terms, and the same modulo [`SPARE`] if that is asked for.
#[derive(Clone, Copy)]
pub struct Sum<const LIMBS: usize> {
    pub wrapped: Wrapped<LIMBS>,
    pub spare: i128,
}

/// The sum of a block's products, negated where the inner columns taken are odd in number.
#[inline(always)]
pub fn of_block<V: Lanes, const LIMBS: usize>(
    walk: &Walk,
    order: usize,
    block: u64,
    has_spare: bool,
) -> Sum<LIMBS> {
    let mut sum = Sum { wrapped: Wrapped::ZERO, spare: 0 };
    walk.block::<1>(
        block,
        #[inline(always)]
        |leaf| match (order, has_spare) {
            (..=32, false) => sum.add_leaf::<V, 2, 1, false>(walk, leaf),
            (..=32, true) => sum.add_leaf::<V, 2, 1, true>(walk, leaf),
            (33..=48, false) => sum.add_leaf::<V, 3, 1, false>(walk, leaf),
            (33..=48, true) => sum.add_leaf::<V, 3, 1, true>(walk, leaf),
            _ => sum.add_leaf::<V, 2, 2, true>(walk, leaf),
        },
    );
    sum
}

impl<const LIMBS: usize> Sum<LIMBS> {
    /// The factors fill `HALVES` groups of `DEEP` vectors of 16.
    #[inline(always)]
    fn add_leaf<V: Lanes, const DEEP: usize, const HALVES: usize, const HAS_SPARE: bool>(
        &mut self,
        walk: &Walk,
        Leaf { middle, factors, zeroed }: Leaf,
    ) {
        let (mut sum, zeroed) = (*self, &zeroed[0].0);
        let mut words = 0;
        for (word, &zeroed) in zeroed.iter().enumerate() {
            words |= u64::from(zeroed != u64::MAX) << word;
        }
        for word in bits::ones(words).map(|word| word % WORDS) {
            let factors = factors.plus(&walk.by_word[word]);
            let odd =
                ODD_BITS ^ u64::from((middle.count_ones() + word.count_ones()) % 2).wrapping_neg();
            for bit in bits::ones(!zeroed[word]) {
                let (parts, sign) =
                    ([&factors, &walk.by_bit[bit % 64]], -(odd >> bit & 1).cast_signed());
                let (mut wrapped, mut spare) = product::<V, LIMBS, DEEP>(parts, 0, sign);
                if HALVES == 2 {
                    let other = product::<V, LIMBS, DEEP>(parts, 16 * DEEP, 0);
                    (wrapped, spare) = (wrapped * other.0, folded(folded(spare) * folded(other.1)));
                }
                sum.wrapped += wrapped;
                sum.spare += if HAS_SPARE { spare } else { 0 };
            }
        }
        *self = sum;
    }
}

/// The product of 16 × `DEEP` factors from the row `first` on, each the sum of two parts. It is
/// negated if `sign` is −1.
#[inline(always)]
fn product<V: Lanes, const LIMBS: usize, const DEEP: usize>(
    [a, b]: [&Factors; 2],
    first: usize,
    sign: i64,
) -> (Wrapped<LIMBS>, i128) {
    let mut factors = [[0; 16]; DEEP];
    for (at, factor) in factors.as_flattened_mut().iter_mut().enumerate() {
        *factor = a.0[first + at] + b.0[first + at];
    }
    let [a, b, c, d] = V::multiply_out(factors);
    let (left, right) =
        (i128::from((a ^ sign) - sign) * i128::from(b), i128::from(c) * i128::from(d));
    let narrow = |value: i128| i128::from(folded(value) as i64);
    (Wrapped::new(left) * Wrapped::new(right), folded(narrow(left) * narrow(right)))
}

/// The same modulo [`SPARE`], in 61 fewer bits.
#[inline(always)]
fn folded(value: i128) -> i128 {
    (value & SPARE) + (value >> 61)
}
