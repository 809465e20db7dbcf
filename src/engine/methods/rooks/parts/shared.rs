//! Rooks on parts that each hold a fixed number: a placement is one on each part, freely combined.

use std::sync::Arc;

use super::split::{Share, shares};
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    count::Count,
    error::Error,
    estimate::Estimate,
    family::count_from,
    question::{Budget, Question, Want},
    run::{Method, Run, Source, Watcher},
    sorting::sort_by_key,
};

/// A method for each share of a board.
pub struct Shared<T> {
    board: Board,
    shares: Arc<[Share]>,
    methods: Vec<Box<dyn Method<T>>>,
}

impl<T> Shared<T> {
    /// `None` if the rooks do not fit.
    pub fn new(
        question: &Question,
        plan: &dyn Fn(&Question) -> Box<dyn Method<T>>,
    ) -> Option<Self> {
        let shares: Arc<[Share]> = shares(question.board, question.pieces())?.into();
        let plan = |Share { board, rooks, .. }: &Share| {
            plan(&Question { is_part: true, ..question.about(board, Want::only(*rooks)) })
        };
        let methods = shares.iter().map(plan).collect();
        Some(Self { board: question.board.clone(), methods, shares })
    }

    fn name(&self) -> String {
        let largest = (0..self.shares.len()).max_by_key(|&at| self.shares[at].rooks);
        let name = largest.map(|at| self.methods[at].describe()).unwrap_or_default();
        match self.shares.len() {
            ..2 => name,
            parts => format!("{parts} independent parts, the largest by {name}"),
        }
    }

    fn estimates(&self, budget: &Budget) -> impl Iterator<Item = Estimate> {
        self.methods.iter().map(|method| method.estimate(budget))
    }

    fn run_each(&self, run: Run) -> Result<Vec<T>, Error> {
        let whole: f64 = self.estimates(run.budget).map(|it| it.seconds).sum();
        let each = self.methods.iter().zip(self.estimates(run.budget));
        each.map(|(method, own)| method.run(run.part(own.seconds / whole))).collect()
    }
}

/// The placements that use each square.
impl Method for Shared<Vec<Count>> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.estimates(budget).fold(Estimate::FREE, Estimate::then)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let uses = self.run_each(run)?;
        let count = |(uses, share): (&Vec<Count>, &Share)| count_from(uses, share.rooks);
        let counts: Vec<Count> = uses.iter().zip(&*self.shares).map(count).collect();
        let mut after = vec![Count::from(1)];
        counts.iter().rev().for_each(|count| after.push(count.times(&after[after.len() - 1])));

        let mut before = Count::from(1);
        let mut by_square = Vec::new();
        for (at, (share, uses)) in self.shares.iter().zip(uses).enumerate() {
            let others = before.times(&after[counts.len() - 1 - at]);
            let squares = share.board.usable().map(|square| share.on_board(square));
            by_square.extend(squares.zip(uses.into_iter().map(|uses| uses.times(&others))));
            before = before.times(&counts[at]);
        }
        sort_by_key(&mut by_square, |&(square, _)| square);
        let mut by_square = by_square.into_iter().peekable();
        let uses_of = |square: Square| {
            by_square.next_if(|(next, _)| *next == square).map_or(Count::ZERO, |(_, uses)| uses)
        };
        Ok(self.board.usable().map(uses_of).collect())
    }

    fn describe(&self) -> String {
        self.name()
    }
}

impl Method<Box<dyn Source>> for Shared<Box<dyn Source>> {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.estimates(budget).fold(Estimate::FREE, |all, own| all.plus(own.seconds, own.bytes))
    }

    fn run(&self, run: Run) -> Result<Box<dyn Source>, Error> {
        Ok(Box::new(SharedDraws { shares: self.shares.clone(), sources: self.run_each(run)? }))
    }

    fn describe(&self) -> String {
        self.name()
    }
}

struct SharedDraws {
    shares: Arc<[Share]>,
    sources: Vec<Box<dyn Source>>,
}

impl Source for SharedDraws {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        let mut placement = Vec::new();
        for (share, source) in self.shares.iter().zip(&mut self.sources) {
            let Some(own) = source.next(random, run.part(1.0 / self.shares.len() as f64))? else {
                return Ok(None);
            };
            placement.extend(own.into_iter().map(|square| share.on_board(square)));
        }
        Ok(Some(placement))
    }

    /// With several shares, how soon one stopped would depend on the others, which is unfair.
    fn next_while(
        &mut self,
        random: &mut Random,
        run: Run,
        watcher: Watcher,
    ) -> Result<Option<Vec<Square>>, Error> {
        let ([share], [source]) = (&self.shares[..], &mut self.sources[..]) else {
            return self.next(random, run);
        };
        let own = source.next_while(random, run, &mut |at, it| watcher(at, share.on_board(it)))?;
        Ok(own.map(|own| own.into_iter().map(|square| share.on_board(square)).collect()))
    }
}
