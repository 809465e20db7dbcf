//! What a family of methods offers, and the choice among the offers.

mod nested;
pub mod product;

use std::{any::Any, rc::Rc};

pub use self::nested::{Nested, count_from};
use crate::engine::{
    count::Count,
    estimate::Estimate,
    question::Question,
    run::{Method, Source, SourceMethod},
};

/// A first estimate can be out by this factor.
const ROUGHNESS: f64 = 2.0;

/// A count for each number of pieces that is wanted.
pub type Counts = Vec<Count>;

/// For each usable square in reading order, the placements that use it. Empty if there are none.
pub type SquareCounts = Vec<Count>;

/// When a family is asked. Those that are quick to plan come first, since a search for a plan gets
/// a share of the time that it could save. The families of one stage have the same time to beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Where it applies, nothing else is worth planning.
    Decisive,
    /// It cuts the board into the parts that the later stages are asked about.
    Preparing,
    /// Its cost comes from a formula.
    Formula,
    /// Its cost comes from a short trial.
    Trial,
    /// It plans each piece of a board that falls apart, which no search on the whole can beat.
    Splitting,
    /// It plans for another board in this one's place.
    Trading,
    ShortSearch,
    LongSearch,
    /// It makes one count after another.
    Repeating,
}

impl Stage {
    pub const ALL: [Self; 9] = [
        Self::Decisive,
        Self::Preparing,
        Self::Formula,
        Self::Trial,
        Self::Splitting,
        Self::Trading,
        Self::ShortSearch,
        Self::LongSearch,
        Self::Repeating,
    ];

    /// Whether an offer at this stage ends the choice.
    fn is_conclusive(self) -> bool {
        matches!(self, Self::Decisive | Self::Preparing | Self::Splitting)
    }
}

/// Methods that share an idea. It offers what it can for a question, and nothing by default.
///
/// The board has a usable square, and no more pieces are wanted than the question's bound. Odds,
/// draws and lists are of at least one. Once they are [prepared](Stage::Preparing), rooks are
/// asked about one part at a time.
#[expect(unused_variables, reason = "the names are for those who implement it")]
pub trait Family: Sync {
    fn stage(&self, question: &Question) -> Stage;
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {}
    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {}
    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {}
    /// The cost of a list is that of its first placement.
    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {}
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

/// An offer that takes long to make, and about the time that its method would take.
struct Deferred<T> {
    seconds: f64,
    make: Box<dyn FnOnce() -> Box<dyn Method<T>>>,
}

/// The best of the methods that have been offered: one that a checkpoint has begun, or else the
/// cheapest. Names break a tie, so the order of the offers does not matter.
pub struct Choice<'a, T> {
    pub planner: &'static dyn Planner,
    question: &'a Question<'a>,
    best: Option<Offer<T>>,
    deferred: Vec<Deferred<T>>,
    stage: Stage,
    to_beat: f64,
    is_concluded: bool,
    /// What one family has found out, and another may ask for.
    findings: Vec<Rc<dyn Any>>,
}

impl<'a, T> Choice<'a, T> {
    pub fn new(planner: &'static dyn Planner, question: &'a Question<'a>) -> Self {
        Self {
            planner,
            question,
            best: None,
            deferred: Vec::new(),
            stage: Stage::Decisive,
            to_beat: question.rival_seconds,
            is_concluded: false,
            findings: Vec::new(),
        }
    }

    /// Goes on to a stage, unless the choice is made.
    pub fn enter(&mut self, stage: Stage) -> bool {
        self.stage = stage;
        self.update_time_to_beat();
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
        self.is_concluded |= self.stage.is_conclusive() || estimate == Estimate::FREE;
        if is_better {
            self.best = Some(Offer { method, estimate, is_begun });
        }
    }

    /// Promises a method of about these `seconds`. It is made last, and only if it may still win.
    pub fn defer(&mut self, seconds: f64, make: Box<dyn FnOnce() -> Box<dyn Method<T>>>) {
        self.deferred.push(Deferred { seconds, make });
    }

    /// Something about the question that takes long to find, and is found once.
    pub fn finding<F: Any>(&mut self, find: impl FnOnce() -> F) -> Rc<F> {
        let known = self.findings.iter().find_map(|it| it.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let found = Rc::new(find());
            self.findings.push(found.clone());
            found
        })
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
        self.deferred.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
        while let Some(Deferred { seconds, make }) = self.deferred.pop() {
            self.update_time_to_beat();
            if self.may_repay(seconds / ROUGHNESS) {
                self.offer(make());
            }
        }
        self.best.map(|best| best.method)
    }

    fn update_time_to_beat(&mut self) {
        let Question { budget, rival_seconds, .. } = *self.question;
        let offered = self.best.iter().map(|best| budget.time_to_beat(best.estimate));
        let promised = self.deferred.iter().map(|deferred| ROUGHNESS * deferred.seconds);
        self.to_beat = offered.chain(promised).fold(rival_seconds, f64::min);
    }
}
