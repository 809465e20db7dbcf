//! Full placements in which no loop of gifts is short. Row i and column i are one person.

mod chains;
mod draws;
mod search;

use std::time::Duration;

use self::{draws::RuledDraws, search::ChainSearch};
use crate::engine::{
    board::{Board, bits},
    matching::Matching,
    question::{Loops, Question},
    run::{SourceMethod, mapped, no_placement, ready, search_cost},
};

#[derive(Clone)]
pub struct LoopRule {
    /// Who may give to whom.
    pub board: Board,
    /// No loop has fewer people.
    least: usize,
    /// How long the rule may go on giving nothing.
    patience: Duration,
}

impl LoopRule {
    /// The board is square.
    pub fn new(loops: Loops, board: &Board, patience: Duration) -> Self {
        let least = loops.least(board.short_side());
        let board = board.keeping(|(giver, receiver)| least == 1 || giver != receiver);
        Self { board, least, patience }
    }

    /// Every placement that keeps the rule.
    pub fn list(&self, question: &Question) -> SourceMethod {
        self.search().map_or_else(no_placement, |search| {
            ready("a search along each chain of gifts", search_cost(question), search)
        })
    }

    /// Fair draws among them. `plan` is for a number of draws without the rule.
    pub fn draws(&self, how_many: u64, plan: &dyn Fn(u64) -> SourceMethod) -> SourceMethod {
        let Some(search) = self.search() else { return no_placement() };
        // At least about one random placement in `least` has no shorter loop.
        let tries = plan(how_many.saturating_mul(self.least as u64));
        mapped(tries, move |tries| Box::new(RuledDraws::new(tries, search.clone())) as _)
    }

    /// If there must be one loop: two people with no chain from the first to the second.
    pub fn people_apart(&self) -> Option<[usize; 2]> {
        if self.least < self.everyone() || self.everyone() == 0 {
            return None;
        }
        let onwards = unreached(&self.board).map(|other| [0, other]);
        onwards.or_else(|| unreached(&self.board.transposed()).map(|other| [other, 0]))
    }

    fn everyone(&self) -> usize {
        self.board.short_side()
    }

    /// `None` if it is plain that nothing keeps the rule.
    fn search(&self) -> Option<ChainSearch> {
        let is_full = Matching::largest(&self.board).rooks() == self.everyone();
        (is_full && self.people_apart().is_none()).then(|| ChainSearch::new(self.clone()))
    }
}

/// Someone to whom no chain leads from the first person.
fn unreached(board: &Board) -> Option<usize> {
    let mut unseen: Vec<u64> = bits::from_fn(board.short_side(), |person| person > 0).collect();
    let mut waiting = vec![0];
    while let Some(person) = waiting.pop() {
        waiting.extend(bits::take(&mut unseen, board.row(person)));
    }
    bits::members(&unseen).next()
}
