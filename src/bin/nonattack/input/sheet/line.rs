//! A sheet as one set of marks sees it, a row or a column at a time.

use std::collections::HashSet;

use super::{
    cells::{Row, Sheet, usual_len},
    marks::{Marks, Meaning},
    words::Word,
};
use crate::input::{
    headings::heads_a_margin,
    tokens::{Area, Axis, Dialect},
};

pub struct Marked<'a> {
    pub sheet: &'a Sheet<'a>,
    pub marks: &'a Marks,
    /// For each word.
    meanings: Vec<Option<Meaning>>,
    is_anchor: Vec<bool>,
    /// The number of cells in most rows of marks.
    usual_len: usize,
}

/// The rows or the columns of a sheet, where they pass an area.
pub struct Side<'a> {
    pub marked: &'a Marked<'a>,
    pub axis: Axis,
    /// The crossing lines that have something in them: those of the area, and those that label it.
    pub across: Vec<usize>,
    labels: Vec<usize>,
}

/// What one line of a [`Side`] holds.
pub struct Line<'a> {
    pub axis: Axis,
    pub at: usize,
    /// The cells that are not empty; those that are no marks either; and how many of those differ.
    pub cells: Vec<&'a str>,
    pub texts: Vec<&'a str>,
    pub kinds: usize,
    /// Whether no cell is empty.
    pub is_full: bool,
    /// `None` if the area's own lines have no labels.
    pub label: Option<&'a str>,
}

impl<'a> Marked<'a> {
    pub fn new(sheet: &'a Sheet, marks: &'a Marks) -> Self {
        let spellings = &sheet.words.spellings;
        let is_anchor = |word: &String| !word.is_empty() && marks.listed_as(word).is_some();
        let is_anchor: Vec<bool> = spellings.iter().map(is_anchor).collect();
        let anchors = |row: &Row| row.words.iter().filter(|it| is_anchor[it.index()]).count();
        let votes = |row: &Row| if 2 * anchors(row) >= row.len { sheet.rows.len() } else { 1 };
        let meanings = spellings.iter().map(|word| marks.meaning(word)).collect();
        Self { sheet, marks, meanings, usual_len: usual_len(&sheet.rows, votes), is_anchor }
    }

    pub fn meaning(&self, word: Word) -> Option<Meaning> {
        self.meanings[word.index()]
    }

    /// Whether a word shows where the board is: it is a listed mark, and can be seen.
    pub fn is_anchor(&self, word: Word) -> bool {
        self.is_anchor[word.index()]
    }

    pub fn has_empty_mark(&self) -> bool {
        self.meaning(Word::EMPTY).is_some() && self.sheet.can_have_empty_marks()
    }

    /// The cells that are neither marks nor empty, past so many first rows and columns.
    pub fn texts_past(&self, edge: usize) -> impl Iterator<Item = Word> {
        let rows = self.sheet.rows.iter().skip(edge);
        let words = rows.flat_map(move |row| row.words.iter().skip(edge).copied());
        words.filter(|&word| !word.is_empty() && self.meaning(word).is_none())
    }

    /// The commonest of those, and how often it comes. The first row and column, which may be labels,
    /// count only if there is no other.
    pub fn commonest_text(&self) -> Option<(Word, usize)> {
        [1, 0].into_iter().find_map(|edge| self.sheet.words.commonest(self.texts_past(edge)))
    }

    /// Whether a line of a drawing is prose: not as long as a row, and with more words than marks.
    pub fn is_prose(&self, row: usize) -> bool {
        let row = &self.sheet.rows[row];
        if self.sheet.dialect.has_empty_cells() || row.len == self.usual_len {
            return false;
        }
        let others = row.words.iter().filter(|it| !it.is_empty() && !self.is_anchor(**it));
        let texts: Vec<&str> = others.map(|&it| self.sheet.words.spelling(it)).collect();
        let is_word = |text: &&str| text.chars().count() > 1 && text.contains(char::is_alphabetic);
        let has_words = distinct(&texts) > 1 || texts.iter().any(is_word);
        texts.len() == row.len || has_words && 2 * texts.len() >= row.len
    }

    /// Whether a line stands apart from the columns, and so labels none.
    fn is_title(&self, axis: Axis, at: usize) -> bool {
        let sheet = self.sheet;
        let is_size = at < sheet.first_row && sheet.dialect != Dialect::Piped;
        let is_alone = || sheet.rows[at].words.len() < sheet.width.min(2);
        axis == Axis::Row && (is_size || is_alone() || self.is_prose(at))
    }

    pub fn side(&'a self, axis: Axis, area: &Area) -> Side<'a> {
        let sheet = self.sheet;
        let crossing = axis.crossing();
        let has_cells = |&at: &usize| match crossing {
            Axis::Row => !sheet.rows[at].is_empty(),
            Axis::Column => sheet.filled_columns[at],
        };
        let is_label = |&at: &usize| {
            let is_beside = area.lines(axis).any(|line| !sheet.word(axis, line, at).is_empty());
            is_beside && !self.is_title(crossing, at)
        };
        let across = area.lines(crossing);
        let labels = (0..across.start).filter(has_cells).filter(is_label).collect();
        Side { marked: self, axis, across: across.filter(has_cells).collect(), labels }
    }
}

impl<'a> Side<'a> {
    pub fn line(&self, at: usize) -> Line<'a> {
        let Self { marked, axis, .. } = *self;
        let sheet = marked.sheet;
        let is_blank = axis == Axis::Row && sheet.rows[at].is_empty();
        let across = self.across.iter().take_while(|_| !is_blank);
        let words = across.map(|&along| sheet.word(axis, at, along)).filter(|it| !it.is_empty());
        let spelled = |word: Word| sheet.words.spelling(word);
        let cells: Vec<&str> = words.clone().map(spelled).collect();
        let texts: Vec<&str> =
            words.filter(|&word| marked.meaning(word).is_none()).map(spelled).collect();
        let labels = self.labels.iter().map(|&along| sheet.spelling(axis, at, along));
        let label = labels.reduce(|outer, inner| if inner.is_empty() { outer } else { inner });
        let is_full = cells.len() == self.across.len();
        Line { axis, at, kinds: distinct(&texts), cells, texts, is_full, label }
    }

    /// Whether some line before this one names every crossing line already.
    pub fn is_named_before(&self, at: usize) -> bool {
        let Self { marked, axis, .. } = *self;
        let is_filled = |line, along| !marked.sheet.word(axis, line, along).is_empty();
        let is_full = |&line: &usize| self.across.iter().all(|&along| is_filled(line, along));
        (0..at).filter(is_full).any(|line| !marked.is_title(axis, line))
    }

    /// Whether a line holds the sums of some others.
    pub fn adds_up(&self, at: usize, others: impl Iterator<Item = usize> + Clone) -> bool {
        let value = |line: usize, along: usize| -> usize {
            self.marked.sheet.spelling(self.axis, line, along).parse().unwrap_or(0)
        };
        let sum = |along| others.clone().map(|line| value(line, along).min(1)).sum::<usize>();
        self.across.iter().any(|&along| value(at, along) > 0)
            && self.across.iter().all(|&along| value(at, along) == sum(along))
    }
}

impl Line<'_> {
    pub fn marks(&self) -> usize {
        self.cells.len() - self.texts.len()
    }

    pub fn is_labelled(&self) -> bool {
        self.label.is_some_and(|label| !label.is_empty())
    }

    /// Whether it lacks the label that the board's lines have, as a header has an empty corner.
    pub fn is_cornered(&self) -> bool {
        self.label == Some("")
    }

    pub fn is_called_a_margin(&self) -> bool {
        self.label.is_some_and(heads_a_margin)
    }

    pub fn all_differ(&self) -> bool {
        distinct(&self.cells) == self.cells.len()
    }

    pub fn is_numbers(&self) -> bool {
        self.texts.iter().all(|text| is_number(text))
    }

    /// Whether it counts up from 0 or 1.
    pub fn is_numbering(&self) -> bool {
        let counts_from = |first: usize| {
            self.cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number))
        };
        self.is_full && (counts_from(0) || self.cells.len() > 1 && counts_from(1))
    }
}

pub fn is_number(text: &str) -> bool {
    text.replace(',', ".").parse::<f64>().is_ok()
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|it: char| it.is_ascii_digit())
}

pub fn distinct(words: &[&str]) -> usize {
    words.iter().collect::<HashSet<_>>().len()
}
