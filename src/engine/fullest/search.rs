//! Narrows the range on each island, by ever wider strips, until it closes or the time is up.

use super::{
    clock::{Annealing, Clock},
    dominated::without_dominated,
    glance::{bound_by_bands, greedy},
    refill::{Refill, take_best_patches},
    relaxation::{Relaxation, Solution, Tables, Way},
    strips::KING,
};
use crate::engine::{
    board::{Board, Island, Square},
    elimination::{Tree, most_pieces, trees},
    error::Error,
    question::{Budget, Effort, Piece, Question, Want},
    run::Run,
    sorting::sort_by_key,
};

/// The widths of the relaxations. From 12 on, each takes three times as long as the one before.
const WIDTHS: [usize; 8] = [8, 12, 14, 16, 18, 20, 22, 24];

/// The first rounds prove most boards up to side 50, and try nothing that is slow.
const EARLY_ROUNDS: usize = 2;

/// After each early round, a wider range than this will hardly be closed, and its bound is too loose
/// to rule out squares. It is three times the widest on the published boards, or more.
const CLOSABLE_GAPS: [usize; EARLY_ROUNDS] = [12, 3];

/// Where only a proof is of use, an early round may take this long. A side of 100 takes under a second.
const EARLY_SECONDS: f64 = 4.0;

/// Solutions are looked at from this far into the annealing. Before, they seldom beat the last
/// relaxation's.
const FIRST_LOOK: f64 = 0.4;

/// The turns of refilling that repair the seams of a solution.
const REPAIR_TURNS: usize = 2;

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
    /// Its usable squares are the pieces.
    pub pieces: Board,
    pub at_most: usize,
    /// Whether so many do fit, though they may not have been placed.
    pub is_exact: bool,
}

/// Part of the board that shares no attack with the rest.
struct Component {
    corner: Square,
    board: Board,
    kings: Board,
    /// If more kings fit than have been placed, the most fit on these squares.
    candidates: Board,
    at_most: usize,
    is_exact: bool,
}

struct Search<'a> {
    goal: Goal,
    run: Run<'a>,
    clock: Clock<'a>,
    /// The kings that are placed, and the most that fit, on the whole board.
    placed: usize,
    at_most: usize,
    refill: Refill,
}

pub fn search(board: &Board, goal: Goal, run: Run) -> Result<Packed, Error> {
    let clock = Clock::start(goal.seconds, run.progress);
    let kings = greedy(board);
    let at_most = bound_by_bands(board).min(Piece::King.bound(board));
    if kings.squares() >= goal.enough.min(at_most) {
        return Ok(Packed { is_exact: kings.squares() == at_most, pieces: kings, at_most });
    }
    let (mut kings, mut parts) = parts_of(without_dominated(board, &|| clock.is_running()));
    let mut search = Search {
        goal,
        run,
        clock,
        placed: kings.squares() + parts.iter().map(|part| part.kings.squares()).sum::<usize>(),
        at_most: kings.squares() + parts.iter().map(|part| part.at_most).sum::<usize>(),
        refill: Refill::new(goal.seed),
    };
    search.narrow(&mut parts)?;
    for Component { corner: (top, left), kings: own, .. } in &parts {
        own.usable().for_each(|(row, column)| kings.put((top + row, left + column)));
    }
    let is_exact = parts.iter().all(|part| part.is_exact || part.gap() == 0);
    Ok(Packed { pieces: kings, at_most: search.at_most.min(at_most), is_exact })
}

/// The squares that stand alone, and the other islands, smallest first.
fn parts_of(board: Board) -> (Board, Vec<Component>) {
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
            parts.push(Component::new(board, corner));
        }
    }
    parts.extend((together.squares() > 0).then(|| Component::new(together, (0, 0))));
    sort_by_key(&mut parts, |part| part.board.area());
    (alone, parts)
}

impl Component {
    fn new(board: Board, corner: Square) -> Self {
        let (kings, at_most) = (greedy(&board), bound_by_bands(&board));
        Self { corner, kings, candidates: board.clone(), at_most, is_exact: false, board }
    }

    fn gap(&self) -> usize {
        self.at_most - self.kings.squares()
    }

    fn is_closable_after(&self, round: usize) -> bool {
        self.gap() <= CLOSABLE_GAPS[round.min(EARLY_ROUNDS - 1)]
    }
}

impl Search<'_> {
    fn narrow(&mut self, parts: &mut [Component]) -> Result<(), Error> {
        let tables = &mut Tables::default();
        for round in 0.. {
            let mut open: Vec<&mut Component> =
                parts.iter_mut().filter(|it| it.gap() > 0).collect();
            let is_hopeless = round >= WIDTHS.len()
                || (round > 0 && open.iter().any(|part| !part.is_closable_after(round - 1)));
            let is_patient = self.goal.is_patient && !self.is_out_of_reach();
            if open.is_empty() || (is_hopeless && !is_patient) {
                break;
            }
            let mut area_left: usize = open.iter().map(|part| part.board.area()).sum();
            for part in &mut open {
                let left = self.clock.seconds_left()?;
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

    /// Works on a part with the widest strips that the round allows and the budgets have room for.
    fn take_turn(
        &mut self,
        part: &mut Component,
        round: usize,
        seconds: f64,
        tables: &mut Tables,
    ) -> Result<(), Error> {
        let budget = self.run.budget;
        let way = if round.is_multiple_of(2) { Way::Down } else { Way::Across };
        let mut relaxations = WIDTHS.iter().take(round + 1).rev().map(|&width| {
            let relaxation = Relaxation::new(&part.board, width, way);
            (width, relaxation.cost(budget).1, relaxation)
        });
        let fitting = relaxations.find(|(width, cost, _)| {
            let is_quick = *width == WIDTHS[0] || self.clock.expect(cost.seconds) <= seconds;
            is_quick && cost.bytes <= budget.bytes
        });
        let Some((_, cost, relaxation)) = fitting else {
            return self.repair(part, part.kings.clone());
        };
        if round >= EARLY_ROUNDS && !part.is_exact && !relaxation.is_exact() {
            self.try_a_tree(part, cost.seconds)?;
        }
        let mut annealing =
            Annealing::start(seconds, if relaxation.is_exact() { 1.0 } else { 0.0 });
        self.anneal(part, &relaxation, round, &mut annealing, tables)?;
        self.clock.learn_from(&annealing, cost.seconds);
        Ok(())
    }

    /// Tightens the bound as the temperature falls, and takes each primal solution on the way.
    fn anneal(
        &mut self,
        part: &mut Component,
        relaxation: &Relaxation,
        round: usize,
        annealing: &mut Annealing,
        tables: &mut Tables,
    ) -> Result<(), Error> {
        let mut dual = relaxation.start(&part.candidates, tables, self.run);
        while part.gap() > 0 && self.placed < self.goal.enough {
            if !relaxation.is_exact() {
                dual.cool(annealing.fraction)?;
            }
            let is_joined = round >= EARLY_ROUNDS || !part.is_closable_after(0);
            let is_looking = annealing.fraction >= FIRST_LOOK;
            let solutions = if is_looking { dual.solutions(is_joined)? } else { Vec::new() };
            for Solution { bound, kings } in &solutions {
                self.repair(part, kings.clone())?;
                self.bound(part, (bound / KING) as usize);
            }
            if !annealing.advance(&mut self.clock)? {
                if !solutions.is_empty() && part.gap() > 0 && part.is_closable_after(EARLY_ROUNDS) {
                    dual.rule_out(&mut part.candidates, &solutions, part.kings.squares() + 1)?;
                    part.candidates = without_dominated(&part.candidates, &|| true);
                }
                break;
            }
        }
        Ok(())
    }

    /// Improves some kings, and takes from them each patch that is no worse than the part's own.
    fn repair(&mut self, part: &mut Component, mut kings: Board) -> Result<(), Error> {
        for turn in 0..REPAIR_TURNS {
            if kings.squares() < part.at_most && (turn == 0 || self.clock.is_running()) {
                self.refill.improve(&part.board, &mut kings, self.run)?;
            }
        }
        self.placed -= part.kings.squares();
        take_best_patches(&mut part.kings, &kings);
        self.placed += part.kings.squares();
        Ok(())
    }

    /// Takes note that no more than this fit on a part's candidates.
    fn bound(&mut self, part: &mut Component, on_candidates: usize) {
        let at_most = on_candidates.clamp(part.kings.squares(), part.at_most);
        self.at_most -= part.at_most - at_most;
        part.at_most = at_most;
    }

    /// A long or ragged part may have a narrow tree, which is exact. It gets a share of a
    /// relaxation's time.
    fn try_a_tree(&mut self, part: &mut Component, rival_seconds: f64) -> Result<(), Error> {
        let budget = &Budget { seconds: rival_seconds, ..*self.run.budget };
        let effort = &Effort::within(budget, &part.candidates);
        let question = Question::new(Piece::King, &part.candidates, Want::Total, budget, effort);
        let circuit = match trees(&question, 1, rival_seconds).into_iter().next() {
            Some(Tree::Made(circuit)) => Some(circuit),
            Some(Tree::Outlined(it)) if budget.admits(it.making) => it.make(self.run.part(0.0))?,
            _ => None,
        };
        if let Some(circuit) = circuit {
            self.bound(part, most_pieces(&circuit));
            part.is_exact = true;
        }
        Ok(())
    }
}
