//! Known words: those that people put at the head of a line, and those that stand for nobody.
//!
//! The lists are data, in lower case and in any languages.

use super::text::spelling::folded;

/// These head the first field of a list, and a field of people.
const ROWS: &str = include_str!("words/rows.txt");
const PEOPLE: &str = include_str!("words/people.txt");

/// These head facts about a line, which are no choices and no squares.
const NOTES: &str = include_str!("words/notes.txt");
const FACTS: &str = include_str!("words/facts.txt");
const SUMS: &str = include_str!("words/sums.txt");
const SECTIONS: &str = include_str!("words/sections.txt");

/// These head a field of holes too.
const HOLES: &str = include_str!("words/holes.txt");
const RECEIVERS: &str = include_str!("words/receivers.txt");

/// These answer a poll, where they are not its marks.
const ANSWERS: &str = include_str!("words/answers.txt");

const NOBODY: [&str; 13] = [
    "none", "(none)", "nobody", "no one", "n/a", "#n/a", "n.a.", "null", "unknown", "tbd", "?",
    "-", "--",
];

pub fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == word)
}

/// A heading without its number, as in `Person 2`.
pub fn stem(cell: &str) -> String {
    folded(cell).trim_end_matches(|it: char| !it.is_alphabetic()).to_owned()
}

fn any_word(cell: &str, lists: &[&str]) -> bool {
    stem(cell).split([' ', '_', '/']).any(|word| lists.iter().any(|list| is_among(list, word)))
}

/// The word is [`folded`].
pub fn heads_rows(word: &str) -> bool {
    is_among(ROWS, word) || is_among(PEOPLE, word)
}

pub fn heads_people(cell: &str) -> bool {
    is_among(PEOPLE, &stem(cell))
}

pub fn heads_facts(cell: &str) -> bool {
    any_word(cell, &[NOTES, FACTS])
}

/// Whether only a form or an export would have this cell on its first line.
pub fn heads_an_export(cell: &str) -> bool {
    let stem = stem(cell);
    stem.ends_with(" name")
        || stem.ends_with("_name")
        || is_among("timestamp email e-mail", stem.trim_end_matches(" address"))
}

/// Whether a line of a sheet with this label is about the board, and no part of it.
pub fn heads_a_margin(cell: &str) -> bool {
    let word = folded(cell);
    let word = word.trim_end_matches(':');
    is_among("name who", word) || is_among(NOTES, word) || heads_sums(word) || heads_an_export(word)
}

/// Such as `Total`, `Total:` and `Grand total`.
pub fn heads_sums(cell: &str) -> bool {
    let words = folded(cell);
    let words = words.trim_end_matches(':');
    is_among(SUMS, words) || words.split(' ').any(|word| word == "total")
}

pub fn heads_holes(cell: &str) -> bool {
    any_word(cell, &[ROWS, PEOPLE, HOLES, RECEIVERS])
}

pub fn heads_a_section(cell: &str) -> bool {
    any_word(cell, &[SECTIONS])
}

pub fn heads_receivers(cell: &str) -> bool {
    is_among(RECEIVERS, &stem(cell))
}

pub fn is_an_answer(word: &str) -> bool {
    is_among(ANSWERS, word) || word == "if need be" || is_nobody(word)
}

/// What pandas and R write for a missing value is nobody too, but Nan and Na are people.
pub fn is_nobody(cell: &str) -> bool {
    ["NaN", "nan", "NA"].contains(&cell) || NOBODY.iter().any(|it| it.eq_ignore_ascii_case(cell))
}
