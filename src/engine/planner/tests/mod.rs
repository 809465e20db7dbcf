//! Every family in the table, against brute force and against the others.

mod choice;
mod counts;
mod placements;
mod stored;

use super::TABLE;
use crate::engine::{
    family::{Choice, Family},
    question::Question,
    run::Method,
};

type Ask<'a, T> = &'a dyn Fn(&dyn Family, &Question, &mut Choice<T>);

/// What one family offers when it has no rival.
fn offer_of<T>(
    family: &dyn Family,
    question: &Question,
    ask: Ask<T>,
) -> Option<Box<dyn Method<T>>> {
    let mut best = Choice::new(&TABLE, question);
    ask(family, question, &mut best);
    best.finish()
}

/// The offer of each family in the table that makes one.
fn offers<T>(question: &Question, ask: Ask<T>) -> Vec<Box<dyn Method<T>>> {
    TABLE
        .families(question.piece)
        .iter()
        .filter_map(|&family| offer_of(family, question, ask))
        .collect()
}
