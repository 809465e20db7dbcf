//! An upper bound on the size of rook counts.

use crate::engine::{
    board::Board,
    logarithm::{exp2, log2, log2_binomial},
};

/// For each k, a number of bits that the count of k rooks does not pass.
///
/// Choose k rows, then a square in each: at most C(rows, k) · mean(size)^k ways, by Maclaurin's
/// inequality. Or choose k columns too, and bound each permanent by Bregman's theorem, which puts
/// (size!)^(1/size) in the place of a row's size.
pub fn bits_bound(board: &Board) -> impl Fn(usize) -> f64 {
    let (rows, columns) = board.size();
    let mut bregman = vec![0.0];
    let mut log2_factorial = 0.0;
    for size in 1..=columns {
        log2_factorial += log2(size as f64);
        bregman.push(exp2(log2_factorial / size as f64));
    }
    let plain = log2(board.squares() as f64 / rows as f64);
    let by_bregman = log2(board.row_sizes().map(|size| bregman[size]).sum::<f64>() / rows as f64);
    move |k| {
        log2_binomial(rows, k)
            + (k as f64 * plain).min(log2_binomial(columns, k) + k as f64 * by_bregman)
    }
}
