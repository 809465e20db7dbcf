//! Sweeps eight strips at once, row by row, for their best scores.
//!
//! A row's pattern scores its kings, and a bonus for what it has in each edge. All of it is in
//! integers, and a pass that is not soft is exact.

use super::{
    lanes::{LANES, Scores},
    patterns::{RowPattern, RowPatterns, attacked},
};
use crate::engine::{inlined::side_by_side, simd::Simd, transfer::state_count};

/// The most that a king may be worth, and that a bonus may be or may cost. A pattern then scores
/// within 2²⁶, and as an empty row fits beside any, no sum that is kept comes near [`IMPOSSIBLE`].
pub const MOST_KING: i32 = 1 << 20;
pub const MOST_BONUS: i32 = 1 << 24;

/// The score of a pattern with a king on a hole.
const IMPOSSIBLE: Scores = Scores::all(-(1 << 30));

/// Making the gates takes about as much memory as this many rows.
const TABLE_ROWS: usize = 20;

pub struct Bundle<'a> {
    patterns: &'a RowPatterns,
    simd: Simd,
    /// What a king is worth.
    pub king: i32,
    /// For each row, the columns where no king may stand.
    pub holes: Vec<Scores>,
    /// For each row, the bonus of each pattern of the left edge, and then of the right.
    pub bonuses: Vec<Scores>,
    /// For each pattern of the row in hand, the best score of the rows that have been passed.
    behind: Vec<Scores>,
    /// What `behind` was at each row in the last pass. Going back, it is the best of the rows ahead.
    kept: Vec<Scores>,
    work: Vec<Scores>,
}

impl<'a> Bundle<'a> {
    pub fn new(patterns: &'a RowPatterns, rows: usize, simd: Simd) -> Self {
        let zeros = |len: usize| vec![Scores::ZERO; len];
        Self {
            patterns,
            simd,
            king: MOST_KING,
            holes: zeros(rows),
            bonuses: zeros(rows * 2 * patterns.in_edge),
            behind: zeros(patterns.all.len()),
            kept: zeros(rows * patterns.all.len()),
            work: zeros(patterns.beside.room.max(patterns.by_edge.room)),
        }
    }

    /// About the memory of one, for strips and edges of these widths.
    pub fn bytes(width: usize, edge: usize, rows: usize) -> f64 {
        let in_row = state_count(width) + 2 * state_count(edge);
        ((rows + TABLE_ROWS) * in_row * size_of::<Scores>()) as f64
    }

    /// Goes down the strips, for the best score of each.
    pub fn sweep(&mut self, is_soft: bool) -> [i64; LANES] {
        let mut totals = [0; LANES];
        self.behind.fill(Scores::ZERO);
        for row in 0..self.holes.len() {
            let gains = self.pass(row, is_soft);
            side_by_side(&mut totals, &gains.0, |total, &gain| *total += i64::from(gain));
        }
        totals
    }

    /// After a soft sweep: goes up and down, and at each row moves the bonuses that the first
    /// `strips` pay each other, to where both sides would like each pattern of their edge as well.
    pub fn pass_messages(&mut self, strips: usize, passes: usize) {
        let rows = self.holes.len();
        let mut is_settled = Scores::all(1);
        is_settled.0[1..strips].fill(0);
        for pass in 0..passes {
            self.behind.fill(Scores::ZERO);
            for step in 0..rows {
                let row = if pass % 2 == 0 { rows - 1 - step } else { step };
                self.meet_halfway(row, is_settled);
                self.pass(row, true);
            }
        }
    }

    /// After an exact sweep: the columns of the kings in each row, for a best filling.
    pub fn trace_back(&mut self) -> Vec<Scores> {
        let mut filling = vec![Scores::ZERO; self.holes.len()];
        let mut below = Scores::ZERO;
        self.behind.fill(Scores::ZERO);
        for row in (0..filling.len()).rev() {
            self.weigh(row, true);
            below = self.best_beside(below);
            filling[row] = below;
        }
        filling
    }

    /// After an exact sweep: for each row and column, what a strip loses by having a king there.
    pub fn losses(&mut self) -> Vec<Scores> {
        let RowPatterns { width, ref all, .. } = *self.patterns;
        let mut losses = vec![IMPOSSIBLE; self.holes.len() * width];
        self.behind.fill(Scores::ZERO);
        for (row, losses) in losses.chunks_exact_mut(width).enumerate().rev() {
            self.weigh(row, true);
            let work = &self.work;
            self.simd.run(
                #[inline(always)]
                || {
                    let mut best = IMPOSSIBLE;
                    for number in 0..all.len() {
                        best = best.max(work[number]);
                        let mut columns = all[number].columns;
                        while columns != 0 {
                            let with_king = &mut losses[columns.trailing_zeros() as usize];
                            *with_king = with_king.max(work[number]);
                            columns &= columns - 1;
                        }
                    }
                    losses.iter_mut().for_each(|with_king| *with_king = best - *with_king);
                },
            );
            self.pass(row, false);
        }
        losses
    }

    /// Gives each pattern of a row its own score and that of the rows behind, and if it
    /// `looks_ahead`, that of the rows ahead.
    fn weigh(&mut self, row: usize, looks_ahead: bool) {
        let RowPatterns { ref all, in_edge, .. } = *self.patterns;
        let Self { king, .. } = *self;
        let holes = self.holes[row];
        let (left, right) = self.bonuses[row * 2 * in_edge..][..2 * in_edge].split_at(in_edge);
        let behind = &self.behind[..all.len()];
        let kept = &mut self.kept[row * all.len()..][..all.len()];
        let work = &mut self.work[..all.len()];
        self.simd.run(
            #[inline(always)]
            || {
                for number in 0..all.len() {
                    let RowPattern { columns, kings, edges } = all[number];
                    let bonus = left[edges[0] as usize] + right[edges[1] as usize];
                    let mut score = behind[number] + bonus + Scores::all(kings * king);
                    if looks_ahead {
                        score = score + kept[number];
                    } else {
                        kept[number] = behind[number];
                    }
                    work[number] = score.unless(holes & Scores::all(columns), IMPOSSIBLE);
                }
            },
        );
    }

    /// Puts a row behind, and returns what it adds to the best score.
    fn pass(&mut self, row: usize, is_soft: bool) -> Scores {
        self.weigh(row, false);
        let Self { patterns: RowPatterns { beside, .. }, behind, work, .. } = self;
        let (behind, work) = (&mut behind[..], &mut work[..]);
        self.simd.run(
            #[inline(always)]
            || {
                beside.run(work, is_soft);
                let best = work[beside.outputs[0] as usize];
                side_by_side(behind, &beside.outputs, |score, &at| {
                    *score = work[at as usize] - best;
                });
                best
            },
        )
    }

    /// Moves the bonuses of the left edge of each strip, unless it `is_settled`, and those of the
    /// right edge of the one before it by as much the other way.
    fn meet_halfway(&mut self, row: usize, is_settled: Scores) {
        self.weigh(row, true);
        let RowPatterns { ref all, in_edge, ref by_edge, .. } = *self.patterns;
        let holes = self.holes[row];
        let (left, right) = self.bonuses[row * 2 * in_edge..][..2 * in_edge].split_at_mut(in_edge);
        let work = &mut self.work[..];
        self.simd.run(
            #[inline(always)]
            || {
                by_edge.run(work, true);
                let liking = |output: usize| work[by_edge.outputs[output] as usize];
                let offset = liking(in_edge).of_previous() - liking(0);
                for edge in 0..in_edge {
                    let difference = liking(in_edge + edge).of_previous() - liking(edge) - offset;
                    let moved = (left[edge] + difference.map(|whole| whole.wrapping_add(1) >> 1))
                        .min(Scores::all(MOST_BONUS / 2))
                        .max(Scores::all(-MOST_BONUS / 2));
                    let change = (moved - left[edge])
                        .unless(holes & Scores::all(all[edge].columns), Scores::ZERO)
                        .unless(is_settled, Scores::ZERO);
                    left[edge] = left[edge] + change;
                    right[edge] = right[edge] - change.of_next();
                }
            },
        );
    }

    /// The pattern with the best weight, of those that may stand beside these kings.
    fn best_beside(&self, kings: Scores) -> Scores {
        let all = &self.patterns.all[..];
        let work = &self.work[..all.len()];
        self.simd.run(
            #[inline(always)]
            || {
                let taken = kings.map(attacked);
                let mut best = IMPOSSIBLE;
                let mut chosen = Scores::ZERO;
                for number in 0..all.len() {
                    let columns = Scores::all(all[number].columns);
                    let better = best.max(work[number].unless(taken & columns, IMPOSSIBLE));
                    chosen = chosen.unless(better - best, columns);
                    best = better;
                }
                chosen
            },
        )
    }
}
