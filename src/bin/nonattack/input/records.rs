//! The lines of a list as rows of cells. They are split as a sheet's are, but not kept, since a list
//! of pairs may have millions.

use std::ops::ControlFlow;

use super::{
    dialect::{Dialect, is_table_rule},
    document::Document,
    quoting::declared_delimiter,
    text::is_fence,
};
use crate::failure::{Failure, Place, Result, counted};

/// Of those that split equally many lines, the last is the file's.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// As many as a spreadsheet has columns, and four times the names that a board can have.
const MAX_CELLS: usize = 1 << 14;

/// A Markdown table's rule is looked for on so many lines.
const TOP_LINES: usize = 20;

/// A line that has something in it.
pub struct Record {
    pub place: Place,
    /// As they were written, up to the last that is not empty.
    pub cells: Vec<String>,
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

pub struct Records<'a> {
    document: Document<'a>,
    splitting: Splitting,
    usual: Option<Dialect>,
    /// Whether `#Ann` is a name, as it is where every line starts so.
    has_tags: bool,
    rest: &'a str,
    line: u64,
    /// The place of the first comment, and how many there have been.
    first_comment: Option<Place>,
    comments: usize,
}

impl Record {
    /// The cells that are not empty.
    pub fn names(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    pub fn cell(&self, field: usize) -> &str {
        self.cells.get(field).map_or("", String::as_str)
    }

    /// Whether an empty line lies between this and the next.
    pub fn is_apart_from(&self, next: &Self) -> bool {
        next.place.line > self.place.line + 1
    }
}

impl<'a> Records<'a> {
    pub fn new(document: Document<'a>, splitting: Splitting) -> Self {
        let text = document.text;
        let has_tags =
            text.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#'));
        let lines = || text.lines().map(str::trim_start).filter(|line| !is_comment(line, has_tags));
        let lines_split = |delimiter: char| lines().filter(|line| splits(line, delimiter)).count();
        let commonest =
            DELIMITERS.map(|it| (lines_split(it), it)).into_iter().max_by_key(|&(lines, _)| lines);
        let delimiter = declared_delimiter(text)
            .or(commonest.filter(|&(lines, _)| lines > 0).map(|(_, delimiter)| delimiter))
            .or((splitting != Splitting::Names).then_some(' '));
        let is_markdown = text.lines().skip(1).take(TOP_LINES).any(is_table_rule);
        let usual =
            if is_markdown { Some(Dialect::Piped) } else { delimiter.map(Dialect::Delimited) };
        Self {
            document,
            splitting,
            usual,
            has_tags,
            rest: text,
            line: 1,
            first_comment: None,
            comments: 0,
        }
    }

    /// Whether any line has a comma, a semicolon or a tab.
    pub fn is_delimited(&self) -> bool {
        self.usual.is_some_and(|dialect| dialect != Dialect::Delimited(' '))
    }

    /// What has been skipped so far.
    pub fn remark(&self) -> Option<String> {
        let line = self.first_comment?.line;
        Some(format!("skipped {} from line {line} on", counted(self.comments, "comment")))
    }

    fn dialect_of(&self, line: &str) -> Dialect {
        match self.usual {
            Some(Dialect::Delimited(usual))
                if self.splitting != Splitting::Fields && !splits(line, usual) =>
            {
                Dialect::Delimited(
                    DELIMITERS.into_iter().find(|&it| splits(line, it)).unwrap_or(usual),
                )
            }
            usual => usual.unwrap_or(Dialect::Delimited(',')),
        }
    }

    /// Splits the record that comes next, and passes over it.
    fn take_cells(&mut self, line: &str) -> Vec<String> {
        let dialect = self.dialect_of(line);
        let mut cells = Vec::new();
        let mut is_commented = false;
        let len = dialect.split(self.rest, &mut |_, cell| {
            let (cell, starts_a_comment) = if self.splitting == Splitting::Fields {
                (cell, false)
            } else {
                before_comment(cell)
            };
            if !is_commented && (!cell.is_empty() || dialect != Dialect::Delimited(' ')) {
                cells.push(self.document.name(cell));
            }
            is_commented |= starts_a_comment;
            if cells.len() > MAX_CELLS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.pass(len);
        cells
    }

    fn pass(&mut self, len: usize) {
        self.line += 1 + self.rest[..len].matches('\n').count() as u64;
        self.rest = self.rest.get(len + 1..).unwrap_or_default();
    }

    fn next_line(&self) -> Option<&'a str> {
        self.rest.lines().next()
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        while let Some(line) = self.next_line() {
            let place = Place { line: self.line, column: None };
            let is_comment = is_comment(line.trim_start(), self.has_tags);
            if is_comment {
                self.first_comment.get_or_insert(place);
                self.comments += 1;
            }
            if is_comment
                || is_fence(line)
                || is_table_rule(line)
                || self.line == 1 && declared_delimiter(line).is_some()
            {
                self.pass(line.len());
                continue;
            }
            let mut cells = self.take_cells(line);
            if cells.len() > MAX_CELLS {
                let what = format!("this line has more than {MAX_CELLS} cells");
                return Some(Err(Failure::new(what, "give each name once").at(place)));
            }
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !cells.is_empty() {
                return Some(Ok(Record {
                    place,
                    cells,
                    is_ruled: self.next_line().is_some_and(is_table_rule),
                }));
            }
        }
        None
    }
}

fn splits(line: &str, delimiter: char) -> bool {
    line.split('"').step_by(2).any(|unquoted| unquoted.contains(delimiter))
}

/// `#3` is a name, and a `#` alone heads a field of numbers.
fn is_comment(line: &str, has_tags: bool) -> bool {
    let Some(rest) = line.trim_start_matches('"').strip_prefix('#') else { return false };
    match rest.trim_start_matches('"').chars().next() {
        None | Some(' ' | '#') => true,
        Some(next) => !has_tags && !next.is_ascii_digit() && !DELIMITERS.contains(&next),
    }
}

/// A cell without a comment that starts in it, and whether one does. `Room # 3` has none.
fn before_comment(cell: &str) -> (&str, bool) {
    let starts_one = |&(at, _): &(usize, &str)| {
        let mut after = cell[at + 1..].chars();
        (at == 0 || cell[..at].ends_with(' '))
            && after.next().map_or(at == 0, |next| {
                next == ' ' && !after.next().is_some_and(|it| it.is_ascii_digit())
            })
    };
    cell.match_indices('#')
        .find(starts_one)
        .map_or((cell, false), |(at, _)| (cell[..at].trim_end(), true))
}
