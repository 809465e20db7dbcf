//! Known words: those that people put at the head of a line, and those that stand for nobody.
//!
//! The lists are data, in lower case and in any languages.

use super::{text::spelling::folded, tokens::DELIMITERS};

/// These head the first field of a list, and a field of people.
const ROWS: &str = include_str!("words/rows.txt");
const PEOPLE: &str = include_str!("words/people.txt");

/// These head facts about a line, which are no choices and no squares.
const NOTES: &str = include_str!("words/notes.txt");
const FACTS: &str = include_str!("words/facts.txt");
const SUMS: &str = include_str!("words/sums.txt");
pub const SECTIONS: &str = include_str!("words/sections.txt");

/// These head a field of holes too.
const HOLES: &str = include_str!("words/holes.txt");
const RECEIVERS: &str = include_str!("words/receivers.txt");

/// These answer a poll, where they are not its marks.
const ANSWERS: &str = include_str!("words/answers.txt");

/// These stand for nobody. What pandas and R write for a missing value does too, but Nan is a name.
const NOBODY: &str = "none (none) nobody no-one n/a #n/a n.a. null unknown tbd ? - --";
const MISSING: [&str; 4] = ["", "NaN", "nan", "NA"];

pub fn is_among(list: &str, word: &str) -> bool {
    list.contains(word) && list.split_ascii_whitespace().any(|it| it == word)
}

/// A heading without its number, as in `Person 2`.
pub fn stem(cell: &str) -> String {
    folded(cell).trim_end_matches(|it: char| !it.is_alphabetic()).to_owned()
}

pub fn has_a_word_of(lists: &[&str], cell: &str) -> bool {
    stem(cell).split([' ', '_', '/', '"']).any(|word| lists.iter().any(|list| is_among(list, word)))
}

/// The word is [`folded`].
pub fn heads_rows(word: &str) -> bool {
    is_among(ROWS, word) || is_among(PEOPLE, word)
}

pub fn heads_holes(cell: &str) -> bool {
    has_a_word_of(&[ROWS, PEOPLE, HOLES, RECEIVERS], cell)
}

/// As in `Year,Receiver,Giver`.
pub fn puts_the_receiver_first(header: &str) -> bool {
    let mut cells = header.split(DELIMITERS).filter(|it| !is_among("year date", &stem(it)));
    cells.next().is_some_and(|first| has_a_word_of(&[RECEIVERS], first)) && cells.next().is_some()
}

/// Whether only a form or an export would have this cell on its first line.
pub fn heads_an_export(cell: &str) -> bool {
    let stem = stem(cell).replace('_', " ");
    stem.ends_with(" name") || is_among("timestamp email e-mail", stem.trim_end_matches(" address"))
}

/// Whether a header shows that not all cells below are names: of people, or of rows and their choices.
pub fn has_other_fields(header: &[&str], are_all_people: bool) -> bool {
    let is_facts = |cell: &str| has_a_word_of(&[NOTES, FACTS], cell);
    let is_people = |cell: &str| is_among(PEOPLE, &stem(cell));
    let is_known = header.iter().any(|cell| heads_holes(cell) || is_facts(cell));
    let is_other = |(field, cell): (usize, &&str)| match field {
        _ if cell.is_empty() || !is_known => field == 0 && cell.is_empty(),
        _ if are_all_people => !is_people(cell),
        0 => stem(cell) == "timestamp",
        _ => is_facts(cell) || heads_an_export(cell) && !is_people(header[0]),
    };
    header.len() > 1 && header.iter().enumerate().any(is_other)
}

/// Whether a line of a sheet with this label is about the board, and no part of it.
pub fn heads_a_margin(label: &str) -> bool {
    let word = label.trim_end_matches(':');
    is_among("name who", word) || is_among(NOTES, word) || heads_sums(word) || heads_an_export(word)
}

/// Such as `total`, `total:` and `grand total`.
pub fn heads_sums(label: &str) -> bool {
    is_among(SUMS, label.trim_end_matches(':')) || has_a_word_of(&["total"], label)
}

pub fn is_an_answer(word: &str) -> bool {
    is_among(ANSWERS, word) || word == "if need be" || is_nobody(word)
}

pub fn is_nobody(cell: &str) -> bool {
    MISSING.contains(&cell) || is_among(NOBODY, &cell.to_lowercase().replace(' ', "-"))
}
