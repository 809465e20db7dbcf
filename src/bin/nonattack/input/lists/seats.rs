//! Where the rows or the columns of a list of seats lie. For kings, place is meaning.

use nonattack::{Board, Piece};

use super::table::Cell;
use crate::{
    failure::{Failure, Result, quoted},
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
pub fn seat<'a>(code: &Cell<'a>) -> Result<[Cell<'a>; 2]> {
    let starts_with_digit = code.first.starts_with(|it: char| it.is_ascii_digit());
    let is_in_row =
        |it: char| it.is_ascii_alphanumeric() && it.is_ascii_digit() == starts_with_digit;
    let rest = code.first.trim_start_matches(is_in_row);
    let (row, seat) =
        (&code.first[..code.first.len() - rest.len()], rest.trim_start_matches([' ', '-']));
    let (letters, digits) = if starts_with_digit { (seat, row) } else { (row, seat) };
    if column_named(letters).is_none() || digits.parse::<u32>().is_err() || code.joined.is_some() {
        let what = format!("{} is no seat code, such as B12", quoted(code.text()));
        return Err(Failure::new(what, "correct it, or choose a row and a column with --fields"));
    }
    Ok([row, seat].map(Cell::of))
}

/// For each line of the board, its place among those `mentioned`; and the names of the lines.
///
/// For kings, whole numbers are in their order, and so are letters. Unless the gaps are said to be
/// none, one that is left out is a line of holes.
pub fn seating(side: &str, mentioned: Labels, form: &Form) -> Result<(Vec<Option<usize>>, Labels)> {
    let names: Vec<&str> = mentioned.named().map(|(_, name)| name).collect();
    if form.piece == Piece::Rook || names.is_empty() {
        return Ok(((0..names.len()).map(Some).collect(), mentioned));
    }
    let are_numbers = number(&folded(names[0])).is_some();
    let unplaced = |name: &str| {
        let what =
            format!("the {side} {} has no place of its own, which matters to kings", quoted(name));
        Failure::new(
            what,
            format!("call the {side}s by whole numbers, or by letters: A to Z, then AA"),
        )
    };
    let place = |name: &str| match are_numbers {
        true => number(name).map(|it| i64::from(it as i32)),
        // Words are letters too, but they lie far apart.
        false => {
            column_named(name).filter(|&it| it < 2 * ALPHABET.max(names.len())).map(|it| it as i64)
        }
    };
    let places = names.iter().map(|name| place(&folded(name)).ok_or_else(|| unplaced(name)));
    let places: Vec<i64> = places.collect::<Result<_>>()?;
    let first = places.iter().copied().fold(i64::MAX, i64::min);
    let len = places.iter().map(|place| (place - first) as usize + 1).fold(0, usize::max);
    if len > Board::MAX_SIDE {
        return Err(Failure::too_large(format_args!("a board of {len} {side}s")));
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
    let unused =
        lone_gaps.map(name).find(|name| is_every_other || OFTEN_SKIPPED.contains(&name.as_str()));
    if let Some(name) = unused.filter(|_| form.gaps.is_none()) {
        let what = format!("no line is of {side} {name}, which may be a gap or only unused");
        return Err(Failure::new(
            what,
            "if it is a gap, give --gaps holes; if it is unused, give --gaps none",
        ));
    }
    let kept = (0..len).filter(|&at| lines[at].is_some() || form.gaps != Some(Gaps::None));
    Ok((kept.clone().map(|at| lines[at]).collect(), Labels::new(kept.map(name).collect())))
}
