//! Packs kings: from below, the most that fit are at least as many as have been placed.

use super::{
    glance::greedy,
    kernel::Bundle,
    lanes::{LANES, Scores},
    patterns::{RowPatterns, StripColumns, attacked},
    pool::Pool,
};
use crate::engine::{
    arithmetic::Random,
    board::Board,
    cost::Step,
    error::Error,
    estimate::Estimate,
    inlined::array_of,
    question::Effort,
    run::{Run, passes, while_planning},
};

/// A band has 55 patterns a row, so a turn is quick. What needs wider ones is left to the strips.
pub const BAND: usize = 8;

/// Ties are broken by bonuses up to this, whose sum down the longest band is less than a king.
const MOST_NOISE: u8 = 127;

/// A quick packing takes this many turns, of which the first gains by far the most.
const QUICK_TURNS: usize = 4;

/// The steps of a row of a bundle of bands, as timed on a board of side 1,000.
const ROW_WORDS: f64 = 550.0;

/// Empties bands of a board and fills them again, as well as can be beside the columns between them.
pub struct Refill {
    patterns: RowPatterns,
    random: Random,
}

impl Refill {
    pub fn new(seed: u64) -> Self {
        Self { patterns: RowPatterns::new(BAND, BAND / 2), random: Random::new(seed) }
    }

    /// Refills bands of columns, and then of rows. It loses no king.
    pub fn improve(&mut self, board: &Board, kings: &mut Board, run: Run) -> Result<(), Error> {
        for board in [board, &board.transposed()] {
            self.fill_bands(board, kings, run)?;
            *kings = kings.transposed();
        }
        Ok(())
    }

    fn fill_bands(&mut self, board: &Board, kings: &mut Board, run: Run) -> Result<(), Error> {
        const PERIOD: usize = BAND + 1;
        let (rows, columns) = board.size();
        let overhang = if columns <= BAND { 0 } else { self.random.below(PERIOD) };
        let start_of = |band: usize| (band * PERIOD) as isize - overhang as isize;
        let bundles = (columns + overhang).div_ceil(PERIOD * LANES);
        let seed = self.random.word();
        let each = Estimate {
            seconds: Step::Word.times(rows as f64 * ROW_WORDS),
            bytes: Bundle::bytes(BAND, BAND / 2, rows),
        };
        let (threads, _) = run.budget.share_out(bundles as f64, each);
        let pool = Pool::new(&self.patterns, rows, run.budget.simd());
        let fillings = passes::map(threads, bundles, &|number| {
            run.progress.check()?;
            let mut bundle = pool.take();
            for lane in 0..LANES {
                block(&mut bundle.holes, lane, board, kings, start_of(number * LANES + lane));
            }
            let mut random = Random::new(seed.wrapping_add(number as u64));
            for bonus in &mut bundle.bonuses {
                let noise = random.word().to_le_bytes();
                *bonus = Scores(array_of(|lane| (noise[lane] & MOST_NOISE).into()));
            }
            bundle.sweep(false);
            let filling = bundle.trace_back();
            pool.put_back(bundle);
            Ok(Vec::from_iter(filling.iter().map(|row| row.0.map(|pattern| pattern as u8))))
        })?;
        for (number, filling) in fillings.iter().enumerate() {
            for (row, patterns) in filling.iter().enumerate() {
                for (lane, &pattern) in patterns.iter().enumerate() {
                    let start = start_of(number * LANES + lane);
                    let changed = (kings.stretch(row, start) ^ u64::from(pattern)) % (1 << BAND);
                    kings.flip_stretch(row, start, changed);
                }
            }
        }
        Ok(())
    }
}

/// Marks a band's holes, and the squares that the kings on either side of it attack.
fn block(holes: &mut [Scores], lane: usize, board: &Board, kings: &Board, start: isize) {
    const SIDES: u64 = 1 | 1 << (BAND + 1);
    let rows = holes.len();
    let at_sides = |row: usize| if row < rows { kings.stretch(row, start - 1) & SIDES } else { 0 };
    let mut near = [0, 0, at_sides(0)];
    for (row, holes) in holes.iter_mut().enumerate() {
        near = [near[1], near[2], at_sides(row + 1)];
        let taken = attacked((near[0] | near[1] | near[2]) as StripColumns) >> 1;
        holes.0[lane] = taken | !board.stretch(row, start) as StripColumns;
    }
}

/// Where two placements differ, each patch can be had from either. This takes the fuller, or else
/// the `other`.
pub fn take_best_patches(kings: &mut Board, other: &Board) {
    for patch in kings.differing_from(other).islands() {
        let ours = patch.squares().filter(|&(row, column)| kings.is_usable(row, column)).count();
        if 2 * ours <= patch.len() {
            patch.squares().for_each(|square| kings.flip(square));
        }
    }
}

/// Many kings, though not always the most. It stops once it has `enough`.
pub fn quick_packing(board: &Board, effort: &Effort, enough: usize) -> Board {
    let (rows, columns) = board.size();
    let bundle_rows = board.area().div_ceil(BAND * LANES) + rows + columns;
    let turn_seconds = Step::Word.times(2.0 * bundle_rows as f64 * ROW_WORDS);
    let mut kings = greedy(board);
    let mut refill = Refill::new(0);
    for _ in 0..QUICK_TURNS {
        if kings.squares() < enough && effort.left() > turn_seconds {
            effort.spend(turn_seconds);
            while_planning(|run| refill.improve(board, &mut kings, run));
        }
    }
    kings
}

/// Moves the kings at random, and loses none.
pub fn shake(board: &Board, kings: &mut Board, seed: u64, run: Run) -> Result<(), Error> {
    Refill::new(seed).improve(board, kings, run)
}
