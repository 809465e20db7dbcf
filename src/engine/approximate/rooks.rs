//! The walk of rooks, in which the free lines move.
//!
//! A free row picks one of its squares. The rook in that column comes to it, or any rook if the
//! column is free. That rook's old row is then the free one:
//!
//! ```text
//! # R . .        # # . .  <- free
//! . # # R        . # # R
//! . # # .  <-    . R # .
//! ```
//!
//! The move back has the same chance but for the sizes of the two rows, which Metropolis's rule makes
//! up for. Columns move likewise. These moves join all the placements of fewer than the most rooks,
//! which is all that the ladder needs, and a sweep costs only as much as there are free lines.
//!
//! Among the fullest placements a step is a *worm*: a rook is lifted, and its line moves until it
//! picks a free one. The way back has the same lines, and so the same chance.

use std::sync::Arc;

use super::{
    clock::Clock,
    walk::{Costs, Level, Rung, Setting, Walk},
};
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square, bits},
    cost::Step,
    count::limbs,
    error::Error,
    simd::Simd,
};

/// A move, as timed on boards of order 100.
const MOVE_WORDS: f64 = 4.0;

/// A ladder whose levels have fewer sweeps than this, from all its replicas, vouches for nothing.
const LEAST_SWEEPS: f64 = 100.0;

/// The number of a row or a column, among those that have a square.
type Line = u16;

/// The rows of a board, or its columns.
struct Lines {
    /// Each one's number on the board.
    names: Vec<usize>,
    board: Board,
    /// The lines across each one's squares lie side by side in `across`.
    stretches: Vec<Stretch>,
    across: Vec<Line>,
}

#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    len: u32,
}

/// Where the rooks stand, seen from one side. Rook i is in the i-th line of each side's `order`, and
/// the lines after the last rook's are free.
#[derive(Clone)]
struct Side {
    order: Vec<Line>,
    /// Each line's place in the order.
    places: Vec<Line>,
    free: Vec<u64>,
}

#[derive(Clone)]
pub struct Rooks {
    lines: Arc<[Lines; 2]>,
    sides: [Side; 2],
    rooks: usize,
    most: usize,
    random: Random,
    simd: Simd,
}

pub fn costs(board: &Board, k: usize) -> Costs {
    let (rows, columns) = board.size();
    let mean_rooks = k.min(board.short_side()) as f64 / 2.0;
    Costs {
        shared_bytes: 4.0 * board.squares() as f64 + board.area() as f64,
        own_bytes: 5.0 * (rows + columns) as f64,
        ladder_seconds: LEAST_SWEEPS
            * 2.0
            * mean_rooks
            * sweep_seconds(board.size(), mean_rooks as usize),
        step_seconds: sweep_seconds((rows, columns), 0),
    }
}

fn sweep_seconds((rows, columns): (usize, usize), rooks: usize) -> f64 {
    let [free_rows, free_columns] = [rows, columns].map(|lines| (lines - rooks) as f64);
    let counting = free_rows * bits::words(columns) as f64;
    Step::Word.times((1.0 + free_rows + free_columns) * MOVE_WORDS + counting)
}

impl Lines {
    fn new(board: Board, names: Vec<usize>) -> Self {
        let mut across = Vec::with_capacity(board.squares());
        let stretches = Vec::from_iter((0..names.len()).map(|line| {
            let start = across.len() as u32;
            across.extend(bits::members(board.row(line)).map(|other| other as Line));
            Stretch { start, len: across.len() as u32 - start }
        }));
        Self { names, board, stretches, across }
    }

    #[inline(always)]
    fn size(&self, line: Line) -> usize {
        self.stretches[usize::from(line)].len as usize
    }

    /// The line across one of a line's squares.
    #[inline(always)]
    fn pick(&self, line: Line, chance: &mut Chance) -> Line {
        let Stretch { start, len } = self.stretches[usize::from(line)];
        self.across[start as usize + chance.below(len as usize)]
    }

    #[inline(always)]
    fn free_squares(&self, line: Line, others: &Side) -> impl Iterator<Item = u64> {
        let squares = self.board.row(line.into());
        (0..squares.len().min(others.free.len())).map(move |at| squares[at] & others.free[at])
    }
}

/// A random fraction, from which a few small choices are cut. Three of a line each leave it 28 bits.
struct Chance(u64);

impl Chance {
    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        let (fraction, whole) = limbs::multiply_add(self.0, bound as u64, 0, 0);
        self.0 = fraction;
        whole as usize
    }
}

impl Side {
    fn all_free(lines: usize) -> Self {
        let order = Vec::from_iter(0..lines as Line);
        Self { places: order.clone(), order, free: bits::from_fn(lines, |_| true).collect() }
    }

    #[inline(always)]
    fn place(&self, line: Line) -> usize {
        self.places[usize::from(line)].into()
    }

    #[inline(always)]
    fn swap(&mut self, here: usize, there: usize) {
        let (first, second) = (self.order[here], self.order[there]);
        self.order[here] = second;
        self.order[there] = first;
        self.places[usize::from(second)] = here as Line;
        self.places[usize::from(first)] = there as Line;
    }

    #[inline(always)]
    fn flip(&mut self, place: usize) {
        bits::flip(&mut self.free, self.order[place].into());
    }

    /// A free line and one with a rook change places. A line that is given twice stays as it is.
    #[inline(always)]
    fn trade(&mut self, here: usize, there: usize) {
        self.flip(here);
        self.flip(there);
        self.swap(here, there);
    }
}

impl Rooks {
    /// It stands at a `fullest` placement.
    pub fn new(board: &Board, fullest: &Board, simd: Simd) -> Self {
        let with_squares = |board: &Board| {
            Vec::from_iter(board.row_sizes().enumerate().filter(|it| it.1 > 0).map(|it| it.0))
        };
        let (rows, columns) = (with_squares(board), with_squares(&board.transposed()));
        let board = board.with_lines(&rows, &columns);
        let fullest = fullest.with_lines(&rows, &columns);
        let sides = [rows.len(), columns.len()].map(Side::all_free);
        let columns = Lines::new(board.transposed(), columns);
        let lines = Arc::new([Lines::new(board, rows), columns]);
        let most = fullest.squares();
        let mut walk = Self { lines, sides, rooks: 0, most, random: Random::new(0), simd };
        fullest.usable().for_each(|(row, column)| walk.set([row as Line, column as Line]));
        walk
    }

    /// Sets a rook in two free lines.
    fn set(&mut self, lines: [Line; 2]) {
        for (side, line) in self.sides.iter_mut().zip(lines) {
            side.swap(side.place(line), self.rooks);
            side.flip(self.rooks);
        }
        self.rooks += 1;
    }

    /// Lifts any rook. Its lines are then the first free ones.
    fn lift(&mut self) {
        let lifted = self.random.below(self.rooks);
        self.rooks -= 1;
        for side in &mut self.sides {
            side.flip(lifted);
            side.swap(lifted, self.rooks);
        }
    }

    /// The row and column of some free square.
    fn free_square(&mut self) -> Option<[Line; 2]> {
        let [rows, columns] = &self.sides;
        let free_rows = &rows.order[self.rooks..];
        let (earlier, later) = free_rows.split_at(self.random.below(free_rows.len()));
        let squares_of = |row: Line| self.lines[0].free_squares(row, columns);
        let &row = later.iter().chain(earlier).find(|&&row| squares_of(row).any(|it| it != 0))?;
        let squares = Vec::from_iter(squares_of(row));
        let column = bits::members(&squares).nth(self.random.below(bits::count(&squares)))?;
        Some([row, column as Line])
    }

    #[inline(always)]
    fn count_free_squares(&self) -> u64 {
        let [rows, columns] = &self.sides;
        let mut free = 0;
        for &row in &rows.order[self.rooks..] {
            for squares in self.lines[0].free_squares(row, columns) {
                free += u64::from(squares.count_ones());
            }
        }
        free
    }

    /// Gives each free line of a side its turn. Nothing branches on chance.
    #[inline(always)]
    fn move_free_lines(&mut self, side: usize) {
        let lines = &self.lines[side];
        let [rows, columns] = &mut self.sides;
        let (own, others) = if side == 0 { (rows, columns) } else { (columns, rows) };
        let rooks = self.rooks;
        let mut random = self.random.clone();
        for place in rooks..own.order.len() {
            let mut chance = Chance(random.word());
            let line = own.order[place];
            let picked = others.place(lines.pick(line, &mut chance));
            let any_rook = chance.below(rooks);
            let rook = std::hint::select_unpredictable(picked < rooks, picked, any_rook);
            let is_taken = chance.below(lines.size(own.order[rook])) < lines.size(line);
            own.trade(place, std::hint::select_unpredictable(is_taken, rook, place));
            others.trade(picked, std::hint::select_unpredictable(is_taken, rook, picked));
        }
        self.random = random;
    }

    fn worm(&mut self, side: usize, clock: &mut Clock) -> Result<(), Error> {
        self.lift();
        loop {
            clock.spend(Step::Word.times(MOVE_WORDS))?;
            let line = self.sides[side].order[self.rooks];
            let other = self.lines[side].pick(line, &mut Chance(self.random.word()));
            let picked = self.sides[1 - side].place(other);
            if picked >= self.rooks {
                self.set(if side == 0 { [line, other] } else { [other, line] });
                return Ok(());
            }
            self.sides[side].trade(self.rooks, picked);
        }
    }

    fn size(&self) -> (usize, usize) {
        self.lines[0].board.size()
    }
}

impl Walk for Rooks {
    fn fork(&self, seed: u64) -> Box<dyn Walk> {
        Box::new(Self { random: Random::new(seed), ..self.clone() })
    }

    fn clear(&mut self) {
        self.enter(0);
    }

    fn tune(&mut self, k: usize, _: &mut Clock) -> Result<Setting, Error> {
        Ok(k as Setting)
    }

    /// The error is least if a level's sweeps go as its relative deviation over the root of their
    /// cost. Free squares vary about as a Poisson count does, but not at all on the empty board.
    fn rungs(&self, top: Setting, seen: &[Level]) -> Vec<Rung> {
        let (rows, columns) = self.size();
        let squares = self.lines[0].across.len() as f64;
        let rung = |rooks: usize| {
            let open = ((rows - rooks) * (columns - rooks)) as f64 / (rows * columns) as f64;
            let free = seen.get(rooks).and_then(|level| level.mean()).unwrap_or(squares * open);
            let sweep_seconds = sweep_seconds((rows, columns), rooks);
            let dwell = ((1.0 - open) / free / sweep_seconds).sqrt();
            Rung { setting: rooks as Setting, dwell, sweep_seconds }
        };
        (0..=top as usize).map(rung).collect()
    }

    fn enter(&mut self, rooks: Setting) -> bool {
        while self.rooks > rooks as usize {
            self.lift();
        }
        while self.rooks < rooks as usize {
            let Some(square) = self.free_square() else { return false };
            self.set(square);
        }
        true
    }

    fn sweep(&mut self, sweeps: usize, levels: &mut [Level]) {
        let mut level = levels.get_mut(self.rooks);
        self.simd.run(
            #[inline(always)]
            || {
                for turn in 0..2 * sweeps {
                    if self.rooks > 0 {
                        self.move_free_lines(turn % 2);
                    }
                    if let Some(level) = &mut level {
                        level.add(Level { free: self.count_free_squares(), visits: 1 });
                    }
                }
            },
        );
    }

    /// A step has about a move for each line.
    fn step(&mut self, k: usize, setting: Setting, clock: &mut Clock) -> Result<(), Error> {
        while !self.enter(setting) {
            self.sweep(1, &mut []);
            clock.spend(sweep_seconds(self.size(), self.rooks))?;
        }
        let (rows, columns) = self.size();
        if k < self.most {
            self.sweep((rows + columns).div_ceil(rows + columns - 2 * k), &mut []);
            return clock.spend(sweep_seconds(self.size(), 0));
        }
        // A worm ends the sooner, the more lines are free across it.
        for (side, across) in [columns, rows].into_iter().enumerate() {
            (0..k.min(1 + across - k)).try_for_each(|_| self.worm(side, clock))?;
        }
        Ok(())
    }

    fn visit_pieces(&self, visit: &mut dyn FnMut(Square)) {
        let name = |side: usize, rook: usize| {
            self.lines[side].names[usize::from(self.sides[side].order[rook])]
        };
        (0..self.rooks).for_each(|rook| visit((name(0, rook), name(1, rook))));
    }
}
