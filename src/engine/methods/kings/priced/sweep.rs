//! Goes over a board, a few squares at a time, and keeps the states that have not lost too much.

use std::{fmt, sync::Arc};

use super::{
    course::{Course, Direction},
    layer::{Layer, LayerLimits},
    prices::{KING, Prices},
    states::States,
    stride::{Loss, MAX_WIDTH},
    trial::StripTrial,
    ways::{Saturating, Ways},
};
use crate::engine::{
    board::Board,
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Effort},
    run::{Method, Run, simple},
    sorting::sort_by_key,
};

/// The steps of a state on one thread, and of a stride that has none, on the published boards.
const STATE_LOOKUPS: f64 = 0.75;
const STRIDE_STARTS: f64 = 10.0;

/// On 87 halls of sides 26 to 57, the largest layer had from 0.6 to 5 times the states that the trial
/// expected, and all layers together from 0.4 to 2.4 times. A sweep must not die, so these are above.
const PEAK_FACTOR: f64 = 6.0;
const KEPT_FACTOR: f64 = 3.0;

/// The trial counts only the fullest placements. Each king fewer adds about so many bits, or less.
const SPARE_KING_BITS: f64 = 12.0;

/// The blocks that a thread's tasks leave partly filled in two layers, and the most threads of use.
const THREAD_BYTES: f64 = (4 << 20) as f64;
const MOST_THREADS: f64 = 64.0;

/// The best direction saves about half, so another is tried if the sweep takes this many trials.
const WORTH_ANOTHER_TRIAL: f64 = 6.0;

/// The ways that are tried first. They hold the count of a square board up to a side of about 40.
type FirstWays = Saturating<2>;
type SecondWays = Saturating<4>;

/// Whether a sweep counts the ways to each state, or only finds the states.
#[derive(Clone, Copy, PartialEq)]
pub enum Find {
    Ways,
    States,
}

/// Which layers a sweep returns.
#[derive(Clone, Copy, PartialEq)]
pub enum Layers {
    Last,
    All,
}

pub struct PricedSweep {
    pub course: Course,
    /// The loss of the least number of kings that is wanted.
    pub limit: Loss,
    levels: usize,
    /// About the states of a layer in each line.
    expected: Vec<f64>,
    /// About those of the largest layer, and the size of the count.
    peak: f64,
    bits: f64,
}

impl PricedSweep {
    /// A sweep for these kings or more, which the prices must allow, in the direction that trials
    /// find best. Each key keeps `levels` numbers of kings, a power of 2.
    pub fn new(
        board: &Board,
        prices: &Prices,
        kings: usize,
        levels: usize,
        effort: &Effort,
    ) -> Self {
        let limit = Loss::try_from(prices.gap(kings)).expect("the gap is a few kings");
        let mut directions = Direction::ALL;
        sort_by_key(&mut directions, |direction| direction.width_of(board));
        let mut best: Option<Self> = None;
        for direction in directions.into_iter().filter(|it| it.width_of(board) <= MAX_WIDTH) {
            let course = Course::new(board, prices, direction);
            let trial = StripTrial::new(&course, limit);
            let trial_seconds = seconds_for(trial.states, trial.strides);
            effort.spend(trial_seconds);
            let (expected, peak) = trial.layers(levels);
            let bits = trial.bits + SPARE_KING_BITS * f64::from(limit) / KING as f64;
            let sweep = Self { course, limit, levels, expected, peak, bits };
            let quickest = best.take().filter(|best| best.seconds() <= sweep.seconds());
            let seconds = best.insert(quickest.unwrap_or(sweep)).seconds();
            if seconds < WORTH_ANOTHER_TRIAL * trial_seconds || effort.left() < trial_seconds {
                break;
            }
        }
        best.expect("the board is narrow enough one way round")
    }

    /// About the states of all the layers.
    pub fn states(&self) -> f64 {
        self.expected.iter().sum::<f64>() * self.course.strides() as f64
            / self.expected.len() as f64
    }

    /// On one thread.
    fn seconds(&self) -> f64 {
        seconds_for(self.states(), self.course.strides() as f64)
    }

    fn share_out(&self, budget: &Budget) -> (usize, Estimate) {
        let share = Estimate { seconds: self.seconds() / MOST_THREADS, bytes: THREAD_BYTES };
        budget.share_out(MOST_THREADS, share)
    }

    pub fn cost(&self, find: Find, layers: Layers, budget: &Budget) -> Estimate {
        let fits = |ways_bytes: usize| self.bits < 8.0 * ways_bytes as f64;
        let (state_bytes, ways_bytes) = match find {
            Find::States => (Layer::<()>::STATE_BYTES, 0),
            Find::Ways if fits(size_of::<FirstWays>()) => {
                (Layer::<FirstWays>::STATE_BYTES, size_of::<FirstWays>())
            }
            // Every cut makes the trial's count larger, and so long a count comes from several.
            Find::Ways if fits(size_of::<SecondWays>() + size_of::<u64>()) => {
                (Layer::<SecondWays>::STATE_BYTES, size_of::<SecondWays>())
            }
            Find::Ways => {
                (Layer::<Count>::STATE_BYTES + self.bits as usize / 8, self.bits as usize / 8)
            }
        };
        let peak = PEAK_FACTOR * self.peak;
        let sweeping = self.share_out(budget).1.plus(0.0, peak * state_bytes as f64);
        let kept = KEPT_FACTOR * (States::BYTES + ways_bytes) as f64;
        match layers {
            Layers::Last => sweeping,
            Layers::All => sweeping.plus(self.seconds() / 2.0, kept * self.states()),
        }
    }

    /// The method that does some `work` with this sweep, which takes these `seconds` beside it.
    pub fn then<T: 'static>(
        self,
        find: Find,
        layers: Layers,
        seconds: f64,
        work: impl Fn(&Self, Run) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Box<dyn Method<T>> {
        let sweep = Arc::new(self);
        let priced = sweep.clone();
        let cost = move |budget: &Budget| priced.cost(find, layers, budget).plus(seconds, 0.0);
        simple(sweep.clone(), cost, move |run| work(&sweep, run))
    }

    /// The layers, from before the first stride if they are all wanted. Ways that overflow are
    /// counted again in more room.
    pub fn run(&self, find: Find, layers: Layers, run: Run) -> Result<Vec<States>, Error> {
        let refusal = Error::outgrown(self.cost(find, layers, run.budget), self);
        if find == Find::States {
            return self.run_with::<()>(layers, &refusal, run);
        }
        let mut run = run;
        for attempt in [Self::run_with::<FirstWays>, Self::run_with::<SecondWays>] {
            let kept = attempt(self, layers, &refusal, run)?;
            if kept.last().is_some_and(|last| !last.has_overflow) {
                return Ok(kept);
            }
            run = run.part(0.0);
        }
        self.run_with::<Count>(layers, &refusal, run)
    }

    fn run_with<W: Ways>(
        &self,
        layers: Layers,
        refusal: &Error,
        run: Run,
    ) -> Result<Vec<States>, Error> {
        let threads = self.share_out(run.budget).0;
        let limits = LayerLimits { loss: self.limit, levels: self.levels, threads };
        let mut layer = Layer::<W>::start(limits, run.budget.bytes, refusal.clone());
        let mut kept = Vec::new();
        let all_seconds = self.seconds();
        for stride in 0..self.course.strides() {
            if layers == Layers::All {
                kept.push(States::of(&mut layer)?);
            }
            layer.advance(self.course.stride(stride), run.progress)?;
            let seconds = seconds_for(self.expected[self.course.line_of(stride)], 1.0);
            run.progress.advance(seconds / all_seconds)?;
        }
        kept.push(States::of(&mut layer)?);
        Ok(kept)
    }
}

fn seconds_for(states: f64, strides: f64) -> f64 {
    Step::Lookup.times(states * STATE_LOOKUPS) + Step::Start.times(strides * STRIDE_STARTS)
}

impl fmt::Display for PricedSweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, width) = self.course.size();
        write!(f, "priced sweep, {width} squares wide, which drops the states with too few kings")
    }
}
