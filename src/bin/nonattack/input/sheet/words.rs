//! Each distinct cell of a sheet, stored once.

use std::collections::HashMap;

use crate::input::text::spelling::canonical;

/// The text of a cell, as an index into [`Words`].
#[derive(Clone, Copy, PartialEq)]
pub struct Word(u16);

impl Word {
    pub const EMPTY: Self = Self(0);

    /// A sheet with more words than can be told apart is no board. The rest share this, which is
    /// spelled as no cell can be, so they are refused like any other that is no mark.
    const OVERFLOW: Self = Self(u16::MAX);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Words<'a> {
    /// In their [`canonical`] spelling.
    pub spellings: Vec<String>,
    by_spelling: HashMap<String, Word>,
    /// By the cells as they are written; those of one ASCII character have a table.
    by_cell: HashMap<&'a str, Word>,
    by_character: [Option<Word>; 128],
}

impl<'a> Words<'a> {
    pub fn new() -> Self {
        Self {
            spellings: vec![String::new()],
            by_spelling: HashMap::from([(String::new(), Word::EMPTY)]),
            by_cell: HashMap::new(),
            by_character: [None; 128],
        }
    }

    #[inline]
    pub fn of(&mut self, cell: &'a str) -> Word {
        let known = match *cell.as_bytes() {
            [] => Some(Word::EMPTY),
            [character] => self.by_character[usize::from(character)],
            _ => self.by_cell.get(cell).copied(),
        };
        known.unwrap_or_else(|| self.add(cell))
    }

    fn add(&mut self, cell: &'a str) -> Word {
        let spelling = canonical(cell).into_owned();
        let word = match (self.by_spelling.get(&spelling), u16::try_from(self.spellings.len())) {
            (Some(&word), _) => word,
            (None, Ok(index)) if Word(index) != Word::OVERFLOW => {
                self.spellings.push(spelling.clone());
                *self.by_spelling.entry(spelling).or_insert(Word(index))
            }
            (None, _) => {
                self.spellings.resize(Word::OVERFLOW.index() + 1, "\n".to_owned());
                return Word::OVERFLOW;
            }
        };
        if let [character] = *cell.as_bytes() {
            self.by_character[usize::from(character)] = Some(word);
        } else if self.by_cell.len() < Word::OVERFLOW.index() {
            self.by_cell.insert(cell, word);
        }
        word
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.spellings[word.index()]
    }

    /// The inverse of [`Words::spelling`].
    pub fn spelled(&self, spelling: &str) -> Option<Word> {
        self.by_spelling.get(spelling).copied()
    }
}
