//! A board of rooks loses the squares that no wanted placement uses, and is [`split`] into parts.

mod shared;
mod split;

use self::shared::Shared;
pub use self::split::parts_for;
use crate::engine::{
    family::{Choice, Counts, Family, SquareCounts, product},
    question::Question,
    run::{Source, boxed, no_placement, too_many},
};

pub struct Parts;

impl Family for Parts {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        if !question.is_part && !question.board.is_small() {
            let Some((parts, want)) = parts_for(question.board, question.want) else {
                return best.settle(too_many());
            };
            let question = &Question { want, is_part: true, ..*question };
            best.settle(product::of_parts(question, &parts, best.planner));
        }
    }

    fn odds(&self, question: &Question, best: &mut Choice<SquareCounts>) {
        if !question.is_part {
            let shared = Shared::new(question, &|part| best.planner.odds(part));
            best.settle(shared.map_or_else(too_many, boxed));
        }
    }

    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        if !question.is_part {
            let shared = Shared::new(question, &|part| best.planner.draws(part, how_many));
            best.settle(shared.map_or_else(no_placement, boxed));
        }
    }
}
