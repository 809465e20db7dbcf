//! English words that people put at the top of a column. They rank readings, and never make one sure.

use super::text::spelling::folded;

/// These head the first field of a list.
const ROWS: &str = "name names person people participant participants member members household \
                    households group groups giver student worker employee row from source";

/// These head a field of people.
const PEOPLE: &str = "name names person people participant participants member members partner \
                      partners spouse husband wife child children kid kids parent adult student \
                      employee friend sibling";

/// These head facts about a line, which are no choices and no squares.
const NOTES: &str = "id email e-mail note notes comment comments remarks";
const FACTS: &str = "timestamp index phone mobile address age weight value score cost price count \
                     total rank priority";

/// These head a field of holes too.
const HOLES: &str = "who whom when what where to target receiver recipient santa giftee gives \
                     column col day days date dates time slot shift job jobs task room seat team \
                     role staff not exclude excluded blocked unavailable away";

const SUMS: &str = "total totals sum count";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// A heading without its number, as in `Person 2`.
pub fn stem(cell: &str) -> String {
    folded(cell).trim_end_matches(|it: char| !it.is_alphabetic()).to_owned()
}

fn any_word(cell: &str, is_heading: fn(&str) -> bool) -> bool {
    stem(cell).split([' ', '_', '/']).any(is_heading)
}

pub fn heads_rows(word: &str) -> bool {
    is_among(ROWS, word)
}

pub fn heads_people(cell: &str) -> bool {
    is_among(PEOPLE, &stem(cell))
}

pub fn heads_facts(cell: &str) -> bool {
    any_word(cell, |word| is_among(NOTES, word) || is_among(FACTS, word))
}

/// Whether only a form or an export would have this cell on its first line.
pub fn heads_an_export(cell: &str) -> bool {
    let stem = stem(cell);
    stem.ends_with(" name")
        || stem.ends_with("_name")
        || is_among("timestamp email e-mail", stem.trim_end_matches(" address"))
}

/// Whether a line of a sheet with this label is more likely about the board than a part of it.
pub fn heads_a_margin(word: &str) -> bool {
    word == "name" || is_among(NOTES, word) || heads_sums(word) || heads_an_export(word)
}

pub fn heads_sums(cell: &str) -> bool {
    is_among(SUMS, &folded(cell))
}

pub fn heads_holes(cell: &str) -> bool {
    any_word(cell, |word| [ROWS, PEOPLE, HOLES].iter().any(|list| is_among(list, word)))
}
