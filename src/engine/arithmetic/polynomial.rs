//! Products of polynomials over any [`Ring`]. Coefficients go from the lowest degree up.

use super::ring::Ring;

use crate::engine::{inlined::side_by_side, logarithm::power};

/// Shorter factors than this are multiplied term by term.
const KARATSUBA_FROM: usize = 24;

/// Its sums and copies make each of its multiplications this much dearer.
const KARATSUBA_OVERHEAD: f64 = 1.4;

/// About how many multiplications a product of these lengths takes, of which `wanted` terms are.
pub fn multiplications(left: usize, right: usize, wanted: usize) -> f64 {
    let short = left.min(right);
    let long = left.max(right);
    if short.min(wanted) < KARATSUBA_FROM {
        return short as f64 * long.min(wanted) as f64;
    }
    let halvings = (short / KARATSUBA_FROM).ilog2() as usize + 1;
    // Each halving takes three products in place of four.
    KARATSUBA_OVERHEAD * short as f64 * long as f64 * power(3.0 / 4.0, halvings)
}

/// Adds to `sum` the terms of a product from the degree `first` on, which may be negative.
#[inline(always)]
pub fn add_product<R: Ring>(
    ring: &R,
    sum: &mut [R::Value],
    first: isize,
    left: &[R::Value],
    right: &[R::Value],
) {
    let (short, long) = if left.len() < right.len() { (left, right) } else { (right, left) };
    if short.len().min(sum.len()) >= KARATSUBA_FROM {
        return add_shifted(ring, sum, first, &product(ring, short, long));
    }
    for (degree, &factor) in short.iter().enumerate() {
        for_overlap(
            sum,
            first - degree.cast_signed(),
            long,
            #[inline(always)]
            |sum, term| ring.add(sum, ring.multiply(term, factor)),
        );
    }
}

/// Adds to each of `sums` the term `first` places further on, if there is one.
#[inline(always)]
pub fn add_shifted<R: Ring>(ring: &R, sums: &mut [R::Value], first: isize, terms: &[R::Value]) {
    for_overlap(
        sums,
        first,
        terms,
        #[inline(always)]
        |sum, term| ring.add(sum, term),
    );
}

/// Combines each of `sums` with the term `first` places further on, if there is one.
#[inline(always)]
fn for_overlap<T: Copy>(sums: &mut [T], first: isize, terms: &[T], combine: impl Fn(T, T) -> T) {
    let skipped_sums = (-first).max(0).cast_unsigned();
    let skipped_terms = first.max(0).cast_unsigned();
    if let (Some(sums), Some(terms)) = (sums.get_mut(skipped_sums..), terms.get(skipped_terms..)) {
        side_by_side(
            sums,
            terms,
            #[inline(always)]
            |sum, &term| *sum = combine(*sum, term),
        );
    }
}

/// Karatsuba's product: three of half the size.
fn product<R: Ring>(ring: &R, short: &[R::Value], long: &[R::Value]) -> Vec<R::Value> {
    R::run(
        #[inline(always)]
        || {
            let mut result = vec![ring.zero(); short.len() + long.len() - 1];
            let half = long.len().div_ceil(2);
            if short.len() <= half {
                for (at, piece) in (0..).step_by(short.len()).zip(long.chunks(short.len())) {
                    add_product(ring, &mut result, -at, short, piece);
                }
                return result;
            }
            let (a, b) = short.split_at(half);
            let (c, d) = long.split_at(half);
            let mut a_b = a.to_vec();
            let mut c_d = c.to_vec();
            for (sum, high) in [(&mut a_b, b), (&mut c_d, d)] {
                add_shifted(ring, sum, 0, high);
            }
            let mut middle = vec![ring.zero(); 2 * half - 1];
            let (low, high) = result.split_at_mut(2 * half);
            for (sum, left, right) in
                [(&mut *low, a, c), (&mut *high, b, d), (&mut middle, &a_b, &c_d)]
            {
                add_product(ring, sum, 0, left, right);
            }
            for outer in [&*low, &*high] {
                for_overlap(
                    &mut middle,
                    0,
                    outer,
                    #[inline(always)]
                    |sum, term| ring.subtract(sum, term),
                );
            }
            add_shifted(ring, &mut result[half..], 0, &middle);
            result
        },
    )
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use super::*;
    use crate::{engine::arithmetic::ring::Modulo, support::Dice};

    #[test]
    fn any_window_of_a_product_is_the_plain_one() {
        let mut dice = Dice::new(8);
        let ring = Modulo(NonZeroU64::MAX);
        for _ in 0..200 {
            let [left, right] = [(); 2]
                .map(|()| (0..=dice.below(200)).map(|_| dice.word() / 2).collect::<Vec<_>>());
            let first = dice.below(60) as isize - 30;
            let mut sum = vec![0; dice.below(400)];
            add_product(&ring, &mut sum, first, &left, &right);
            for (degree, sum) in (first..).zip(sum) {
                let terms = (0..).zip(&left).filter_map(|(i, &a)| {
                    Some(ring.multiply(a, *right.get(usize::try_from(degree - i).ok()?)?))
                });
                assert_eq!(sum, terms.fold(0, |sum, term| ring.add(sum, term)));
            }
        }
    }
}
