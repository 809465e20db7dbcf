//! The rows or the columns of a sheet, where they pass an area.

use std::{collections::HashSet, ops::Range};

use super::{cells::Sheet, words::Word};
use crate::{
    failure::{Place, quoted},
    input::{
        headings::heads_a_margin,
        kinds::Kind,
        tokens::{Area, Axis, Dialect, column_name},
    },
};

pub struct Side<'a> {
    pub sheet: &'a Sheet<'a>,
    pub axis: Axis,
    /// The area's own lines, and those of its crossing lines that have something in them.
    pub own: Range<usize>,
    pub across: Vec<usize>,
    /// The crossing lines that label it, in the order of the file.
    pub label_lines: Vec<usize>,
    /// The labels of its own lines that have something in them. One may be empty.
    pub labels: Vec<&'a str>,
    /// What the labels have in common, if they are a series.
    pub series: Option<Kind>,
}

impl<'a> Side<'a> {
    pub fn of(sheet: &'a Sheet, axis: Axis, area: &Area) -> Self {
        let (own, crossing) = (area.lines(axis), axis.crossing());
        let across = area.lines(crossing).filter(|&at| !sheet.is_empty(crossing, at)).collect();
        let is_filled = |&at: &usize| own.clone().any(|row| !sheet.word(row, at).is_empty());
        let label_lines = match axis {
            Axis::Row => (0..area.columns.start).filter(is_filled).collect(),
            Axis::Column => headers(sheet, area),
        };
        let mut side = Self { sheet, axis, own, across, label_lines, labels: vec![], series: None };
        let used = side.own.clone().filter(|&at| !side.is_blank(at));
        side.labels = used.map(|at| side.label(at)).collect();
        side.series = Kind::of_series(&side.labels);
        side
    }

    /// What a message calls a line: its place, and its label or else its first cell.
    pub fn described(&self, at: usize) -> String {
        let names = [format!("row {}", at + 1), format!("column {}", column_name(at))];
        let first = self.words(at, &self.label_lines).chain(self.words(at, &self.across)).next();
        let shown = first.map_or("empty".to_owned(), |word| quoted(word.written));
        format!("{} ({shown})", names[self.axis as usize])
    }

    /// A row's line, or that of a column's label.
    pub fn place(&self, at: usize) -> Place {
        let top = self.label_lines.last().or(self.across.first()).copied().unwrap_or(0);
        self.sheet.document.line_of(self.sheet.rows[[at, top][self.axis as usize]].text)
    }

    pub fn word(&self, at: usize, along: usize) -> &'a Word<'a> {
        if self.axis == Axis::Row { self.sheet.word(at, along) } else { self.sheet.word(along, at) }
    }

    /// The words of a line that are not empty, where it meets some others.
    fn words(&self, at: usize, others: &[usize]) -> impl DoubleEndedIterator<Item = &'a Word<'a>> {
        let others = if self.sheet.is_empty(self.axis, at) { &[] } else { others };
        others.iter().map(move |&along| self.word(at, along)).filter(|word| !word.is_empty())
    }

    /// A row's first label, or a column's lowest. It is empty if there is none.
    pub fn label(&self, at: usize) -> &'a str {
        let mut labels = self.words(at, &self.label_lines).map(|word| word.spelling.as_str());
        if self.axis == Axis::Row { labels.next() } else { labels.next_back() }.unwrap_or_default()
    }

    pub fn cells(&self, at: usize) -> Vec<&'a str> {
        self.words(at, &self.across).map(|word| word.spelling.as_str()).collect()
    }

    pub fn distinct_cells(&self, at: usize) -> usize {
        HashSet::<&str>::from_iter(self.cells(at)).len()
    }

    /// The cells that are no marks, as they are written.
    pub fn texts(&self, at: usize) -> Vec<&'a str> {
        let texts = self.words(at, &self.across).filter(|word| word.meaning.is_none());
        texts.map(|word| word.written).collect()
    }

    pub fn is_empty(&self, at: usize) -> bool {
        self.words(at, &self.across).next().is_none()
    }

    /// Whether a line has neither a label nor a cell.
    pub fn is_blank(&self, at: usize) -> bool {
        self.label(at).is_empty() && self.is_empty(at)
    }

    /// Whether a blank line could be squares with the empty mark.
    pub fn may_be_squares(&self, at: usize) -> bool {
        self.sheet.has_empty_mark() && (self.axis == Axis::Column || self.sheet.rows[at].len > 0)
    }

    /// Whether a line has a margin word, or is a header with an empty corner.
    pub fn is_headed_aside(&self, at: usize) -> bool {
        let label = self.label(at);
        heads_a_margin(label) || at < self.own.start && label.is_empty() && self.is_labelled()
    }

    pub fn is_full(&self, at: usize) -> bool {
        self.words(at, &self.across).count() == self.across.len()
    }

    pub fn is_labelled(&self) -> bool {
        !self.label_lines.is_empty() && !self.labels.contains(&"")
    }

    pub fn is_in_series(&self, at: usize) -> bool {
        self.series.as_ref().is_some_and(|series| *series == Kind::of(self.label(at)))
    }

    /// Whether it has a cell for every crossing line, and each is one more than the last.
    pub fn counts_up(&self, at: usize) -> bool {
        let numbers = Vec::from_iter(self.cells(at).iter().map_while(|it| it.parse::<u32>().ok()));
        let is_next = |number: &u32, next: &u32| next.checked_sub(*number) == Some(1);
        numbers.len() == self.across.len().max(2) && numbers.is_sorted_by(is_next)
    }
}

/// The nearest rows above an area that name its columns, from the top.
fn headers(sheet: &Sheet, Area { rows, columns }: &Area) -> Vec<usize> {
    let names = |row: usize| {
        let filled = columns.start..columns.end.min(sheet.rows[row].words.len());
        filled.filter(|&column| !sheet.word(row, column).is_empty()).count()
    };
    let is_short = |row: usize| sheet.rows[row].len < columns.end && names(row) < 2;
    let is_lone = |row: usize| sheet.is_one_cell(Axis::Row, row) || is_short(row);
    let is_header = |&at: &usize| names(at) > 0 && (sheet.word(at, 0).is_empty() || !is_lone(at));
    let above = (0..rows.start).rev().filter(|&row| sheet.rows[row].len > 0);
    let above = above.skip_while(|&row| names(row) == 0);
    let headers: Vec<usize> = match sheet.dialect {
        Dialect::Packed | Dialect::LabelAndPacked => Vec::new(),
        Dialect::Delimited(_) | Dialect::Piped => above.take_while(is_header).collect(),
        _ => above.take(1).filter(|&row| sheet.rows[row].len == sheet.usual_len).collect(),
    };
    headers.into_iter().rev().collect()
}
