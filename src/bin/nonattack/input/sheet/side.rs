//! The rows or the columns of a sheet, where they pass an area.

use std::ops::Range;

use super::marked::Marked;
use crate::input::{
    kinds::Kind,
    tokens::{Area, Axis, Dialect},
};

pub struct Side<'a> {
    pub marked: &'a Marked<'a>,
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
    pub fn of(marked: &'a Marked, axis: Axis, area: &Area) -> Self {
        let sheet = marked.sheet;
        let (own, crossing) = (area.lines(axis), axis.crossing());
        let across = area.lines(crossing).filter(|&at| !sheet.is_empty(crossing, at)).collect();
        let is_filled = |&at: &usize| own.clone().any(|row| !sheet.word(axis, row, at).is_empty());
        let label_lines = match axis {
            Axis::Row => (0..area.columns.start).filter(is_filled).collect(),
            Axis::Column => headers(marked, area),
        };
        let labels = Vec::new();
        let mut side = Self { marked, axis, own, across, label_lines, labels, series: None };
        let used = side.own.clone().filter(|&at| !side.is_blank(at));
        side.labels = used.map(|at| side.label(at)).collect();
        side.series = Kind::of_series(&side.labels);
        side
    }

    /// A row's first label, or a column's lowest. It is empty if there is none.
    pub fn label(&self, at: usize) -> &'a str {
        let sheet = self.marked.sheet;
        let labels = self.label_lines.iter().map(|&along| sheet.spelling(self.axis, at, along));
        let mut labels = labels.filter(|label| !label.is_empty());
        if self.axis == Axis::Row { labels.next() } else { labels.next_back() }.unwrap_or_default()
    }

    /// The cells of a line that are not empty.
    pub fn cells(&self, at: usize) -> impl Iterator<Item = &'a str> {
        let sheet = self.marked.sheet;
        let across = if sheet.is_empty(self.axis, at) { &[] } else { &self.across[..] };
        let cells = across.iter().map(move |&along| sheet.spelling(self.axis, at, along));
        cells.filter(|cell| !cell.is_empty())
    }

    /// Those of them that are no marks.
    pub fn texts(&self, at: usize) -> Vec<&'a str> {
        self.cells(at).filter(|cell| self.marked.marks.meaning(cell).is_none()).collect()
    }

    pub fn is_empty(&self, at: usize) -> bool {
        self.cells(at).next().is_none()
    }

    /// Whether a line has neither a label nor a cell.
    pub fn is_blank(&self, at: usize) -> bool {
        self.marked.sheet.is_empty(self.axis, at) || self.label(at).is_empty() && self.is_empty(at)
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
        let first = self.cells(at).next().and_then(|cell| cell.parse::<u32>().ok());
        let numbers = self.cells(at).map(|cell| cell.parse::<u64>().ok());
        let counts_from =
            |first: u32| numbers.eq((first.into()..).take(self.across.len()).map(Some));
        self.across.len() > 1 && first.is_some_and(counts_from)
    }
}

/// The nearest rows above an area that name its columns, from the top.
fn headers(marked: &Marked, area: &Area) -> Vec<usize> {
    let sheet = marked.sheet;
    let names = |at: usize| {
        let words = sheet.rows[at].words.iter().take(area.columns.end).skip(area.columns.start);
        words.filter(|word| !word.is_empty()).count()
    };
    let is_short = |at: usize| sheet.rows[at].len < area.columns.end && names(at) < 2;
    let is_title =
        |at: usize| !sheet.rows[at].word(0).is_empty() && (marked.is_one_cell(at) || is_short(at));
    let above = (0..area.rows.start).rev().skip_while(|&at| names(at) == 0);
    let mut headers: Vec<usize> = match sheet.dialect {
        Dialect::Packed | Dialect::LabelAndPacked => Vec::new(),
        Dialect::List if area.rows.start == sheet.first_row => Vec::new(),
        Dialect::Delimited(_) | Dialect::Piped => {
            above.take_while(|&at| names(at) > 0 && !is_title(at)).collect()
        }
        _ => above.take(1).filter(|&at| sheet.rows[at].len == marked.usual_len).collect(),
    };
    headers.reverse();
    headers
}
