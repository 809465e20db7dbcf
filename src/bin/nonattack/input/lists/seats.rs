//! Where the rows or the columns of a list of seats lie. For kings, place is meaning.

use nonattack::Board;

use super::cell::Cell;
use crate::{
    failure::{Failure, Result},
    input::{
        form::{Form, Gaps},
        text::spelling::folded,
        tokens::{column_name, column_named, coordinates::number},
    },
    labelled::Labels,
};

const ALPHABET: usize = 26;

/// Halls often do without these: the letters look like digits, and the number is unlucky.
const OFTEN_SKIPPED: [&str; 3] = ["I", "O", "13"];

/// The row and the seat of a code such as `B12`, `B-12` or `12B`.
pub fn of<'a>(code: &Cell<'a>) -> Result<[Cell<'a>; 2]> {
    let is_digit = |it: char| it.is_ascii_digit();
    let has_digits_first = code.first.starts_with(is_digit);
    let is_in_row = |it: char| it.is_ascii_alphanumeric() && is_digit(it) == has_digits_first;
    let (row, rest) = code.first.split_at(code.first.find(|it| !is_in_row(it)).unwrap_or(0));
    let seat = rest.trim_start_matches([' ', '-']);
    let (letters, digits) = if has_digits_first { (seat, row) } else { (row, seat) };
    if column_named(letters).is_none() || digits.parse::<u32>().is_err() || code.joined.is_some() {
        let cure = "correct it, or choose a row and a column with --fields";
        return Err(Failure::of(code.text(), "is no seat code, such as B12", cure));
    }
    Ok([row, seat].map(Cell::of))
}

/// For each line of the board, its place among those `mentioned`; and the names of the lines.
///
/// For kings, whole numbers are in their order, and so are letters. Unless the gaps are said to be
/// none, one that is left out is a line of holes.
pub fn seating(mentioned: Labels, form: &Form) -> Result<(Vec<Option<usize>>, Labels)> {
    let names: Vec<&str> = mentioned.named().map(|(_, name)| name).collect();
    if !form.is_for_kings || names.is_empty() {
        return Ok(((0..names.len()).map(Some).collect(), mentioned));
    }
    let cure = "call rows and seats by whole numbers, or by letters: A to Z, then AA";
    let unplaced = |name: &str| Failure::of(name, "has no place of its own for kings", cure);
    let are_numbers = number(&folded(names[0])).is_some();
    // Words are letters too, but they lie far apart.
    let is_near = |&place: &usize| place < 2 * ALPHABET.max(names.len());
    let place = |name: &str| match are_numbers {
        true => number(name).map(|it| i64::from(it as i32)),
        false => column_named(name).filter(is_near).map(|it| it as i64),
    };
    let places = names.iter().map(|name| place(&folded(name)).ok_or_else(|| unplaced(name)));
    let places: Vec<i64> = places.collect::<Result<_>>()?;
    let first = places.iter().copied().fold(i64::MAX, i64::min);
    let len = places.iter().map(|place| (place - first) as usize + 1).fold(0, usize::max);
    if len > Board::MAX_SIDE {
        return Err(Failure::too_large(format_args!("a board of {len} lines")));
    }
    let mut lines: Vec<Option<usize>> = vec![None; len];
    for (mention, place) in places.iter().enumerate() {
        if lines[(place - first) as usize].replace(mention).is_some() {
            return Err(unplaced(names[mention]));
        }
    }
    let name = |at: usize| match lines[at] {
        Some(mention) => names[mention].to_owned(),
        None if are_numbers => (first + at as i64).to_string(),
        None => column_name(first as usize + at),
    };
    let is_every_other = are_numbers && places.iter().all(|place| (place - first) % 2 == 0);
    let lone_gaps = (1..len).filter(|&at| matches!(lines[at - 1..], [Some(_), None, Some(_), ..]));
    let is_unused = |name: &String| is_every_other || OFTEN_SKIPPED.contains(&name.as_str());
    if let Some(name) = lone_gaps.map(name).find(is_unused).filter(|_| form.gaps.is_none()) {
        let cure = "if it is a gap, give --gaps holes; if it is only unused, give --gaps none";
        return Err(Failure::of(&name, "is left out among the rows or the seats", cure));
    }
    let kept = (0..len).filter(|&at| lines[at].is_some() || form.gaps != Some(Gaps::None));
    Ok((kept.clone().map(|at| lines[at]).collect(), Labels::new(kept.map(name).collect())))
}
