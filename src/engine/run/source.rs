//! What a method for placements gives: a source of them, ready to start.

use std::iter;

use super::{
    context::Run,
    method::{Method, simple},
    progress::Progress,
};
use crate::engine::{
    arithmetic::Random, board::Square, cost::Step, error::Error, estimate::Estimate,
    question::Question,
};

/// What a search takes to remember how to go on from a piece.
const PIECE_BYTES: f64 = 100.0;

/// Finds placements, one by one.
pub trait Source: Send {
    /// The squares of the next placement, in any order, or `None` if there is no other. A source
    /// that lists placements uses no random numbers, and one that draws them never runs out.
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error>;

    /// The same, but a source that draws piece by piece may show each to a `watcher`, and stop at
    /// the first that it turns down. The placement then ends with that piece.
    #[expect(unused_variables, reason = "the name is for those who implement it")]
    fn next_while(
        &mut self,
        random: &mut Random,
        run: Run,
        watcher: Watcher,
    ) -> Result<Option<Vec<Square>>, Error> {
        self.next(random, run)
    }

    /// The same as [`Source::next`], but a source that tries again and again ends with
    /// [`Error::TooRare`] after these `seconds`.
    #[expect(unused_variables, reason = "the name is for those who implement it")]
    fn next_within(
        &mut self,
        seconds: f64,
        random: &mut Random,
        run: Run,
    ) -> Result<Option<Vec<Square>>, Error> {
        self.next(random, run)
    }

    /// Whether the squares of each placement come in reading order.
    fn is_in_order(&self) -> bool {
        false
    }

    /// Whether its draws are exactly fair.
    fn is_exact(&self) -> bool {
        true
    }
}

/// Takes the number of a piece in its attempt, from 0, and its square. It says whether to go on.
pub type Watcher<'a> = &'a mut dyn FnMut(usize, Square) -> bool;

pub type SourceMethod = Box<dyn Method<Box<dyn Source>>>;

/// The method of a source that needs no preparing.
pub fn ready(
    name: &'static str,
    estimate: Estimate,
    source: impl Source + Clone + Sync + 'static,
) -> SourceMethod {
    simple(name, move |_| estimate, move |_| Ok(Box::new(source.clone()) as _))
}

/// The cost of a search that comes straight to its first placement.
pub fn search_cost(question: &Question) -> Estimate {
    let pieces = question.pieces() as f64;
    let bytes = question.board.area() as f64 + pieces * PIECE_BYTES;
    Estimate { seconds: Step::Start.times(pieces), bytes }
}

/// Some placements that are known already.
#[derive(Clone)]
struct Listed<I>(I);

impl<I: Iterator<Item = Vec<Square>> + Send> Source for Listed<I> {
    fn next(&mut self, _: &mut Random, _: Run) -> Result<Option<Vec<Square>>, Error> {
        Ok(self.0.next())
    }
}

pub fn listed(placements: impl Iterator<Item = Vec<Square>> + Send + 'static) -> Box<dyn Source> {
    Box::new(Listed(placements))
}

/// The empty placement, as often as it is given.
pub fn no_pieces(
    placements: impl Iterator<Item = Vec<Square>> + Clone + Send + Sync + 'static,
) -> SourceMethod {
    ready("no search: no pieces", Estimate::FREE, Listed(placements))
}

pub fn no_placement() -> SourceMethod {
    ready("no search: more pieces than fit", Estimate::FREE, Listed(iter::empty()))
}

/// Makes attempts until one succeeds, where each does with about this `chance`.
#[inline]
pub fn until_success(
    chance: f64,
    progress: Progress,
    mut attempt: impl FnMut() -> Option<Vec<Square>>,
) -> Result<Option<Vec<Square>>, Error> {
    let mut left = 1.0;
    loop {
        if let Some(placement) = attempt() {
            return Ok(Some(placement));
        }
        progress.advance(left * chance)?;
        left *= 1.0 - chance;
    }
}
