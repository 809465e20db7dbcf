//! A sheet as one set of marks sees it.

use std::collections::HashSet;

use super::{
    GridOptions,
    cells::{Row, Sheet, usual_len},
    words::Word,
};
use crate::input::marks::{Marks, Meaning};

pub struct Marked<'a> {
    pub sheet: &'a Sheet<'a>,
    pub options: &'a GridOptions,
    /// Those that the user named, and any that go with them.
    pub marks: Marks,
    /// For each word.
    meanings: Vec<Option<Meaning>>,
    is_anchor: Vec<bool>,
    /// The number of cells in most rows of marks.
    pub usual_len: usize,
}

impl<'a> Marked<'a> {
    pub fn new(sheet: &'a Sheet, options: &'a GridOptions, marks: Marks) -> Self {
        let spellings = &sheet.words.spellings;
        let meanings = spellings.iter().map(|word| marks.meaning(word)).collect();
        let is_anchor = |word: &String| !word.is_empty() && marks.listed_as(word).is_some();
        let is_anchor: Vec<bool> = spellings.iter().map(is_anchor).collect();
        let anchors = |row: &Row| row.words.iter().filter(|it| is_anchor[it.index()]).count();
        let votes = |row: &Row| if 2 * anchors(row) >= row.len { sheet.rows.len() } else { 1 };
        let usual_len = usual_len(&sheet.rows, &votes);
        Self { sheet, options, marks, meanings, is_anchor, usual_len }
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

    /// Whether a line of a drawing is prose, and so one cell: it is not as long as a row, and at
    /// least half of it is words.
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

    pub fn is_one_cell(&self, row: usize) -> bool {
        self.sheet.rows[row].words.len() == 1 && self.sheet.width > 1 || self.is_prose(row)
    }
}

pub fn distinct(words: &[&str]) -> usize {
    words.iter().collect::<HashSet<_>>().len()
}
