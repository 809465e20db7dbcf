//! The check that every reading, and every piece of advice, must pass: no mark is explained away.
//!
//! Whatever lies outside the board is a label, a header or a note. That is believed only of lines
//! that do not look like the board's own:
//!
//! ```text
//!        0   1   2       numbers the columns, though 0 and 1 are marks
//! Ann    1   ?   0       is a row with a slip in it, and no second header
//! Bo   [ 1   1   0 ]
//! Cy 0 1 1               is a row with another separator, and no note
//! ```

use std::ops::Range;

use super::{
    area::{Area, column_name},
    cells::Sheet,
    infer::{Axis, distinct, is_numbering},
    layout::{Layout, as_numbered},
    marks::Marks,
};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        coordinates::number,
        dialect::Dialect,
        headings::{heads_notes, heads_sums},
        spelling::canonical,
    },
};

pub const NAME_THE_CELLS: &str = "say which cells are the board with --cells";

/// A slip among empty cells, such as `maybe` or a year, is no longer than this; a note usually is.
const LONGEST_SLIP: usize = 5;

/// More words than this are a sentence.
const LONGEST_NAME: usize = 3;

pub struct Account<'a> {
    pub sheet: &'a Sheet<'a>,
    pub layout: &'a Layout,
    pub marks: &'a Marks,
}

/// A row or a column outside the board.
struct Outer<'a> {
    axis: Axis,
    line: usize,
    /// Its cells beside the board, empty ones included, and its own label.
    cells: Vec<&'a str>,
    label: &'a str,
    /// Whether it lies between the board and a line that names all the others already.
    is_inside_labels: bool,
}

impl<'a> Account<'a> {
    pub fn check(&self) -> Result<()> {
        let sheet = self.sheet;
        let (row, column, what) = if self.has_coordinates_for_labels() {
            (self.layout.rows[0], 0, "each line seems to name one square, and not a row".to_owned())
        } else if let Some(&row) = self.layout.rows.iter().find(|&&row| self.is_stray_label(row)) {
            let text = quoted(sheet.text[sheet.rows[row].span.clone()].trim());
            (row, 0, format!("{text} could be a note, or a row whose cells are all empty"))
        } else if let Some(Outer { axis, line, .. }) =
            self.outer_lines().find(|line| self.is_boards_own(line))
        {
            match axis {
                Axis::Row => {
                    let text = quoted(sheet.text[sheet.rows[line].span.clone()].trim());
                    (line, 0, format!("{text} looks like a row of the board, but does not fit it"))
                }
                Axis::Column => (
                    self.layout.rows[0],
                    line,
                    format!(
                        "column {} looks like a part of the board, but not all of it is marks",
                        column_name(line)
                    ),
                ),
            }
        } else {
            return Ok(());
        };
        let (place, _) = sheet.cell(row, column);
        Err(Failure::new(what, format!("correct it, or {NAME_THE_CELLS}")).at(place))
    }

    /// How to read only a part of the board. The range is spelled out if most cells of each line that
    /// it cuts off are no marks, and what is left is a board.
    pub fn advice(&self, part: Area) -> String {
        let Layout { rows, columns, .. } = self.layout;
        let loses_marks = |axis: Axis, lines: &[usize], kept: &Range<usize>, across: &[usize]| {
            lines.iter().filter(|line| !kept.contains(line)).any(|&line| {
                let cells = across.iter().map(|&along| self.cell(axis, line, along));
                2 * cells.filter(|cell| cell.is_empty() || self.is_mark(cell)).count()
                    >= across.len()
            })
        };
        let is_lossy = loses_marks(Axis::Row, rows, &part.rows, columns)
            || loses_marks(Axis::Column, columns, &part.columns, rows);
        let layout = &Layout::of(self.sheet, part);
        if is_lossy || (Account { layout, ..*self }).has_coordinates_for_labels() {
            return NAME_THE_CELLS.to_owned();
        }
        format!("give --cells {}", as_numbered(self.sheet, &layout.area))
    }

    fn cell(&self, axis: Axis, line: usize, along: usize) -> &'a str {
        let (row, column) = if axis == Axis::Row { (line, along) } else { (along, line) };
        self.sheet.spelling(self.sheet.rows[row].word(column))
    }

    fn is_mark(&self, cell: &str) -> bool {
        !cell.is_empty() && self.marks.meaning(cell).is_some()
    }

    /// Whether the board is one column of values, each after two numbers or two names that recur.
    fn has_coordinates_for_labels(&self) -> bool {
        let Layout { rows, columns, label_columns, .. } = self.layout;
        let labels = |&column: &usize| -> Vec<&str> {
            rows.iter().map(|&row| self.cell(Axis::Row, row, column)).collect()
        };
        let recurring =
            label_columns.iter().map(labels).filter(|labels| distinct(labels) < labels.len());
        let is_numbers = |&row: &usize| {
            let cells = label_columns.iter().map(|&column| self.cell(Axis::Row, row, column));
            let words: Vec<&str> = cells
                .flat_map(|cell| cell.split([' ', ',', '(', ')', '[', ']']))
                .filter(|it| !it.is_empty())
                .collect();
            words.len() >= 2 && words.iter().all(|word| number(word).is_some())
        };
        columns.len() == 1
            && (recurring.count() >= 2
                || 2 * rows.iter().filter(|row| is_numbers(row)).count() > rows.len())
    }

    fn outer_lines(&self) -> impl Iterator<Item = Outer<'a>> {
        let Area { rows, columns } = &self.layout.area;
        let rows = (self.sheet.first_row.min(rows.start)..rows.start)
            .chain(rows.end..self.sheet.rows.len());
        let columns = (0..columns.start).chain(columns.end..self.sheet.width());
        let rows = rows
            .filter(|&row| !self.sheet.rows[row].is_empty())
            .map(|row| self.outer(Axis::Row, row));
        rows.chain(columns.map(|column| self.outer(Axis::Column, column)))
    }

    fn outer(&self, axis: Axis, line: usize) -> Outer<'a> {
        let Layout { rows, columns, .. } = self.layout;
        let (across, crossing) = match axis {
            Axis::Row => (columns, Axis::Column),
            Axis::Column => (rows, Axis::Row),
        };
        Outer {
            axis,
            line,
            cells: across.iter().map(|&along| self.cell(axis, line, along)).collect(),
            label: self.labelling(crossing).map_or("", |labels| self.cell(axis, line, labels)),
            is_inside_labels: self.labelling(axis).is_some_and(|labels| labels < line),
        }
    }

    /// The outermost line before the board that has a cell for each of its lines.
    fn labelling(&self, axis: Axis) -> Option<usize> {
        let Layout { area, rows, columns, .. } = self.layout;
        let (mut before, across) = match axis {
            Axis::Row => (0..area.rows.start, columns),
            Axis::Column => (0..area.columns.start, rows),
        };
        let is_title = |line: usize| axis == Axis::Row && self.sheet.rows[line].words.len() < 2;
        before.find(|&line| {
            !is_title(line) && across.iter().all(|&along| !self.cell(axis, line, along).is_empty())
        })
    }

    /// Whether a row of the board is one cell that is no label: it is set apart, or is a sentence,
    /// or has marks in it.
    fn is_stray_label(&self, row: usize) -> bool {
        let own = &self.sheet.rows[row];
        if own.len > 1 || self.layout.area.columns.start == 0 {
            return false;
        }
        let is_apart =
            row > self.layout.rows[0] && own.number > self.sheet.rows[row - 1].number + 1;
        let (marks, words) = self.marks_and_words(row);
        is_apart || words > LONGEST_NAME || marks > 0 || self.is_row_in_another_dialect(row)
    }

    fn is_boards_own(&self, line: &Outer) -> bool {
        let is_skipped_row = line.axis == Axis::Row && !self.layout.headers.contains(&line.line);
        if is_skipped_row && self.is_row_in_another_dialect(line.line) {
            return true;
        }
        let filled: Vec<&str> =
            line.cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        let marks = filled.iter().filter(|cell| self.is_mark(cell)).count();
        if marks == 0 {
            return filled.len() < line.cells.len() && self.is_empty_but_for_slips(line, &filled);
        }
        !(is_skipped_row && self.is_prose(line.line) || self.names_the_others(line, &filled, marks))
    }

    /// Whether a line that has some marks in it is a header or labels all the same.
    fn names_the_others(&self, line: &Outer, filled: &[&str], marks: usize) -> bool {
        let is_headed = !line.label.is_empty() && !heads_notes(line.label);
        let texts = filled.len() - marks;
        if is_numbering(filled) {
            // Two lines that are numbered 0 and 1 show it only by the labels that they cross.
            let has_size_line = self.sheet.first_row > 0 && self.sheet.dialect != Dialect::Piped;
            let is_crossed = !self.layout.headers.is_empty()
                && !self.layout.label_columns.is_empty()
                && !has_size_line;
            return texts > 0 || line.is_inside_labels || is_crossed && !self.is_mark(line.label);
        }
        let is_varied = distinct(filled) == filled.len() || distinct(filled) > marks.min(2) + 2;
        texts >= marks && is_varied && !(line.is_inside_labels && is_headed)
    }

    /// Where the empty cell is a mark, a line of the board need show no other. It is known by being
    /// labelled as the board's lines are.
    fn is_empty_but_for_slips(&self, line: &Outer, filled: &[&str]) -> bool {
        let area = &self.layout.area;
        let is_slip = |cell: &&str| cell.chars().count() <= LONGEST_SLIP;
        let is_explained = heads_notes(line.label) || heads_sums(line.label);
        if self.marks.meaning("").is_none() || !filled.iter().any(is_slip) || is_explained {
            return false;
        }
        // Merged headings and labels start in the first cell.
        let is_inside = line.is_inside_labels || line.cells[0].is_empty();
        match line.axis {
            Axis::Row if line.label.is_empty() && self.labelling(Axis::Column).is_some() => false,
            Axis::Row if line.line < area.rows.start => is_inside,
            Axis::Row => self.sheet.rows[line.line].len > 1,
            Axis::Column => {
                (is_inside || line.line >= area.columns.end) && self.is_headed_like_the_board(line)
            }
        }
    }

    /// Whether a column's heading has the look of the board's, or is a row's label.
    fn is_headed_like_the_board(&self, column: &Outer) -> bool {
        let Layout { rows, columns, .. } = self.layout;
        let Some(header) = self.labelling(Axis::Row) else { return true };
        let look = |cell: &str| -> Vec<bool> {
            cell.chars().filter(|it| !it.is_numeric()).map(char::is_alphabetic).collect()
        };
        let is_a_row = |labels: usize| {
            rows.iter().any(|&row| self.cell(Axis::Row, row, labels) == column.label)
        };
        !column.label.is_empty()
            && (columns
                .iter()
                .all(|&at| look(self.cell(Axis::Row, header, at)) == look(column.label))
                || self.labelling(Axis::Column).is_some_and(is_a_row))
    }

    /// The marks and the words of a row, whatever it is split by.
    fn marks_and_words(&self, row: usize) -> (usize, usize) {
        let width = self.layout.columns.len();
        let text = &self.sheet.text[self.sheet.rows[row].span.clone()];
        let mut marks = 0;
        let mut words = 0;
        for word in text.split([' ', '\t', ',', ';', '|', '&', '"', '[', ']']) {
            let packed = word
                .chars()
                .filter(|it| self.is_mark(&canonical(it.encode_utf8(&mut [0; 4]))))
                .count();
            if self.is_mark(&canonical(word)) {
                marks += 1;
            } else if packed == word.chars().count() && packed >= width {
                marks += packed;
            } else {
                words += usize::from(word.contains(char::is_alphanumeric));
            }
        }
        (marks, words)
    }

    fn is_row_in_another_dialect(&self, row: usize) -> bool {
        let width = self.layout.columns.len();
        let text = &self.sheet.text[self.sheet.rows[row].span.clone()];
        let fits = |delimiter: char| {
            let text = if delimiter == ' ' { text.trim_end() } else { text };
            let cells = text
                .split(delimiter)
                .filter(|cell| self.marks.meaning(&canonical(cell.trim())).is_some());
            self.sheet.dialect != Dialect::Delimited(delimiter)
                && text.contains(delimiter)
                && cells.count() >= width
        };
        let (marks, words) = self.marks_and_words(row);
        marks > words && marks >= width.clamp(2, 3) || [',', ';', '\t', ' '].into_iter().any(fits)
    }

    fn is_prose(&self, row: usize) -> bool {
        let (marks, words) = self.marks_and_words(row);
        words >= marks.min(1) && !self.sheet.dialect.has_empty_cells()
    }
}
