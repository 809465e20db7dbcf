//! The frontier between two rows, and its way down the board.
//!
//! A row is crossed square by square. The frontier is one bit wider than the board, and the step
//! at bit `c` trades the old square there, which nothing later can touch, for a new one:
//!
//! ```text
//! before     . . c d e f        after     . . . d e f
//!            a b . . . .                  a b c . . .
//! ```
//!
//! Where `b` and `d` are empty, the ways with `c` empty become the sum of the two old entries, and
//! the ways with a new king become the old ways with `c` empty. Other states do not change. States
//! in which an old and a new king touch across the gap hold rubbish, and are never read.
//!
//! That is additions only, and the same on every board. The weight x for each king, and 0 for a
//! king on a hole, is applied once between rows. Rows are crossed in alternate directions, so the
//! spare bit is always at the end where the next row starts and nothing has to move. It also lets
//! one visit to a block finish a row, weigh it and start the next, which halves memory traffic.

use std::{iter, ops::Range};

use super::{
    kernel::{Outside, RowEnd},
    stages::{Block, BlockPart, End, Stages},
    states::{RowMask, State, state_count, states_from},
};
use crate::engine::{
    arithmetic::Ring,
    error::Error,
    run::{Progress, passes},
};

/// The settings of the low bits that go through the high stages together: enough to stream from
/// memory, and few enough to stay in cache.
const TILE: usize = 64;

/// Progress is reported after about this many states.
const STATES_PER_REPORT: usize = 1 << 16;

/// Some settings of the bits below the high stages, all in one run of the second stage.
struct Tile {
    run: usize,
    lows: Range<usize>,
    first_low: State,
}

/// A ring, and the weight in it of each number of kings in a row.
pub struct Weights<R: Ring> {
    pub ring: R,
    powers: Vec<R::Factor>,
}

impl<R: Ring> Weights<R> {
    /// Each king weighs `x`, or 1 if there is none.
    pub fn new(ring: R, x: Option<R::Value>, width: usize) -> Self {
        let powers =
            iter::successors(x.map(|_| ring.one()), |&power| Some(ring.multiply(power, x?)));
        // A kernel looks past the kings outside its stage by the most that a stage holds.
        Self { powers: powers.take(width / 2 + 5).map(|power| ring.factor(power)).collect(), ring }
    }

    /// The placements with these kings in a row, given the ways above and below it.
    #[inline(always)]
    pub fn join(
        &self,
        above: R::Value,
        kings: RowMask,
        usable: RowMask,
        below: R::Value,
    ) -> R::Value {
        let both = self.ring.multiply(above, below);
        match self.powers.get(kings.count_ones() as usize) {
            _ if kings & !usable != 0 => self.ring.zero(),
            Some(weight) => self.ring.scale(both, weight),
            None => both,
        }
    }
}

pub struct KingFrontier<'a, R: Ring> {
    stages: &'a Stages,
    ways: Vec<R::Value>,
    /// Where the spare bit is.
    end: End,
}

impl<'a, R: Ring> KingFrontier<'a, R> {
    pub fn new(stages: &'a Stages) -> Self {
        Self { stages, ways: Vec::new(), end: End::Low }
    }

    /// Goes back to above the first row.
    pub fn restart(&mut self, ring: &R) -> Result<(), Error> {
        passes::refill(&mut self.ways, state_count(self.stages.width() + 1), ring.one())
    }

    /// Each way to put kings in the coming row, with the ways above that leave room for it.
    #[inline(always)]
    pub fn lines(&self) -> impl Iterator<Item = (RowMask, R::Value)> {
        let mut at = 0;
        states_from(0).take(state_count(self.stages.width())).map(move |kings| {
            let ways = self.ways[at];
            at += 1 + usize::from(self.end == End::Low && kings & 1 == 0);
            (kings, ways)
        })
    }

    /// Copies the ways of the [`KingFrontier::lines`].
    pub fn copy_to(&self, copy: &mut Vec<R::Value>) -> Result<(), Error> {
        copy.clear();
        copy.try_reserve_exact(state_count(self.stages.width())).map_err(|_| Error::OutOfMemory)?;
        R::run(
            #[inline(always)]
            || copy.extend(self.lines().map(|(_, ways)| ways)),
        );
        Ok(())
    }

    /// Weighs each of these rows and crosses to the one after it.
    pub fn cross(
        &mut self,
        rows: &[RowMask],
        weights: &Weights<R>,
        each_row: Progress,
    ) -> Result<(), Error> {
        let Weights { ring, powers } = weights;
        let mut turn = RowEnd { ring, arrives: false, leaves: true, holes: 0, weights: powers };
        let whole_row: RowMask = (1 << self.stages.width()) - 1;
        for rows in rows.chunks(STATES_PER_REPORT.div_ceil(self.ways.len())) {
            for usable in rows {
                turn.holes = (usable ^ whole_row) << u32::from(self.end == End::Low);
                self.turn(&turn);
                self.end = if self.end == End::Low { End::High } else { End::Low };
                turn.arrives = true;
            }
            each_row.advance(rows.len() as f64)?;
        }
        if turn.arrives {
            self.turn(&RowEnd { leaves: false, ..turn });
        }
        Ok(())
    }

    /// The high stages belong to the turn at the high end, and the others to that at the low.
    fn turn(&mut self, turn: &RowEnd<R>) {
        let stages = self.stages;
        if self.end == End::Low {
            let blocks = stages.second_blocks().flat_map(|(block, second)| second.blocks(block));
            return blocks.for_each(|block| self.turn_low(stages.highest_low(), block, turn));
        }
        for (number, run) in stages.second().runs.iter().enumerate() {
            let first_lows = states_from(run.first_low).step_by(TILE);
            for (start, first_low) in run.lows.clone().step_by(TILE).zip(first_lows) {
                let lows = start..run.lows.end.min(start + TILE);
                self.turn_high(&Tile { run: number, lows, first_low }, turn);
            }
        }
    }

    /// Goes up through the high stages and comes back down.
    fn turn_high(&mut self, tile: &Tile, turn: &RowEnd<R>) {
        let stages = self.stages;
        let starts = |offset: usize| offset + tile.lows.start..offset + tile.lows.end;
        let seconds =
            || stages.second_blocks().map(|(block, it)| (&it.runs[tile.run], starts(block.start)));
        for (run, starts) in seconds().filter(|_| turn.arrives) {
            run.upward.cross(&mut self.ways, starts, turn.ring);
        }
        for setting in &stages.second().runs[tile.run].settings {
            let starts = starts(setting.offset);
            let run = stages.top().runs.iter().find(|run| run.lows.contains(&starts.start));
            let run = run.expect("the runs cover every setting of the low bits");
            let outside = Outside { first: tile.first_low, others: setting.bits };
            run.upward.turn(&mut self.ways, starts, outside, turn);
        }
        for (run, starts) in seconds().filter(|_| turn.leaves) {
            run.downward.cross(&mut self.ways, starts, turn.ring);
        }
    }

    /// Comes down through a block's stages and goes back up, so that small blocks stay in cache.
    fn turn_low(&mut self, level: usize, block: Block, turn: &RowEnd<R>) {
        if level == 0 {
            return self.turn_lowest(block, turn);
        }
        let stage = self.stages.at(level, block);
        let starts = |run: &BlockPart| block.start + run.lows.start..block.start + run.lows.end;
        for run in stage.runs.iter().filter(|_| turn.arrives) {
            run.downward.cross(&mut self.ways, starts(run), turn.ring);
        }
        for block in stage.blocks(block) {
            if level == 1 {
                self.turn_lowest(block, turn)
            } else {
                self.turn_low(level - 1, block, turn)
            }
        }
        for run in stage.runs.iter().filter(|_| turn.leaves) {
            run.upward.cross(&mut self.ways, starts(run), turn.ring);
        }
    }

    #[inline(always)]
    fn turn_lowest(&mut self, block: Block, turn: &RowEnd<R>) {
        let outside = Outside { first: 0, others: block.prefix ^ self.stages.whole().prefix };
        let crossing = &self.stages.at(0, block).runs[0].downward;
        crossing.turn(&mut self.ways, block.start..block.start + 1, outside, turn);
    }
}
