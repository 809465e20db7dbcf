//! Upper bounds on the size of counts of kings.

use std::ops::Range;

use crate::engine::{
    board::{Board, bits},
    inlined::array_of,
    logarithm::{log2, log2_binomial, power_of_two},
};

/// Weights of a king, as powers of 2, that each give a bound.
const WEIGHTS: [i32; 16] = [0, -6, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16];

/// Bounds on the size of a board's counts.
///
/// Cut the board into narrow strips. A placement on the board is one on each strip, so with a weight
/// x for each king, the board's sum Z(x) is at most the product of theirs, and the count of k kings
/// is at most Z(x) / x^k. The strips are counted in floating point, but from sums of positive terms
/// alone, so rounding costs far less than the margin that the choice of primes leaves.
pub struct Sizes {
    squares: usize,
    /// For each of the first few [`WEIGHTS`], a bound on log2 Z.
    sums: Vec<f64>,
}

impl Sizes {
    /// Bounds from the number of squares alone.
    pub fn rough(board: &Board) -> Self {
        Self { squares: board.squares(), sums: vec![board.squares() as f64] }
    }

    /// Bounds that are close for the total, or `for_each_count` too.
    pub fn close(board: &Board, for_each_count: bool) -> Self {
        let sums = if for_each_count { by_strips::<{ WEIGHTS.len() }> } else { by_strips::<1> };
        Self { squares: board.squares(), sums: sums(board) }
    }

    /// The total over every k does not pass 2 to this power.
    pub fn total_bits(&self) -> f64 {
        self.sums[0]
    }

    /// The count of `k` kings does not pass 2 to this power, which is concave in `k`.
    pub fn bits(&self, k: usize) -> f64 {
        let by_weight =
            self.sums.iter().zip(WEIGHTS).map(|(sum, weight)| sum - f64::from(weight) * k as f64);
        by_weight.fold(log2_binomial(self.squares, k), f64::min)
    }
}

fn by_strips<const N: usize>(board: &Board) -> Vec<f64> {
    let (rows, columns) = board.size();
    // Wider strips give a closer bound, which only a long sweep repays. Even widths hold no more
    // kings than the board does.
    let pairs = columns.div_ceil(2);
    let mut sums = vec![0.0; N];
    let strips = pairs.div_ceil((columns / 3).clamp(3, if rows > 4 * columns { 4 } else { 6 }));
    let edge = |strip: usize| (2 * (strip * pairs / strips)).min(columns);
    for strip in 0..strips {
        let own = log2_sums::<N>(board, &(edge(strip)..edge(strip + 1)));
        sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
    }
    sums
}

fn log2_sums<const N: usize>(board: &Board, strip: &Range<usize>) -> [f64; N] {
    let lines: Vec<u64> = (0..1 << strip.len()).filter(|kings| kings & kings << 1 == 0).collect();
    let may_precede = |&kings: &u64| {
        let attacked = kings | kings << 1 | kings >> 1;
        (0..lines.len()).filter(|&line| lines[line] & attacked == 0).collect()
    };
    let predecessors: Vec<Vec<usize>> = lines.iter().map(may_precede).collect();
    let weight = |kings: &u64| {
        array_of(|at| power_of_two(i64::from(WEIGHTS[at]) * i64::from(kings.count_ones())))
    };
    let weights: Vec<[f64; N]> = lines.iter().map(weight).collect();
    let add = |a: [f64; N], b: &[f64; N]| array_of(|at| a[at] + b[at]);

    // `ways[line]` weighs the placements so far that end in that line, less a factor of 2^bits.
    let mut ways = vec![[0.0; N]; lines.len()];
    let mut bits = [0.0; N];
    ways[0] = [1.0; N];
    let mut scale = [1.0; N];
    for row in 0..board.size().0 {
        let holes = !bits::extract(board.row(row), strip);
        let ending_in = |line: usize| {
            let before = predecessors[line].iter().filter(|_| lines[line] & holes == 0);
            let sum = before.map(|&line| &ways[line]).fold([0.0; N], add);
            array_of(|at| sum[at] * weights[line][at] * scale[at])
        };
        ways = (0..lines.len()).map(ending_in).collect();
        let growth = ways.iter().fold([0.0; N], add);
        bits = add(bits, &growth.map(log2));
        scale = growth.map(f64::recip);
    }
    bits
}
