//! Tosses of a biased coin, 512 at a time.
//!
//! Take the binary digits of the chance from the last: at each, a fair coin decides whether the
//! digit replaces the toss so far. So a coin costs a random word for each digit, and it pays to keep
//! its chance short.

use crate::engine::{arithmetic::Random, inlined::array_of, logarithm::exponent_of};

/// The words that are tossed together: enough to hide the delay of each step of the generator. They
/// are as many on every machine, as the draws are the same.
pub const LANES: usize = 8;

pub type Block = [u64; LANES];

/// A chance of heads, in units of 2⁻³².
#[derive(Clone, Copy, PartialEq)]
pub struct Coin(pub u32);

/// Vigna's xorshift128+ in each lane, which needs no products and no rotations.
#[derive(Clone, Copy)]
pub struct Tosser([Block; 2]);

const UNIT: f64 = (1_u64 << 32) as f64;

impl Coin {
    pub const FAIR: Self = Self(1 << 31);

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

    /// A bit is set for heads.
    #[inline(always)]
    pub fn toss(&mut self, coin: Coin) -> Block {
        let [earlier, later] = &mut self.0;
        let mut heads = [0; LANES];
        for digit in coin.0.trailing_zeros()..u32::BITS {
            let if_one = u64::from(coin.0 >> digit & 1).wrapping_neg();
            for at in 0..LANES {
                let fair = earlier[at].wrapping_add(later[at]);
                let mixed = earlier[at] ^ earlier[at] << 23;
                let next = later[at] ^ mixed ^ mixed >> 18 ^ later[at] >> 5;
                (earlier[at], later[at]) = (later[at], next);
                heads[at] ^= (heads[at] ^ if_one) & fair;
            }
        }
        heads
    }
}
