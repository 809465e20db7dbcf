//! Upper bounds on how many kings fit, and on the size of their counts.

use std::ops::Range;

use crate::engine::{
    arithmetic::logarithm::{log2, log2_binomial},
    board::{Board, bits},
    plan::Span,
};

/// At most this many kings fit: tile the board with 2 × 2 blocks, and each holds one at most.
/// On a full rectangle the bound is reached.
pub fn most_kings(board: &Board) -> usize {
    const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
    let (rows, _) = board.size();
    let blocks = |top: usize| {
        let pairs = board.row(top).iter().zip(board.row((top + 1).min(rows - 1)));
        pairs.map(|(a, b)| ((a | b | (a | b) >> 1) & EVEN_COLUMNS).count_ones() as usize)
    };
    (0..rows).step_by(2).flat_map(blocks).sum()
}

/// No count in the span passes 2 to this power, since a placement is a choice of squares.
pub fn bits_by_choice(board: &Board, span: Span) -> f64 {
    let squares = board.squares();
    log2_binomial(squares, span.nearest(squares / 2))
}

/// The total over every k does not pass 2 to this power.
///
/// Cut the board into narrow strips. A placement on the board is one on each strip, so the total is
/// at most the product of theirs. They are counted in floating point, but from sums of positive
/// terms alone, so rounding costs far less than the margin that the choice of primes leaves.
pub fn bits_by_strips(board: &Board) -> f64 {
    let (_, columns) = board.size();
    // Wider strips give a closer bound, which only a long sweep repays.
    let strips = columns.div_ceil(columns.div_ceil(2).clamp(8, 11));
    let edge = |strip: usize| strip * columns / strips;
    (0..strips).map(|strip| log2_total(board, &(edge(strip)..edge(strip + 1)))).sum()
}

fn log2_total(board: &Board, strip: &Range<usize>) -> f64 {
    let lines: Vec<u64> = (0..1 << strip.len()).filter(|kings| kings & kings << 1 == 0).collect();
    let may_precede = |&kings: &u64| {
        let attacked = kings | kings << 1 | kings >> 1;
        (0..lines.len()).filter(|&line| lines[line] & attacked == 0).collect()
    };
    let predecessors: Vec<Vec<usize>> = lines.iter().map(may_precede).collect();

    // `shares[line]` is the fraction of all placements so far that end in that line.
    let (mut shares, mut next) = (vec![0.0; lines.len()], vec![0.0; lines.len()]);
    shares[0] = 1.0;
    let mut bits = 0.0;
    for row in 0..board.size().0 {
        let holes = !bits::extract(board.row(row), strip);
        for ((next, kings), before) in next.iter_mut().zip(&lines).zip(&predecessors) {
            *next = if kings & holes == 0 {
                before.iter().map(|&line| shares[line]).sum()
            } else {
                0.0
            };
        }
        let growth: f64 = next.iter().sum();
        shares.iter_mut().zip(&next).for_each(|(share, next)| *share = next / growth);
        bits += log2(growth);
    }
    bits
}
