//! What the Markov chains of both pieces have in common.

use super::clock::{Clock, TICK_SECONDS};
use crate::engine::{board::Square, error::Error};

/// What a chain has seen among the placements of one number of pieces.
#[derive(Clone, Copy, Default)]
pub struct Level {
    /// The weights of the free squares, and of the pieces' squares, over all the visits. A square's
    /// weight is near 1, and is the same when it is free here as when it has a piece one level up.
    pub free: f64,
    pub held: f64,
    pub visits: f64,
}

/// The control parameter that holds a chain near one number of pieces: the fugacity of kings, or the
/// number of rooks itself.
pub type Setting = u32;

/// A stop on the way up or down the ladder.
#[derive(Clone, Copy)]
pub struct Rung {
    pub setting: Setting,
    /// The sweeps that it deserves, in proportion to the other rungs.
    pub dwell: f64,
    /// With fewer, some of its levels would go unseen.
    pub least_sweeps: usize,
    pub sweep_seconds: f64,
}

/// What a chain is expected to take, for a number of pieces.
pub struct Costs {
    /// What all the chains on a board share, and what each has for itself.
    pub shared_bytes: f64,
    pub own_bytes: f64,
    /// The shortest passes up and down the ladder that could give an answer.
    pub ladder_seconds: f64,
    pub step_seconds: f64,
    pub canonical_step_seconds: f64,
}

/// A Markov chain of placements. In its stationary distribution, all with the same number of pieces
/// are equally likely.
pub trait Chain: Send + Sync {
    /// A chain in the same state, with random numbers of its own.
    fn fork(&self, seed: u64) -> Box<dyn Chain>;

    /// Takes every piece off.
    fn clear(&mut self);

    /// The setting that holds it near `k` pieces. It may run to find out.
    fn tune(&mut self, k: usize, clock: &mut Clock) -> Result<Setting, Error>;

    /// About the number of pieces that has the most placements, or more. It may run to find out.
    fn peak(&mut self) -> usize;

    /// The rungs from the empty board to a setting. `seen` is what earlier chains saw, if any.
    fn rungs(&self, top: Setting, seen: &[Level]) -> Vec<Rung>;

    /// Goes to a setting. It is false if there is no room for another piece; a sweep may make some.
    fn enter(&mut self, setting: Setting) -> bool;

    /// Gives every square or free line some turns to change. What it sees goes in the `levels`, by
    /// the number of pieces, as far as they reach.
    fn sweep(&mut self, sweeps: usize, levels: &mut [Level]);

    /// Gives every piece a chance to move. Returns the Monte Carlo time that has passed, in a unit
    /// of the chain's own.
    fn step(&mut self, setting: Setting, clock: &mut Clock) -> Result<usize, Error>;

    /// A step that ends on just `k` pieces, and keeps their placements equally likely.
    fn canonical_step(
        &mut self,
        k: usize,
        setting: Setting,
        clock: &mut Clock,
    ) -> Result<usize, Error>;

    fn visit_pieces(&self, visit: &mut dyn FnMut(Square));
}

impl Level {
    #[inline]
    pub fn add(&mut self, other: Self) {
        self.free += other.free;
        self.held += other.held;
        self.visits += other.visits;
    }

    /// The mean number of free squares. A count of none is taken for one, so it is never 0.
    pub fn mean(self) -> Option<f64> {
        (self.visits > 0.0).then(|| self.free.max(1.0) / self.visits)
    }
}

impl Rung {
    /// [`Chain::sweep`], with an eye on the clock.
    pub fn sweep(
        self,
        chain: &mut dyn Chain,
        sweeps: usize,
        levels: &mut [Level],
        clock: &mut Clock,
    ) -> Result<(), Error> {
        let at_once = (TICK_SECONDS / self.sweep_seconds).ceil() as usize;
        for done in (0..sweeps).step_by(at_once) {
            let sweeps = at_once.min(sweeps - done);
            chain.sweep(sweeps, levels);
            clock.spend(sweeps as f64 * self.sweep_seconds)?;
        }
        Ok(())
    }
}
