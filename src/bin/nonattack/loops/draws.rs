//! Draws whole placements and throws away those that break the rule, so the rest stay exactly fair.

use std::time::Instant;

use nonattack::Placements;

use super::{
    LoopRule,
    search::{ChainSearch, Turn},
};
use crate::{failure::Result, labelled::Square, runner::Runner};

/// The seeds of successive batches are this far apart: 2⁶⁴ over the golden ratio.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct RuledDraws<'a> {
    rule: &'a LoopRule<'a>,
    runner: &'a Runner,
    left: u64,
    /// The draws that are under way, and the size and seed of the next batch.
    batch: Option<Placements>,
    next_size: u64,
    next_seed: u64,
    /// Until some placement is known to keep the rule, a search beside the draws may show that none does.
    doubt: Option<ChainSearch<'a>>,
}

impl<'a> RuledDraws<'a> {
    pub fn new(rule: &'a LoopRule, runner: &'a Runner, how_many: u64, seed: u64) -> Self {
        let doubt = rule.search(runner.counter());
        // About one random placement in `least` has no shorter loop.
        let next_size = how_many.saturating_mul(rule.least.max(1) as u64);
        let left = if doubt.is_some() || runner.is_estimating() { how_many } else { 0 };
        Self { rule, runner, left, batch: None, next_size, next_seed: seed, doubt }
    }

    /// A draw without the rule. Each batch is planned to be twice the last.
    fn any_draw(&mut self) -> Result<Option<Vec<Square>>> {
        if let Some(placement) = self.batch.as_mut().and_then(Iterator::next) {
            return Ok(Some(placement?));
        }
        let LoopRule { board, people, .. } = self.rule;
        let Self { next_size: size, next_seed: seed, .. } = *self;
        self.batch =
            self.runner.answer(&|counter| counter.sample(board, people.len(), size, seed))?;
        self.next_size = size.saturating_mul(2);
        self.next_seed = seed.wrapping_add(SEED_STEP);
        Ok(self.batch.as_mut().and_then(Iterator::next).transpose()?)
    }

    fn kept_draw(&mut self) -> Result<Option<Vec<Square>>> {
        let mut first_failure: Option<Instant> = None;
        while let Some(placement) = self.any_draw()? {
            if self.rule.is_kept_by(&placement) {
                self.doubt = None;
                return Ok(Some(placement));
            }
            match self.doubt.as_mut().map(ChainSearch::go_on) {
                Some(Turn::Over) => return Ok(None),
                Some(Turn::Found) => self.doubt = None,
                Some(Turn::Searching) | None => {}
            }
            if first_failure.get_or_insert_with(Instant::now).elapsed() > self.rule.patience {
                return Err(self.rule.too_rare());
            }
        }
        Ok(None)
    }
}

impl Iterator for RuledDraws<'_> {
    type Item = Result<Vec<Square>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        self.kept_draw().transpose()
    }
}
