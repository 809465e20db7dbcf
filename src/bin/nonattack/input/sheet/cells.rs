//! A whole sheet as rows of words, and what its marks mean.

use std::iter;

use super::words::{EMPTY, Word, WordNumber, Words};
use crate::input::{
    form::Form,
    marks::Marks,
    text::Document,
    tokens::{Area, Axis, Dialect},
};

pub struct Row<'a> {
    pub text: &'a str,
    /// The number of cells, empty ones included. A blank line has none.
    pub len: usize,
    /// The cells up to the last that is not empty.
    pub words: Vec<WordNumber>,
}

pub struct Sheet<'a> {
    pub document: Document<'a>,
    pub form: &'a Form,
    pub dialect: Dialect,
    /// As a spreadsheet counts them: blank lines are rows too.
    pub rows: Vec<Row<'a>>,
    pub words: Words<'a>,
    /// The lines that were passed over as if blank, such as code fences.
    pub skipped: Vec<&'a str>,
    /// The rows above this are known to be no part of the board, as is a Markdown header.
    pub first_row: usize,
    /// For each cell of the longest row, whether its column has anything in it.
    pub filled_columns: Vec<bool>,
    /// The number of cells in most rows of marks.
    pub usual_len: usize,
    pub is_double_spaced: bool,
    /// Those that the user named, and any that go with them.
    pub marks: Marks,
}

impl Row<'_> {
    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|it| it.is_whitespace()).count()
    }

    fn number(&self, column: usize) -> usize {
        self.words.get(column).copied().unwrap_or(EMPTY).into()
    }
}

impl<'a> Sheet<'a> {
    pub fn mark(&mut self, marks: Marks) {
        for word in &mut self.words.all {
            word.meaning = marks.meaning(&word.spelling);
            word.is_anchor = marks.shows(&word.spelling);
        }
        self.marks = marks;
    }

    /// The lines that the board may have.
    pub fn whole(&self) -> Area {
        Area { rows: self.first_row..self.rows.len(), columns: 0..self.filled_columns.len() }
    }

    pub fn word(&self, row: usize, column: usize) -> &Word<'a> {
        &self.words.all[self.rows[row].number(column)]
    }

    /// The cells of a row, as they were written. A header that was one short starts with an empty one.
    pub fn written(&self, row: usize) -> Vec<&'a str> {
        let Row { text, len, .. } = self.rows[row];
        let cells = self.dialect.cells(text);
        iter::repeat_n(&text[..0], len.saturating_sub(cells.len())).chain(cells).collect()
    }

    /// The words of an area in the order of the file, each with its number of cells. Lines that have
    /// nothing in them do not count.
    pub fn tally(&self, area: &Area) -> Vec<(&Word<'a>, usize)> {
        let columns = Vec::from_iter(area.columns.clone().filter(|&at| self.filled_columns[at]));
        let mut cells = vec![0; self.words.all.len()];
        for row in self.rows[area.rows.clone()].iter().filter(|row| !row.words.is_empty()) {
            columns.iter().for_each(|&column| cells[row.number(column)] += 1);
        }
        self.words.all.iter().zip(cells).filter(|&(_, cells)| cells > 0).collect()
    }

    pub fn is_empty(&self, axis: Axis, at: usize) -> bool {
        if axis == Axis::Row { self.rows[at].words.is_empty() } else { !self.filled_columns[at] }
    }

    pub fn is_one_cell(&self, axis: Axis, at: usize) -> bool {
        axis == Axis::Row && self.rows[at].words.len() == 1 && self.filled_columns.len() > 1
    }

    /// Whether a line is blank only because every other line is.
    pub fn is_spacing(&self, axis: Axis, at: usize) -> bool {
        let len = |row: usize| self.rows[row].len;
        axis == Axis::Row && self.is_double_spaced && at > 0 && len(at) == 0 && len(at - 1) > 0
    }

    pub fn can_have_empty_marks(&self) -> bool {
        self.dialect.has_empty_cells() || self.dialect == Dialect::List
    }

    pub fn has_empty_mark(&self) -> bool {
        self.marks.meaning("").is_some() && self.can_have_empty_marks()
    }
}
