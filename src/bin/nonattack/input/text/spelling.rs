//! When two cells say the same thing.

use std::borrow::Cow;

use super::decode;
use crate::failure::{Failure, Result};

/// Each Latin letter, and then its accented forms.
const ACCENTED: &str = "aàáâãäåāăąảạấầẩẫậắằẳẵặ cçćĉċč dďđ eèéêëēĕėęěẻẽẹếềểễệ gĝğġģ iìíîïĩīĭįıỉị kķ lĺļľł \
    nñńņň oòóôõöøōŏőơỏọốồổỗộớờởỡợ rŕř sśŝşšș tţťț uùúûüũūŭůűųưủụứừửữự yýÿỳỷỹỵ zźżž";

/// One spelling for a name: in lower case, with single spaces and the punctuation of ASCII.
pub fn folded(name: &str) -> String {
    let is_plain = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_alphanumeric);
    if name.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
        return name.to_ascii_lowercase();
    }
    let unquoted = |it: char| match it {
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' => '"',
        _ => it,
    };
    let name: String = unescaped(name).chars().filter_map(decode::plain).map(unquoted).collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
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

/// A cell as it was meant: without the doubled quotes of CSV, or the `\|` of Markdown.
pub fn unescaped(field: &str) -> String {
    field.replace("\"\"", "\"").replace("\\|", "|")
}

pub fn is_number(cell: &str) -> bool {
    cell.contains(|it: char| it.is_ascii_digit()) && cell.replace(',', ".").parse::<f64>().is_ok()
}

pub fn is_address(cell: &str) -> bool {
    !cell.contains([' ', ',', ';'])
        && cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

/// Refuses a mark or name that has lost a character, since that may be all that set it apart.
pub fn refuse_lossy(cell: &str) -> Result<()> {
    if !cell.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(());
    }
    Err(Failure::of(cell, "has lost a character", "save the original file as UTF-8"))
}

/// The words of a name, [`folded`], without punctuation and without the accents of Latin letters.
pub fn bare_words(name: &str) -> Vec<String> {
    let unaccented = |letter: char| {
        let forms = ACCENTED.split(' ').find(|forms| !letter.is_ascii() && forms.contains(letter));
        forms.and_then(|forms| forms.chars().next()).unwrap_or(letter)
    };
    let is_accent = |it: char| matches!(it, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}');
    let name: String = folded(name).chars().filter(|&it| !is_accent(it)).map(unaccented).collect();
    let words = name.split(|it: char| it == ' ' || it.is_ascii_punctuation());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The [`bare_words`] of a name as one. Numbers stay apart, so that `1/2` is not `12`.
pub fn bare(name: &str) -> String {
    let is_digit = |it: char| it.is_ascii_digit();
    bare_words(name).iter().fold(String::new(), |so_far, word| {
        let gap = if so_far.ends_with(is_digit) && word.starts_with(is_digit) { " " } else { "" };
        so_far + gap + word
    })
}
