//! The tokenizer: the ways in which a row is split into cells.

use std::mem;

/// What people and spreadsheets put between cells.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// As many as a spreadsheet has columns. Splitting stops once a row has more.
pub const MAX_CELLS: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// CSV, in which a cell may be empty.
    Delimited(char),
    /// A row of a Markdown table.
    Piped,
    /// A character for each cell. The row may be a string in a program, as in `'##.',`.
    Packed,
    /// A label, a space, and then packed cells.
    LabelAndPacked,
    Spaced,
    /// Two spaces or more between cells, which may hold single ones, as pandas prints.
    Aligned,
    /// The inside of brackets: commas, spaces and line breaks all separate.
    List,
}

impl Dialect {
    /// Whether a cell can be empty, and so a line can leave off its last cells.
    pub fn has_empty_cells(self) -> bool {
        matches!(self, Self::Delimited(_) | Self::Piped)
    }

    pub fn cells(self, row: &str) -> Vec<&str> {
        self.split(row).0
    }

    /// The cells of the row that starts `text`, and its length. It ends with its line, unless the
    /// break is in quotes; a list is the whole text.
    pub fn split(self, text: &str) -> (Vec<&str>, usize) {
        let line = text.split('\n').next().unwrap_or(text);
        let row = line.trim();
        let cells = match self {
            Self::Delimited(delimiter) => return delimited(text, delimiter),
            Self::List => return (separated(text, &[' ', '\t', '\n', ',']), text.len()),
            Self::Spaced => separated(line, &[' ', '\t']),
            Self::Aligned => kept(row.split("  ").map(str::trim).filter(|cell| !cell.is_empty())),
            Self::Piped => {
                let mut cells = kept(between_bars(row.strip_prefix('|').unwrap_or(row)));
                cells.pop_if(|last| last.is_empty());
                cells
            }
            Self::Packed => kept(packed(row)),
            Self::LabelAndPacked => match row.rsplit_once([' ', '\t']) {
                Some((label, squares)) => kept([label.trim()].into_iter().chain(packed(squares))),
                None => vec![row],
            },
        };
        (cells, line.len())
    }
}

/// What is inside a row that is one string, with or without a comma after it.
pub fn unquoted(row: &str) -> Option<&str> {
    let string = row.strip_suffix(',').unwrap_or(row);
    either_quotation(string).filter(|inside| inside.len() + 2 == string.len())
}

fn kept<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    cells.take(MAX_CELLS + 1).collect()
}

/// A bar after a backslash is text.
fn between_bars(row: &str) -> impl Iterator<Item = &str> {
    let bars = row.match_indices('|').map(|(at, _)| at).filter(|&at| !row[..at].ends_with('\\'));
    let mut start = 0;
    bars.chain([row.len()]).map(move |end| row[mem::replace(&mut start, end + 1)..end].trim())
}

fn packed(row: &str) -> impl Iterator<Item = &str> {
    unquoted(row).unwrap_or(row).split_inclusive(|_| true)
}

fn delimited(text: &str, delimiter: char) -> (Vec<&str>, usize) {
    let cell_end =
        |from: usize| text[from..].find([delimiter, '\n']).map_or(text.len(), |len| from + len);
    let is_padding = |it: char| it != delimiter && matches!(it, ' ' | '\t');
    let mut cells = Vec::new();
    let mut at = 0;
    loop {
        // Most cells of a large board are one letter or digit.
        if let [mark, next, ..] = text.as_bytes()[at..]
            && mark.is_ascii_alphanumeric()
            && char::from(next) == delimiter
            && next.is_ascii()
            && cells.len() < MAX_CELLS
        {
            cells.push(&text[at..=at]);
            at += 2;
            continue;
        }
        let start = text.len() - text[at..].trim_start_matches(is_padding).len();
        let in_quotes = quotation(&text[start..], '"').and_then(|inside| {
            let after = start + inside.len() + 2;
            let end = cell_end(after);
            text[after..end].trim().is_empty().then_some((inside, end))
        });
        let (cell, end) = in_quotes.unwrap_or_else(|| {
            let end = cell_end(start);
            (&text[start..end], end)
        });
        cells.push(cell.trim());
        if cells.len() > MAX_CELLS || !text[end..].starts_with(delimiter) {
            return (cells, end);
        }
        at = end + delimiter.len_utf8();
    }
}

/// Splits at runs of separators. Two commas in one run have an empty cell between them.
fn separated<'a>(mut rest: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut cells = Vec::new();
    while cells.len() <= MAX_CELLS {
        let next = rest.trim_start_matches(separators);
        let gap = &rest[..rest.len() - next.len()];
        let commas = gap.matches(',').skip(usize::from(!cells.is_empty()));
        cells.extend(commas.take(MAX_CELLS).map(|comma| &comma[..0]));
        let (cell, len) = match either_quotation(next) {
            Some(inside) => (inside.trim(), inside.len() + 2),
            None if next.is_empty() => break,
            None => {
                let len = next.find(separators).unwrap_or(next.len());
                (&next[..len], len)
            }
        };
        cells.push(cell);
        rest = &next[len..];
    }
    cells
}

fn either_quotation(text: &str) -> Option<&str> {
    quotation(text, '"').or_else(|| quotation(text, '\''))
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
