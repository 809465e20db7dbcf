//! Known words: those that people put at the head of a line, and those that stand for nobody.

use super::text::spelling::folded;

/// These head the first field of a list.
const ROWS: &str = "who household households group groups giver worker teacher mentor volunteer \
                    guest player row from source";

/// These head a field of people.
const PEOPLE: &str = "name names person people participant participants member members partner \
                      partners spouse husband wife child children kid kids parent adult student \
                      employee friend sibling";

/// These head facts about a line, which are no choices and no squares.
const NOTES: &str = "id email e-mail note notes comment comments remark remarks reason timestamp \
                     phone address age";
const FACTS: &str = "index mobile weight value score cost price count total rank priority";

/// These head a field of holes too.
const HOLES: &str = "whom when what where to santa gives column col day days date dates time slot \
                     shift job jobs task room seat team role staff not exclude excluded blocked \
                     unavailable away year";
const RECEIVERS: &str = "target receiver recipient giftee";

const SUMS: &str = "total totals subtotal sum count gesamt summe anzahl totaal totale totalt somme \
                    razem celkem yhteensä итого всего 合計 合计 总计";

const SECTIONS: &str = "morning afternoon evening night shift team week weekend";

/// These answer a poll, where they are not its marks.
const ANSWERS: &str = "yes no maybe perhaps y n x ok ? ja nein oui non";

const NOBODY: [&str; 13] = [
    "none", "(none)", "nobody", "no one", "n/a", "#n/a", "n.a.", "null", "unknown", "tbd", "?",
    "-", "--",
];

pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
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
