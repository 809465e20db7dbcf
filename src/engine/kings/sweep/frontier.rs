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

use std::ops::Range;

use super::{
    stages::{Block, End, Run, Stages},
    states::{Line, State, state_count, states_from},
    weights::Weights,
};
use crate::engine::{
    arithmetic::simd::Lanes,
    error::Error,
    run::{Progress, passes},
};

/// The settings of the low bits that go through the high stages together: enough to stream from
/// memory, and few enough to stay in cache.
const TILE: usize = 64;

/// Progress is reported after about this many states.
const STATES_PER_REPORT: usize = 1 << 16;

/// What happens at one end of the frontier, between two rows.
#[derive(Clone, Copy)]
struct Turn {
    /// Whether a crossing is still on its way to this end.
    arrives: bool,
    /// The holes of the row, as bits of the frontier, if it is to be weighed and left.
    leaves: Option<State>,
}

/// Some settings of the bits below the high stages, all in one run of the second stage.
struct Tile {
    run: usize,
    lows: Range<usize>,
    first_low: State,
}

pub struct Frontier<'a, V> {
    stages: &'a Stages,
    ways: Vec<V>,
    /// Where the spare bit is.
    end: End,
    /// The ways at the mirrored row, for the join; empty unless they must be kept.
    mirrored: Vec<V>,
}

impl<'a, V: Lanes> Frontier<'a, V> {
    pub fn new(stages: &'a Stages, keeps_a_copy: bool) -> Result<Self, Error> {
        let (mut ways, mut mirrored, zero) = (Vec::new(), Vec::new(), V::from_fn(|_| 0));
        passes::refill(&mut ways, state_count(stages.width() + 1), zero)?;
        if keeps_a_copy {
            passes::refill(&mut mirrored, state_count(stages.width()), zero)?;
        }
        Ok(Self { stages, ways, end: End::Low, mirrored })
    }

    /// Sweeps down to the last of `rows` and joins it with the row `mirror`, giving Z in each lane.
    pub fn sweep(
        &mut self,
        rows: &[Line],
        mirror: usize,
        weights: &Weights<V>,
        progress: Progress,
    ) -> Result<V, Error> {
        let (last, one) = (rows.len() - 1, V::from_fn(|_| 1));
        let each_row = progress.part(1.0 / rows.len() as f64);
        self.ways.fill(one);
        self.cross(&rows[..mirror], weights, each_row)?;
        let mut mirrored = std::mem::take(&mut self.mirrored);
        mirrored.iter_mut().zip(self.lines()).for_each(|(copy, (_, ways))| *copy = ways);
        self.mirrored = mirrored;
        self.cross(&rows[mirror..last], weights, each_row)?;
        each_row.advance(1.0)?;

        Ok(V::run(
            #[inline(always)]
            || {
                let mut sum = V::from_fn(|_| 0);
                for (at, (kings, above)) in self.lines().enumerate() {
                    let below = match mirror {
                        0 => one,
                        _ if mirror == last => above,
                        _ => self.mirrored[at],
                    };
                    let ways = weights.weigh(weights.multiply(above, below), kings, !rows[last]);
                    sum = sum.add(ways, weights.primes);
                }
                weights.multiply(sum, weights.unit)
            },
        ))
    }

    /// Each way to put kings in the coming row, with the ways above that leave room for it.
    #[inline(always)]
    fn lines(&self) -> impl Iterator<Item = (Line, V)> {
        let mut at = 0;
        states_from(0).take(state_count(self.stages.width())).map(move |kings| {
            let ways = self.ways[at];
            at += 1 + usize::from(self.end == End::Low && kings & 1 == 0);
            (kings, ways)
        })
    }

    /// Weighs each of these rows and crosses to the one after it.
    fn cross(
        &mut self,
        rows: &[Line],
        weights: &Weights<V>,
        each_row: Progress,
    ) -> Result<(), Error> {
        let mut arrives = false;
        for rows in rows.chunks(STATES_PER_REPORT.div_ceil(self.ways.len())) {
            for usable in rows {
                let holes = if self.end == End::Low { !usable << 1 } else { !usable };
                self.turn(Turn { arrives, leaves: Some(holes) }, weights);
                self.end = if self.end == End::Low { End::High } else { End::Low };
                arrives = true;
            }
            each_row.advance(rows.len() as f64)?;
        }
        if arrives {
            self.turn(Turn { arrives, leaves: None }, weights);
        }
        Ok(())
    }

    /// The high stages belong to the turn at the high end, and the others to that at the low.
    fn turn(&mut self, turn: Turn, weights: &Weights<V>) {
        let stages = self.stages;
        if self.end == End::Low {
            let blocks = stages.second_blocks().flat_map(|(block, second)| second.blocks(block));
            return blocks
                .for_each(|block| self.turn_low(stages.highest_low(), block, turn, weights));
        }
        for (number, run) in stages.second().runs.iter().enumerate() {
            let first_lows = states_from(run.first_low).step_by(TILE);
            for (start, first_low) in run.lows.clone().step_by(TILE).zip(first_lows) {
                let lows = start..run.lows.end.min(start + TILE);
                self.turn_high(&Tile { run: number, lows, first_low }, turn, weights);
            }
        }
    }

    /// Goes up through the high stages and comes back down.
    fn turn_high(&mut self, tile: &Tile, turn: Turn, weights: &Weights<V>) {
        let stages = self.stages;
        let starts = |offset: usize| offset + tile.lows.start..offset + tile.lows.end;
        let seconds = || {
            stages
                .second_blocks()
                .map(|(block, second)| (&second.runs[tile.run], starts(block.start)))
        };
        V::run(
            #[inline(always)]
            || {
                for (run, starts) in seconds().filter(|_| turn.arrives) {
                    run.upward.apply(&mut self.ways, starts, &weights.primes);
                }
                for pattern in &stages.second().runs[tile.run].resting {
                    let starts = starts(pattern.offset);
                    let run = stages.top().runs.iter().find(|run| run.lows.contains(&starts.start));
                    let run = run.expect("the runs cover every setting of the low bits");
                    let outside = states_from(tile.first_low).map(|low| low | pattern.bits);
                    self.turn_groups(run, starts, outside, turn, weights);
                }
                for (run, starts) in seconds().filter(|_| turn.leaves.is_some()) {
                    run.downward.apply(&mut self.ways, starts, &weights.primes);
                }
            },
        );
    }

    /// Comes down through a block's stages and goes back up, so that small blocks stay in cache.
    fn turn_low(&mut self, level: usize, block: Block, turn: Turn, weights: &Weights<V>) {
        let stages = self.stages;
        let stage = stages.at(level, block);
        let starts = |run: &Run| block.start + run.lows.start..block.start + run.lows.end;
        V::run(
            #[inline(always)]
            || {
                if level == 0 {
                    let run = &stage.runs[0];
                    let prefix = std::iter::once(block.prefix ^ stages.whole().prefix);
                    return self.turn_groups(run, starts(run), prefix, turn, weights);
                }
                for run in stage.runs.iter().filter(|_| turn.arrives) {
                    run.downward.apply(&mut self.ways, starts(run), &weights.primes);
                }
                stage
                    .blocks(block)
                    .for_each(|block| self.turn_low(level - 1, block, turn, weights));
                for run in stage.runs.iter().filter(|_| turn.leaves.is_some()) {
                    run.upward.apply(&mut self.ways, starts(run), &weights.primes);
                }
            },
        );
    }

    /// Turns in the stage at this end. `outside` gives each group's kings beyond the stage.
    #[inline(always)]
    fn turn_groups(
        &mut self,
        run: &Run,
        starts: Range<usize>,
        outside: impl Iterator<Item = State>,
        turn: Turn,
        weights: &Weights<V>,
    ) {
        let (arrival, departure) = match self.end {
            End::Low => (&run.downward, &run.upward),
            End::High => (&run.upward, &run.downward),
        };
        if turn.arrives {
            arrival.apply(&mut self.ways, starts.clone(), &weights.primes);
        }
        let Some(holes) = turn.leaves else { return };
        for (start, outside) in starts.clone().zip(outside) {
            for pattern in &run.resting {
                let ways = &mut self.ways[start + pattern.offset];
                *ways = weights.weigh(*ways, outside | pattern.bits, holes);
            }
        }
        departure.apply(&mut self.ways, starts, &weights.primes);
    }
}
