//! Tosses of a biased coin, 256 at a time.
//!
//! Take the binary digits of the chance from the last: each 1 ors a fair word in, and each 0 ands
//! one. So a coin costs a random word for each digit, and it pays to keep its chance short.

use crate::engine::{arithmetic::Random, inlined::array_of, logarithm::exponent_of};

/// The words that are worked on together. They are four on every machine, as the draws are the same.
pub const LANES: usize = 4;

pub type Block = [u64; LANES];

/// A chance of heads, in units of 2⁻³².
#[derive(Clone, Copy, PartialEq)]
pub struct Coin(pub u32);

/// Blackman and Vigna's xoshiro256+ in each lane, which needs no products.
#[derive(Clone, Copy)]
pub struct Tosser([Block; 4]);

const UNIT: f64 = (1_u64 << 32) as f64;

impl Coin {
    /// A short coin whose odds of heads are within about a `tolerance` of these, in proportion.
    pub fn near(odds: f64, tolerance: f64) -> Self {
        let chance = odds / (1.0 + odds);
        let slack = UNIT * tolerance * chance * (1.0 - chance);
        let grain = 1_u64 << (1 + exponent_of(slack)).clamp(0, 31);
        let rounded = (UNIT * chance / grain as f64).round() as u64 * grain;
        Self(rounded.clamp(grain, (1 << 32) - grain) as u32)
    }

    pub fn odds(self) -> f64 {
        f64::from(self.0) / (UNIT - f64::from(self.0))
    }

    pub fn digits(self) -> u32 {
        u32::BITS - self.0.trailing_zeros()
    }
}

impl Tosser {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self(array_of(|_| array_of(|_| random.word())))
    }

    #[inline(always)]
    fn fair(&mut self) -> Block {
        let [a, b, c, d] = self.0;
        self.0 = [
            array_of(|at| a[at] ^ d[at] ^ b[at]),
            array_of(|at| b[at] ^ c[at] ^ a[at]),
            array_of(|at| c[at] ^ a[at] ^ b[at] << 17),
            array_of(|at| (d[at] ^ b[at]).rotate_left(45)),
        ];
        array_of(|at| a[at].wrapping_add(d[at]))
    }

    /// A bit is set for heads.
    #[inline(always)]
    pub fn toss(&mut self, coin: Coin) -> Block {
        let mut heads = [0; LANES];
        for digit in coin.0.trailing_zeros()..u32::BITS {
            let if_one = u64::from(coin.0 >> digit & 1).wrapping_neg();
            let fair = self.fair();
            heads = array_of(|at| heads[at] & fair[at] | (heads[at] | fair[at]) & if_one);
        }
        heads
    }
}
