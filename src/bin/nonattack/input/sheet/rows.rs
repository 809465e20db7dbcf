//! Splits the text into rows of cells, and stores each distinct cell once.

use std::{
    collections::HashMap,
    ops::{ControlFlow, Range},
};

use nonattack::Board;

use super::{
    brackets,
    dialect::Dialect,
    marks::{self, Marks},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::text::is_fence,
};

/// Room for titles and labels, beyond the largest board.
pub const MAX_TITLES: usize = 100;

/// A spreadsheet may pad a board with empty cells, up to its own limits.
const MAX_ROWS: usize = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;

/// The text of a cell, as an index into [`Sheet::words`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u16);

impl Word {
    pub const EMPTY: Self = Self(0);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Row {
    pub span: Range<usize>,
    /// The number of cells, empty ones included.
    pub len: usize,
    /// The cells up to the last that is not empty.
    pub words: Vec<Word>,
}

impl Row {
    pub fn word(&self, column: usize) -> Word {
        self.words.get(column).copied().unwrap_or(Word::EMPTY)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Word> + Clone {
        self.words.iter().copied().filter(|word| !word.is_empty())
    }
}

pub struct Sheet<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    pub rows: Vec<Row>,
    /// Each distinct cell, in its [`marks::canonical`] spelling.
    pub words: Vec<String>,
    /// What was passed over on the way, such as code fences.
    pub skipped: Vec<Range<usize>>,
    /// For each column, the row after its last cell that is not empty.
    column_ends: Vec<usize>,
    rows_filled: usize,
    /// The words of cells as they are written; those of one ASCII character have a table.
    by_spelling: HashMap<&'a str, Word>,
    by_character: [Option<Word>; 128],
    by_canonical: HashMap<String, Word>,
}

impl<'a> Sheet<'a> {
    pub fn split(text: &'a str, named: Option<&Marks>) -> Result<Self> {
        let mut sheet = Self {
            text,
            dialect: Dialect::List,
            rows: Vec::new(),
            words: vec![String::new()],
            skipped: Vec::new(),
            column_ends: Vec::new(),
            rows_filled: 0,
            by_spelling: HashMap::new(),
            by_character: [None; 128],
            by_canonical: HashMap::from([(String::new(), Word::EMPTY)]),
        };
        let is_mark = |cell: &str| marks::is_known(cell, named);
        if let Some(delimiter) = declared_delimiter(text) {
            sheet.dialect = Dialect::Delimited(delimiter);
        } else if let Some(start) =
            brackets::start(text).filter(|_| !"[{(".split_inclusive(|_| true).any(is_mark))
        {
            sheet.add_matrix(start)?;
            return Ok(sheet);
        } else {
            sheet.dialect = Dialect::choose(text, &is_mark);
        }
        sheet.add_lines(0..text.len())?;
        Ok(sheet)
    }

    /// Whether a column has anything in it, from this row down.
    pub fn is_used(&self, column: usize, from_row: usize) -> bool {
        self.column_ends.get(column).is_some_and(|&end| end > from_row)
    }

    /// The columns that have anything in them, from this row down.
    pub fn used_columns(&self, from_row: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.column_ends.len()).filter(move |&column| self.is_used(column, from_row))
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.words[word.index()]
    }

    /// The place of a cell, and its text as it was written.
    pub fn cell(&self, row: usize, column: usize) -> (Place, String) {
        let span = &self.rows[row].span;
        let (mut found, mut seen) = ((span.len(), ""), 0);
        self.dialect.split(&self.text[span.clone()], &mut |offset, cell| {
            if seen == column {
                found = (offset, cell);
            }
            seen += 1;
            ControlFlow::Continue(())
        });
        (Place::of(self.text, span.start + found.0), found.1.to_owned())
    }

    pub fn line_of(&self, row: usize) -> Place {
        Place::of(self.text, self.rows[row].span.start).whole_line()
    }

    /// The space before a row, in characters.
    pub fn indent(&self, row: usize) -> usize {
        self.text[self.rows[row].span.clone()].chars().take_while(|it| it.is_whitespace()).count()
    }

    fn add_matrix(&mut self, start: usize) -> Result<()> {
        let text = self.text;
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        self.add_lines(0..line_start)?;
        let lead = text[line_start..start].trim();
        if !lead.is_empty() && !lead.ends_with('(') {
            self.skipped.push(line_start..start);
        }
        let end = brackets::rows(text, start, |span| self.add_row(span).map(drop))?;

        let rest = text[end..].trim_end();
        let fence = rest.rsplit_once('\n').filter(|(_, last)| is_fence(last));
        let trailer = fence.map_or(rest, |(trailer, _)| trailer);
        if !brackets::is_trailer(trailer) {
            let extra = trailer.trim_start();
            let failure =
                Failure::new(format!("{} follows the matrix", quoted(extra)), "remove it");
            return Err(failure.at(Place::of(text, end + trailer.len() - extra.len())));
        }
        self.skipped.extend(fence.map(|_| end + trailer.len() + 1..end + rest.len()));
        Ok(())
    }

    fn add_lines(&mut self, Range { mut start, end }: Range<usize>) -> Result<()> {
        while start < end {
            let line = self.text[start..end].split('\n').next().unwrap_or_default();
            let line_end = start + line.len();
            let is_blank =
                line.chars().all(|it| it.is_whitespace() && self.dialect != Dialect::Delimited(it));
            let is_wrapping =
                is_fence(line) || self.rows.is_empty() && declared_delimiter(line).is_some();
            start = 1 + if is_blank {
                line_end
            } else if is_wrapping && self.skipped.len() < MAX_TITLES && self.may_wrap() {
                self.skipped.push(start..line_end);
                line_end
            } else {
                self.add_row(start..if self.dialect == Dialect::List { line_end } else { end })?
            };
        }
        Ok(())
    }

    /// A third fence would open a second block, which is no part of the same board.
    fn may_wrap(&self) -> bool {
        self.skipped.iter().filter(|&span| is_fence(&self.text[span.clone()])).count() < 2
    }

    /// Adds the row that starts this span, and returns where it ends.
    fn add_row(&mut self, Range { start, end }: Range<usize>) -> Result<usize> {
        let (text, mut words) = (self.text, Vec::new());
        let end = start
            + self.dialect.split(&text[start..end], &mut |_, cell| {
                words.push(self.word(cell));
                if words.len() > MAX_COLUMNS {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        let len = words.len();
        while words.pop_if(|word| word.is_empty()).is_some() {}
        words.shrink_to_fit();
        self.rows_filled += usize::from(!words.is_empty());
        if len > MAX_COLUMNS
            || self.rows.len() == MAX_ROWS
            || self.rows_filled > Board::MAX_SIDE + MAX_TITLES
        {
            return Err(Failure::too_large("the board").at(Place::of(text, start).whole_line()));
        }
        self.column_ends.resize(self.column_ends.len().max(words.len()), 0);
        for (column_end, _) in
            self.column_ends.iter_mut().zip(&words).filter(|(_, word)| !word.is_empty())
        {
            *column_end = self.rows.len() + 1;
        }
        if len > 0 {
            self.rows.push(Row { span: start..end, len, words });
        }
        Ok(end)
    }

    #[inline]
    fn word(&mut self, cell: &'a str) -> Word {
        let known = match *cell.as_bytes() {
            [] => Some(Word::EMPTY),
            [character] => self.by_character[usize::from(character)],
            _ => self.by_spelling.get(cell).copied(),
        };
        known.unwrap_or_else(|| self.new_spelling(cell))
    }

    /// A sheet with more words than a [`Word`] can tell apart is no board. The rest share the last
    /// one, which is no mark, so they are refused like any other.
    fn new_spelling(&mut self, cell: &'a str) -> Word {
        let canonical = marks::canonical(cell).into_owned();
        let word = match (self.by_canonical.get(&canonical), u16::try_from(self.words.len())) {
            (Some(&word), _) => word,
            (None, Err(_)) => return Word(u16::MAX),
            (None, Ok(index)) => {
                self.words.push(if index == u16::MAX {
                    "\n".to_owned()
                } else {
                    canonical.clone()
                });
                *self.by_canonical.entry(canonical).or_insert(Word(index))
            }
        };
        if let [character] = *cell.as_bytes() {
            self.by_character[usize::from(character)] = Some(word);
        } else if self.by_spelling.len() < usize::from(u16::MAX) {
            self.by_spelling.insert(cell, word);
        }
        word
    }
}

/// The delimiter that Excel's first line, `sep=;`, names.
fn declared_delimiter(text: &str) -> Option<char> {
    let line = text.trim_start().lines().next()?.trim_start_matches('"');
    line.get(..4).filter(|start| start.eq_ignore_ascii_case("sep="))?;
    line[4..].chars().next()
}
