//! `--no-swaps` and `--one-loop`: a least length for the loops of who gives to whom.

mod draws;
mod search;

use std::{
    iter,
    time::{Duration, Instant},
};

use nonattack::{Board, Counter};

use self::{
    draws::RuledDraws,
    search::{ChainSearch, Turn},
};
use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Result},
    given::Given,
    input::People,
    labelled::{Labelled, Square},
    output::units::time_in_words,
    piece::Piece,
    runner::Runner,
};

/// How long a rule may go on giving nothing, unless `--max-time` says. No estimate can tell.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct LoopRule<'a> {
    option: Opt,
    labelled: &'a Labelled,
    people: People,
    /// No loop has fewer people.
    least: usize,
    /// The squares that a placement may use, of which it must use the given ones.
    board: Board,
    patience: Duration,
}

impl<'a> LoopRule<'a> {
    /// `None` if no rule is asked for.
    pub fn new(
        piece: Piece,
        labelled: &'a Labelled,
        given: &Given,
        k: usize,
        args: &Args,
    ) -> Result<Option<Self>> {
        let Some(option) = [Opt::OneLoop, Opt::NoSwaps].into_iter().find(|&it| args.has(it)) else {
            return Ok(None);
        };
        let about = |failure: Failure| failure.about(option.name());
        if piece == Piece::Kings {
            return Err(about(Failure::new("only rooks make loops", "leave it out")));
        }
        let people = People::of(labelled).map_err(about)?;
        let everyone = people.len();
        if k < everyone {
            let what = format!("all {everyone} people must be placed, but K is {k}");
            return Err(about(Failure::new(what, "give `full` as K")));
        }
        let least_for = |option, least| if args.has(option) { least } else { 0 };
        let least = least_for(Opt::OneLoop, everyone).max(least_for(Opt::NoSwaps, 3));
        let board = Board::from_fn(everyone, everyone, |row, column| {
            k == everyone
                && given.with_rest.is_usable(row, column)
                && (least == 1 || people.of_column(column) != row)
        })?;
        let patience = args.value(Opt::MaxTime, values::time)?.unwrap_or(PATIENCE);
        Ok(Some(Self { option, labelled, people, least, board, patience }))
    }

    /// Every placement that keeps the rule.
    pub fn list(&self, counter: &Counter) -> impl Iterator<Item = Result<Vec<Square>>> {
        let mut search = self.search(counter);
        iter::from_fn(move || {
            let search = search.as_mut()?;
            let started = Instant::now();
            loop {
                match search.go_on() {
                    Turn::Found => return Some(Ok(search.placement())),
                    Turn::Over => return None,
                    Turn::Searching if started.elapsed() > self.patience => {
                        return Some(Err(self.too_rare()));
                    }
                    Turn::Searching => {}
                }
            }
        })
    }

    /// Fair draws among the placements that keep the rule.
    pub fn draws(&'a self, runner: &'a Runner, how_many: u64, seed: u64) -> RuledDraws<'a> {
        RuledDraws::new(self, runner, how_many, seed)
    }

    /// For when there are full placements, but none keeps the rule.
    pub fn why_none(&self) -> String {
        match (self.option, self.people_apart()) {
            (Opt::OneLoop, Some([from, to])) => {
                let [from, to] = [from, to].map(|person| self.labelled.rows.shown(person));
                format!("no placement is one loop: no chain leads from {from} to {to}")
            }
            (Opt::OneLoop, None) => "no placement is one loop".into(),
            _ => "in every placement, two people have each other or one has their own name".into(),
        }
    }

    /// `None` if it is plain that nothing keeps the rule.
    fn search(&self, counter: &Counter) -> Option<ChainSearch<'_>> {
        let is_apart = self.option == Opt::OneLoop && self.people_apart().is_some();
        let is_short = counter.shortage(&self.board, self.people.len()).is_some();
        (!is_apart && !is_short).then(|| ChainSearch::new(self))
    }

    fn may_give(&self, giver: usize, receiver: usize) -> bool {
        self.board.is_usable(giver, self.people.column_of(receiver))
    }

    /// Two people with no chain from the first to the second.
    fn people_apart(&self) -> Option<[usize; 2]> {
        let unreached = |is_linked: &dyn Fn(usize, usize) -> bool| {
            let mut unseen: Vec<usize> = (1..self.people.len()).collect();
            let mut waiting = vec![0];
            while let Some(person) = waiting.pop() {
                waiting.extend(unseen.extract_if(.., |&mut other| is_linked(person, other)));
            }
            unseen.first().copied()
        };
        let onwards = unreached(&|giver, receiver| self.may_give(giver, receiver));
        let back = unreached(&|receiver, giver| self.may_give(giver, receiver));
        onwards.map(|other| [0, other]).or(back.map(|other| [other, 0]))
    }

    /// Whether a full placement, in reading order, has no short loop.
    fn is_kept_by(&self, placement: &[Square]) -> bool {
        let mut is_seen = vec![false; placement.len()];
        (0..placement.len()).all(|first| {
            let mut length = 0;
            let mut person = first;
            while !is_seen[person] {
                is_seen[person] = true;
                length += 1;
                person = self.people.of_column(placement[person].1);
            }
            length == 0 || length >= self.least
        })
    }

    fn too_rare(&self) -> Failure {
        let time = time_in_words(self.patience);
        let what = format!(
            "{} leaves too few placements, if any, to find the next in {time}",
            self.option.name()
        );
        Failure::new(what, "allow more pairs, or more time with --max-time")
    }
}
