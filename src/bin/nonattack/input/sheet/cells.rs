//! A whole sheet as rows of words.

use std::{cmp::Reverse, collections::BinaryHeap, iter};

use nonattack::Board;

use super::{
    splitting::{self, is_mark},
    words::{Word, Words},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        marks::Marks,
        text::Document,
        tokens::{Area, Axis, Dialect, MAX_CELLS, Markup, brackets, column_name},
    },
};

/// Room for titles and notes, beyond the largest board.
const MAX_TITLES: usize = 100;

/// A spreadsheet may pad a board with empty rows, up to its own limit.
const MAX_ROWS: usize = 1 << 20;

pub struct Row<'a> {
    pub text: &'a str,
    /// Its place as a spreadsheet counts it, from 0: blank lines are rows too.
    pub number: usize,
    /// 1 for a header with no cell above the labels, as R and pandas print it.
    shift: usize,
    /// The number of cells, empty ones included.
    pub len: usize,
    /// The cells up to the last that is not empty.
    pub words: Vec<Word>,
}

pub struct Sheet<'a> {
    pub document: Document<'a>,
    pub dialect: Dialect,
    pub rows: Vec<Row<'a>>,
    pub words: Words<'a>,
    /// What was passed over on the way, such as code fences.
    pub skipped: Vec<&'a str>,
    /// The rows above this are known to be no part of the board, as is a Markdown header.
    pub first_row: usize,
    /// The number of cells in the longest row.
    pub width: usize,
    /// Whether each column has anything in it.
    filled_columns: Vec<bool>,
    blank_lines: usize,
    rows_filled: usize,
}

impl Row<'_> {
    pub fn word(&self, column: usize) -> Word {
        self.words.get(column).copied().unwrap_or(Word::EMPTY)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The space before it, in characters.
    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|it| it.is_whitespace()).count()
    }
}

impl<'a> Sheet<'a> {
    pub fn split(document: Document<'a>, named: &Marks) -> Result<Self> {
        let text = document.text;
        let declared = Markup::dialect(text);
        let has_bracket_mark = ["[", "{", "("].iter().any(|it| is_mark(it, named));
        let is_entry = |cell: &str| {
            is_mark(cell, named) || cell.parse::<f64>().is_ok() || cell.chars().count() == 1
        };
        let matrix =
            brackets::start(text, &is_entry).filter(|_| declared.is_none() && !has_bracket_mark);
        let known = declared.or(matrix.map(|_| Dialect::List));
        let mut sheet = Self {
            document,
            dialect: known.unwrap_or_else(|| splitting::dialect(text, named)),
            rows: Vec::new(),
            words: Words::new(),
            skipped: Vec::new(),
            first_row: 0,
            width: 0,
            filled_columns: Vec::new(),
            blank_lines: 0,
            rows_filled: 0,
        };
        if let Some(start) = matrix {
            sheet.add_matrix(start, named)?;
        } else {
            sheet.add_lines(text)?;
            sheet.shift_short_header(named);
        }
        sheet.filled_columns = vec![false; sheet.width];
        for row in &sheet.rows {
            let columns = sheet.filled_columns.iter_mut().zip(&row.words);
            columns.for_each(|(is_filled, word)| *is_filled |= !word.is_empty());
        }
        Ok(sheet)
    }

    /// The lines that the board may have.
    pub fn whole(&self) -> Area {
        Area { rows: self.first_row..self.rows.len(), columns: 0..self.width }
    }

    pub fn is_empty(&self, axis: Axis, line: usize) -> bool {
        match axis {
            Axis::Row => self.rows[line].is_empty(),
            Axis::Column => !self.filled_columns[line],
        }
    }

    pub fn word(&self, axis: Axis, line: usize, along: usize) -> Word {
        let (row, column) = if axis == Axis::Row { (line, along) } else { (along, line) };
        self.rows.get(row).map_or(Word::EMPTY, |row| row.word(column))
    }

    pub fn spelling(&self, axis: Axis, line: usize, along: usize) -> &str {
        self.words.spelling(self.word(axis, line, along))
    }

    /// How often each word comes in an area. Lines that have nothing in them do not count.
    pub fn tally(&self, area: &Area) -> Vec<usize> {
        let columns = Vec::from_iter(area.columns.clone().filter(|&at| self.filled_columns[at]));
        let mut times = vec![0; self.words.spellings.len()];
        for row in self.rows[area.rows.clone()].iter().filter(|row| !row.is_empty()) {
            columns.iter().for_each(|&column| times[row.word(column).index()] += 1);
        }
        times
    }

    /// The words of an area, the commonest first. Of equals, the empty cell or else the first in
    /// the file.
    pub fn by_frequency(&self, area: &Area) -> Vec<Word> {
        let times = self.tally(area).into_iter().enumerate().filter(|&(_, times)| times > 0);
        let ranked = BinaryHeap::from_iter(times.map(|(at, times)| (Reverse(times), at)));
        ranked.into_sorted_vec().into_iter().map(|(_, at)| Word::at(at)).collect()
    }

    /// Whether a blank line lies under a row, in a file that is not double spaced.
    pub fn has_gap_below(&self, row: usize) -> bool {
        self.rows[row + 1].number > self.rows[row].number + 1
            && self.blank_lines + 1 < self.rows.len().max(3)
    }

    /// The cells of a row, as they were written.
    pub fn written(&self, row: usize) -> Vec<&'a str> {
        let Row { text, shift, .. } = self.rows[row];
        iter::repeat_n(&text[..0], shift).chain(self.dialect.cells(text)).collect()
    }

    /// The place of a cell, and its text as it was written.
    pub fn cell(&self, row: usize, column: usize) -> (Place, &'a str) {
        let text = self.rows[row].text;
        let cell = self.written(row).get(column).copied().unwrap_or(&text[text.len()..]);
        (self.document.place(cell), cell)
    }

    /// The place of a cell and what to call it, which give its position once between them.
    pub fn named_cell(&self, row: usize, column: usize) -> (Place, String) {
        let (place, _) = self.cell(row, column);
        match self.dialect.has_empty_cells() {
            true => (place.whole_line(), format!("column {}", column_name(column))),
            false => (place, "this cell".to_owned()),
        }
    }

    pub fn can_have_empty_marks(&self) -> bool {
        self.dialect.has_empty_cells() || self.dialect == Dialect::List
    }

    /// The first cell that is this word.
    pub fn first(&self, word: Word) -> (Place, &'a str) {
        let columns = self.rows.iter().map(|row| row.words.iter().position(|&it| it == word));
        let first = columns.enumerate().find_map(|(row, column)| Some((row, column?)));
        let (row, column) = first.unwrap_or_default();
        self.cell(row, column)
    }

    /// An area as a spreadsheet numbers it.
    pub fn as_numbered(&self, area: &Area) -> Area {
        let [first, last] = [area.rows.start, area.rows.end - 1].map(|row| self.rows[row].number);
        area.with(Axis::Row, first..last + 1)
    }

    /// The inverse of [`Sheet::as_numbered`], for an area that the user gave.
    pub fn as_placed(&self, area: &Area) -> Result<Area> {
        let whole = self.as_numbered(&self.whole().with(Axis::Row, 0..self.rows.len()));
        let place = |number: usize| self.rows.partition_point(|row| row.number < number);
        let rows = place(area.rows.start)..place(area.rows.end);
        if area.rows.end > whole.rows.end || area.columns.end > self.width || rows.is_empty() {
            let what = format!("--cells {area} is not within the sheet");
            return Err(Failure::new(what, format!("its cells are {whole}")));
        }
        Ok(area.with(Axis::Row, rows))
    }

    /// Passes over a first line that gives the size of the rest, as in contest input.
    pub fn skip_size_line(&mut self) -> Result<()> {
        let ([first, rest @ ..], 0) = (&self.rows[..], self.first_row) else { return Ok(()) };
        let size = [rest.len(), usual_len(rest, &|_| 1)].map(|side| side.to_string());
        let line: Vec<&str> =
            first.text.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()).collect();
        let is_size = line == size || line == size[..1];
        let is_sparse_row = first.len > first.words.len() && line.contains(&"1");
        if !is_size || is_sparse_row || rest.is_empty() || self.dialect == Dialect::List {
            return Ok(());
        } else if first.len == rest[0].len && first.len == line.len() && line.concat().contains('1')
        {
            let what = "this line could be the board's size or its first row";
            return Err(Failure::new(what, "say which with --cells").at(self.cell(0, 0).0));
        }
        self.skipped.push(self.rows.remove(0).text);
        Ok(())
    }

    /// Moves right a header that has no cell above the labels: the last line that is one cell short,
    /// above any of full length.
    fn shift_short_header(&mut self, named: &Marks) {
        let width = usual_len(&self.rows, &|row| usize::from(row.len > 1));
        let is_text = |&word: &Word| !word.is_empty() && !is_mark(self.words.spelling(word), named);
        let is_body = |row: &Row| {
            row.len == width && (self.dialect.has_empty_cells() || !row.words.iter().all(is_text))
        };
        let (above, body) = self.rows.split_at(self.rows.iter().position(is_body).unwrap_or(0));
        let Some(at) = above.iter().rposition(|row| row.len + 1 == width) else { return };
        let row = &above[at];
        let is_header = match self.dialect {
            Dialect::Spaced | Dialect::Aligned => {
                row.indent() > body[0].indent()
                    || is_text(&body[0].word(0)) && above[at + 1..].iter().all(|it| it.len < width)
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

    fn add_matrix(&mut self, start: usize, named: &Marks) -> Result<()> {
        let text = self.document.text;
        let (above, lead) =
            text[..start].split_at(text[..start].rfind('\n').map_or(0, |at| at + 1));
        self.add_lines(above)?;
        self.first_row = self.rows.len();
        self.width = 0;
        self.skipped.extend(Some(lead.trim()).filter(|it| !it.is_empty() && !it.ends_with('(')));
        let mut rows = Vec::new();
        let end = brackets::rows(text, start, &mut |row| {
            rows.extend((!row.trim().is_empty() && rows.len() <= MAX_ROWS).then_some(row));
        })?;
        if are_packed_strings(&rows, named) {
            self.dialect = Dialect::Packed;
            self.first_row = 0;
            self.skipped.extend(self.rows.drain(..).map(|title| title.text));
            rows =
                rows.into_iter().flat_map(|row| Dialect::List.cells(row)).take(MAX_ROWS).collect();
        }
        rows.into_iter().try_for_each(|row| self.add_row(row).map(drop))?;

        let mut trailer = text[end..].trim();
        if let Some(fence) = trailer.lines().next_back().filter(|it| Markup::is_fence(it)) {
            self.skipped.push(fence);
            trailer = &trailer[..trailer.len() - fence.len()];
        }
        if brackets::is_trailer(trailer) {
            return Ok(());
        }
        let what = format!("{} follows the matrix", quoted(trailer));
        Err(Failure::new(what, "remove it").at(self.document.place(trailer)))
    }

    fn add_lines(&mut self, mut rest: &'a str) -> Result<()> {
        while let Some(line) = rest.lines().next() {
            let is_space = |it: char| it.is_whitespace() && self.dialect != Dialect::Delimited(it);
            let mut len = line.len();
            match Markup::of(line) {
                Some(Markup::Rule) if self.dialect == Dialect::Piped && self.first_row == 0 => {
                    self.first_row = self.rows.len();
                }
                Some(Markup::Separator(_)) if self.rows.is_empty() && self.skipped.len() < 2 => {
                    self.skipped.push(line);
                }
                // A third fence would open a second block, which is no part of the same board.
                Some(Markup::Fence)
                    if self.skipped.iter().filter(|it| Markup::is_fence(it)).count() < 2 =>
                {
                    self.skipped.push(line);
                    self.blank_lines += 1;
                }
                _ if line.chars().all(is_space) => self.blank_lines += 1,
                _ => len = self.add_row(if self.dialect == Dialect::List { line } else { rest })?,
            }
            rest = rest.get(len + 1..).unwrap_or_default();
        }
        Ok(())
    }

    /// Adds the row that starts this text, and returns its length.
    fn add_row(&mut self, text: &'a str) -> Result<usize> {
        let (cells, end) = self.dialect.split(text);
        let len = cells.len();
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        self.rows_filled += usize::from(filled > 0);
        if len > MAX_CELLS
            || self.rows.len() == MAX_ROWS
            || self.rows_filled > Board::MAX_SIDE + MAX_TITLES
        {
            let failure =
                Failure::too_large("the board").at(self.document.place(text).whole_line());
            let is_narrow = self.dialect.has_empty_cells() && len < MAX_TITLES;
            return Err(if is_narrow {
                failure.or_else("If each line is one square, give --layout marks")
            } else {
                failure
            });
        } else if len > 0 {
            let words = cells[..filled].iter().map(|cell| self.words.of(cell)).collect();
            let number = self.rows.len() + self.blank_lines;
            self.rows.push(Row { text: &text[..end], number, shift: 0, len, words });
            self.width = self.width.max(len);
        }
        Ok(end)
    }
}

/// Whether some lists hold strings that are whole rows, and not marks.
fn are_packed_strings(lists: &[&str], named: &Marks) -> bool {
    let mut cells = lists.iter().flat_map(|list| Dialect::List.cells(list));
    let has_mark = |cell: &str| Dialect::Packed.cells(cell).iter().any(|it| is_mark(it, named));
    lists.iter().all(|list| list.trim_start().starts_with(['"', '\'']))
        && !cells.clone().any(|cell| is_mark(cell, named))
        && cells.any(has_mark)
}

/// The number of cells that the most rows have, by their votes. Of equals, the greatest.
pub fn usual_len(rows: &[Row], votes: &dyn Fn(&Row) -> usize) -> usize {
    let mut totals = vec![0; 1 + rows.iter().map(|row| row.len).fold(0, usize::max)];
    rows.iter().for_each(|row| totals[row.len] += votes(row));
    (0..totals.len()).max_by_key(|&len| totals[len]).unwrap_or(0)
}
