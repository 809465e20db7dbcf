//! The Markov chain of rooks, in which the free [`lines`] make the [`moves`]: the rows in one turn,
//! and the columns in the next. So a sweep costs only as much as there are free lines. What it sees
//! has [`weights`].
//!
//! Slides and jumps join all the placements of fewer than the most rooks, which is all that the
//! ladder needs. Worms join the fullest ones. A long worm seldom reaches a small part of the board,
//! so a step also has worms of every shorter scale: the shorter they are, the more start.

mod lines;
mod moves;
mod weights;

use std::{iter, sync::Arc};

use self::{
    lines::{Bits, Lines},
    moves::{Dice, Side, Turn},
    weights::Sums,
};
use super::{
    chain::{Chain, Costs, Level, Rung, Setting},
    clock::Clock,
};
use crate::engine::{
    board::{Board, Square},
    cost::Step,
    error::Error,
    simd::Simd,
};

/// A free line's share of a sweep, and the rest of one, as timed on boards of order 100.
const LINE_WORDS: f64 = 5.0;
const SWEEP_WORDS: f64 = 30.0;

/// A slide of a worm, each of which waits for the last, and its two ends, as timed there too.
const SLIDE_WORDS: f64 = 6.0;
const WORM_WORDS: f64 = 20.0;

/// The limits on the short worms' slides are the powers of this. Two rooks change places in 1.
const WORM_SCALE: usize = 4;

/// The limit for a long worm, which holds its trail to half a MiB. A usual one slides about once for
/// each row, or for each pair of rows on a narrow band.
const LONGEST_WORM: usize = 1 << 18;

/// What a chain holds for each line, and what all share for each square.
const LINE_BYTES: f64 = 24.0;
const SQUARE_BYTES: f64 = 4.0;

/// A ladder whose levels have fewer sweeps than this, from all its replicas, vouches for nothing.
const LEAST_SWEEPS: f64 = 300.0;

/// Each pair is for the rows and for the columns.
#[derive(Clone)]
pub struct Rooks {
    lines: Arc<[Lines; 2]>,
    sides: [Side; 2],
    most: usize,
    line_words: f64,
    dice: Dice,
    simd: Simd,
}

pub fn costs(board: &Board, k: usize) -> Costs {
    let (rows, columns) = board.size();
    let k = k.min(board.short_side());
    let line_words = line_words(board);
    let slides = (2 + short_worms(k).count()) * k;
    let step_seconds =
        sweep_seconds(rows + columns, line_words) + Step::Word.times(slides as f64 * SLIDE_WORDS);
    Costs {
        shared_bytes: SQUARE_BYTES * board.squares() as f64 + board.area() as f64,
        own_bytes: LINE_BYTES * (rows + columns) as f64,
        ladder_seconds: LEAST_SWEEPS * k as f64 * sweep_seconds(rows + columns - k, line_words),
        step_seconds,
        canonical_step_seconds: step_seconds,
    }
}

/// The limits of the short worms among so many rooks.
fn short_worms(rooks: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(WORM_SCALE), |longest| Some(WORM_SCALE * longest))
        .take_while(move |&longest| longest < rooks)
}

/// A free line's move, and the counting of its free squares by its list or by its bits.
fn line_words(board: &Board) -> f64 {
    let (rows, columns) = board.size();
    let looks = (board.area() / Bits::BITS as usize).min(board.squares());
    LINE_WORDS + 2.0 * looks as f64 / (rows + columns).max(1) as f64
}

fn sweep_seconds(free_lines: usize, line_words: f64) -> f64 {
    Step::Word.times(SWEEP_WORDS + free_lines as f64 * line_words)
}

impl Rooks {
    /// A chain at each of some `fullest` placements.
    pub fn dense_starts(board: &Board, fullest: &[Board], simd: Simd) -> Vec<Box<dyn Chain>> {
        let with_squares = |board: &Board| {
            Vec::from_iter(board.row_sizes().enumerate().filter(|it| it.1 > 0).map(|it| it.0))
        };
        let (rows, columns) = (with_squares(board), with_squares(&board.transposed()));
        let board = board.with_lines(&rows, &columns);
        let lines = Arc::new([Lines::new(&board, rows), Lines::new(&board.transposed(), columns)]);
        let sides = lines.each_ref().map(Side::all_free);
        let (most, line_words) = (fullest[0].squares(), line_words(&board));
        let empty = Self { lines, sides, most, line_words, dice: Dice(0), simd };
        let start = |placement: &Board| {
            let mut chain = empty.clone();
            let placement = placement.with_lines(&empty.lines[0].names, &empty.lines[1].names);
            placement.usable().for_each(|(row, column)| chain.turn(0).set(row, column));
            Box::new(chain) as Box<dyn Chain>
        };
        fullest.iter().map(start).collect()
    }

    /// Runs so many `worms` of one side, none with more slides than the `longest`.
    fn worms(
        &mut self,
        side: usize,
        worms: usize,
        longest: usize,
        clock: &mut Clock,
    ) -> Result<(), Error> {
        let mut trail = Vec::with_capacity(longest.min(self.most));
        (0..worms).try_for_each(|_| {
            let slides = self.turn(side).worm(longest, &mut trail);
            clock.spend(Step::Word.times(WORM_WORDS + slides as f64 * SLIDE_WORDS))
        })
    }

    #[inline(always)]
    fn turn(&mut self, side: usize) -> Turn<'_> {
        let Self { lines, sides: [rows, columns], dice, .. } = self;
        let (rows, columns) = if side == 0 { (rows, columns) } else { (columns, rows) };
        Turn { row_lines: &lines[side], column_lines: &lines[1 - side], rows, columns, dice }
    }

    fn size(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.mates.len())
    }

    fn rooks(&self) -> usize {
        self.sides[0].mates.len() - self.sides[0].free.len()
    }

    fn sweep_seconds(&self, rooks: usize) -> f64 {
        let [rows, columns] = self.size();
        sweep_seconds(rows + columns - 2 * rooks, self.line_words)
    }
}

impl Chain for Rooks {
    fn fork(&self, seed: u64) -> Box<dyn Chain> {
        Box::new(Self { dice: Dice(seed), ..self.clone() })
    }

    fn clear(&mut self) {
        self.sides = self.lines.each_ref().map(Side::all_free);
    }

    fn tune(&mut self, k: usize, _: &mut Clock) -> Result<Setting, Error> {
        Ok(k as Setting)
    }

    fn peak(&mut self) -> usize {
        self.most
    }

    /// The error is least if a level's sweeps go as its relative deviation over the root of their
    /// cost. Once weighed, free squares vary as a Poisson count does, times the share of the rows
    /// with a rook and that of the columns.
    fn rungs(&self, top: Setting, seen: &[Level]) -> Vec<Rung> {
        let [rows, columns] = self.size();
        let squares = self.lines[0].across.len() as f64;
        let rung = |rooks: usize| {
            let open = ((rows - rooks) * (columns - rooks)) as f64 / (rows * columns) as f64;
            let free = seen.get(rooks).and_then(|level| level.mean()).unwrap_or(squares * open);
            let sweep_seconds = self.sweep_seconds(rooks);
            let dwell = rooks as f64 / (free * sweep_seconds).sqrt();
            Rung { setting: rooks as Setting, dwell, least_sweeps: 1, sweep_seconds }
        };
        (0..=top as usize).map(rung).collect()
    }

    fn enter(&mut self, rooks: Setting) -> bool {
        (rooks as usize..self.rooks()).for_each(|_| _ = self.turn(0).lift());
        (self.rooks()..rooks as usize).all(|_| self.turn(0).add())
    }

    fn sweep(&mut self, sweeps: usize, levels: &mut [Level]) {
        let rooks = self.rooks();
        let mut sums = [Sums::default(); 2];
        let mut room = [0; Board::MAX_SIDE / Bits::BITS as usize];
        self.simd.run(
            #[inline(always)]
            || {
                for side in 0..2 * sweeps {
                    let mut turn = self.turn(side % 2);
                    turn.slide_or_jump();
                    if rooks < levels.len() {
                        turn.look(&mut sums[side % 2], &mut room);
                    }
                }
            },
        );
        let len = levels.len();
        let Some(level) = levels.get_mut(rooks) else { return };
        for (sums, lines) in sums.into_iter().zip(&*self.lines) {
            level.add(sums.weighed(sweeps as u64, rooks, len, lines));
        }
    }

    /// Each scale of a step has about a move for each line.
    fn step(&mut self, setting: Setting, clock: &mut Clock) -> Result<usize, Error> {
        while !self.enter(setting) {
            self.sweep(1, &mut []);
            clock.spend(self.sweep_seconds(self.rooks()))?;
        }
        let (k, [rows, columns]) = (self.rooks(), self.size());
        if k < self.most {
            let sweeps = (rows + columns).div_ceil(rows + columns - 2 * k);
            self.sweep(sweeps, &mut []);
            clock.spend(sweeps as f64 * self.sweep_seconds(k))?;
        } else {
            // A worm ends the sooner, the more lines are free across it.
            for (side, across) in [columns, rows].into_iter().enumerate() {
                self.worms(side, k.min(1 + across - k), LONGEST_WORM, clock)?;
            }
        }
        for longest in short_worms(k) {
            let side = self.dice.below(2);
            self.worms(side, k / longest, longest, clock)?;
        }
        Ok(1)
    }

    fn canonical_step(
        &mut self,
        _: usize,
        setting: Setting,
        clock: &mut Clock,
    ) -> Result<usize, Error> {
        self.step(setting, clock)
    }

    fn visit_pieces(&self, visit: &mut dyn FnMut(Square)) {
        let [rows, columns] = &*self.lines;
        for (&row, column) in rows.names.iter().zip(&self.sides[0].mates) {
            if !column.is_free() {
                visit((row, columns.names[column.line()]));
            }
        }
    }
}
