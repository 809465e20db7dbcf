//! What the walks of both pieces have in common.

use super::clock::{Clock, TICK_SECONDS};
use crate::engine::{board::Square, error::Error};

/// What a walk has seen among the placements of one number of pieces.
#[derive(Clone, Copy, Default)]
pub struct Level {
    /// The weights of the free squares, and of the pieces' squares, over all the visits. A square's
    /// weight is near 1, and is the same when it is free here as when it has a piece one level up.
    pub free: f64,
    pub held: f64,
    pub visits: f64,
}

/// What holds a walk near one number of pieces. Only the walk knows what it means.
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

/// What a walk is expected to take, for a number of pieces.
pub struct Costs {
    /// What all the walks on a board share, and what each has for itself.
    pub shared_bytes: f64,
    pub own_bytes: f64,
    /// The shortest passes up and down the ladder that could give an answer.
    pub ladder_seconds: f64,
    pub step_seconds: f64,
}

/// A Markov chain of placements. In the long run, all with the same number of pieces are equally
/// likely.
pub trait Walk: Send + Sync {
    /// A walk that stands where this one does, and goes its own way.
    fn fork(&self, seed: u64) -> Box<dyn Walk>;

    /// Takes every piece off.
    fn clear(&mut self);

    /// The setting that holds it near `k` pieces. It may walk to find out.
    fn tune(&mut self, k: usize, clock: &mut Clock) -> Result<Setting, Error>;

    /// About the number of pieces that has the most placements, or more. It may walk to find out.
    fn peak(&mut self) -> usize;

    /// The rungs from the empty board to a setting. `seen` is what earlier walks saw, if any.
    fn rungs(&self, top: Setting, seen: &[Level]) -> Vec<Rung>;

    /// Goes to a setting. If that fails, it may not after a sweep.
    fn enter(&mut self, setting: Setting) -> bool;

    /// Gives every piece or free line some turns to move. What it sees goes in the `levels`, by the
    /// number of pieces, as far as they reach.
    fn sweep(&mut self, sweeps: usize, levels: &mut [Level]);

    /// Goes on to a placement of just `k` pieces, at the setting for them.
    fn step(&mut self, k: usize, setting: Setting, clock: &mut Clock) -> Result<(), Error>;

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
    /// [`Walk::sweep`], with an eye on the clock.
    pub fn sweep(
        self,
        walk: &mut dyn Walk,
        sweeps: usize,
        levels: &mut [Level],
        clock: &mut Clock,
    ) -> Result<(), Error> {
        let at_once = (TICK_SECONDS / self.sweep_seconds).ceil() as usize;
        for done in (0..sweeps).step_by(at_once) {
            let sweeps = at_once.min(sweeps - done);
            walk.sweep(sweeps, levels);
            clock.spend(sweeps as f64 * self.sweep_seconds)?;
        }
        Ok(())
    }
}
