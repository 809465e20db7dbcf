//! The number of pieces that `full`, `max` or `max-N` stands for.

use nonattack::{Board, Error};

use super::Runner;
use crate::{
    args::question::{Amount, Pieces},
    failure::{Failure, Result},
    output::{console, progress},
};

impl Runner {
    /// The number that K stands for on a board. `None` if only an estimate is asked for, and the
    /// most that fit are out of reach: then the estimate is of finding them.
    pub fn pieces(&self, amount: Amount, board: &Board) -> Result<Option<Pieces>> {
        let (rows, columns) = board.size();
        let fewer = match amount {
            Amount::Number(pieces) => return Ok(Some(pieces)),
            Amount::Full => return Ok(Some(rows.min(columns).into())),
            Amount::BelowMost(fewer) => fewer,
        };
        let most = match progress::watch(&self.counter.most(board)?) {
            Err(refusal @ Error::OverBudget { .. }) if self.is_estimating() => {
                console::note("this is the estimate for finding max, which comes before the rest");
                return self.answer::<()>(&|_| Err(refusal.clone())).map(|_| None);
            }
            most => most?,
        };
        Ok(Some(below_most(most, fewer)?.into()))
    }
}

/// The number that `max` or `max-N` stands for, which is told on stderr.
pub fn below_most(most: usize, fewer: usize) -> Result<usize> {
    let Some(pieces) = most.checked_sub(fewer) else {
        let what = format!("max is {most}, so max-{fewer} is fewer than none");
        return Err(Failure::new(what, format!("take no more than {most} from it")));
    };
    match fewer {
        0 => console::note(format_args!("max is {most}")),
        _ => console::note(format_args!("max is {most}, so max-{fewer} is {pieces}")),
    }
    Ok(pieces)
}
