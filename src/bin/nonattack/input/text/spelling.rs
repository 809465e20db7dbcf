//! When two cells say the same thing.

use std::borrow::Cow;

use super::decode;
use crate::failure::{Failure, Result, quoted};

/// One spelling for a name: in lower case, with single spaces and the punctuation of ASCII.
pub fn folded(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
    let unquoted = |it: char| match it {
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' => '"',
        _ => it,
    };
    let name: String = unescaped(name).chars().filter_map(decode::plain).map(unquoted).collect();
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if is_garbled(&name) { name } else { name.to_lowercase() }
}

/// One spelling for a mark: [`folded`], and with `1.0` and `1.000e+00` as `1`.
pub fn canonical(cell: &str) -> Cow<'_, str> {
    if matches!(cell.as_bytes(), [character] if !character.is_ascii_uppercase()) {
        return cell.into();
    }
    let cell = folded(cell);
    let (mantissa, exponent) = cell.split_once('e').unwrap_or((&cell, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let is_zeros = |digits: &str| digits.bytes().all(|digit| digit == b'0');
    let is_digit = matches!(whole.as_bytes(), [b'0'..=b'9']) && is_zeros(fraction);
    let exponent = exponent.trim_start_matches(['+', '-']);
    if is_digit && !exponent.is_empty() && is_zeros(exponent) {
        whole.to_owned().into()
    } else {
        cell.into()
    }
}

/// A field of CSV as it was meant, with its doubled quotes single.
pub fn unescaped(field: &str) -> String {
    field.replace("\"\"", "\"")
}

pub fn is_address(cell: &str) -> bool {
    !cell.contains([' ', ',', ';'])
        && cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

/// Whether a cell is bytes of some other code page. They have no letter case, so that two different
/// ones never become one.
pub fn is_garbled(cell: &str) -> bool {
    let high_bytes = cell.chars().filter(|it| ('\u{80}'..='\u{ff}').contains(it)).count();
    cell.contains(|it: char| it.is_control() && !it.is_ascii() || it == char::REPLACEMENT_CHARACTER)
        || high_bytes > 1 && !cell.contains(|it: char| it.is_ascii_alphabetic())
}

/// Refuses a mark or name that has lost a character, since that may be all that set it apart.
pub fn refuse_lossy(cell: &str) -> Result<()> {
    if !cell.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(());
    }
    Err(Failure::new(
        format!("{} has lost a character", quoted(cell)),
        "save the original file as UTF-8",
    ))
}

/// An accent that is typed after its letter.
pub fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}')
}

/// A name with a `?` for each letter outside ASCII, however its accents are written.
pub fn outline(name: &str) -> String {
    let mut outline = String::new();
    for character in folded(name).chars() {
        if is_accent(character) {
            outline.pop();
        }
        outline.push(if character.is_ascii() { character } else { '?' });
    }
    outline
}

/// Whether two names may look the same, with accents that one types apart from their letters.
pub fn may_differ_only_in_encoding(name: &str, other: &str) -> bool {
    name.contains(is_accent) != other.contains(is_accent) && outline(name) == outline(other)
}
