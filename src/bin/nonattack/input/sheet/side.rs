//! The rows or the columns of a sheet, where they pass an area.

use std::{collections::HashSet, ops::Range};

use super::cells::Sheet;
use crate::input::{
    headings::heads_a_margin,
    kinds::Kind,
    tokens::{Area, Axis, Dialect, column_name},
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
        let is_filled =
            |&at: &usize| own.clone().any(|row| !sheet.word(row, at).spelling.is_empty());
        let label_lines = match axis {
            Axis::Row => (0..area.columns.start).filter(is_filled).collect(),
            Axis::Column => headers(sheet, area),
        };
        let mut side = Self { sheet, axis, own, across, label_lines, labels: vec![], series: None };
        side.labels =
            side.own.clone().filter(|&at| !side.is_blank(at)).map(|at| side.label(at)).collect();
        side.series = Kind::of_series(&side.labels);
        side
    }

    /// What a message calls a line.
    pub fn name(&self, at: usize) -> String {
        if self.axis == Axis::Row {
            format!("row {}", at + 1)
        } else {
            format!("column {}", column_name(at))
        }
    }

    /// A row's first label, or a column's lowest. It is empty if there is none.
    pub fn label(&self, at: usize) -> &'a str {
        let mut labels = self.filled(at, &self.label_lines);
        if self.axis == Axis::Row { labels.next() } else { labels.next_back() }.unwrap_or_default()
    }

    /// The cells of a line that are not empty.
    pub fn cells(&self, at: usize) -> impl Iterator<Item = &'a str> {
        self.filled(at, &self.across)
    }

    fn filled(&self, at: usize, crossing: &[usize]) -> impl DoubleEndedIterator<Item = &'a str> {
        let (sheet, axis) = (self.sheet, self.axis);
        let crossing = if sheet.is_empty(axis, at) { &[] } else { crossing };
        crossing
            .iter()
            .map(move |&it| &*sheet.along(axis, at, it).spelling)
            .filter(|it| !it.is_empty())
    }

    /// Those of its cells that are no marks.
    pub fn texts(&self, at: usize) -> Vec<&'a str> {
        self.cells(at).filter(|cell| self.sheet.marks.meaning(cell).is_none()).collect()
    }

    pub fn is_empty(&self, at: usize) -> bool {
        self.cells(at).next().is_none()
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
        self.cells(at).count() == self.across.len()
    }

    pub fn is_labelled(&self) -> bool {
        !self.label_lines.is_empty() && !self.labels.contains(&"")
    }

    pub fn is_in_series(&self, at: usize) -> bool {
        self.series.as_ref().is_some_and(|series| *series == Kind::of(self.label(at)))
    }

    /// Whether it has a cell for every crossing line, and each is one more than the last.
    pub fn counts_up(&self, at: usize) -> bool {
        let numbers = Vec::from_iter(self.cells(at).map_while(|cell| cell.parse::<u32>().ok()));
        numbers.len() == self.across.len().max(2)
            && numbers.windows(2).all(|it| it[1].checked_sub(it[0]) == Some(1))
    }
}

/// The nearest rows above an area that name its columns, from the top.
fn headers(sheet: &Sheet, area: &Area) -> Vec<usize> {
    let names = |row: usize| {
        let columns = area.columns.start..area.columns.end.min(sheet.rows[row].words.len());
        columns.filter(|&at| !sheet.word(row, at).spelling.is_empty()).count()
    };
    let is_short = |row: usize| sheet.rows[row].len < area.columns.end && names(row) < 2;
    let is_title = |row: usize| {
        !sheet.word(row, 0).spelling.is_empty()
            && (sheet.is_one_cell(Axis::Row, row) || is_short(row))
    };
    let above = (0..area.rows.start)
        .rev()
        .filter(|&row| sheet.rows[row].len > 0)
        .skip_while(|&row| names(row) == 0);
    let mut headers: Vec<usize> = match sheet.dialect {
        Dialect::Packed | Dialect::LabelAndPacked => Vec::new(),
        Dialect::Delimited(_) | Dialect::Piped => {
            above.take_while(|&row| names(row) > 0 && !is_title(row)).collect()
        }
        _ => above.take(1).filter(|&row| sheet.rows[row].len == sheet.usual_len).collect(),
    };
    headers.reverse();
    headers
}

pub fn distinct(words: &[&str]) -> usize {
    words.iter().collect::<HashSet<_>>().len()
}
