//! Where the rows or the columns of a list of marks lie. For kings, place is meaning.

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

/// Halls often have no row of these letters, which look like digits.
const OFTEN_SKIPPED: [&str; 2] = ["I", "O"];

pub struct Seating {
    /// For each line of the board, its place in the order of first mention, if it has one.
    pub mentions: Vec<Option<usize>>,
    pub labels: Labels,
}

impl Seating {
    pub fn as_mentioned(labels: Labels, len: usize) -> Self {
        Self { mentions: (0..len).map(Some).collect(), labels }
    }

    /// Whole numbers are in their order, and so are letters. One that is left out is a line of holes.
    pub fn by_name(side: &str, mentioned: &Labels) -> Result<Self> {
        let names: Vec<&str> = mentioned.named().map(|(_, name)| name).collect();
        let are_numbers = names.first().is_some_and(|name| number(&folded(name)).is_some());
        let no_place = |name: &str| {
            let what = format!(
                "the {side} {} has no place among the others, which matters to kings",
                quoted(name)
            );
            Failure::new(
                what,
                format!("call the {side}s by whole numbers, or by letters: A to Z, then AA"),
            )
        };
        let place = |name: &&str| match are_numbers {
            true => {
                number(&folded(name)).map(|it| i64::from(it as i32)).ok_or_else(|| no_place(name))
            }
            false => column_named(&folded(name)).map(|it| it as i64).ok_or_else(|| no_place(name)),
        };
        let places: Vec<i64> = names.iter().map(place).collect::<Result<_>>()?;
        let first = places.iter().copied().min().unwrap_or(0);
        let len = places.iter().map(|place| (place - first) as usize + 1).fold(0, usize::max);
        // Words are letters too, but they lie far apart.
        if !are_numbers && (len > ALPHABET.max(2 * names.len()) || first >= ALPHABET as i64 * 2) {
            return Err(no_place(
                names.iter().max_by_key(|name| (name.len(), **name)).unwrap_or(&""),
            ));
        } else if len > Board::MAX_SIDE {
            return Err(Failure::too_large(format_args!("a board of {len} {side}s")));
        }
        let mut mentions = vec![None; len];
        for (mention, place) in places.iter().enumerate() {
            if let Some(other) = mentions[(place - first) as usize].replace(mention) {
                let what = format!(
                    "the {side}s {} and {} are in one place",
                    quoted(names[other]),
                    quoted(names[mention])
                );
                return Err(Failure::new(what, "write them alike"));
            }
        }
        let name = |line: usize| match (mentions[line], first + line as i64) {
            (Some(mention), _) => names[mention].to_owned(),
            (None, place) if are_numbers => place.to_string(),
            (None, place) => column_name(place as usize),
        };
        let labels: Vec<String> = (0..len).map(name).collect();
        let is_alone = |line: usize| mentions[line - 1].and(mentions[line + 1]).is_some();
        let is_skipped = |&line: &usize| {
            mentions[line].is_none()
                && OFTEN_SKIPPED.contains(&labels[line].as_str())
                && is_alone(line)
        };
        if let Some(line) = (0..len).find(is_skipped) {
            let what = format!(
                "no line is of {side} {}, which may be a gap or a letter that is not used",
                labels[line]
            );
            let cure = format!(
                "if it is a gap, add a blocked square in it; if not, call the {side}s by numbers"
            );
            return Err(Failure::new(what, cure));
        }
        Ok(Self { mentions, labels: Labels::new(labels) })
    }
}
