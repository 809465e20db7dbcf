//! Kings at or near the most that fit.
//!
//! The corners have [`prices`] whose sum bounds the kings. A placement falls short of that sum by
//! exactly its *loss*: the corners that it leaves unclaimed, and what its squares are overpaid. So
//! near the bound there is little to lose. A [`sweep`] drops every state that has lost more, and a
//! square that would lose more by itself is [ruled out](narrowed).

mod counts;
mod course;
mod layer;
mod narrowed;
mod prices;
mod states;
mod stride;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;
mod way_back;
mod ways;

pub use self::narrowed::Narrowed;
use self::{prices::Prices, stride::MAX_WIDTH, sweep::PricedSweep};
use crate::engine::{
    estimate::Estimate,
    family::{Choice, Counts, Family, SquareCounts},
    fullest::quick_packing,
    question::{Question, Want},
    run::{Method, Source, no_placement, too_many},
};

/// With a gap of this many kings, few states are dropped and each key has many.
const MOST_GAP: usize = 16;

/// Prices are sought only if they take no more than this share of the time to beat.
const PLANNING_SHARE: f64 = 0.1;

/// A sweep is planned before a board is split into islands, so its prices must be quick. This is
/// the time for the widest square board, with some to spare.
const MOST_SECONDS_FOR_A_SWEEP: f64 = 0.025;

pub struct Priced;

impl Family for Priced {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if let Want::Counts(span) = question.want {
            offer(question, best, too_many, &|sweep| counts::plan(sweep, span));
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        offer(question, best, too_many, &|sweep| way_back::odds(sweep, question.board.clone()));
    }

    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        offer(question, best, no_placement, &|sweep| way_back::placements(sweep, Some(how_many)));
    }

    fn list(&self, question: &Question, best: &mut Choice<Box<dyn Source>>) {
        offer(question, best, no_placement, &|sweep| way_back::placements(sweep, None));
    }
}

/// Offers what is made from a sweep, or `none` if the prices show that the kings do not fit.
fn offer<T>(
    question: &Question,
    best: &mut Choice<T>,
    none: fn() -> Box<dyn Method<T>>,
    from_sweep: &dyn Fn(PricedSweep) -> Box<dyn Method<T>>,
) {
    let Question { board, effort, .. } = *question;
    if board.short_side() > MAX_WIDTH || Prices::cost(board).seconds > MOST_SECONDS_FOR_A_SWEEP {
        return;
    }
    let Some(prices) = prices_of(question, best.to_beat()) else { return };
    let kings = question.pieces();
    let Some(spare_kings) = prices.bound().checked_sub(kings) else { return best.offer(none()) };
    if spare_kings < MOST_GAP {
        let levels = (spare_kings + 1).next_power_of_two();
        best.offer(from_sweep(PricedSweep::new(board, &prices, kings, levels, effort)));
    }
}

/// Whether some planning is cheap enough beside the time to beat.
fn may_repay(cost: Estimate, Question { budget, effort, .. }: &Question, to_beat: f64) -> bool {
    cost.seconds < effort.left_to_save(to_beat).min(PLANNING_SHARE * to_beat)
        && cost.bytes <= budget.bytes
}

/// The prices, if they are worth finding and it is not easy to place many more kings than are asked for.
fn prices_of(question: &Question, to_beat: f64) -> Option<Prices> {
    let cost = Prices::cost(question.board);
    let many_more = question.pieces() + MOST_GAP;
    (may_repay(cost, question, to_beat)
        && quick_packing(question.board, question.effort, many_more).squares() < many_more)
        .then(|| {
            question.effort.spend(cost.seconds);
            Prices::new(question.board)
        })
}
