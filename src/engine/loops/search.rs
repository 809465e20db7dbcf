//! Finds every placement that keeps a rule, by following each chain until it may close.
//!
//! Filtering a plain list would not do: all of its first placements can share one short loop.

use std::time::Instant;

use super::LoopRule;
use crate::engine::{
    arithmetic::Random,
    board::Square,
    error::Error,
    run::{Run, Source},
    sorting::sort_by_key,
};

/// The search pauses after looking at about this many people, which takes under a millisecond.
const LOOKS_IN_A_TURN: usize = 1 << 16;

/// How the search stands when it pauses.
pub enum Turn {
    Found,
    Searching,
    Over,
}

/// One person's gift, and the loop that it is part of.
#[derive(Clone, Copy)]
struct Link {
    giver: usize,
    /// The receiver's place in the order, or the first place to try.
    choice: usize,
    /// The loop's first giver, and its givers so far.
    first: usize,
    length: usize,
}

#[derive(Clone)]
pub struct ChainSearch {
    pub rule: LoopRule,
    /// Everyone, with the fewest choices first, so that dead ends come early.
    order: Vec<usize>,
    has_received: Vec<bool>,
    /// For each person: those who have yet to give and may give to them.
    givers_left: Vec<usize>,
    links: Vec<Link>,
    /// The link to choose next, unless the last one is to be taken back.
    open: Option<Link>,
}

impl ChainSearch {
    pub fn new(rule: LoopRule) -> Self {
        let receivers: Vec<usize> = rule.board.row_sizes().collect();
        let givers_left: Vec<usize> = rule.board.transposed().row_sizes().collect();
        let mut order: Vec<usize> = (0..rule.everyone()).collect();
        sort_by_key(&mut order, |&person| givers_left[person].min(receivers[person]));
        let has_received = vec![false; order.len()];
        let mut search =
            Self { rule, order, has_received, givers_left, links: Vec::new(), open: None };
        search.open = search.new_loop();
        search
    }

    pub fn go_on(&mut self) -> Turn {
        for _ in 0..=LOOKS_IN_A_TURN / (1 + self.order.len()) {
            match self.open.take().and_then(|open| self.choose(open)) {
                Some(link) => self.add(link),
                None if self.links.is_empty() => return Turn::Over,
                None => self.take_back(),
            }
            if self.links.len() == self.order.len() {
                return Turn::Found;
            }
        }
        Turn::Searching
    }

    /// What has just been found, in reading order.
    fn placement(&self) -> Vec<Square> {
        let mut placement = vec![(0, 0); self.links.len()];
        for &Link { giver, choice, .. } in &self.links {
            placement[giver] = (giver, self.order[choice]);
        }
        placement
    }

    fn new_loop(&self) -> Option<Link> {
        let &first = self.order.iter().find(|&&person| !self.has_received[person])?;
        Some(Link { giver: first, choice: 0, first, length: 1 })
    }

    /// The next receiver for a link. One who has no other giver left must be it.
    fn choose(&self, link: Link) -> Option<Link> {
        let is_open = |&choice: &usize| {
            let person = self.order[choice];
            !self.has_received[person] && self.rule.board.is_usable(link.giver, person)
        };
        let left_over = self.order.len() - self.links.len() - 1;
        let may_close =
            link.length >= self.rule.least && (left_over == 0 || left_over >= self.rule.least);
        let choices = (0..self.order.len()).filter(is_open);
        let forced = choices.clone().find(|&choice| self.givers_left[self.order[choice]] == 1);
        let mut choices =
            choices.filter(|&choice| choice >= link.choice && forced.is_none_or(|it| it == choice));
        let choice = choices.find(|&choice| may_close || self.order[choice] != link.first)?;
        Some(Link { choice, ..link })
    }

    fn add(&mut self, link: Link) {
        let receiver = self.order[link.choice];
        self.mark(link, true);
        self.links.push(link);
        self.open = if receiver == link.first {
            self.new_loop()
        } else {
            Some(Link { giver: receiver, choice: 0, length: link.length + 1, ..link })
        };
    }

    fn take_back(&mut self) {
        if let Some(link) = self.links.pop() {
            self.mark(link, false);
            self.open = Some(Link { choice: link.choice + 1, ..link });
        }
    }

    fn mark(&mut self, link: Link, is_made: bool) {
        self.has_received[self.order[link.choice]] = is_made;
        for (person, givers) in self.givers_left.iter_mut().enumerate() {
            if self.rule.board.is_usable(link.giver, person) {
                *givers = if is_made { *givers - 1 } else { *givers + 1 };
            }
        }
    }
}

impl Source for ChainSearch {
    fn next(&mut self, _: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let mut started: Option<Instant> = None;
        loop {
            match self.go_on() {
                Turn::Found => return Ok(Some(self.placement())),
                Turn::Over => return Ok(None),
                Turn::Searching => run.progress.check()?,
            }
            if started.get_or_insert_with(Instant::now).elapsed() > self.rule.patience {
                return Err(Error::TooRare);
            }
        }
    }
}
