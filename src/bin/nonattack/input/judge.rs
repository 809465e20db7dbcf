//! Chooses among the readings of a file, and words the advice.
//!
//! A refusal costs a minute, and a wrong count is believed. So there are three outcomes:
//!
//! | Outcome  | When |
//! |---|---|
//! | sure     | the likeliest reading accounts for the file, and all others that do give its board |
//! | doubtful | another fair reading gives another board: the likeliest wins, with a warning |
//! | refused  | the likeliest leaves something unexplained, or another is as likely |
//!
//! A less likely reading never wins by default, for it would only have explained away what is wrong
//! with the likeliest. It is offered as advice.

use std::cmp::Reverse;

use crate::{
    board::Reading,
    failure::{Failure, Place, Result},
};

/// A warning lists no more doubts than this, so that it stays a line that people read.
const LISTED: usize = 3;

/// One way to read a file.
pub struct Proposal {
    /// The board, or else what this reading leaves unexplained.
    pub reading: Result<Reading>,
    /// Greater is likelier. It has meaning only beside the other proposals for the same file.
    pub likelihood: usize,
    /// What sets it apart from those, if there can be any.
    pub premise: Option<Premise>,
    /// Fair readings that differ from this in one thing. They lose to it, so they are not made.
    pub variants: Vec<Premise>,
}

/// Something that a reading supposes, and how the user can say that it is so.
pub struct Premise {
    pub place: Place,
    /// Such as `'Name, Day' may be a header`.
    pub maybe: String,
    /// What to do, in words that are right whichever reading is meant.
    pub cure: &'static str,
    /// The options that ask for just this reading, if following them loses no data.
    pub options: Option<String>,
}

pub struct Ruling {
    pub reading: Reading,
    pub warnings: Vec<Failure>,
}

impl Proposal {
    /// The only reading that there is.
    pub fn sole(reading: Result<Reading>) -> Vec<Self> {
        vec![Self { reading, likelihood: 0, premise: None, variants: Vec::new() }]
    }
}

/// There is at least one proposal.
pub fn decide(mut proposals: Vec<Proposal>) -> Result<Ruling> {
    proposals.sort_by_key(|it| Reverse((it.likelihood, it.reading.is_ok())));
    let Proposal { reading, likelihood, premise, variants } = proposals.remove(0);
    let board = reading.as_ref().ok().map(|it| &it.labelled.board);
    proposals.retain(|it| it.reading.as_ref().is_ok_and(|it| Some(&it.labelled.board) != board));
    let is_tied = proposals.first().is_some_and(|rival| rival.likelihood == likelihood);
    let rivals: Vec<Premise> = proposals.into_iter().filter_map(|rival| rival.premise).collect();
    match reading {
        Err(cause) => Err(advised(cause, rivals.first().or(variants.first()))),
        Ok(_) if is_tied => {
            Err(doubt(&premise.into_iter().chain(rivals).collect::<Vec<_>>(), None))
        }
        Ok(reading) => {
            // Doubts that one cure settles must be settled together.
            let doubts: Vec<Premise> = rivals.into_iter().chain(variants).collect();
            let kinds = doubts.chunk_by(|one, other| one.cure == other.cure);
            let warnings = kinds.map(|kind| doubt(kind, premise.as_ref())).collect();
            Ok(Ruling { reading, warnings })
        }
    }
}

fn advised(cause: Failure, way_out: Option<&Premise>) -> Failure {
    match way_out {
        Some(it) => cause.or_else(&format!("Or {}; if so, {}", it.maybe, it.advice())),
        None => cause,
    }
}

/// Names some readings that one cure settles, and how to confirm the `chosen` one.
fn doubt(doubts: &[Premise], chosen: Option<&Premise>) -> Failure {
    let first = &doubts[0];
    let listed: Vec<&str> = doubts.iter().take(LISTED).map(|it| it.maybe.as_str()).collect();
    let chosen = chosen.filter(|it| it.cure == first.cure).and_then(|it| it.options.as_ref());
    let cure = match (doubts, chosen) {
        ([only], Some(chosen)) => format!("if so, {}; if not, give {chosen}", only.advice()),
        ([only], None) => format!("if so, {}", only.advice()),
        (_, Some(chosen)) => format!("{}; it was read as with {chosen}", first.cure),
        (_, None) => first.cure.to_owned(),
    };
    Failure::new(listed.join(", or "), cure).at(first.place)
}

impl Premise {
    fn advice(&self) -> String {
        self.options.as_ref().map_or(self.cure.to_owned(), |options| format!("give {options}"))
    }
}
