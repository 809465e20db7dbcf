//! A count with `--approx`.

use std::time::Duration;

use nonattack::{Approximation, Piece};

use crate::{
    args::{Notation, question::CountAsked},
    failure::Result,
    labelled::Labelled,
    output::{approximations, console, shortage::why_none},
    runner::Runner,
};

/// The time that is spent to show that a row is whole.
const PROOF_TIME: Duration = Duration::from_millis(200);

pub fn answer(
    runner: &Runner,
    piece: Piece,
    labelled: &Labelled,
    question: &CountAsked,
    notation: Notation,
    seed: u64,
) -> Result<()> {
    let board = &labelled.board;
    let alone = |count: Approximation| vec![count];
    let counts = match question {
        CountAsked::Row => runner.answer(&|it| it.approximate(seed).row(board))?,
        CountAsked::Total => runner.answer(&|it| it.approximate(seed).total(board))?.map(alone),
        CountAsked::One(k) => {
            runner.answer(&|it| it.approximate(seed).one(board, k.value))?.map(alone)
        }
    };
    let Some(counts) = counts else { return Ok(()) };
    console::write(|out| approximations::write(out, notation, question, &counts))?;
    match question {
        CountAsked::One(k) if counts[0].ln().is_infinite() => {
            let shortage = runner.counter().shortage(board, k.value);
            console::note(why_none(shortage, labelled, piece, k.value));
        }
        CountAsked::Row if counts.iter().any(|count| count.ln_error() > 0.0) => {
            let hurried = runner.counter().clone().max_time(PROOF_TIME);
            if hurried.shortage(board, counts.len()).is_none() {
                console::note(format_args!(
                    "more than {} {piece} may fit, but their counts cannot be vouched for; a longer --max-time may go further",
                    counts.len() - 1
                ));
            }
        }
        _ => {}
    }
    Ok(())
}
