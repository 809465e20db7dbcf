//! The lines of a list as rows of cells. They are not kept, since a list of pairs may have millions.

use super::{
    dialect::{DELIMITERS, Dialect, MAX_CELLS},
    markup::Markup,
    separator::{self, splits, whole_lines},
};
use crate::failure::{Failure, Place, Result, lines_from, quoted};

/// A line that has something in it.
#[derive(Clone)]
pub struct Record<'a> {
    pub place: Place,
    /// Up to the last that is not empty.
    pub cells: Vec<&'a str>,
    /// Whether the file itself says that this is a header.
    pub is_ruled: bool,
}

/// How lines are split.
#[derive(Clone, Copy, PartialEq)]
pub enum Splitting {
    /// At the file's delimiter, or at another on a line that lacks it.
    Names,
    /// The same, and at spaces in a file with no delimiter.
    Words,
    /// As words, but at one delimiter throughout, so that fields keep their places.
    Fields,
}

#[derive(Clone)]
pub struct Records<'a> {
    splitting: Splitting,
    usual: Dialect,
    /// Whether `#Ann` is a name, as it is where every line starts so.
    has_tags: bool,
    /// Whether a `#` may start a comment at all.
    pub has_comments: bool,
    rest: &'a str,
    line: u64,
}

impl<'a> Record<'a> {
    /// The cells that are not empty.
    pub fn names(&self) -> Vec<&'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty()).collect()
    }

    pub fn cell(&self, field: usize) -> &'a str {
        self.cells.get(field).copied().unwrap_or_default()
    }

    pub fn is_one_name(&self) -> bool {
        self.names().len() == 1
    }

    /// Whether an empty line lies between this and the next.
    pub fn is_apart_from(&self, next: &Self) -> bool {
        next.place.line > self.place.line + 1
    }
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, splitting: Splitting) -> Result<Self> {
        let lines = || whole_lines(text).map(str::trim_start);
        let has_tags = lines().all(|line| line.trim().is_empty() || line.starts_with('#'));
        let usual = match Markup::dialect(text) {
            Some(declared) => declared,
            None => {
                let found = separator::of(&mut lines().filter(|line| !is_comment(line, has_tags)))?;
                Dialect::Delimited(found.unwrap_or(if splitting == Splitting::Names {
                    ','
                } else {
                    ' '
                }))
            }
        };
        Ok(Self { splitting, usual, has_tags, has_comments: true, rest: text, line: 1 })
    }

    pub fn is_spaced(&self) -> bool {
        self.usual == Dialect::Delimited(' ')
    }

    /// What is skipped from here on.
    pub fn remark(&self) -> Option<String> {
        let is_skipped =
            |line: &&str| self.has_comments && is_comment(line.trim_start(), self.has_tags);
        let mut comments = whole_lines(self.rest).filter(is_skipped);
        Some(format!("skipped {}", lines_from(comments.next()?, 1 + comments.count(), "comment")))
    }

    fn dialect_of(&self, line: &str) -> Dialect {
        match self.usual {
            Dialect::Delimited(it) if self.splitting != Splitting::Fields && !splits(line, it) => {
                DELIMITERS
                    .into_iter()
                    .find(|&it| splits(line, it))
                    .map_or(self.usual, Dialect::Delimited)
            }
            usual => usual,
        }
    }

    /// Splits the record that comes next, and passes over it.
    fn take_cells(&mut self, line: &str) -> Result<Vec<&'a str>> {
        let dialect = self.dialect_of(line);
        if self.splitting == Splitting::Names && dialect != self.usual && line.contains(", ") {
            self.pass(line.len());
            let what = format!("{} may be one name, or several", quoted(line));
            let cure = "put double quotes round it, or separate them as on the other lines";
            return Err(Failure::new(what, cure));
        }
        let (mut cells, len) = dialect.split(self.rest);
        self.pass(len);
        if cells.len() > MAX_CELLS {
            let what = format!("this line has more than {MAX_CELLS} cells");
            return Err(Failure::new(what, "give each name once"));
        }
        let comment = |(at, cell): (usize, &&'a str)| Some((at, before_comment(cell)?));
        if self.has_comments
            && self.splitting != Splitting::Fields
            && let Some((at, name)) = cells.iter().enumerate().find_map(comment)
        {
            cells.splice(at.., [name]);
        }
        cells.retain(|cell| !cell.is_empty() || dialect != Dialect::Delimited(' '));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(cells)
    }

    fn pass(&mut self, len: usize) {
        self.line += 1 + self.rest[..len].matches('\n').count() as u64;
        self.rest = self.rest.get(len + 1..).unwrap_or_default();
    }

    fn next_line(&self) -> Option<&'a str> {
        whole_lines(self.rest).next()
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(line) = self.next_line() {
            let place = Place::line(self.line);
            if self.has_comments && is_comment(line.trim_start(), self.has_tags)
                || Markup::of(line).is_some()
            {
                self.pass(line.len());
            } else {
                let cells = match self.take_cells(line) {
                    Ok(cells) if cells.is_empty() => continue,
                    cells => cells.map_err(|failure| failure.at(place)),
                };
                let is_ruled = self.next_line().and_then(Markup::of) == Some(Markup::Rule);
                return Some(cells.map(|cells| Record { place, cells, is_ruled }));
            }
        }
        None
    }
}

/// `#3` is a name, and a `#` alone heads a field of numbers.
fn is_comment(line: &str, has_tags: bool) -> bool {
    let Some(rest) = line.trim_start_matches('"').strip_prefix('#') else { return false };
    match rest.trim_start_matches('"').chars().next() {
        None | Some(' ' | '#') => true,
        Some(next) => !has_tags && !next.is_ascii_digit() && !DELIMITERS.contains(&next),
    }
}

/// The part of a cell before a comment, if one starts in it. `Room # 3` has none.
fn before_comment(cell: &str) -> Option<&str> {
    cell.match_indices('#').find_map(|(at, _)| {
        let is_comment = match cell.as_bytes()[at + 1..] {
            [] => at == 0,
            [b' ', b'0'..=b'9', ..] => false,
            [next, ..] => next == b' ' && (at == 0 || cell[..at].ends_with(' ')),
        };
        is_comment.then(|| cell[..at].trim_end())
    })
}
