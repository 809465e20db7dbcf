//! Text to cells: splits the text into rows, and stores each distinct cell once.

use std::{
    collections::{BTreeMap, HashMap},
    iter,
    ops::{ControlFlow, Range},
};

use nonattack::Board;

use super::brackets;
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        dialect::{Dialect, is_table_rule},
        quoting::declared_delimiter,
        spelling::canonical,
        text::is_fence,
    },
};

/// Room for titles and notes, beyond the largest board.
const MAX_TITLES: usize = 100;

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
    /// Its place as a spreadsheet counts it, from 0: blank lines are rows too.
    pub number: usize,
    /// 1 for a header with no cell above the labels, as R and pandas print it.
    shift: usize,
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
}

pub struct Sheet<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    pub rows: Vec<Row>,
    /// Each distinct cell, in its [`canonical`] spelling.
    pub words: Vec<String>,
    /// What was passed over on the way, such as code fences.
    pub skipped: Vec<Range<usize>>,
    /// The rows above this are known to be no part of the board, as is a Markdown header.
    pub first_row: usize,
    blank_lines: usize,
    rows_filled: usize,
    /// The words of cells as they are written; those of one ASCII character have a table.
    by_spelling: HashMap<&'a str, Word>,
    by_character: [Option<Word>; 128],
    by_canonical: HashMap<String, Word>,
}

impl<'a> Sheet<'a> {
    pub fn split(text: &'a str, is_mark: impl Fn(&str) -> bool) -> Result<Self> {
        let mut sheet = Self {
            text,
            dialect: Dialect::List,
            rows: Vec::new(),
            words: vec![String::new()],
            skipped: Vec::new(),
            first_row: 0,
            blank_lines: 0,
            rows_filled: 0,
            by_spelling: HashMap::new(),
            by_character: [None; 128],
            by_canonical: HashMap::from([(String::new(), Word::EMPTY)]),
        };

        if let Some(delimiter) = declared_delimiter(text) {
            sheet.dialect = Dialect::Delimited(delimiter);
        } else if text.lines().skip(1).take(MAX_TITLES).any(is_table_rule) {
            sheet.dialect = Dialect::Piped;
        } else if let Some(start) =
            brackets::start(text).filter(|_| !"[{(".split_inclusive(|_| true).any(&is_mark))
        {
            sheet.add_matrix(start)?;
            return Ok(sheet);
        } else {
            sheet.dialect = Dialect::choose(text, &is_mark);
        }
        sheet.add_lines(0..text.len())?;
        sheet.shift_short_header(is_mark);
        Ok(sheet)
    }

    /// The number of cells in the longest row.
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.len).fold(0, usize::max)
    }

    /// The word that comes most often, and how often. Of equals, the empty cell or else the first
    /// in the file.
    pub fn commonest(&self, words: impl Iterator<Item = Word>) -> Option<(Word, usize)> {
        let mut times = vec![0; self.words.len()];
        words.for_each(|word| times[word.index()] += 1);
        let (index, &most) = times.iter().enumerate().rev().max_by_key(|&(_, times)| times)?;
        (most > 0).then_some((Word(index as u16), most))
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.words[word.index()]
    }

    /// The offset and the text of each cell of a row, as it was written.
    pub fn written(&self, row: usize) -> Vec<(usize, &'a str)> {
        let Row { span, shift, .. } = &self.rows[row];
        let cells = self.dialect.cells(&self.text[span.clone()]);
        iter::repeat_n((0, ""), *shift)
            .chain(cells)
            .map(|(at, cell)| (span.start + at, cell))
            .collect()
    }

    /// The place of a cell, and its text as it was written.
    pub fn cell(&self, row: usize, column: usize) -> (Place, &'a str) {
        let (at, cell) =
            self.written(row).get(column).copied().unwrap_or((self.rows[row].span.end, ""));
        (Place::of(self.text, at), cell)
    }

    /// The space before a row, in characters.
    pub fn indent(&self, row: usize) -> usize {
        self.text[self.rows[row].span.clone()].chars().take_while(|it| it.is_whitespace()).count()
    }

    /// Moves right a header that has no cell above the labels, as R and pandas print it: the last
    /// line that is one cell short, above any of full length.
    fn shift_short_header(&mut self, is_mark: impl Fn(&str) -> bool) {
        let width = usual_len(&self.rows, |row| usize::from(row.len > 1));
        let is_text = |&word: &Word| !word.is_empty() && !is_mark(self.spelling(word));
        let is_body = |row: &Row| {
            row.len == width && (self.dialect.has_empty_cells() || !row.words.iter().all(is_text))
        };
        let first = self.rows.iter().position(is_body).unwrap_or(0);
        let Some(at) = self.rows[..first].iter().rposition(|row| row.len + 1 == width) else {
            return;
        };
        let row = &self.rows[at];
        let body = &self.rows[first..];
        let is_header = match self.dialect {
            Dialect::Spaced | Dialect::Aligned if self.indent(at) > self.indent(first) => true,
            Dialect::Spaced | Dialect::Aligned => {
                is_text(&body[0].word(0))
                    && self.rows[at + 1..first].iter().all(|it| it.len < width)
            }
            Dialect::Delimited(_) => {
                row.len > 1
                    && row.words.iter().filter(|it| is_text(it)).count() == row.len
                    && body.iter().any(|it| it.words.len() == width)
                    && !body[0].words.iter().skip(1).all(is_text)
            }
            _ => false,
        };
        if is_header {
            let row = &mut self.rows[at];
            row.words.insert(0, Word::EMPTY);
            row.shift = 1;
            row.len = width;
        }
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
            let is_rule =
                self.dialect == Dialect::Piped && self.first_row == 0 && is_table_rule(line);
            let is_separator = self.rows.is_empty() && declared_delimiter(line).is_some();
            let is_fence = is_fence(line) && self.may_wrap();
            if is_rule {
                self.first_row = self.rows.len();
            } else if is_separator && self.skipped.len() < MAX_TITLES || is_fence {
                self.skipped.push(start..line_end);
            } else if !is_blank {
                start = 1 + self
                    .add_row(start..if self.dialect == Dialect::List { line_end } else { end })?;
                continue;
            }
            self.blank_lines += usize::from(is_blank || is_fence);
            start = line_end + 1;
        }
        Ok(())
    }

    /// A third fence would open a second block, which is no part of the same board.
    fn may_wrap(&self) -> bool {
        self.skipped.iter().filter(|&span| is_fence(&self.text[span.clone()])).count() < 2
    }

    /// Adds the row that starts this span, and returns where it ends.
    fn add_row(&mut self, Range { start, end }: Range<usize>) -> Result<usize> {
        let text = self.text;
        let mut words = Vec::new();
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
        if len > 0 {
            let number = self.rows.len() + self.blank_lines;
            self.rows.push(Row { span: start..end, number, shift: 0, len, words });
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
        let spelling = canonical(cell).into_owned();
        let word = match (self.by_canonical.get(&spelling), u16::try_from(self.words.len())) {
            (Some(&word), _) => word,
            (None, Err(_)) => return Word(u16::MAX),
            (None, Ok(index)) => {
                self.words.push(if index == u16::MAX { "\n".to_owned() } else { spelling.clone() });
                *self.by_canonical.entry(spelling).or_insert(Word(index))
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

/// The number of cells that the most rows have, by their votes. Of equals, the greatest.
pub fn usual_len(rows: &[Row], votes: impl Fn(&Row) -> usize) -> usize {
    let mut totals: BTreeMap<usize, usize> = BTreeMap::new();
    rows.iter().for_each(|row| *totals.entry(row.len).or_default() += votes(row));
    totals.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(len, _)| len)
}
