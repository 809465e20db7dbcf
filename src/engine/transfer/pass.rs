//! One pass down a board, and what it costs.
//!
//! Let g(r, s) weigh the placements above row r that leave room for the kings s in that row, and
//! w(r, s) weigh s itself. Then Z is the sum over s of g(r, s) · w(r, s) · g′(r, s), where g′ is g
//! from below. On a board that equals its mirror image, g′ is g at the mirrored row, so a pass can
//! stop half way. Otherwise it goes on to the last row, where g′ is 1.

use super::{
    frontier::{KingFrontier, Weights},
    kernel::stage_bits,
    stages::Stages,
    states::RowMask,
};
use crate::engine::{
    arithmetic::{Prime, Residue, Residues, Ring},
    board::Board,
    cost::Step,
    error::Error,
    estimate::Estimate,
    logarithm::power,
    question::Budget,
    run::Progress,
    simd::{Lanes, Simd},
};

/// A wider frontier is beyond any memory.
pub const MAX_WIDTH: usize = 60;

/// The steps of starting a pass, and of starting each of its rows.
const PASS_STARTS: f64 = 3.0;
const ROW_BRANCHES: f64 = 6.0;

/// What a frontier has beyond this is streamed from memory in each row.
const CACHE_BYTES: f64 = 1.6e7;

/// A board with at least one square, as the rows that a pass crosses.
pub struct SweptRows {
    pub width: usize,
    pub rows: Vec<RowMask>,
    pub is_symmetric: bool,
}

/// How passes are made.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub simd: Simd,
    pub is_halved: bool,
    pub threads: usize,
    pub pass_seconds: f64,
    pub estimate: Estimate,
}

impl Schedule {
    pub fn new(simd: Simd, is_halved: bool, passes: f64, pass: Estimate, budget: &Budget) -> Self {
        let (threads, estimate) = budget.share_out(passes, pass);
        Self { simd, is_halved, threads, pass_seconds: pass.seconds, estimate }
    }

    pub fn or_better(self, others: impl Iterator<Item = Self>, budget: &Budget) -> Self {
        others.fold(
            self,
            |best, it| if budget.prefers(it.estimate, best.estimate) { it } else { best },
        )
    }
}

impl SweptRows {
    pub fn new(board: &Board) -> Self {
        let (height, width) = board.size();
        let is_symmetric = board.is_own_mirror();
        Self { width, rows: (0..height).map(|row| board.row(row)[0]).collect(), is_symmetric }
    }

    pub fn stages<R: Ring>(&self) -> Result<Stages, Error> {
        let stages = || Stages::new(self.width, stage_bits::<R>());
        (self.width <= MAX_WIDTH).then(stages).ok_or(Error::OutOfMemory)
    }

    /// The row at which a pass stops, and the row that mirrors it or else the first.
    fn meeting(&self, is_halved: bool) -> (usize, usize) {
        let last = if is_halved { self.rows.len() / 2 } else { self.rows.len() - 1 };
        (last, self.rows.len() - 1 - last)
    }

    /// The cost of crossing this many rows, keeping this many copies of a row's ways.
    pub fn cost(&self, rows: f64, copies: usize, simd: Simd) -> Estimate {
        let golden = (1.0 + 5_f64.sqrt()) / 2.0;
        let states = power(golden, self.width.min(1000) + 3) / 5_f64.sqrt();
        let bytes = states * (simd.lanes() * size_of::<Residue>()) as f64;
        let computing = Step::Vector(simd).times(states * (self.width + 8) as f64);
        let waiting = Step::Byte.times((bytes - CACHE_BYTES).max(0.0));
        let row_seconds = Step::Branch.times(ROW_BRANCHES) + computing + waiting;
        Estimate {
            seconds: Step::Start.times(PASS_STARTS) + rows * row_seconds,
            bytes: bytes * (1.0 + copies as f64 / golden),
        }
    }

    /// The best way to find Z in this many lanes. Narrower vectors make more passes, and a pass
    /// that is not halved crosses more rows, but both take less memory.
    pub fn schedule(&self, lanes: usize, budget: &Budget) -> Schedule {
        let with = |(simd, is_halved): (Simd, bool)| {
            let (last, mirror) = self.meeting(is_halved);
            let pass = self.cost((last + 1) as f64, usize::from(0 < mirror && mirror < last), simd);
            Schedule::new(simd, is_halved, lanes.div_ceil(simd.lanes()) as f64, pass, budget)
        };
        let first = with((budget.simd(), self.is_symmetric));
        if first.estimate.bytes <= budget.bytes && first.threads > 1
            || first.estimate.bytes < CACHE_BYTES.min(budget.bytes)
        {
            return first;
        }
        let both = |simd: Simd| [(simd, self.is_symmetric), (simd, false)];
        first.or_better(budget.simd().and_narrower().flat_map(both).map(with), budget)
    }

    /// Z in each lane. `mirrored` is room for a copy of the ways.
    pub fn pass<R: Ring>(
        &self,
        (frontier, mirrored): &mut (KingFrontier<R>, Vec<R::Value>),
        weights: &Weights<R>,
        is_halved: bool,
        progress: Progress,
    ) -> Result<R::Value, Error> {
        let (last, mirror) = self.meeting(is_halved);
        let ring = weights.ring;
        let each_row = progress.part(1.0 / (last + 1) as f64);
        frontier.restart(&ring)?;
        frontier.cross(&self.rows[..mirror], weights, each_row)?;
        if 0 < mirror && mirror < last {
            frontier.copy_to(mirrored)?;
        }
        frontier.cross(&self.rows[mirror..last], weights, each_row)?;
        each_row.advance(1.0)?;

        Ok(R::run(
            #[inline(always)]
            || {
                let mut sum = ring.zero();
                let one = ring.one();
                for (at, (kings, above)) in frontier.lines().enumerate() {
                    let below = if mirror == last {
                        above
                    } else {
                        mirrored.get(at).copied().unwrap_or(one)
                    };
                    sum = ring.add(sum, weights.join(above, kings, self.rows[last], below));
                }
                sum
            },
        ))
    }
}

/// The weights for one point and one prime in each lane. Spare lanes start the list again.
pub fn weights_at<V: Lanes>(lanes: &[(Prime, Residue)], width: usize) -> Weights<Residues<V>> {
    let ring = Residues::new(|lane| lanes[lane % lanes.len()].0);
    let is_weighed = lanes.iter().any(|&(_, point)| point != 1);
    let x = is_weighed.then(|| ring.value(|lane| lanes[lane % lanes.len()].1));
    Weights::new(ring, x, width)
}
