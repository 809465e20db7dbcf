//! The textbook row-by-row king DP.
//!
//! A row of kings is a bitmask with no two neighbours set. After each row, `ways[i][k]` counts the
//! placements of `k` kings so far whose last row is `masks[i]`. A side of 10 has 144 masks and
//! 1,365 pairs that may touch, so the whole table costs a few million additions.

use super::{Counts, MAX_KINGS};

const NONE: Counts = [0; MAX_KINGS + 1];

/// The counts on the full board of this side.
pub fn kings(side: usize) -> Counts {
    let masks: Vec<u32> = (0..1 << side).filter(|mask| mask & (mask << 1) == 0).collect();
    let mut ways = vec![NONE; masks.len()];
    ways[0][0] = 1;
    for _ in 0..side {
        ways = masks.iter().map(|&row| ending_in(row, &masks, &ways)).collect();
    }
    let mut total = NONE;
    for counts in &ways {
        add(&mut total, counts);
    }
    total
}

/// The counts after one more row, which holds the kings of `row`.
fn ending_in(row: u32, masks: &[u32], ways: &[Counts]) -> Counts {
    let attacked = row | row << 1 | row >> 1;
    let mut counts = NONE;
    for (above, before) in masks.iter().zip(ways) {
        if above & attacked == 0 {
            add(&mut counts[row.count_ones() as usize..], before);
        }
    }
    counts
}

fn add(sums: &mut [u64], terms: &[u64]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = sum.checked_add(term).expect("a count overflows the table's 64 bits");
    }
}
