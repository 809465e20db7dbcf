//! Kings on any board, by a transfer-matrix sweep, at points, modulo primes.
//!
//! Let Z(x) be the sum of x^k over all placements of k kings. A [`pass`] sweeps a [`frontier`] down
//! the board once, and each of its vector lanes comes out with Z at one point modulo one prime.
//! Passes share nothing, so they fill the threads, and the memory is one frontier for each.
//!
//! A board w wide and h tall takes about w·h·φ^w vector additions a pass, and of the order of
//! (w·h)² lanes in all.

mod counts;
mod frontier;
mod interpolate;
mod kernel;
mod pass;
mod sizes;
mod stages;
mod states;
#[cfg(test)]
mod tests;

pub use self::{
    counts::SweepCounts,
    frontier::{KingFrontier, Weights},
    interpolate::shares_of,
    pass::{MAX_WIDTH, Schedule, SweptRows, weights_at},
    sizes::Sizes,
    states::{state_count, states_from},
};
