//! **For kings, place is meaning.** An empty line inside the board is an aisle, where the empty cell
//! is a mark. For rooks it is a spacer.
//!
//! ```text
//!     1     2        3
//! A  free  free     free        seats 2 and 3 do not touch
//! ```

use nonattack::Piece;

use super::{layout::Layout, line::Marked};
use crate::{
    failure::{Failure, Place, Result},
    input::{
        marks::Meaning,
        tokens::{Area, Axis, Dialect, column_name},
    },
};

/// A space that is wider in so many rows is wider in all.
const SAMPLE_ROWS: usize = 100;

/// What is made of a line with neither a cell nor a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// Its cells are marks like any other.
    Marks,
    /// It is holes, and keeps its neighbours apart.
    Aisle,
    Dropped,
}

pub fn gap(marked: &Marked, has_labels: bool) -> Gap {
    let is_given = marked.options.area.is_some();
    let is_hole = marked.marks.meaning("") == Some(Meaning::Blocked);
    match marked.options.piece {
        _ if !marked.has_empty_mark() => Gap::Dropped,
        Piece::King if has_labels && (is_hole || !is_given) => Gap::Aisle,
        Piece::Rook if has_labels && !is_given => Gap::Dropped,
        _ => Gap::Marks,
    }
}

/// Refuses a hall in which a line was dropped from between others, unless that is double spacing.
pub fn refuse_unclear_gaps(marked: &Marked, layout: &Layout) -> Result<()> {
    let sheet = marked.sheet;
    if marked.options.piece == Piece::Rook {
        return Ok(());
    }
    let cure = "if it is an aisle, fill it with the mark of a hole; if it is not, remove it";
    if let Some(column) = wider_space(marked, layout) {
        let what = "the wider space before this cell may be an aisle, or only a gap";
        return Err(Failure::new(what, cure).at(sheet.cell(layout.rows[0], column).0));
    } else if let Some(pair) = layout.columns.windows(2).find(|pair| pair[1] > pair[0] + 1) {
        let what =
            format!("the empty column {} may be an aisle, or only a gap", column_name(pair[0] + 1));
        return Err(Failure::new(what, cure).at(sheet.cell(layout.rows[0], pair[0] + 1).0));
    }
    let number = |&row: &usize| sheet.rows[row].number;
    let numbers: Vec<usize> = layout.rows.iter().map(number).collect();
    let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let Some(first_gap) = steps().position(|step| step > 1) else { return Ok(()) };
    let step = numbers[first_gap + 1] - numbers[first_gap];
    let is_header_apart = layout.headers.last().is_some_and(|it| number(it) + step == numbers[0]);
    let is_last_apart = sheet.document.text.trim_end_matches(' ').ends_with("\n\n");
    if steps().all(|it| it == step) && (numbers.len() > 2 || is_header_apart || is_last_apart) {
        return Ok(());
    }
    let least = steps().min().unwrap_or(1);
    let above = steps().position(|it| it > least).unwrap_or(first_gap);
    let row = sheet.rows[layout.rows[above]].text;
    let line = sheet.document.place(&row[row.len()..]).line + 1;
    let what = "this empty line may be an aisle, or only a gap";
    Err(Failure::new(what, cure).at(Place::line(line)))
}

/// Where spaces separate cells: a column that is set further apart than its labels and marks need.
fn wider_space(marked: &Marked, layout: &Layout) -> Option<usize> {
    let sheet = marked.sheet;
    if !matches!(sheet.dialect, Dialect::Spaced | Dialect::Aligned) {
        return None;
    }
    let rows = layout.headers.iter().chain(&layout.rows).take(SAMPLE_ROWS);
    let rows: Vec<Vec<&str>> = rows.map(|&row| sheet.written(row)).collect();
    let space_before = |&column: &usize| {
        let space = |cells: &Vec<&str>| {
            let [before, cell] = [cells.get(column - 1)?, cells.get(column)?];
            sheet.document.offset(cell).checked_sub(sheet.document.offset(before) + before.len())
        };
        Some((rows.iter().filter_map(space).min()?, column))
    };
    let spaces: Vec<(usize, usize)> =
        layout.columns.iter().skip(1).filter_map(space_before).collect();
    let (&(least, _), &(most, column)) = spaces.iter().min().zip(spaces.iter().max())?;
    // Tables are padded a little unevenly, to their widest cell.
    let is_plain =
        layout.headers.is_empty() && marked.marks.all().all(|it| it.chars().count() == 1);
    (most > if is_plain { least } else { 2 * least + 1 }).then_some(column)
}

/// An empty line with no label is told from a line of empty marks only if all others have labels.
pub fn refuse_half_labelled(marked: &Marked, area: &Area, axis: Axis, gap_at: usize) -> Result<()> {
    if marked.side(axis, area).is_all_labelled() || !marked.has_empty_mark() {
        return Ok(());
    }
    let sheet = marked.sheet;
    let (row, column) =
        if axis == Axis::Row { (gap_at, area.columns.start) } else { (area.rows.start, gap_at) };
    let noun = if axis == Axis::Row { "row" } else { "column" };
    let what =
        format!("this empty {noun} may be only a gap, or one of the {noun}s that have no label");
    let cure = format!(
        "if it is a gap, label all the others; if not, give --cells {}",
        sheet.as_numbered(area)
    );
    Err(Failure::new(what, cure).at(sheet.cell(row, column).0))
}
