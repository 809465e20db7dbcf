//! Multiplies out the terms that the sieve lets through.
//!
//! Which settings survive cannot be predicted, so words of them wait in a queue, with no branch for
//! any. Each turn takes one setting from a word, and puts the rest of the word back.

use std::mem;

use super::{
    matrix::MAX_ORDER,
    walk::{Factors, Leaf, WORDS, Walk},
};
use crate::engine::arithmetic::{Wrapped, simd::Lanes};

/// The spare prime, 2⁶¹ − 1.
pub const SPARE: i128 = (1 << 61) - 1;

/// The queue is worked off when it has this many leaves.
const LEAVES: usize = 32;

/// The bits of a word that stand for an odd number of columns.
const ODD_BITS: u64 = 0x6996_9669_9669_6996;

#[derive(Clone, Copy, Default)]
struct Waiting {
    settings: u64,
    leaf: u16,
    word: u16,
    is_odd: u32,
}

/// A signed sum of terms, and the same modulo [`SPARE`] if that is asked for.
#[derive(Clone, Copy)]
pub struct Sum<const LIMBS: usize> {
    pub wrapped: Wrapped<LIMBS>,
    pub spare: i128,
}

pub struct Queue {
    leaves: [Factors; LEAVES],
    words: [Waiting; LEAVES * WORDS],
}

impl Queue {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            leaves: [Factors([0; MAX_ORDER]); LEAVES],
            words: [Waiting::default(); LEAVES * WORDS],
        })
    }

    /// The sum of a block's products, negated where the inner columns taken are odd in number.
    #[inline(always)]
    pub fn sum<V: Lanes, const LIMBS: usize>(
        &mut self,
        walk: &Walk,
        order: usize,
        block: u64,
        has_spare: bool,
    ) -> Sum<LIMBS> {
        let (mut sum, mut leaves, mut words) = (Sum { wrapped: Wrapped::ZERO, spare: 0 }, 0, 0);
        let mut work_off = |queue: &mut Self, words: usize| match order {
            ..=32 => queue.work_off::<V, LIMBS, 2, 1>(walk, words, has_spare, &mut sum),
            33..=48 => queue.work_off::<V, LIMBS, 3, 1>(walk, words, has_spare, &mut sum),
            _ => queue.work_off::<V, LIMBS, 2, 2>(walk, words, has_spare, &mut sum),
        };
        walk.block::<1>(
            block,
            #[inline(always)]
            |Leaf { middle, factors, zeroed }| {
                self.leaves[leaves % LEAVES] = *factors;
                for (word, zeroed) in (0_u16..).zip(zeroed[0].0) {
                    let is_odd = (middle.count_ones() + word.count_ones()) % 2;
                    self.words[words % (LEAVES * WORDS)] =
                        Waiting { settings: !zeroed, leaf: leaves as u16, word, is_odd };
                    words += usize::from(zeroed != u64::MAX);
                }
                leaves += 1;
                if leaves == LEAVES {
                    work_off(self, words);
                    (leaves, words) = (0, 0);
                }
            },
        );
        work_off(self, words);
        sum
    }

    /// The factors fill `HALVES` groups of `DEEP` vectors of 16.
    fn work_off<V: Lanes, const LIMBS: usize, const DEEP: usize, const HALVES: usize>(
        &mut self,
        walk: &Walk,
        mut len: usize,
        has_spare: bool,
        total: &mut Sum<LIMBS>,
    ) {
        V::run(
            #[inline(always)]
            move || {
                let mut sum = *total;
                while len > 0 {
                    for at in 0..mem::take(&mut len) {
                        let waiting = self.words[at % (LEAVES * WORDS)];
                        let (bit, rest) = (
                            waiting.settings.trailing_zeros() as usize % 64,
                            waiting.settings & waiting.settings.wrapping_sub(1),
                        );
                        self.words[len % (LEAVES * WORDS)] = Waiting { settings: rest, ..waiting };
                        len += usize::from(rest != 0);

                        let parts = [
                            &self.leaves[usize::from(waiting.leaf) % LEAVES],
                            &walk.by_word[usize::from(waiting.word) % WORDS],
                            &walk.by_bit[bit],
                        ];
                        let sign =
                            -((ODD_BITS >> bit ^ u64::from(waiting.is_odd)) & 1).cast_signed();
                        let (wrapped, spare) = product::<V, LIMBS, DEEP>(parts, 0, sign, has_spare);
                        if HALVES == 1 {
                            sum.wrapped += wrapped;
                            sum.spare += spare;
                        } else {
                            let other = product::<V, LIMBS, DEEP>(parts, 16 * DEEP, 0, has_spare);
                            sum.wrapped += wrapped * other.0;
                            sum.spare += folded(folded(spare) * folded(other.1));
                        }
                    }
                }
                *total = sum;
            },
        );
    }
}

/// The product of 16 × `DEEP` factors from the row `first` on, each the sum of three parts. It is
/// negated if `sign` is −1.
#[inline(always)]
fn product<V: Lanes, const LIMBS: usize, const DEEP: usize>(
    [a, b, c]: [&Factors; 3],
    first: usize,
    sign: i64,
    has_spare: bool,
) -> (Wrapped<LIMBS>, i128) {
    let mut factors = [[0; 16]; DEEP];
    for (at, factor) in factors.as_flattened_mut().iter_mut().enumerate() {
        *factor = a.0[first + at] + b.0[first + at] + c.0[first + at];
    }
    let [a, b, c, d] = V::multiply_out(factors);
    let (left, right) =
        (i128::from((a ^ sign) - sign) * i128::from(b), i128::from(c) * i128::from(d));
    let narrow = |value: i128| i128::from(folded(value) as i64);
    let spare = if has_spare { folded(narrow(left) * narrow(right)) } else { 0 };
    (Wrapped::new(left) * Wrapped::new(right), spare)
}

/// The same modulo [`SPARE`], in 61 fewer bits.
#[inline(always)]
fn folded(value: i128) -> i128 {
    (value & SPARE) + (value >> 61)
}
