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

/// A number with its noun, which takes a plain plural.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
