//! One count of rooks on a dense board: Ryser's sum for the permanent, with most terms sieved out.
//!
//! The permanent of a square matrix is the sum, over every set S of columns, of
//!
//! ```text
//! ± the product over the rows of (the row's squares in S − the row's offset)
//! ```
//!
//! with a minus sign if an odd number of columns is left out. Any offsets will do, because every
//! product that holds one misses some column, and cancels. The [`matrix`] has offsets that make
//! about 99% of the terms 0, and the [`walk`] skips those with sets of bits. The [`terms`] of its
//! [`survivors`] are added modulo a power of 2 that passes a proved bound on the result.
//!
//! On n columns there are 2^n sets. Equal columns are taken together, so padding a rectangle, or
//! any k, into a square costs little. A job is a range of the sets, and a stored one carries its sum
//! modulo a spare prime too.

mod count;
mod factors;
mod matrix;
mod odds;
mod survivors;
mod terms;
mod walk;

use self::{count::SieveCount, odds::SieveOdds};
use crate::engine::{
    cost::Step,
    family::{Choice, Counts, Family, SquareCounts},
    question::Question,
    run::{Method, boxed},
};

/// The steps of choosing the offsets and making the tables: for a count, and for odds.
const COUNT_STARTS: f64 = 300.0;
const ODDS_STARTS: f64 = 2000.0;

pub struct Sieve;

/// Better offsets take a while to find, so they are left until the sieve may win.
impl Family for Sieve {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if question.span().len() == 1
            && best.may_repay(Step::Start.times(COUNT_STARTS))
            && let Some(count) = SieveCount::new(question.board, question.pieces())
        {
            best.defer(count.estimate(question.budget).seconds, || boxed(count.refined()));
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        if best.to_beat() > Step::Start.times(ODDS_STARTS)
            && let Some(odds) = SieveOdds::new(question.board, question.pieces())
        {
            best.defer(odds.estimate(question.budget).seconds, || boxed(odds.refined()));
        }
    }
}
