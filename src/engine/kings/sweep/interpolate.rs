//! A polynomial's coefficients from its values, by Newton's forward differences.

use crate::engine::arithmetic::{Prime, Residue, simd::Simd};

/// The coefficients, lowest first, of the polynomial that takes `values` at 1, 2, 3, ...
pub fn coefficients(values: &[Residue], prime: Prime, simd: Simd) -> Vec<Residue> {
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
