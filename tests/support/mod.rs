//! Seeded boards, and slow, plain counters to check the quick ones against.

#![allow(dead_code, reason = "each test program uses its own share")]

#[path = "../../src/bin/nonattack/problems/dice.rs"]
mod dice;

use std::collections::HashMap;

pub use dice::Dice;
use nonattack::{Board, Count};

pub fn full(rows: usize, columns: usize) -> Board {
    Board::from_fn(rows, columns, |_, _| true).unwrap()
}

/// A board of any size up to the one given, and of any density.
pub fn random_board(dice: &mut Dice, rows: usize, columns: usize) -> Board {
    let density = dice.below(11) as f64 / 10.0;
    Board::from_fn(1 + dice.below(rows), 1 + dice.below(columns), |_, _| dice.chance(density))
        .unwrap()
}

/// The top half of a board, over its own mirror image.
pub fn mirrored(board: &Board) -> Board {
    let (rows, columns) = board.size();
    Board::from_fn(rows, columns, |r, c| board.is_usable(r.min(rows - 1 - r), c)).unwrap()
}

pub fn transposed(board: &Board) -> Board {
    let (rows, columns) = board.size();
    Board::from_fn(columns, rows, |c, r| board.is_usable(r, c)).unwrap()
}

pub fn shuffled(board: &Board, dice: &mut Dice) -> Board {
    let [rows, columns] = <[usize; 2]>::from(board.size()).map(|len| {
        let mut order: Vec<_> = (0..len).collect();
        (1..len).for_each(|last| order.swap(last, dice.below(last + 1)));
        order
    });
    Board::from_fn(rows.len(), columns.len(), |r, c| board.is_usable(rows[r], columns[c])).unwrap()
}

/// The counts up to the last that is not 0.
pub fn trimmed(mut counts: Vec<Count>) -> Vec<Count> {
    while counts.pop_if(|count| *count == 0.into()).is_some() {}
    counts
}

pub fn at(counts: &[Count], k: usize) -> Count {
    counts.get(k).cloned().unwrap_or(0.into())
}

pub fn sum(counts: &[Count]) -> u128 {
    counts.iter().map(|count| count.to_u128().unwrap()).sum()
}

type Square = (usize, usize);

pub fn kings_by_brute_force(board: &Board) -> Vec<Count> {
    brute_force(board, |a, b| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1)
}

pub fn rooks_by_brute_force(board: &Board) -> Vec<Count> {
    brute_force(board, |a, b| a.0 == b.0 || a.1 == b.1)
}

/// Every placement of `k` pieces, in order.
pub fn placements(
    board: &Board,
    k: usize,
    attacks: impl Fn(Square, Square) -> bool,
) -> Vec<Vec<Square>> {
    let (rows, columns) = board.size();
    let squares = (0..rows)
        .flat_map(|r| (0..columns).map(move |c| (r, c)))
        .filter(|&(r, c)| board.is_usable(r, c));
    (0..k).fold(vec![Vec::new()], |placements, _| {
        let mut longer = Vec::new();
        for placed in placements {
            let free = squares
                .clone()
                .filter(|&new| placed.iter().all(|&it| it < new && !attacks(it, new)));
            longer.extend(free.map(|new| [&placed[..], &[new]].concat()));
        }
        longer
    })
}

/// Visits every placement.
fn brute_force(board: &Board, attacks: fn(Square, Square) -> bool) -> Vec<Count> {
    fn extend(free: &[Square], attacks: fn(Square, Square) -> bool, counts: &mut [u64]) {
        counts[0] += 1;
        for (at, &square) in free.iter().enumerate() {
            let rest: Vec<_> =
                free[at + 1..].iter().copied().filter(|&it| !attacks(square, it)).collect();
            extend(&rest, attacks, &mut counts[1..]);
        }
    }
    let (rows, columns) = board.size();
    let squares = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
    let usable: Vec<_> = squares.filter(|&(r, c)| board.is_usable(r, c)).collect();
    let mut counts = vec![0; usable.len() + 1];
    extend(&usable, attacks, &mut counts);
    trimmed(counts.into_iter().map(Count::from).collect())
}

/// Goes square by square, remembering which squares ahead are attacked. Counts must fit 64 bits.
pub fn kings_by_rows(board: &Board) -> Vec<Count> {
    let (rows, columns) = board.size();
    let mut ways = HashMap::from([((0_u64, 0), 1_u64)]);
    for (r, c) in (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c))) {
        let left = if c > 0 { 1 << (columns - 1) } else { 0 };
        let right = if c + 1 < columns { 2 | 2 << columns } else { 0 };
        for ((attacked, k), count) in std::mem::take(&mut ways) {
            *ways.entry((attacked >> 1, k)).or_default() += count;
            if board.is_usable(r, c) && attacked & 1 == 0 {
                *ways.entry(((attacked | left | 1 << columns | right) >> 1, k + 1)).or_default() +=
                    count;
            }
        }
    }
    by_pieces(ways.into_iter().map(|((_, k), count)| (k, count)))
}

/// Goes row by row, remembering every taken column. Counts must fit 64 bits.
pub fn rooks_by_subsets(board: &Board) -> Vec<Count> {
    let (rows, columns) = board.size();
    let mut ways = vec![0_u64; 1 << columns];
    ways[0] = 1;
    for r in 0..rows {
        for taken in (0..ways.len()).rev() {
            for c in (0..columns).filter(|&c| board.is_usable(r, c) && taken >> c & 1 == 0) {
                ways[taken | 1 << c] += ways[taken];
            }
        }
    }
    by_pieces(
        ways.into_iter().enumerate().map(|(taken, count)| (taken.count_ones() as usize, count)),
    )
}

fn by_pieces(ways: impl Iterator<Item = (usize, u64)>) -> Vec<Count> {
    let mut counts = Vec::new();
    for (k, count) in ways {
        counts.resize(counts.len().max(k + 1), 0);
        counts[k] += count;
    }
    trimmed(counts.into_iter().map(Count::from).collect())
}
