//! Narrows the range on each island, by ever wider strips, until it closes or the time is up.

use std::{cell::Cell, time::Instant};

use super::{
    dominated::without_dominated,
    glance::{bound_by_bands, greedy},
    refill::{Refill, take_best_patches},
    rung::{Rung, STAGES, StripsOffer, Tables, Way},
    strips::KING,
};
use crate::engine::{
    board::{Board, Island, Square},
    elimination,
    error::Error,
    question::{Budget, Effort, Piece, Question, Want},
    run::Run,
};

/// The widths of the rungs. From 12 on, each takes three times as long as the one before.
const WIDTHS: [usize; 8] = [8, 12, 14, 16, 18, 20, 22, 24];

/// The first rounds prove most boards up to side 50, and try nothing that is slow.
const EARLY_ROUNDS: usize = 2;

/// After each early round, a wider range than this will hardly be closed, and its bound is too loose
/// to rule out squares. It is three times the widest on the published boards, or more.
const CLOSABLE_RANGES: [usize; EARLY_ROUNDS] = [12, 3];

/// Where only a proof is of use, an early round may take this long. A side of 100 takes under a second.
const EARLY_SECONDS: f64 = 4.0;

/// A search is given this long whatever the budget, so that a small board is always proved.
const LEAST_SECONDS: f64 = 0.02;

/// Offers are looked at from this far into the cooling. Before, they seldom beat the last rung's.
const FIRST_LOOK: f64 = 0.4;

/// The turns of refilling that mend the seams of an offer.
const MENDING_TURNS: usize = 2;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Goal {
    /// So many kings will do.
    pub enough: usize,
    pub seconds: f64,
    /// Whether to use all the time on a range that is too wide to close.
    pub is_patient: bool,
    pub seed: u64,
}

impl Goal {
    /// Only the exact number is of use, or else a placement of `enough`.
    pub fn proof(enough: usize, seconds: f64) -> Self {
        Self { enough, seconds, is_patient: false, seed: 0 }
    }
}

pub struct Packed {
    pub kings: Board,
    pub at_most: usize,
    /// Whether so many do fit, though they may not have been placed.
    pub is_exact: bool,
}

/// Part of the board that shares no attack with the rest.
struct OpenIsland {
    corner: Square,
    board: Board,
    kings: Board,
    /// If more kings fit than have been placed, the most fit on these squares.
    hopeful: Board,
    at_most: usize,
    is_exact: bool,
}

struct Climb<'a> {
    goal: Goal,
    run: Run<'a>,
    started: Instant,
    /// The share of the time that the progress has been told of.
    shown: Cell<f64>,
    /// The kings that are placed, and the most that fit, on the whole board.
    placed: usize,
    at_most: usize,
    refill: Refill,
    /// The time that the last rung of any length took, over its estimate.
    slowness: f64,
}

pub fn search(board: &Board, goal: Goal, run: Run) -> Result<Packed, Error> {
    let started = Instant::now();
    let goal = Goal { seconds: goal.seconds.max(LEAST_SECONDS), ..goal };
    let kings = greedy(board);
    let at_most = bound_by_bands(board).min(Piece::King.bound(board));
    if kings.squares() >= goal.enough.min(at_most) {
        return Ok(Packed { is_exact: kings.squares() == at_most, kings, at_most });
    }
    let goes_on = || started.elapsed().as_secs_f64() < goal.seconds && run.progress.check().is_ok();
    let (mut kings, mut parts) = parts_of(without_dominated(board, &goes_on));
    let mut search = Climb {
        goal,
        run,
        started,
        shown: Cell::new(0.0),
        placed: kings.squares() + parts.iter().map(|part| part.kings.squares()).sum::<usize>(),
        at_most: kings.squares() + parts.iter().map(|part| part.at_most).sum::<usize>(),
        refill: Refill::new(goal.seed),
        slowness: 1.0,
    };
    search.climb(&mut parts)?;
    for OpenIsland { corner: (top, left), kings: own, .. } in &parts {
        own.usable().for_each(|(row, column)| kings.put((top + row, left + column)));
    }
    let is_exact = parts.iter().all(|part| part.is_exact || part.range() == 0);
    Ok(Packed { kings, at_most: search.at_most.min(at_most), is_exact })
}

/// The squares that stand alone, and the other islands, smallest first.
fn parts_of(board: Board) -> (Board, Vec<OpenIsland>) {
    let (rows, columns) = board.size();
    let mut alone = Board::empty(rows, columns);
    let mut together = alone.clone();
    let mut area_left = Island::MOST_OVERLAP * board.area();
    let mut parts = Vec::new();
    for island in board.islands() {
        if island.len() == 1 {
            island.squares().for_each(|square| alone.put(square));
        } else if area_left == 0 {
            island.squares().for_each(|square| together.put(square));
        } else {
            let (board, corner) = island.cut_out();
            area_left = area_left.saturating_sub(board.area());
            parts.push(OpenIsland::new(board, corner));
        }
    }
    parts.extend((together.squares() > 0).then(|| OpenIsland::new(together, (0, 0))));
    parts.sort_by_key(|part| part.board.area());
    (alone, parts)
}

impl OpenIsland {
    fn new(board: Board, corner: Square) -> Self {
        Self {
            corner,
            kings: greedy(&board),
            hopeful: board.clone(),
            at_most: bound_by_bands(&board),
            is_exact: false,
            board,
        }
    }

    fn range(&self) -> usize {
        self.at_most - self.kings.squares()
    }

    fn is_closable_after(&self, round: usize) -> bool {
        self.range() <= CLOSABLE_RANGES[round.min(EARLY_ROUNDS - 1)]
    }
}

impl Climb<'_> {
    fn climb(&mut self, parts: &mut [OpenIsland]) -> Result<(), Error> {
        let tables = &mut Tables::default();
        for round in 0.. {
            let mut open: Vec<&mut OpenIsland> =
                parts.iter_mut().filter(|it| it.range() > 0).collect();
            let is_hopeless = round >= WIDTHS.len()
                || (round > 0 && open.iter().any(|part| !part.is_closable_after(round - 1)));
            let is_patient = self.goal.is_patient && !self.is_out_of_reach();
            if open.is_empty() || (is_hopeless && !is_patient) {
                break;
            }
            let mut area_left: usize = open.iter().map(|part| part.board.area()).sum();
            for part in &mut open {
                let left = self.seconds_left()?;
                if left <= 0.0 || self.placed >= self.goal.enough {
                    return Ok(());
                }
                let is_hurried = round < EARLY_ROUNDS && !self.goal.is_patient;
                let left = if is_hurried { left.min(EARLY_SECONDS) } else { left };
                let seconds = left * part.board.area() as f64 / area_left as f64;
                area_left -= part.board.area();
                self.take_turn(part, round, seconds, tables)?;
            }
        }
        Ok(())
    }

    /// Whether a number of kings was asked for that is known not to fit.
    fn is_out_of_reach(&self) -> bool {
        (self.at_most + 1..usize::MAX).contains(&self.goal.enough)
    }

    /// Also reports the progress, which is that of the clock.
    fn seconds_left(&self) -> Result<f64, Error> {
        let spent = self.started.elapsed().as_secs_f64();
        let share = (spent / self.goal.seconds).min(1.0);
        self.run.progress.advance(share - self.shown.replace(share))?;
        Ok(self.goal.seconds - spent)
    }

    /// Works on a part with the widest strips that the round allows and the budgets have room for.
    fn take_turn(
        &mut self,
        part: &mut OpenIsland,
        round: usize,
        seconds: f64,
        tables: &mut Tables,
    ) -> Result<(), Error> {
        let budget = self.run.budget;
        let way = if round.is_multiple_of(2) { Way::Down } else { Way::Across };
        let mut rungs = WIDTHS.iter().take(round + 1).rev().map(|&width| {
            let rung = Rung::new(&part.board, width, way);
            (width, rung.cost(budget).1, rung)
        });
        let fitting = rungs.find(|(width, cost, _)| {
            let is_quick = *width == WIDTHS[0] || cost.seconds * self.slowness <= seconds;
            is_quick && cost.bytes <= budget.bytes
        });
        let Some((_, cost, rung)) = fitting else {
            return self.mend(part, part.kings.clone());
        };
        if round >= EARLY_ROUNDS && !part.is_exact && !rung.is_exact() {
            self.try_a_tree(part, cost.seconds);
        }
        let started = Instant::now();
        self.bargain(part, &rung, round, seconds, tables)?;
        if cost.seconds > seconds / 100.0 {
            self.slowness =
                (started.elapsed().as_secs_f64() / cost.seconds).max(self.slowness / 2.0);
        }
        Ok(())
    }

    /// The heat falls by stages, or by the clock if that is faster.
    fn bargain(
        &mut self,
        part: &mut OpenIsland,
        rung: &Rung,
        round: usize,
        seconds: f64,
        tables: &mut Tables,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let mut bargain = rung.start(&part.hopeful, tables, self.run);
        let mut fraction = if rung.is_exact() { 1.0 } else { 0.0 };
        while part.range() > 0 && self.placed < self.goal.enough {
            let stage_started = Instant::now();
            if !rung.is_exact() {
                bargain.cool(fraction)?;
            }
            let is_joined = round >= EARLY_ROUNDS || !part.is_closable_after(0);
            let offers =
                if fraction >= FIRST_LOOK { bargain.offers(is_joined)? } else { Vec::new() };
            for StripsOffer { bound, kings } in &offers {
                self.mend(part, kings.clone())?;
                self.bound(part, (bound / KING) as usize);
            }
            let stage_seconds = stage_started.elapsed().as_secs_f64();
            if fraction >= 1.0 || self.seconds_left()? < stage_seconds {
                if !offers.is_empty() && part.range() > 0 && part.is_closable_after(EARLY_ROUNDS) {
                    bargain.rule_out(&mut part.hopeful, &offers, part.kings.squares() + 1)?;
                    part.hopeful = without_dominated(&part.hopeful, &|| true);
                }
                break;
            }
            let by_clock = (started.elapsed().as_secs_f64() + 2.0 * stage_seconds) / seconds;
            fraction = by_clock.max(fraction + 1.0 / (STAGES - 1) as f64 + f64::EPSILON);
        }
        Ok(())
    }

    /// Improves some kings, and takes from them each patch that is no worse than the part's own.
    fn mend(&mut self, part: &mut OpenIsland, mut kings: Board) -> Result<(), Error> {
        if kings.squares() < part.at_most {
            self.refill.improve(&part.board, &mut kings, MENDING_TURNS, self.run)?;
        }
        self.placed -= part.kings.squares();
        take_best_patches(&mut part.kings, &kings);
        self.placed += part.kings.squares();
        Ok(())
    }

    /// Takes note that no more than this fit on a part's hopeful squares.
    fn bound(&mut self, part: &mut OpenIsland, on_hopeful: usize) {
        let at_most = on_hopeful.clamp(part.kings.squares(), part.at_most);
        self.at_most -= part.at_most - at_most;
        part.at_most = at_most;
    }

    /// A long or ragged part may have a narrow tree, which is exact. It gets a share of a rung's time.
    fn try_a_tree(&mut self, part: &mut OpenIsland, rung_seconds: f64) {
        let budget = &Budget { seconds: rung_seconds, ..*self.run.budget };
        let effort = &Effort::within(budget);
        let question = Question::new(Piece::King, &part.hopeful, Want::Total, budget, effort);
        if let Some(most) = elimination::search::most(&question, rung_seconds) {
            self.bound(part, most);
            part.is_exact = true;
        }
    }
}
