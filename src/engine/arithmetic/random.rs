//! Seeded random numbers, the same on every machine: Blackman and Vigna's xoshiro256**, with its
//! state filled by SplitMix64 as they advise.

use crate::engine::{
    count::{Count, limbs},
    inlined::array_of,
};

#[derive(Clone)]
pub struct Random([u64; 4]);

impl Random {
    pub fn new(mut seed: u64) -> Self {
        Self(array_of(|_| {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ mixed >> 31
        }))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 17, (d ^ b).rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// [`Random::below`] for a bound of any size.
    pub fn below_count(&mut self, bound: &Count) -> Count {
        loop {
            let mut limbs: Vec<u64> = bound.limbs().iter().map(|_| self.word()).collect();
            limbs[bound.limbs().len() - 1] >>= 64 * bound.limbs().len() - bound.bits();
            if let Some(number) = Some(Count::from_limbs(&limbs)).filter(|number| number < bound) {
                return number;
            }
        }
    }

    /// The numbers below `len`, in any order.
    pub fn order(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        self.shuffle(&mut order);
        order
    }

    pub fn shuffle(&mut self, numbers: &mut [usize]) {
        (1..numbers.len()).for_each(|last| numbers.swap(last, self.below(last + 1)));
    }

    /// A number from 0 up to 1, with all the digits that a float has.
    pub fn fraction(&mut self) -> f64 {
        let digits = f64::MANTISSA_DIGITS;
        (self.word() >> (u64::BITS - digits)) as f64 / (1_u64 << digits) as f64
    }

    /// Each number below `bound` with exactly the same chance, by Lemire's method.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let (fraction, whole) = limbs::multiply_add(self.word(), bound, 0, 0);
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return whole as usize;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outputs of the authors' reference programs.
    #[test]
    fn the_published_vectors_come_out() {
        let mut random = Random([1, 2, 3, 4]);
        let expected = [
            11_520,
            0,
            1_509_978_240,
            1_215_971_899_390_074_240,
            1_216_172_134_540_287_360,
            607_988_272_756_665_600,
        ];
        assert_eq!(expected.map(|_| random.word()), expected);
        assert_eq!(
            Random::new(1_234_567).0[..3],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423]
        );
    }
}
