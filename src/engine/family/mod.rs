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

/// When a family is asked. Those that are quick to plan come first, since a search for a plan gets
/// a share of the time that it could save. The families of one stage have the same time to beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Where it applies, it [settles](Choice::settle) the choice.
    Decisive,
    /// Its cost comes from a formula.
    Formula,
    /// Its cost comes from a short trial, or from a plan for another board.
    Trial,
    ShortSearch,
    LongSearch,
    /// It plans again, or makes one count after another.
    LastResort,
}

impl Stage {
    pub const ALL: [Self; 6] = [
        Self::Decisive,
        Self::Formula,
        Self::Trial,
        Self::ShortSearch,
        Self::LongSearch,
        Self::LastResort,
    ];
}

/// Methods that share an idea. It offers what it can for a question, and nothing by default.
///
/// The board has a usable square, and no more pieces are wanted than the question's bound. Odds,
/// draws and lists are of at least one. After the first stage, rooks are
/// asked about one part at a time.
#[expect(unused_variables, reason = "the names are for those who implement it")]
pub trait Family: Sync {
    fn stage(&self, question: &Question) -> Stage;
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

/// The best of the methods that have been offered: one that a checkpoint has begun, or else the
/// cheapest. Names break a tie, so the order of the offers does not matter.
pub struct Choice<'a, T> {
    pub planner: &'static dyn Planner,
    question: &'a Question<'a>,
    best: Option<Offer<T>>,

    to_beat: f64,
    is_concluded: bool,
    /// Whether every family that was asked has something for questions of this kind, if not for this one.
    #[cfg_attr(
        not(test),
        allow(dead_code, reason = "the tests learn from it which families to try")
    )]
    pub is_served: bool,
}

impl<'a, T> Choice<'a, T> {
    pub fn new(planner: &'static dyn Planner, question: &'a Question<'a>) -> Self {
        Self {
            planner,
            question,
            best: None,
            to_beat: question.rival_seconds,
            is_concluded: false,
            is_served: true,
        }
    }

    /// Goes on to the next stage, unless the choice is made.
    pub fn goes_on(&mut self) -> bool {
        let offered =
            self.best.as_ref().map(|best| self.question.budget.time_to_beat(best.estimate));
        self.to_beat = self.to_beat.min(offered.unwrap_or(f64::INFINITY));
        !self.is_concluded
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
    pub fn finish(self) -> Option<Box<dyn Method<T>>> {
        self.best.map(|best| best.method)
    }
}
