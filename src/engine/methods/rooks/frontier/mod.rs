//! Rooks row by row, remembering only what later rows can tell apart.
//!
//! After some rows, columns that are the same in all the rest form a *class*, and a state says only
//! how many of each class are taken. Columns that no later row uses are forgotten.
//!
//! ```text
//! done     # # # . .
//!          . # # # .
//!          ---------
//! to do    . # # # #       the first column is forgotten, and the next three are one class:
//!          . # # # .       with two rows done, 0, 1 or 2 of them are taken
//! ```
//!
//! So a band or a sparse board has few states if its rows come in a good [`order`], and a staircase
//! has a single class. Each state holds the exact ways for every number of rooks that can still
//! reach the counts wanted, and a state with none is never stored. Two [`level`]s are alive at
//! once. The cost is the number of states, times the classes that a row touches, times the counts.

mod index;
mod level;
mod order;
mod steps;

use self::{
    level::Level,
    order::Orders,
    steps::{KeyLayout, RowStep},
};
use crate::engine::{
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    family::{Choice, Counts, Family},
    question::{Budget, Question},
    run::{Method, Run, boxed},
};

/// The search for an order may take this fraction of the time that the count is expected to.
const PLANNING_SHARE: f64 = 0.1;

/// The steps of planning and setting up the levels, however small they are.
const LEAST_STARTS: f64 = 1000.0;

/// After each round of the search, a better order is not expected to gain more than this factor. A
/// dense board has less to gain, and starts later in the list.
const MOST_GAINS: [f64; 6] = [1e5, 1e3, 60.0, 12.0, 4.5, 2.5];
const LAST_GAIN: f64 = 2.0;
const DENSE_START: usize = 2;

/// The memory of a step, and of a field with its move.
const STEP_BYTES: usize = 256;
const FIELD_BYTES: usize = 64;

pub struct Frontier;

struct FrontierCounts {
    steps: Vec<RowStep>,
    estimate: Estimate,
}

impl Family for Frontier {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if let Some(frontier) = FrontierCounts::search(question, best.to_beat()) {
            best.offer(boxed(frontier));
        }
    }
}

impl FrontierCounts {
    /// The best that can be found, either way round, in a small part of the time that it or a
    /// rival would take. `None` if no state would fit a word.
    fn search(question: &Question, rival_seconds: f64) -> Option<Self> {
        let Question { board, budget, effort, .. } = *question;
        let mut beam_seconds = 2.0 * order::seconds(board);
        // A rival that is about as quick as the first search leaves nothing to gain.
        if rival_seconds < 4.0 * beam_seconds + Step::Start.times(LEAST_STARTS) {
            return None;
        }
        let turned = board.transposed();
        let ways_round = [Orders::new(board, &turned), Orders::new(&turned, board)];
        let mut best = None::<Self>;
        let mut beam = 1;
        let mut gains = MOST_GAINS.into_iter().skip(DENSE_START * usize::from(board.is_dense()));
        loop {
            for ordered in ways_round.iter().map(|orders| orders.best(beam)) {
                let Some(found) = Self::new(&Question { board: &ordered, ..*question }) else {
                    continue;
                };
                if best.as_ref().is_none_or(|best| budget.prefers(found.estimate, best.estimate)) {
                    best = Some(found);
                }
            }
            beam *= 4;
            beam_seconds *= 4.0;
            let own = best.as_ref()?.estimate.seconds;
            let to_beat = own.min(rival_seconds);
            let worthwhile = beam_seconds < PLANNING_SHARE * to_beat
                && own < gains.next().unwrap_or(LAST_GAIN) * to_beat;
            let saving = budget.time_to_beat(best.as_ref()?.estimate).min(rival_seconds);
            if !worthwhile || beam_seconds > effort.left_to_save(saving) / 3.0 {
                return best;
            }
            effort.spend(beam_seconds);
        }
    }

    /// Plans for the rows in the order given. No column may be empty.
    fn new(question: &Question) -> Option<Self> {
        let steps = steps::of(question)?;
        let seconds = steps.iter().map(|step| step.cost.seconds).sum();
        // Each of the two levels keeps the memory of the largest that it has held.
        let levels = 2.0 * steps.iter().map(|step| step.cost.bytes).fold(0.0, f64::max);
        let fields: usize = steps.iter().map(|step| step.layout.fields.len()).sum();
        let bytes = levels + (steps.len() * STEP_BYTES + fields * FIELD_BYTES) as f64;
        Some(Self { steps, estimate: Estimate { seconds, bytes } })
    }
}

impl Method for FrontierCounts {
    fn estimate(&self, _: &Budget) -> Estimate {
        self.estimate
    }

    fn run(&self, Run { progress, .. }: Run) -> Result<Vec<Count>, Error> {
        let start = KeyLayout::start();
        let mut level = Level::start(&start);
        let mut spare = Vec::new();
        for step in &self.steps {
            let share = progress.part(step.cost.seconds / self.estimate.seconds);
            level = level.after(step, &mut spare, share)?;
        }
        Ok(level.counts())
    }

    fn describe(&self) -> String {
        let classes = self.steps.iter().map(|step| step.layout.fields.len()).fold(0, usize::max);
        format!("frontier DP over reordered lines (classes of lines open at once: {classes})")
    }
}
