//! Where the rows or the columns of a list of seats lie. For kings, place is meaning.

use nonattack::Board;

use crate::{
    failure::{Failure, Result, quoted},
    input::{
        text::spelling::folded,
        tokens::{column_name, column_named, coordinates::number},
    },
    labelled::Labels,
};

const ALPHABET: usize = 26;

/// Halls often do without these: the letters look like digits, and the number is unlucky.
const OFTEN_SKIPPED: [&str; 3] = ["I", "O", "13"];

/// What a number or a letter that is left out stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    Holes,
    None,
}

/// For each line of the board: its place in the order of first mention, if it has one, and its name.
pub type Seating = Vec<(Option<usize>, String)>;

/// The row and the seat of a code such as `B12`, `B-12` or `12B`.
pub fn split_code(code: &str) -> Option<[&str; 2]> {
    let starts_with_digit = code.starts_with(|it: char| it.is_ascii_digit());
    let (row, rest) = code.split_at(code.find(|it: char| {
        !it.is_ascii_alphanumeric() || it.is_ascii_digit() != starts_with_digit
    })?);
    let seat = rest.trim_start_matches([' ', '-']);
    let (letters, digits) = if starts_with_digit { (seat, row) } else { (row, seat) };
    column_named(letters).and(digits.parse::<u32>().ok()).map(|_| [row, seat])
}

/// Whole numbers are in their order, and so are letters. Unless the `gaps` are said to be none, one
/// that is left out is a line of holes.
pub fn by_name(side: &str, mentioned: &Labels, gaps: Option<Gaps>) -> Result<Seating> {
    let names: Vec<&str> = mentioned.named().map(|(_, name)| name).collect();
    let are_numbers = names.first().is_some_and(|name| number(&folded(name)).is_some());
    let place = |name: &&str| match are_numbers {
        true => number(&folded(name)).map(|it| i64::from(it as i32)),
        // Words are letters too, but they lie far apart.
        false => column_named(&folded(name))
            .filter(|&it| it < 2 * ALPHABET.max(names.len()))
            .map(|it| it as i64),
    };
    if let Some(name) = names.iter().find(|name| place(name).is_none()) {
        let what = format!(
            "the {side} {} has no place among the others, which matters to kings",
            quoted(name)
        );
        let cure = format!("call the {side}s by whole numbers, or by letters: A to Z, then AA");
        return Err(Failure::new(what, cure));
    }
    let places: Vec<i64> = names.iter().filter_map(place).collect();
    let first = places.iter().copied().min().unwrap_or(0);
    let len = places.iter().map(|place| (place - first) as usize + 1).fold(0, usize::max);
    if len > Board::MAX_SIDE {
        return Err(Failure::too_large(format_args!("a board of {len} {side}s")));
    }
    let unused =
        |place: i64| if are_numbers { place.to_string() } else { column_name(place as usize) };
    let mut seating: Seating = (first..).take(len).map(|place| (None, unused(place))).collect();
    for (mention, place) in places.iter().enumerate() {
        let line = &mut seating[(place - first) as usize];
        if let (Some(_), other) =
            std::mem::replace(line, (Some(mention), names[mention].to_owned()))
        {
            let what =
                format!("the {side}s {} and {} are in one place", quoted(&other), quoted(&line.1));
            return Err(Failure::new(what, "write them alike"));
        }
    }
    let is_every_other = are_numbers && places.iter().all(|place| (place - first) % 2 == 0);
    let is_lone_gap =
        |at: &usize| [at - 1, *at, at + 1].map(|at| seating[at].0.is_some()) == [true, false, true];
    let mut lone_gaps = (1..len.max(1) - 1).filter(is_lone_gap).map(|at| seating[at].1.as_str());
    let may_be_numbering = |name: &&str| is_every_other || OFTEN_SKIPPED.contains(name);
    if let Some(name) = lone_gaps.find(may_be_numbering).filter(|_| gaps.is_none()) {
        let what = format!("no line is of {side} {name}, which may be a gap or only unused");
        let cure =
            "if what is left out is a gap, give --gaps holes; if it is unused, give --gaps none";
        return Err(Failure::new(what, cure));
    }
    seating.retain(|(mention, _)| mention.is_some() || gaps != Some(Gaps::None));
    Ok(seating)
}
