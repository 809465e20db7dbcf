//! Text that is fit for a message.

use std::path::Path;

/// Text from outside, fit to echo: in quotes, cut short, and with control characters escaped.
pub fn quoted(text: &str) -> String {
    format!("'{}'", printable(text, 32))
}

pub fn path_name(path: &Path) -> String {
    printable(&path.to_string_lossy(), 300)
}

/// At most `limit` characters of the text, with those that a terminal would act on escaped.
pub fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    let mut rest = text.chars();
    for next in rest.by_ref().take(limit) {
        if acts_on_terminals(next) {
            shown.extend(next.escape_debug());
        } else {
            shown.push(next);
        }
    }
    if rest.next().is_some() { shown + "..." } else { shown }
}

/// Control characters, and those that reverse the text after them.
pub fn acts_on_terminals(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as one word of a shell's command line, so that advice can be pasted.
pub fn shell_word(text: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || ",.-_/:+@%".contains(it);
    let text = printable(text, 300);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text,
        false => format!("'{}'", text.replace('\'', "'\\''")),
    }
}

/// The first few of some items, and how many more there are.
pub fn first_few(items: &mut dyn ExactSizeIterator<Item = String>) -> String {
    /// Enough for a year's leavers, and few enough that people read them.
    const NAMED: usize = 8;
    let more = items.len().saturating_sub(NAMED);
    let names = Vec::from_iter(items.take(NAMED)).join(", ");
    if more == 0 { names } else { format!("{names} and {more} more") }
}

/// The [`first_few`] items after what was `done` to them, if there is any.
pub fn some_of(done: &str, items: &mut dyn ExactSizeIterator<Item = String>) -> Option<String> {
    (items.len() > 0).then(|| format!("{done} {}", first_few(items)))
}

/// So many lines of a kind, by the first of them.
pub fn lines_from(first: &str, lines: usize, noun: &str) -> String {
    match lines {
        1 => quoted(first),
        _ => format!("{}, from {} on", counted(lines, noun), quoted(first)),
    }
}

/// A number with its noun, which takes a plain plural.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
