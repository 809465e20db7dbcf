//! What a family of methods offers, and the choice among the offers.

mod nested;
pub mod product;

pub use self::nested::{Nested, count_from};
use crate::engine::{
    count::Count,
    estimate::Estimate,
    question::Question,
    run::{Method, Source, SourceMethod},
};

/// A count for each number of pieces that is wanted.
pub type Counts = Vec<Count>;

/// For each usable square in reading order, the placements that use it. Empty if there are none.
pub type SquareCounts = Vec<Count>;

/// Methods that share an idea. It offers what it can for a question, and nothing by default.
///
/// The board has a usable square, and no more pieces are wanted than the question's bound. Odds,
/// draws and lists are of at least one. After the first stage, rooks are
/// asked about one part at a time.
#[expect(unused_variables, reason = "the names are for those who implement it")]
pub trait Family: Sync {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        best.is_served = false
    }
    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        best.is_served = false
    }
    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        best.is_served = false
    }
    /// The cost of a list is that of its first placement.
    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        best.is_served = false
    }
}

/// Finds the best method for any question. A family that breaks a board into others asks it.
pub trait Planner: Sync {
    fn counts(&'static self, question: &Question) -> Box<dyn Method<Counts>>;
    fn odds(&'static self, question: &Question) -> Box<dyn Method<SquareCounts>>;
    fn draws(&'static self, question: &Question, how_many: u64) -> SourceMethod;
    fn list(&'static self, question: &Question) -> SourceMethod;
}

struct Offer<T> {
    method: Box<dyn Method<T>>,
    estimate: Estimate,
    is_begun: bool,
}

/// About the time of a method that takes long to plan, and what plans it.
type Deferred<T> = (f64, Box<dyn FnOnce() -> Box<dyn Method<T>>>);

/// That time can be out by this factor.
const ROUGHNESS: f64 = 2.0;

/// The best of the methods that have been offered: one that a checkpoint has begun, or else the
/// cheapest. Names break a tie, so the order of the offers does not matter.
pub struct Choice<'a, T> {
    pub planner: &'static dyn Planner,
    question: &'a Question<'a>,
    best: Option<Offer<T>>,
    deferred: Option<Deferred<T>>,
    to_beat: f64,
    is_concluded: bool,
    /// Whether every family that was asked has something for some questions of this kind.
    #[cfg_attr(not(test), allow(dead_code, reason = "it tells the tests which families to try"))]
    pub is_served: bool,
}

impl<'a, T> Choice<'a, T> {
    pub fn new(planner: &'static dyn Planner, question: &'a Question<'a>) -> Self {
        Self {
            planner,
            question,
            best: None,
            deferred: None,
            to_beat: question.rival_seconds,
            is_concluded: false,
            is_served: true,
        }
    }

    /// Goes on to the next stage, unless the choice is made.
    pub fn goes_on(&mut self) -> bool {
        self.take_stock();
        !self.is_concluded
    }

    /// Sets the time to beat by all that has been offered or deferred.
    fn take_stock(&mut self) {
        let offered = self.best.iter().map(|it| self.question.budget.time_to_beat(it.estimate));
        let promised = self.deferred.iter().map(|(seconds, _)| ROUGHNESS * seconds);
        self.to_beat = offered.chain(promised).fold(self.question.rival_seconds, f64::min);
    }

    pub fn offer(&mut self, method: Box<dyn Method<T>>) {
        let budget = self.question.budget;
        let estimate = method.estimate(budget);
        let is_begun = self.question.stored.is_some()
            && method.divided().iter().any(|part| part.is_begun(self.question));
        let is_better = self.best.as_ref().is_none_or(|best| {
            if is_begun != best.is_begun {
                return is_begun;
            }
            budget.prefers(estimate, best.estimate)
                || !budget.prefers(best.estimate, estimate)
                    && method.to_string() < best.method.to_string()
        });
        self.is_concluded |= estimate == Estimate::FREE;
        if is_better {
            self.best = Some(Offer { method, estimate, is_begun });
        }
    }

    /// Offers a method that no family of a later stage can beat.
    pub fn settle(&mut self, method: Box<dyn Method<T>>) {
        self.is_concluded = true;
        self.offer(method);
    }

    /// Promises a method of about these `seconds`, which spares the later stages a long search. It
    /// is planned last, and only if it may still win.
    pub fn defer(&mut self, seconds: f64, plan: impl FnOnce() -> Box<dyn Method<T>> + 'static) {
        self.deferred = Some((seconds, Box::new(plan)));
    }

    /// The time that another method must beat.
    pub fn to_beat(&self) -> f64 {
        self.to_beat
    }

    /// Whether a method whose jobs can be stored is worth these `seconds` to plan. It always is if
    /// a checkpoint may have begun it.
    pub fn may_repay(&self, seconds: f64) -> bool {
        self.question.stored.is_some() || self.to_beat() > seconds
    }

    /// `None` if nothing was offered.
    pub fn finish(mut self) -> Option<Box<dyn Method<T>>> {
        if let Some((seconds, plan)) = self.deferred.take() {
            self.take_stock();
            if self.may_repay(seconds / ROUGHNESS) {
                self.offer(plan());
            }
        }
        self.best.map(|best| best.method)
    }
}
