//! Makes rows of the cells on one line of a POJ case, undoing what web pages do to them.
//!
//! A line holds whole rows, so a short one is never filled from the next. Pages join rows, with or
//! without spaces; put spaces between cells; and turn two or more dots into `…`.

use crate::failure::{Failure, Result, counted};

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Usable,
    Hole,
    /// Two or more holes.
    Ellipsis,
    Gap,
}

/// Adds the rows that the tokens hold to the `cells` of a board of this side.
pub fn append(tokens: &[Token], side: usize, cells: &mut Vec<bool>) -> Result<()> {
    let least = least_cells(tokens);
    let room = side * side - cells.len();
    let words = || tokens.split(|&token| token == Token::Gap);
    if fits(tokens, side) {
        return expand(tokens, side, cells);
    }
    if words().all(|word| fits(word, side)) && words().count() * side <= room {
        return words().try_for_each(|word| expand(word, side, cells));
    }
    if tokens.contains(&Token::Ellipsis) {
        if least <= room && !tokens.contains(&Token::Gap) {
            return expand(tokens, room, cells);
        }
    } else if least.is_multiple_of(side)
        && least <= room
        && gaps_keep_to_rows(words().map(<[_]>::len), side)
    {
        return expand(tokens, least, cells);
    }
    let what = match least {
        _ if least < side => format!("this row has {} of its {side}", counted(least, "cell")),
        _ if least > room => {
            format!("this line has more cells than the {side} x {side} board has room for")
        }
        _ => format!("the {least} cells on this line do not make rows of {side}"),
    };
    Err(Failure::new(what, "copy it again as plain text: web pages can drop a # or merge dots"))
}

fn least_cells(tokens: &[Token]) -> usize {
    let cells = |token: &Token| match token {
        Token::Usable | Token::Hole => 1,
        Token::Ellipsis => 2,
        Token::Gap => 0,
    };
    tokens.iter().map(cells).sum()
}

fn fits(tokens: &[Token], len: usize) -> bool {
    let least = least_cells(tokens);
    least == len || least < len && tokens.contains(&Token::Ellipsis)
}

/// Whether each word of these lengths is whole rows, or lies within one row.
fn gaps_keep_to_rows(mut lengths: impl Iterator<Item = usize>, side: usize) -> bool {
    let mut column = 0;
    lengths.all(|len| {
        let keeps = column + len <= side || column == 0 && len % side == 0;
        column = (column + len) % side;
        keeps
    })
}

/// Adds exactly `len` cells, if the ellipses can make up that many in just one way.
fn expand(tokens: &[Token], len: usize, cells: &mut Vec<bool>) -> Result<()> {
    let mut spare = len - least_cells(tokens);
    let runs_of_holes = tokens.split(|&token| token == Token::Usable);
    if spare > 0 && runs_of_holes.filter(|run| run.contains(&Token::Ellipsis)).count() > 1 {
        return Err(Failure::new(
            "the ellipses on this line can be read in more than one way",
            "write out their dots",
        ));
    }
    for token in tokens {
        match token {
            Token::Usable => cells.push(true),
            Token::Hole => cells.push(false),
            Token::Ellipsis => cells.resize(cells.len() + 2 + std::mem::take(&mut spare), false),
            Token::Gap => {}
        }
    }
    Ok(())
}
