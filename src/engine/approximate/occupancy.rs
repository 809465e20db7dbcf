//! How often each chain has a piece on each site, and Gelman and Rubin's test of that.
//!
//! Chains that have mixed agree on every site, but for a noise that shrinks as they run. Chains in
//! different phases, or with a corner that is frozen, differ by as much as a site can vary. R-hat
//! sets the variance between the chains against that within each ("Inference from iterative
//! simulation using multiple sequences", 1992).

use super::{chain::Chain, sites::Sites};

/// The usual limit. The variance between the chains is then a tenth of that within, so each has run
/// for some twenty autocorrelation times of its slowest site.
const MOST_R_HAT: f64 = 1.05;

/// One chain's samples.
pub struct Occupancy {
    pub samples: u32,
    /// For each site, the samples with a piece on it.
    occupied: Vec<u32>,
}

/// What the chains say of one site.
pub struct Moments {
    /// The share of the samples with a piece there.
    pub mean: f64,
    /// The variance of the chains' own shares, and the mean variance of a chain's samples.
    pub between: f64,
    within: f64,
}

impl Occupancy {
    pub fn new(sites: &Sites) -> Self {
        Self { samples: 0, occupied: vec![0; sites.len] }
    }

    pub fn sample(&mut self, chain: &dyn Chain, sites: &Sites) {
        self.samples += 1;
        chain.visit_pieces(&mut |square| self.occupied[sites.number(square)] += 1);
    }
}

/// Those of each site. Every chain has a sample.
pub fn moments<'a>(chains: &'a [&Occupancy]) -> impl Iterator<Item = Moments> + 'a {
    let len = chains.len() as f64;
    let weights = Vec::from_iter(chains.iter().map(|chain| 1.0 / f64::from(chain.samples)));
    (0..chains[0].occupied.len()).map(move |site| {
        let (mut mean, mut mean_square) = (0.0, 0.0);
        for at in 0..chains.len() {
            let share = f64::from(chains[at].occupied[site]) * weights[at];
            mean += share / len;
            mean_square += share * share / len;
        }
        let between = (mean_square - mean * mean).max(0.0) * len / (len - 1.0);
        Moments { mean, between, within: mean - mean_square }
    })
}

/// Whether no site tells the chains apart.
pub fn agree(chains: &[&Occupancy]) -> bool {
    // With one chain's worth of variance added, a site that is seldom used does not count against
    // them for one short stay. It still does if one chain holds it throughout.
    let least_within = 1.0 / chains.len() as f64;
    moments(chains).all(|site| {
        let r_hat_squared = 1.0 + site.between / (site.within + least_within);
        r_hat_squared <= MOST_R_HAT * MOST_R_HAT
    })
}
