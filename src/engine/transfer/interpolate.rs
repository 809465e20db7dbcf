//! A polynomial's coefficients from its values, by Newton's forward differences.

use std::ops::Range;

use crate::engine::{
    arithmetic::{Prime, Residue},
    simd::Simd,
};

/// Fills in the coefficients in the range `unknown`, which are 0, from the polynomial's `values`
/// at 1, 2, 3, ... Returns whether any values beyond those that are needed agree.
pub fn complete(
    polynomial: &mut [Residue],
    unknown: &Range<usize>,
    values: &[Residue],
    prime: Prime,
    simd: Simd,
) -> bool {
    let points: Vec<_> =
        (1..=values.len() as Residue).map(|point| prime.multiplier(point)).collect();
    let mut known = vec![0; values.len()];
    simd.run(
        #[inline(always)]
        || {
            for &coefficient in polynomial.iter().rev().skip_while(|&&it| it == 0) {
                for (value, times_point) in known.iter_mut().zip(&points) {
                    *value = prime.add(times_point(*value), coefficient);
                }
            }
        },
    );
    // By Fermat, this power divides by x to the first unknown degree.
    let exponent = (prime.get() - 1 - unknown.start as u32) % (prime.get() - 1);
    let rest = |(point, (&value, known))| {
        prime.multiply(prime.subtract(value, known), prime.power(point, exponent))
    };
    let rest: Vec<Residue> = (1..).zip(values.iter().zip(known)).map(rest).collect();
    let found = coefficients(&rest, prime, simd);
    polynomial[unknown.clone()].copy_from_slice(&found[..unknown.len()]);
    found[unknown.len()..].iter().all(|&spare| spare == 0)
}

/// What the value at each of 1, 2, ... `points` adds to the coefficient of x^k, by Lagrange.
pub fn shares_of(k: usize, points: usize, prime: Prime) -> Vec<Residue> {
    // The product of x − 1, x − 2, ..., from the highest degree down.
    let mut product = vec![1];
    let mut factorials = vec![1];
    for point in 1..=points as Residue {
        let times_point = prime.multiplier(point);
        product.push(0);
        (1..product.len())
            .rev()
            .for_each(|at| product[at] = prime.subtract(product[at], times_point(product[at - 1])));
        factorials.push(times_point(factorials[factorials.len() - 1]));
    }
    let share = |point: usize| {
        let times_point = prime.multiplier(point as Residue);
        let term =
            product[..points - k].iter().fold(0, |term, &next| prime.add(times_point(term), next));
        let divisor = prime.multiply(factorials[point - 1], factorials[points - point]);
        let share = prime.multiply(term, prime.inverse(divisor));
        if (points - point).is_multiple_of(2) { share } else { prime.subtract(0, share) }
    };
    (1..=points).map(share).collect()
}

/// The coefficients, lowest first, of the polynomial that takes `values` at 1, 2, 3, ...
fn coefficients(values: &[Residue], prime: Prime, simd: Simd) -> Vec<Residue> {
    simd.run(
        #[inline(always)]
        || {
            let degree = values.len() - 1;
            let mut differences = values.to_vec();
            let mut leading = Vec::with_capacity(values.len());
            for len in (0..=degree).rev() {
                leading.push(differences[0]);
                for at in 0..len {
                    differences[at] = prime.subtract(differences[at + 1], differences[at]);
                }
            }

            // Horner's rule on the sum of leading[j] / j! * (x - 1) ... (x - j). The polynomial so
            // far stands at `j..`, so moving `j` down multiplies it by x.
            let factorial =
                (1..=degree).fold(1, |product, j| prime.multiply(product, j as Residue));
            let mut inverse_factorial = prime.inverse(factorial);
            let mut result = leading;
            for j in (0..=degree).rev() {
                result[j] = prime.multiply(result[j], inverse_factorial);
                inverse_factorial = prime.multiply(inverse_factorial, j as Residue);
                let times_root = prime.multiplier(j as Residue + 1);
                let so_far = &mut result[j..];
                for at in 0..so_far.len() - 1 {
                    so_far[at] = prime.subtract(so_far[at], times_root(so_far[at + 1]));
                }
            }
            result
        },
    )
}
