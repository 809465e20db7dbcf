//! Draws whole placements and throws away those that break the rule, so the rest stay exactly fair.

use std::time::Instant;

use super::{
    chains::Chains,
    search::{ChainSearch, Turn},
};
use crate::engine::{
    arithmetic::Random,
    board::Square,
    error::Error,
    run::{Run, Source},
};

/// While there is time, the first draw gets this many times the tries that it was planned for. Where
/// placements are like random derangements, one in e²¹ takes more.
const BAD_LUCK: usize = 8;

pub struct RuledDraws {
    tries: Box<dyn Source>,
    chains: Chains,
    /// Until some placement is known to keep the rule, this may show that none does.
    search: ChainSearch,
    is_possible: bool,
    has_drawn: bool,
}

impl RuledDraws {
    pub fn new(tries: Box<dyn Source>, search: ChainSearch) -> Self {
        let chains = Chains::new(search.rule.everyone(), search.rule.least);
        Self { tries, chains, search, is_possible: false, has_drawn: false }
    }
}

impl Source for RuledDraws {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        self.next_within(f64::INFINITY, random, run)
    }

    fn next_within(
        &mut self,
        seconds: f64,
        random: &mut Random,
        run: Run,
    ) -> Result<Option<Vec<Square>>, Error> {
        let Self { tries, chains, search, is_possible, has_drawn } = self;
        let started = Instant::now();
        let chance = 1.0 / search.rule.least as f64;
        let mut share = chance;
        let mut failures = 0;
        while let Some(gifts) =
            tries.next_while(random, run.part(share), &mut |at, gift| chains.admit(at, gift))?
        {
            if gifts.iter().enumerate().all(|(at, &gift)| chains.admit(at, gift)) {
                (*is_possible, *has_drawn) = (true, true);
                return Ok(Some(gifts));
            }
            match (!*is_possible).then(|| search.go_on()) {
                Some(Turn::Over) => break,
                Some(Turn::Found) => *is_possible = true,
                Some(Turn::Searching) | None => {}
            }
            run.progress.check()?;
            share *= 1.0 - chance;
            failures += 1;
            let waited = started.elapsed();
            let is_hopeless = !*has_drawn
                && failures > BAD_LUCK * search.rule.least
                && waited > search.rule.patience;
            if is_hopeless || waited.as_secs_f64() > seconds {
                return Err(Error::TooRare);
            }
        }
        Ok(None)
    }

    fn is_exact(&self) -> bool {
        self.tries.is_exact()
    }
}
