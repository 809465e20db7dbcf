//! Finds the board in a sheet.
//!
//! The board is the block of marks. An outer line with no mark in it is a label or a note, and so
//! is a first row or column that numbers or names the others, even if it holds a `0` or an `X`. Any
//! other mix stays in the board, where it is refused: an error is better than a wrong count.
//!
//! ```text
//! Rota                            a title
//!        0    1    2    Notes     numbers the columns
//! Ann  [ 1    1    0 ]  away
//! Bo   [ 0    1    1 ]
//! ```

use std::{collections::HashSet, iter, ops::Range};

use super::{
    area::Area,
    cells::{Row, Sheet, Word, usual_len},
    marks::{Marks, is_known},
};
use crate::{
    failure::{Failure, Result},
    input::headings::heads_notes,
};

/// The block that holds this many rows is no board, whatever is dropped from it.
const MAX_SPAN: usize = 1 << 16;

/// Only so many lines at the top or left can hold a mark and yet be labels.
const MAX_SHAVED: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

/// What one row or column holds, across the board.
struct Line<'a> {
    cells: Vec<&'a str>,
    marks: usize,
    /// The cells that are neither marks nor empty, and how many of them differ.
    texts: Vec<&'a str>,
    kinds: usize,
}

struct Finder<'a> {
    sheet: &'a Sheet<'a>,
    marks: &'a Marks,
    /// For each word; the empty cell is never one.
    is_mark: Vec<bool>,
    /// The number of cells in most rows of marks.
    usual_len: usize,
}

/// Where the board is, by the places of its rows in the sheet. `None` if no cell is a mark.
pub fn board_area(sheet: &Sheet, marks: &Marks) -> Result<Option<Area>> {
    // Finding the block takes the marks, and finding an unnamed mark takes a first block.
    let finder = Finder::new(sheet, marks);
    let Some(block) = finder.block()? else { return Ok(None) };
    let rows = sheet.rows[block.rows.clone()].iter().filter(|row| !row.is_empty());
    let is_used = |&column: &usize| rows.clone().any(|row| !row.word(column).is_empty());
    let columns: Vec<usize> = block.columns.clone().filter(is_used).collect();
    let mut marks =
        marks.completed(sheet, rows.flat_map(|row| columns.iter().map(|&at| row.word(at))));
    if marks.is_open() {
        let near: HashSet<Word> =
            finder.grown(block).cells().map(|(row, at)| sheet.rows[row].word(at)).collect();
        let words = sheet.rows.iter().flat_map(|row| row.words.iter().copied());
        marks =
            marks.completed(sheet, words.filter(|word| !word.is_empty() && near.contains(word)));
    }
    let finder = Finder::new(sheet, &marks);
    Ok(finder.block()?.map(|block| finder.grown(block)))
}

/// If only the empty cell is named, there is no mark to find the board by. The other is then the
/// commonest word below the first row and right of the first column, if it is in several of each.
pub fn with_visible_mark(sheet: &Sheet, marks: Marks) -> Marks {
    if !marks.all().all(str::is_empty) {
        return marks;
    }
    let words = sheet.rows.iter().skip(1).flat_map(|row| row.words.iter().skip(1).copied());
    let Some((word, _)) = sheet.commonest(words.filter(|word| !word.is_empty())) else {
        return marks;
    };
    let columns: Vec<usize> =
        sheet.rows.iter().filter_map(|row| row.words.iter().rposition(|&it| it == word)).collect();
    let is_in_one_column = sheet
        .rows
        .iter()
        .all(|row| row.words.iter().position(|&it| it == word).is_none_or(|at| at == columns[0]));
    if columns.len() > 1 && !is_in_one_column {
        marks.completed(sheet, iter::once(word))
    } else {
        marks
    }
}

/// Where the board is if its cells may all be empty: it is grown from the last one.
pub fn blank_area(sheet: &Sheet, marks: &Marks) -> Area {
    let last_row = sheet.rows.iter().rposition(|row| !row.is_empty() && row.len > 1).unwrap_or(0);
    let last_row = if last_row == 0 { sheet.rows.len() - 1 } else { last_row };
    let is_notes = |column: usize| {
        sheet.rows.iter().take(MAX_SHAVED).any(|row| heads_notes(sheet.spelling(row.word(column))))
    };
    let width = (2..=sheet.rows[last_row].len).rfind(|&width| !is_notes(width - 1)).unwrap_or(1);
    Finder::new(sheet, marks)
        .grown(Area { rows: last_row..last_row + 1, columns: width - 1..width })
}

impl<'a> Finder<'a> {
    fn new(sheet: &'a Sheet, marks: &'a Marks) -> Self {
        let mut is_mark: Vec<bool> = marks.meanings(sheet).iter().map(Option::is_some).collect();
        is_mark[Word::EMPTY.index()] = false;
        let marks_in = |row: &Row| row.words.iter().filter(|word| is_mark[word.index()]).count();
        let votes = |row: &Row| if 2 * marks_in(row) >= row.len { sheet.rows.len() } else { 1 };
        Self { sheet, marks, usual_len: usual_len(&sheet.rows, votes), is_mark }
    }

    fn all(&self, axis: Axis) -> Range<usize> {
        if axis == Axis::Row {
            self.sheet.first_row..self.sheet.rows.len()
        } else {
            0..self.sheet.width()
        }
    }

    fn word(&self, axis: Axis, line: usize, along: usize) -> Word {
        let (row, column) = if axis == Axis::Row { (line, along) } else { (along, line) };
        self.sheet.rows.get(row).map_or(Word::EMPTY, |row| row.word(column))
    }

    fn line(&self, axis: Axis, line: usize, across: Range<usize>) -> Line<'a> {
        let words =
            across.map(|along| self.word(axis, line, along)).filter(|word| !word.is_empty());
        let spelled = |word| self.sheet.spelling(word);
        let texts: Vec<&str> =
            words.clone().filter(|word| !self.is_mark[word.index()]).map(spelled).collect();
        let cells: Vec<&str> = words.map(spelled).collect();
        Line { marks: cells.len() - texts.len(), kinds: distinct(&texts), cells, texts }
    }

    /// Whether a line of a drawing is prose or a size: not as long as a row, and not mostly marks.
    fn is_prose(&self, at: usize) -> bool {
        let len = self.sheet.rows[at].len;
        if self.sheet.dialect.has_empty_cells() || len == self.usual_len {
            return false;
        }
        let Line { marks, texts, kinds, .. } = self.line(Axis::Row, at, 0..len);
        let is_word =
            |text: &&str| text.contains(char::is_alphabetic) && !self.marks.may_be_typo(text);
        marks == 0 || (kinds > 1 || texts.iter().any(is_word)) && marks <= texts.len()
    }

    /// The least area that holds the marks, without first lines that are labels.
    fn block(&self) -> Result<Option<Area>> {
        let mut top = self.sheet.first_row;
        let mut left = 0;
        let mut block = self.around_marks(top, left);
        for _ in 0..MAX_SHAVED {
            let Some(Area { rows, columns }) = block.clone() else { break };
            if rows.len() > MAX_SPAN {
                return Err(Failure::too_large("the board"));
            } else if rows.len() > 1 && self.labels_the_rest(Axis::Row, &rows, &columns) {
                top = rows.start + 1;
            } else if columns.len() > 1
                && self.labels_the_rest(
                    Axis::Column,
                    &columns,
                    &self.extended(Axis::Row, &rows, &(columns.start + 1..columns.end)),
                )
            {
                left = columns.start + 1;
            } else {
                break;
            }
            block = self.around_marks(top, left);
        }
        Ok(block)
    }

    fn around_marks(&self, top: usize, left: usize) -> Option<Area> {
        let marked = |at: usize| {
            let words = self.sheet.rows[at].words.get(left..)?;
            let is_mark = |it: &Word| self.is_mark[it.index()];
            let columns =
                left + words.iter().position(is_mark)?..left + words.iter().rposition(is_mark)? + 1;
            (!self.is_prose(at)).then_some(Area { rows: at..at + 1, columns })
        };
        (top..self.sheet.rows.len()).filter_map(marked).reduce(|above, row| Area {
            rows: above.rows.start..row.rows.end,
            columns: above.columns.start.min(row.columns.start)
                ..above.columns.end.max(row.columns.end),
        })
    }

    /// Whether the first of some `lines` numbers or names the lines across it, marks and all.
    fn labels_the_rest(&self, axis: Axis, lines: &Range<usize>, across: &Range<usize>) -> bool {
        let at = lines.start;
        let line = self.line(axis, at, across.clone());
        let is_cornered = self.has_empty_corner(axis, at, across.start)
            || self.word(axis, at, across.start).is_empty() && {
                let other = self.line(axis.crossing(), across.start, at + 1..lines.end);
                other.is_numbering() || other.all_differ() && other.texts.len() > other.marks
            };
        let is_names = line.kinds > 2
            && line.texts.len() > line.marks
            && (line.all_differ() || !line.is_numbers());
        let is_cornered_names = line.all_differ() && line.kinds > 1 && line.kinds >= line.marks;
        let is_before_names = || {
            let next = self.line(axis, at + 1, across.clone());
            next.marks == 0 && next.kinds > 1
        };
        is_names
            || line.is_numbering() && (line.kinds > 1 || is_cornered || is_before_names())
            || is_cornered && is_cornered_names
    }

    /// Whether a line has nothing where the lines after it have their labels.
    fn has_empty_corner(&self, axis: Axis, line: usize, start: usize) -> bool {
        let is_filled = |line: usize, along: usize| !self.word(axis, line, along).is_empty();
        let labels =
            (0..start).rfind(|&along| (1..=MAX_SHAVED).any(|next| is_filled(line + next, along)));
        let is_heading = |along| heads_notes(self.sheet.spelling(self.word(axis, line, along)));
        labels.is_some_and(|along| !is_filled(line, along) || is_heading(along))
    }

    /// Takes in the lines around the block that may be the board's, though no mark shows it.
    fn grown(&self, block: Area) -> Area {
        let mut rows = self.extended(Axis::Row, &block.rows, &block.columns);
        // With no header to stop at, a title may have come along.
        if rows.start == self.sheet.first_row && self.sheet.rows[rows.start].words.len() == 1 {
            rows.start = block.rows.start.min(rows.start + 1);
        }
        let columns = self.extended(Axis::Column, &block.columns, &rows);
        Area { rows: self.extended(Axis::Row, &block.rows, &columns), columns }
    }

    fn extended(&self, axis: Axis, lines: &Range<usize>, across: &Range<usize>) -> Range<usize> {
        let all = self.all(axis);
        let before =
            (all.start..lines.start).rev().take_while(|&at| self.belongs(axis, at, true, across));
        let after = (lines.end..all.end).take_while(|&at| self.belongs(axis, at, false, across));
        lines.start - before.count()..lines.end + after.count()
    }

    /// Whether a line outside the block could be the board's: it is empty where that can be a mark,
    /// or repeats one word that has no digit, or is numbers that could be weights.
    fn belongs(&self, axis: Axis, at: usize, is_before: bool, across: &Range<usize>) -> bool {
        let line = self.line(axis, at, across.clone());
        let heads = self.line(axis, at, 0..across.start).texts;
        let is_aside = match axis {
            Axis::Row => self.is_prose(at) || self.is_title(at, is_before, across),
            Axis::Column => heads.iter().any(|head| heads_notes(head)),
        };
        let is_open = self.marks.is_open();
        let empty_may_be_mark =
            self.marks.meaning("").is_some() || is_open && self.sheet.dialect.has_empty_cells();
        let is_sparse = !empty_may_be_mark && 2 * line.cells.len() <= across.len();
        let is_other_digit =
            |word| self.marks.all().any(|mark| matches!([mark, word], ["0", "1"] | ["1", "0"]));
        let may_be_weights = is_open
            || self.marks.all().any(is_number)
            || line.texts.iter().all(|text| is_known(text, None));
        match line.texts[..] {
            _ if is_aside || is_sparse || line.marks > 0 => false,
            [] => true,
            _ if is_before && self.has_empty_corner(axis, at, across.start) => false,
            [word, ..] if is_open && line.kinds == 1 && is_other_digit(word) => true,
            _ if line.is_numbers() && !may_be_weights => false,
            _ if line.is_numbers() && is_before => {
                !line.is_codes() && (heads.is_empty() || !line.all_differ())
            }
            _ if line.is_numbers() => heads.is_empty(),
            [word, ..] if word.contains(|it: char| it.is_ascii_digit()) => false,
            // Beside two known marks, one word is a slip, and is left for the account to find.
            [word] if !is_open => !is_before && self.marks.may_be_typo(word),
            [word] => {
                self.occurs_twice(word)
                    || !word.contains([' ', '@', ':'])
                        && (!is_before || self.is_past_labels(axis, at, across))
            }
            // Someone may give one odd answer throughout, but everyone's is a fact about them.
            [word, ..] if axis == Axis::Column && !is_open && !heads.is_empty() => {
                line.kinds == 1 && (self.marks.may_be_typo(word) || is_known(word, None))
            }
            _ => line.kinds == 1,
        }
    }

    /// Whether a line before the block has labels beyond it, or does not start as labels do.
    fn is_past_labels(&self, axis: Axis, at: usize, across: &Range<usize>) -> bool {
        let filled = |line: usize, across: Range<usize>| self.line(axis, line, across).cells.len();
        let is_title = |line: usize| {
            axis == Axis::Row && (across.start == 0 || filled(line, self.all(Axis::Column)) < 2)
        };
        (0..at).any(|beyond| !is_title(beyond) && filled(beyond, across.clone()) > 0)
            || self.word(axis, at, across.start).is_empty()
                && filled(at, self.all(axis.crossing())) < 3
    }

    fn occurs_twice(&self, word: &str) -> bool {
        let words = self.sheet.rows.iter().flat_map(|row| &row.words);
        words.filter(|&&it| self.sheet.spelling(it) == word).nth(1).is_some()
    }

    /// Whether a row of CSV is one cell alone, where the board's rows show their empty ones or no
    /// header lies above it.
    fn is_title(&self, at: usize, is_before: bool, across: &Range<usize>) -> bool {
        let rows = &self.sheet.rows;
        let is_headed = |at: usize| {
            (0..at).any(|above| !self.line(Axis::Row, above, across.clone()).texts.is_empty())
        };
        let is_padded = || {
            let is_the_boards = |(at, row): (usize, &Row)| {
                let has_mark = row.words.iter().any(|it| self.is_mark[it.index()]);
                has_mark || !row.is_empty() && is_headed(at)
            };
            rows.iter().enumerate().filter(|(_, row)| row.words.len() < row.len).any(is_the_boards)
        };

        rows[at].len == 1 && across.end > 1 && (is_before && !is_headed(at) || is_padded())
    }
}

impl Axis {
    fn crossing(self) -> Self {
        if self == Self::Row { Self::Column } else { Self::Row }
    }
}

impl Line<'_> {
    fn all_differ(&self) -> bool {
        distinct(&self.cells) == self.cells.len()
    }

    fn is_numbers(&self) -> bool {
        self.texts.iter().all(|text| is_number(text))
    }

    /// Whether numbers are more like identifiers than weights.
    fn is_codes(&self) -> bool {
        self.is_numbering() || self.texts.iter().any(|it| it.len() > 1 && it.parse::<u64>().is_ok())
    }

    fn is_numbering(&self) -> bool {
        is_numbering(&self.cells)
    }
}

/// Whether some cells count up from 0 or 1.
pub fn is_numbering(cells: &[&str]) -> bool {
    let counts_from = |first: usize| {
        cells.len() > first && cells.iter().zip(first..).all(|(cell, it)| cell.parse() == Ok(it))
    };
    counts_from(0) || counts_from(1)
}

fn is_number(text: &str) -> bool {
    text.replace(',', ".").parse::<f64>().is_ok()
}

pub fn distinct(words: &[&str]) -> usize {
    words.iter().collect::<HashSet<_>>().len()
}
