//! Tests whether the chains are still correlated with their own past.
//!
//! The overlap of two placements is the number of sites that both use. If the chains have
//! decorrelated, each overlaps its own past no more than another's. This sums over the whole board,
//! so it sees a slow mode that is too faint on any one site.

use super::{chain::Chain, sites::Sites};
use crate::engine::board::bits;

/// Chance passes this many deviations once in 40, which only costs a longer burn-in.
const MOST_DEVIATIONS: f64 = 2.0;

/// The sites with a piece, as bits.
pub struct Snapshot(Vec<u64>);

impl Snapshot {
    pub fn of(chain: &dyn Chain, sites: &Sites) -> Self {
        let mut words = vec![0; bits::words(sites.len)];
        chain.visit_pieces(&mut |square| bits::flip(&mut words, sites.number(square)));
        Self(words)
    }

    fn overlap(&self, other: &Self) -> f64 {
        let shared = |at: usize| (self.0[at] & other.0[at]).count_ones();
        (0..self.0.len()).map(shared).sum::<u32>().into()
    }
}

/// Each chain's history is as many snapshots, equally far apart.
///
/// It is a permutation test. Were the pasts dealt out to the chains at random, the summed overlap
/// would have a mean and a variance that follow from the table of all overlaps (Hoeffding, "A
/// combinatorial central limit theorem", 1951).
pub fn is_correlated(histories: &[&[Snapshot]]) -> bool {
    let chains = histories.len();
    let (mut excess, mut variance) = (0.0, 0.0);
    for now in 1..histories[0].len() {
        let mut overlaps = vec![0.0; chains * chains];
        // Rows are the chains as they are now, and columns as they were.
        let (mut row_means, mut column_means) = (vec![0.0; chains], vec![0.0; chains]);
        for (at, overlap) in overlaps.iter_mut().enumerate() {
            let (row, column) = (at / chains, at % chains);
            *overlap = histories[row][now].overlap(&histories[column][now - 1]);
            row_means[row] += *overlap / chains as f64;
            column_means[column] += *overlap / chains as f64;
        }
        let mean = row_means.iter().sum::<f64>() / chains as f64;
        for (at, overlap) in overlaps.iter().enumerate() {
            let (row, column) = (at / chains, at % chains);
            let centred = overlap - row_means[row] - column_means[column] + mean;
            excess += if row == column { centred } else { 0.0 };
            variance += centred * centred / (chains - 1) as f64;
        }
    }
    excess > MOST_DEVIATIONS * variance.sqrt()
}
