//! The fields of CSV.

use std::ops::ControlFlow;

/// Takes each cell's offset and text, and may ask for no more.
pub trait Visitor<'a>: FnMut(usize, &'a str) -> ControlFlow<()> {}
impl<'a, F: FnMut(usize, &'a str) -> ControlFlow<()>> Visitor<'a> for F {}

/// Visits the fields of the record that starts `text`, and returns its length. It ends with its
/// line, unless the break is in quotes.
pub fn delimited<'a>(text: &'a str, delimiter: char, visit: &mut impl Visitor<'a>) -> usize {
    let cell_end =
        |from: usize| text[from..].find([delimiter, '\n']).map_or(text.len(), |len| from + len);
    let mut at = 0;
    loop {
        let start = text.len()
            - text[at..].trim_start_matches(|it| it != delimiter && matches!(it, ' ' | '\t')).len();
        let (cell, end) = quotation(&text[start..], '"')
            .map(|inside| (inside, start + inside.len() + 2))
            .filter(|&(_, after)| text[after..cell_end(after)].trim().is_empty())
            .map(|(inside, after)| (inside, cell_end(after)))
            .unwrap_or_else(|| {
                let end = cell_end(start);
                (&text[start..end], end)
            });
        if visit(start, cell.trim()).is_break() || !text[end..].starts_with(delimiter) {
            return end;
        }
        at = end + delimiter.len_utf8();
    }
}

/// What is between the quote that starts the text and its partner. A doubled quote is no partner.
pub fn quotation(text: &str, quote: char) -> Option<&str> {
    let inside = text.strip_prefix(quote)?;
    let mut end = inside.find(quote)?;
    while inside[end + 1..].starts_with(quote) {
        end += 2 + inside[end + 2..].find(quote)?;
    }
    Some(&inside[..end])
}

/// A field as it was meant, with its doubled quotes single.
pub fn unescaped(field: &str) -> String {
    field.replace("\"\"", "\"")
}

/// The delimiter that Excel's first line, `sep=;`, names.
pub fn declared_delimiter(text: &str) -> Option<char> {
    let line = text.trim_start().lines().next()?.trim_start_matches('"');
    line.get(..4).filter(|start| start.eq_ignore_ascii_case("sep="))?;
    line[4..].chars().next()
}
