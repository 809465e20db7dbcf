//! `--no-swaps` and `--one-loop`: a least length for the loops of who gives to whom.

use nonattack::{Loops, Piece};

use super::{Args, Opt};
use crate::failure::{Failure, Result};

/// The rule for `k` pieces among some people.
pub fn loops(args: &Args, everyone: usize, k: usize) -> Result<Loops> {
    if k < everyone {
        let what = format!("all {everyone} people must be placed, but K is {k}");
        return Err(Failure::new(what, "give `full` as K"));
    }
    // One loop of three people or more has no swaps, and fewer people always swap.
    let is_one = args.has(Opt::OneLoop) && !(args.has(Opt::NoSwaps) && everyone < 3);
    Ok(if is_one { Loops::One } else { Loops::NoSwaps })
}

/// The option that asks for a rule, if one does.
pub fn option(args: &Args, piece: Piece) -> Result<Option<Opt>> {
    match (args.first_of(&[Opt::RULES]), piece) {
        (Some(option), Piece::King) => {
            Err(Failure::new("only rooks make loops", "leave it out").about(option.name()))
        }
        (option, _) => Ok(option),
    }
}
