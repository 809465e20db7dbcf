//! POJ 1321: a case is n and k, then n rows of n cells. `-1 -1`, or the end of the input, ends it.

use nonattack::Board;

use super::{
    rows::{self, Token},
    scanner::{Number, SPACE, Scanner},
};
use crate::failure::{Failure, Place, Result};

const FORM: &str = "a case is n and k, then n rows of n cells, and `-1 -1` ends the input";

pub struct Case {
    pub board: Board,
    pub rooks: usize,
    pub place: Place,
}

/// The next case, unless the input ends.
pub fn next_case(scanner: &mut Scanner) -> Result<Option<Case>> {
    if let Some(case) = read_clean_case(scanner) {
        return Ok(Some(case));
    }
    let Some(first) = scanner.skip(SPACE)? else { return Ok(None) };
    let n = scanner.number(FORM).map_err(|failure| match first {
        '#' | '.' => failure.or_else("To give a board alone on stdin, use `nonattack rooks -`"),
        _ => failure,
    })?;
    let is_end = |number: Number| number.is_negative && number.size == 1;
    let side = if is_end(n) { 0 } else { n.side()? };
    if scanner.skip(SPACE)?.is_none() {
        return Err(Failure::new("the input ends after this number", FORM).at(n.place));
    }
    let k = scanner.number(FORM)?;
    if is_end(n) && is_end(k) {
        return Ok(None);
    }
    let _ = n.side()?;
    let rooks = k.pieces()?;

    let mut cells = Vec::with_capacity(side * side);
    let mut tokens = Vec::new();
    while cells.len() < side * side {
        if read_clean_row(scanner, side, &mut cells)? {
            continue;
        }
        let has_no_board = cells.is_empty() && matches!(scanner.peek()?, None | Some('0'..='9'));
        let stretch = read_stretch(scanner, side, cells.len() / side, n.place, &mut tokens)
            .map_err(|failure| match has_no_board {
                true => failure.or_else(&format!(
                    "For a board with no hole, use `nonattack rooks {side} {rooks}`"
                )),
                false => failure,
            })?;
        rows::append(&tokens, side, &mut cells)
            .map_err(|failure| failure.at(stretch.whole_line()))?;
    }
    let board = Board::from_fn(side, side, |row, column| cells[row * side + column])?;
    Ok(Some(Case { board, rooks, place: n.place }))
}

/// Reads a case that has arrived whole, with one digit for each of n and k and nothing to mend.
fn read_clean_case(scanner: &mut Scanner) -> Option<Case> {
    let [n @ b'1'..=b'9', b' ', k @ b'0'..=b'9', b'\n', rest @ ..] = scanner.ahead().as_bytes()
    else {
        return None;
    };
    let (side, rooks) = (usize::from(n - b'0'), usize::from(k - b'0'));
    let lines = rest.get(..side * (side + 1))?;
    let mut is_clean = (1..=side).all(|row| lines[row * (side + 1) - 1] == b'\n');
    let is_usable = |row: usize, column: usize| {
        let cell = lines[row * (side + 1) + column];
        is_clean &= (cell == b'#') | (cell == b'.');
        cell == b'#'
    };
    let board = Board::from_fn(side, side, is_usable).ok().filter(|_| is_clean)?;
    let (place, bytes) = (scanner.place(), "n k\n".len() + lines.len());
    scanner.pass_lines(1 + side as u64, bytes);
    Some(Case { board, rooks, place })
}

/// Reads a line that is exactly one row, as nearly all are, with no branch for each cell.
fn read_clean_row(scanner: &mut Scanner, side: usize, cells: &mut Vec<bool>) -> Result<bool> {
    scanner.skip(SPACE)?;
    let Some([row @ .., b'\n']) = scanner.ahead().as_bytes().get(..=side) else {
        return Ok(false);
    };
    let is_clean = row.iter().fold(true, |clean, cell| clean & matches!(cell, b'#' | b'.'));
    if is_clean {
        cells.extend(row.iter().map(|&cell| cell == b'#'));
        scanner.pass_lines(1, side + 1);
    }
    Ok(is_clean)
}

/// Reads cells up to the end of their line or the next case, and returns where they start.
fn read_stretch(
    scanner: &mut Scanner,
    side: usize,
    rows_read: usize,
    case: Place,
    tokens: &mut Vec<Token>,
) -> Result<Place> {
    let cut_off = |what: &str, place: Place| {
        let what = format!(
            "{what} after {rows_read} of the {side} rows of the case on line {}",
            case.line
        );
        Failure::new(what, "add the missing rows; the cells are # and .").at(place)
    };
    let next = scanner.skip(SPACE)?;
    let start = scanner.place();
    match next {
        None => return Err(cut_off("the input ends", case.whole_line())),
        Some('0'..='9' | '-') => return Err(cut_off("a number comes", start)),
        Some(_) => tokens.clear(),
    }
    // With a gap after every cell there are twice as many tokens; more are surely too many.
    while tokens.len() <= 2 * side * (side - rows_read) {
        let (written, token) = match scanner.peek()? {
            None | Some('\n' | '0'..='9' | '-') => break,
            Some(' ' | '\t') => {
                scanner.skip(&[' ', '\t'])?;
                tokens.push(Token::Gap);
                continue;
            }
            Some('#') => ('#', Token::Usable),
            Some('.') => ('.', Token::Hole),
            Some('…') => ('…', Token::Ellipsis),
            Some(_) => {
                return Err(scanner.unexpected("a cell", "write # for a square and . for a hole"));
            }
        };
        scanner.pass(written);
        tokens.push(token);
    }
    tokens.pop_if(|token| *token == Token::Gap);
    Ok(start)
}
