//! Reads a board file, in stages.
//!
//! 1. [`rows`] splits the text into cells, in the [`dialect`] that shows the most marks or along
//!    its [`brackets`].
//! 2. [`grid`] finds the board among titles and labels.
//! 3. [`squares`] reads the [`marks`].
//!
//! Where a file could mean two things, a stage takes the reading that fails: an error is better
//! than a wrong count.

mod brackets;
mod dialect;
mod grid;
mod labels;
mod marks;
mod rows;
mod squares;
#[cfg(test)]
mod tests;

use nonattack::Board;

use self::{grid::Grid, marks::Legend, rows::Sheet};
use super::text::Text;
use crate::{
    failure::{Place, Result, counted, quoted},
    output::console,
};

pub use self::marks::Marks;

/// Reads a board, and says on stderr what was taken for labels or skipped.
pub fn read_board(mut file: Text, named: Option<&Marks>) -> Result<Board> {
    let name = file.name().to_owned();
    let text = file.read_all()?;
    let (board, note) = parse(text, named).map_err(|failure| failure.in_file(&name))?;
    note.into_iter().for_each(console::note);
    Ok(board)
}

/// Whether a board file has titles, labels or the like.
#[derive(PartialEq)]
pub enum Trimmings {
    None,
    Some,
}

/// What text has around its board, if it reads as one in the standard marks.
pub fn as_board(text: &str) -> Option<Trimmings> {
    parse(text, None).ok().map(|(_, note)| note.map_or(Trimmings::None, |_| Trimmings::Some))
}

fn parse(text: &str, named: Option<&Marks>) -> Result<(Board, Option<String>)> {
    let sheet = Sheet::split(text, named)?;
    let read = |legend: &Legend| {
        let grid = Grid::find(&sheet, legend);
        let (board, rows, columns) = squares::read(&sheet, &grid, legend)?;
        Ok((board, summary(&sheet, &grid, &rows, &columns)))
    };
    let legend = Legend::new(&sheet, named);
    if !legend.is_incomplete() {
        return read(&legend);
    }

    // Finding the grid takes the marks, and finding an unnamed mark takes the grid, so a first grid
    // is found without it. A word that repeats outside that grid may be the mark, or just a label.
    let commonest_from = |row: usize, column: usize| {
        let words = sheet.rows[row..].iter().flat_map(|row| row.words.iter().skip(column).copied());
        marks::commonest(&sheet, words.filter(|&word| !word.is_empty() && !legend.is_mark(word)))
    };
    let grid = Grid::find(&sheet, &legend);
    if let Some((other, _)) = commonest_from(grid.first_row, grid.first_column()) {
        return read(&legend.with(other));
    }
    match commonest_from(0, 0) {
        Some((other, 2..)) => read(&legend.with(other)).or_else(|_| read(&legend)),
        _ => read(&legend),
    }
}

/// What was read, if there is anything to doubt. No rule tells a totals row from a person.
fn summary(sheet: &Sheet, grid: &Grid, rows: &[usize], columns: &[usize]) -> Option<String> {
    let mut remarks = Vec::new();
    if let Some(column) = grid.label_column {
        let labelled = rows.iter().filter(|&&row| !sheet.rows[row].word(column).is_empty());
        remarks.extend(label_range("rows", sheet, labelled.map(|&row| (row, column))));
    }
    if let Some(header) = grid.header {
        let labelled = columns.iter().filter(|&&column| !header.word(sheet, column).is_empty());
        let cells = labelled.map(|&column| (header.row, column - header.shift));
        remarks.extend(label_range("columns", sheet, cells));
    }

    let above = &sheet.rows[..grid.header.map_or(grid.first_row, |header| header.row)];
    let titles = above.iter().filter(|row| !row.is_empty()).map(|row| row.span.clone());
    let mut skipped: Vec<_> = sheet.skipped.iter().cloned().chain(titles).collect();
    skipped.sort_by_key(|span| span.start);
    for span in skipped.iter().take(3) {
        let line = Place::of(sheet.text, span.start).line;
        remarks.push(format!("skipped {} on line {line}", quoted(sheet.text[span.clone()].trim())));
    }
    if skipped.len() > 3 {
        remarks.push(format!("skipped {}", counted(skipped.len() - 3, "more line")));
    }
    let empty_rows = sheet.rows.len() - grid.first_row - rows.len();
    if empty_rows > 0 {
        remarks.push(format!("skipped {}", counted(empty_rows, "empty row")));
    }
    let size = format!("read a {} x {} board", rows.len(), columns.len());
    (!remarks.is_empty()).then(|| format!("{size}: {}", remarks.join("; ")))
}

/// The first and the last of the labels in these cells.
fn label_range(
    axis: &str,
    sheet: &Sheet,
    mut cells: impl Iterator<Item = (usize, usize)>,
) -> Option<String> {
    let first = cells.next()?;
    let [first, last] =
        [first, cells.last().unwrap_or(first)].map(|(row, column)| sheet.cell(row, column).1);
    Some(format!("{axis} {} to {}", quoted(&first), quoted(&last)))
}
