//! SGU 223: a query is a line of two numbers, n and k, or two lines of one each.

use nonattack::Board;

use super::{
    Judge,
    dialogue::{Dialogue, Number},
    replay::{Line, Replay},
};
use crate::failure::{Failure, Result};

const FORM: &str = "a query is a line of two numbers, n and k, or two lines of one each";

pub fn answer_all(judge: &Judge, dialogue: &mut Dialogue) -> Result<()> {
    let mut known = Replay::new();
    loop {
        dialogue.replay(&known);
        let short_line = Line::first(dialogue.ahead().as_bytes());
        match numbers_on_line(dialogue)? {
            None => return Ok(()),
            Some([None, _]) => {}
            Some([Some(n), Some(k)]) => {
                let answer = answer(judge, n, k, dialogue)?;
                short_line.into_iter().for_each(|(line, _)| known.remember(line, &answer));
            }
            Some([Some(n), None]) => {
                n.side()?;
                dialogue.skip(&[' ', '\t', '\n'])?;
                let Some([Some(k), None]) = numbers_on_line(dialogue)? else {
                    return Err(Failure::new("this number has no partner", FORM).at(n.place));
                };
                answer(judge, n, k, dialogue)?;
            }
        }
    }
}

/// Reads a line with its end. `None` at the end of the input.
fn numbers_on_line(dialogue: &mut Dialogue) -> Result<Option<[Option<Number>; 2]>> {
    if dialogue.peek()?.is_none() {
        return Ok(None);
    }
    let mut numbers = [None; 2];
    for number in &mut numbers {
        if !matches!(dialogue.skip(&[' ', '\t'])?, Some('\n') | None) {
            *number = Some(dialogue.number(FORM)?);
        }
    }
    match dialogue.skip(&[' ', '\t'])? {
        Some('\n') => dialogue.pass('\n'),
        Some(_) => {
            let failure = dialogue.unexpected("the end of the line", FORM);
            return Err(failure.or_else("To give a board on stdin, use `nonattack kings -`"));
        }
        None => {}
    }
    Ok(Some(numbers))
}

/// Answers a query, and returns the line that it said.
fn answer(judge: &Judge, n: Number, k: Number, dialogue: &mut Dialogue) -> Result<String> {
    let (side, kings) = (n.side()?, k.pieces()?);
    let count = match nonattack::kings(side, kings) {
        Some(count) => count.into(),
        None => judge.count(&Board::from_fn(side, side, |_, _| true)?, kings, n.place, dialogue)?,
    };
    let line = judge.line(count);
    dialogue.say(&line)?;
    Ok(line)
}
