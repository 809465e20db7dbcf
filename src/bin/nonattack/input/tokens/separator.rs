//! **Cells come before meaning:** quotes are resolved first, and only then is the separator chosen.

use std::iter;

use super::dialect::{DELIMITERS, quotation};
use crate::failure::{Failure, Place, Result};

/// How a file uses one of the delimiters outside its quotes.
#[derive(Clone, Copy)]
struct Usage {
    delimiter: char,
    /// The lines that it splits, and the first of them.
    lines: usize,
    first_line: usize,
    /// Whether a space always follows it.
    is_prose: bool,
    /// Whether it stands next to a cell in quotes, as only the separator does.
    meets_quotes: bool,
}

/// The lines of a text. A line break in a quoted cell ends none.
pub fn whole_lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let mut line = rest.lines().next()?;
        if line.contains('"') {
            let last = outside_quotes(rest).last().unwrap_or(line);
            line = &rest[..last.as_ptr().addr() - rest.as_ptr().addr() + last.len()];
        }
        rest = rest.get(line.len() + 1..).unwrap_or_default();
        Some(line)
    })
}

/// The stretches of the first line that lie between its quoted cells.
fn outside_quotes(text: &str) -> impl Iterator<Item = &str> {
    let is_at_an_edge =
        |next: Option<char>| next.is_none_or(|it| it == '\n' || DELIMITERS.contains(&it));
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest.take()?;
        for (at, found) in text.match_indices(['"', '\n']) {
            if found == "\n" {
                return Some(&text[..at]);
            } else if is_at_an_edge(text[..at].trim_end_matches(' ').chars().next_back())
                && let Some(inside) = quotation(&text[at..], '"')
                && let after = &text[at + inside.len() + 2..]
                && is_at_an_edge(after.trim_start_matches(' ').chars().next())
            {
                rest = Some(after);
                return Some(&text[..at]);
            }
        }
        Some(text)
    })
}

pub fn splits(line: &str, delimiter: char) -> bool {
    line.contains(delimiter) && outside_quotes(line).any(|it| it.contains(delimiter))
}

/// The separator of some whole lines, unless they have none.
///
/// The one that splits the most lines fits. So does another that splits the first of those lines and
/// half as many. Of two that fit, one that is always followed by a space is prose.
pub fn of(lines: &mut dyn Iterator<Item = &str>) -> Result<Option<char>> {
    let mut usages = DELIMITERS.map(Usage::none);
    for (number, line) in lines.enumerate() {
        usages.iter_mut().for_each(|usage| usage.add(number, line));
    }
    // Of equals, the tab comes last: nobody types one into a cell.
    usages.sort_by_key(|usage| usage.lines);
    let [_, rival, most] = usages;
    let rival_fits = 2 * rival.lines >= most.lines && rival.first_line <= most.first_line;
    let is_tied = rival.lines == most.lines;
    let chosen = match (most.is_prose, rival.is_prose) {
        _ if most.lines == 0 => return Ok(None),
        _ if !rival_fits || most.delimiter == '\t' => most,
        _ if most.meets_quotes != rival.meets_quotes => {
            [rival, most][usize::from(most.meets_quotes)]
        }
        (false, true) => most,
        (true, false) if is_tied => rival,
        (false, false) | (true, true) if !is_tied => most,
        _ => {
            let [one, other] = [most, rival].map(|usage| usage.delimiter);
            let what = format!("the cells may be separated by {one:?} or by {other:?}");
            let cure = format!("say which on a new first line: sep={one} or sep={other}");
            return Err(Failure::new(what, cure).at(Place::line(1)));
        }
    };
    Ok(Some(chosen.delimiter))
}

impl Usage {
    fn none(delimiter: char) -> Self {
        Self { delimiter, lines: 0, first_line: usize::MAX, is_prose: true, meets_quotes: false }
    }

    fn add(&mut self, number: usize, line: &str) {
        if !splits(line, self.delimiter) {
            return;
        }
        self.lines += 1;
        self.first_line = self.first_line.min(number);
        for (quoted_cells_before, stretch) in outside_quotes(line).enumerate() {
            let is_last =
                stretch.as_bytes().as_ptr_range().end == line.as_bytes().as_ptr_range().end;
            self.is_prose = self.is_prose
                && stretch.split(self.delimiter).skip(1).all(|it| it.starts_with(' '));
            self.meets_quotes |= quoted_cells_before > 0 && stretch.starts_with(self.delimiter)
                || !is_last && stretch.ends_with(self.delimiter);
        }
    }
}
