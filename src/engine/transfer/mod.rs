//! Kings on any board, by a transfer-matrix sweep, at points, modulo primes.
//!
//! Let Z(x) be the sum of x^k over all placements of k kings. A [`pass`] sweeps a [`frontier`] down
//! the board once, and each of its vector lanes comes out with Z at one point modulo one prime.
//! Passes share nothing, so they fill the threads, and the memory is one frontier for each.
//!
//! A board w wide and h tall takes about w·h·φ^w vector additions a pass, and of the order of
//! (w·h)² lanes in all.

mod counts;
pub mod frontier;
pub mod interpolate;
mod kernel;
pub mod pass;
pub mod sizes;
mod stages;
pub mod states;
#[cfg(test)]
mod tests;

pub use self::counts::SweepCounts;
