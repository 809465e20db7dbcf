//! Each distinct cell of a sheet, stored once.

use std::collections::HashMap;

use crate::input::{marks::Meaning, text::spelling::canonical};

/// A place in [`Words::all`].
pub type WordNumber = u16;

pub const EMPTY: WordNumber = 0;

/// Words past this many share one that no cell can spell, and so are no marks but by `--rest`.
const MOST_WORDS: usize = WordNumber::MAX as usize;

pub struct Word<'a> {
    /// In its [`canonical`] spelling, and as its first cell has it.
    pub spelling: String,
    pub written: &'a str,
    pub meaning: Option<Meaning>,
    /// Whether it shows where the board is, as [`crate::input::marks::Marks::shows`] tells.
    pub is_anchor: bool,
}

impl Word<'_> {
    pub fn is_empty(&self) -> bool {
        self.spelling.is_empty()
    }

    pub fn is_text(&self) -> bool {
        !self.is_anchor && !self.is_empty()
    }
}

#[derive(Default)]
pub struct Words<'a> {
    pub all: Vec<Word<'a>>,
    by_spelling: HashMap<String, WordNumber>,
    /// By the cells as they are written; those of one ASCII character have a table.
    by_cell: HashMap<&'a str, WordNumber>,
    by_character: Vec<Option<WordNumber>>,
}

impl<'a> Words<'a> {
    pub fn in_text(text: &'a str) -> Self {
        let mut words = Self { by_character: vec![None; 128], ..Self::default() };
        words.add(&text[..0]);
        words
    }

    #[inline]
    pub fn of(&mut self, cell: &'a str) -> WordNumber {
        let known = match *cell.as_bytes() {
            [] => Some(EMPTY),
            [character] => self.by_character[usize::from(character)],
            _ => self.by_cell.get(cell).copied(),
        };
        known.unwrap_or_else(|| self.add(cell))
    }

    pub fn among(&self, numbers: &[WordNumber]) -> impl Iterator<Item = &Word<'a>> {
        numbers.iter().map(|&number| &self.all[usize::from(number)])
    }

    fn add(&mut self, written: &'a str) -> WordNumber {
        let mut spelling = canonical(written).into_owned();
        if self.all.len() >= MOST_WORDS && !self.by_spelling.contains_key(&spelling) {
            spelling = "\n".to_owned();
        }
        let number = *self.by_spelling.entry(spelling.clone()).or_insert_with(|| {
            self.all.push(Word { spelling, written, meaning: None, is_anchor: false });
            (self.all.len() - 1) as WordNumber
        });
        if let [character] = *written.as_bytes() {
            self.by_character[usize::from(character)] = Some(number);
        } else if self.by_cell.len() < MOST_WORDS {
            self.by_cell.insert(written, number);
        }
        number
    }
}
