//! A sheet as one set of marks sees it, a row or a column at a time.

use std::collections::HashSet;

use super::{
    GridOptions,
    cells::{Row, Sheet, usual_len},
    words::Word,
};
use crate::input::{
    headings::heads_a_margin,
    kinds::Kind,
    marks::{Marks, Meaning},
    tokens::{Area, Axis, Dialect},
};

/// So many different texts are no slips, and no marks that the user forgot to name.
pub const PLAINLY_NAMES: usize = 3;

pub struct Marked<'a> {
    pub sheet: &'a Sheet<'a>,
    /// Those that the user named, and any that go with them.
    pub marks: &'a Marks,
    pub options: &'a GridOptions,
    /// For each word.
    meanings: Vec<Option<Meaning>>,
    is_anchor: Vec<bool>,
    /// The number of cells in most rows of marks.
    usual_len: usize,
}

/// The rows or the columns of a sheet, where they pass a block of marks.
pub struct Side<'a> {
    pub marked: &'a Marked<'a>,
    pub axis: Axis,
    /// The block's own lines that have something in them.
    pub own: Vec<usize>,
    /// The crossing lines that have something in them: the block's, and those that label it.
    pub across: Vec<usize>,
    labels: Vec<usize>,
    /// The first line that has a cell for every crossing line.
    first_full: Option<usize>,
}

/// What one line of a [`Side`] holds.
pub struct Line<'a> {
    pub axis: Axis,
    pub at: usize,
    /// The cells that are not empty; those that are no marks either; and how many of those differ.
    pub cells: Vec<&'a str>,
    pub texts: Vec<&'a str>,
    pub words: usize,
    /// Whether no cell is empty.
    pub is_full: bool,
    /// `None` if the block's own lines have no labels.
    pub label: Option<&'a str>,
}

/// What a line at the edge of a block of marks is.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Board,
    /// An empty line with no label, past which the board may go on.
    Spacer,
    /// Labels, notes or sums.
    Margin,
    /// It can fairly be read as either.
    Unclear,
}

impl<'a> Marked<'a> {
    pub fn new(sheet: &'a Sheet, marks: &'a Marks, options: &'a GridOptions) -> Self {
        let spellings = &sheet.words.spellings;
        let is_anchor = |word: &String| !word.is_empty() && marks.listed_as(word).is_some();
        let is_anchor: Vec<bool> = spellings.iter().map(is_anchor).collect();
        let anchors = |row: &Row| row.words.iter().filter(|it| is_anchor[it.index()]).count();
        let votes = |row: &Row| if 2 * anchors(row) >= row.len { sheet.rows.len() } else { 1 };
        let meanings = spellings.iter().map(|word| marks.meaning(word)).collect();
        Self {
            sheet,
            marks,
            options,
            meanings,
            usual_len: usual_len(&sheet.rows, votes),
            is_anchor,
        }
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

    pub fn side(&'a self, axis: Axis, block: &Area) -> Side<'a> {
        let sheet = self.sheet;
        let crossing = axis.crossing();
        let is_filled = |line: usize, along: usize| !sheet.word(axis, line, along).is_empty();
        let is_used = |&at: &usize| !sheet.is_empty(crossing, at);
        let is_label = |&at: &usize| {
            block.lines(axis).any(|line| is_filled(line, at)) && !self.is_title(crossing, at)
        };
        let labels = (0..block.lines(crossing).start).filter(is_used).filter(is_label).collect();
        let across: Vec<usize> = block.lines(crossing).filter(is_used).collect();
        let is_full = |&line: &usize| across.iter().all(|&along| is_filled(line, along));
        let first_full =
            (0..block.lines(axis).start).filter(is_full).find(|&it| !self.is_title(axis, it));
        let own = block.lines(axis).filter(|&at| !sheet.is_empty(axis, at)).collect();
        Side { marked: self, axis, own, across, labels, first_full }
    }
}

impl<'a> Side<'a> {
    pub fn line(&self, at: usize) -> Line<'a> {
        let Self { marked, axis, .. } = *self;
        let sheet = marked.sheet;
        let across = self.across.iter().take_while(|_| !sheet.is_empty(axis, at));
        let words = across.map(|&along| sheet.word(axis, at, along)).filter(|it| !it.is_empty());
        let spelled = |word: Word| sheet.words.spelling(word);
        let cells: Vec<&str> = words.clone().map(spelled).collect();
        let texts: Vec<&str> =
            words.filter(|&word| marked.meaning(word).is_none()).map(spelled).collect();
        let is_full = cells.len() == self.across.len();
        Line { axis, at, words: distinct(&texts), cells, texts, is_full, label: self.label(at) }
    }

    pub fn is_blank(&self, at: usize) -> bool {
        self.across.iter().all(|&along| self.marked.sheet.word(self.axis, at, along).is_empty())
    }

    /// The innermost that is not empty.
    pub fn label(&self, at: usize) -> Option<&'a str> {
        let labels =
            self.labels.iter().map(|&along| self.marked.sheet.spelling(self.axis, at, along));
        labels.reduce(|outer, inner| if inner.is_empty() { outer } else { inner })
    }

    /// The outermost, which for a row is its name.
    pub fn name(&self, at: usize) -> Option<&'a str> {
        let mut labels =
            self.labels.iter().map(|&along| self.marked.sheet.spelling(self.axis, at, along));
        labels.find(|label| !label.is_empty())
    }

    /// Whether each of the block's lines has a label, so that a line with none stands out.
    pub fn is_all_labelled(&self) -> bool {
        !self.labels.is_empty() && self.own.iter().all(|&at| self.name(at).is_some())
    }

    /// Whether some line before this one names every crossing line already.
    pub fn is_named_before(&self, at: usize) -> bool {
        self.first_full.is_some_and(|first| first < at)
    }

    /// The kinds of the labels that the block's lines have.
    pub fn kinds(&self) -> HashSet<Kind> {
        self.own
            .iter()
            .filter_map(|&at| self.label(at))
            .filter(|it| !it.is_empty())
            .map(Kind::of)
            .collect()
    }

    /// Whether the labels are all of one kind, so that another stands out.
    pub fn is_series(&self) -> bool {
        self.own.len() > 1 && self.kinds().len() == 1
    }

    /// Whether a line could be the sums of the block's others: of one mark, or of the marks that are
    /// not holes. A sum may have more after it, as in Doodle's `2:0:1`.
    pub fn could_be_sums(&self, at: usize) -> bool {
        let Self { marked, axis, .. } = *self;
        let sheet = marked.sheet;
        let figure = |along: usize| -> Option<usize> {
            let cell = sheet.spelling(axis, at, along);
            let digits = cell.split(|it: char| !it.is_ascii_digit()).next()?;
            if cell.is_empty() { Some(0) } else { digits.parse().ok() }
        };
        let counts = |is_counted: &dyn Fn(Word) -> bool| {
            let others = self.own.iter().filter(|&&line| line != at);
            let sum = |along: usize| {
                others.clone().filter(|&&line| is_counted(sheet.word(axis, line, along))).count()
            };
            self.across.iter().all(|&along| figure(along) == Some(sum(along)))
        };
        let is_tally_of = |mark: &str| counts(&|word| sheet.words.spelling(word) == mark);
        let is_usable = |word: Word| marked.meaning(word).is_some_and(|it| it != Meaning::Blocked);
        self.across.iter().any(|&along| figure(along) > Some(0))
            && match marked.marks.listed_as("1") {
                Some(_) => is_tally_of("1"),
                None => marked.marks.all().any(is_tally_of) || counts(&is_usable),
            }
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

    /// Whether it has a text of its own for each crossing line, and more than answers would.
    pub fn is_names(&self) -> bool {
        self.is_full && self.words == self.cells.len() && self.words >= PLAINLY_NAMES
    }

    /// Whether it repeats one word, as if that were a mark.
    pub fn is_one_answer(&self) -> bool {
        self.words == 1 && self.texts.len() > 1
    }

    /// Whether it counts up from 0 or 1.
    pub fn counts_up(&self) -> bool {
        let counts_from = |first: usize| {
            self.cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number))
        };
        self.is_full && (counts_from(0) || self.cells.len() > 1 && counts_from(1))
    }
}

pub fn is_number(text: &str) -> bool {
    has_digit(text) && text.replace(',', ".").parse::<f64>().is_ok()
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|it: char| it.is_ascii_digit())
}

pub fn distinct(words: &[&str]) -> usize {
    words.iter().collect::<HashSet<_>>().len()
}
