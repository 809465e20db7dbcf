//! Reads a board that has a cell for each square, in one pipeline.
//!
//! 1. [`cells`] splits the text, in the [`dialect`] that shows the most marks or along [`brackets`].
//! 2. [`infer`] finds the board's [`area`], unless the user names it.
//! 3. [`layout`] finds the cells that label that area.
//! 4. [`squares`] reads the [`marks`] in it.

mod area;
mod brackets;
mod cells;
mod dialect;
mod infer;
mod layout;
mod marks;
mod squares;
#[cfg(test)]
mod tests;

use std::iter;

use nonattack::Board;

use self::{
    cells::{Sheet, Word, usual_len},
    dialect::Dialect,
    layout::{Layout, as_numbered},
    squares::Squares,
};
use crate::{
    failure::{Failure, Result},
    labelled::Labelled,
};

pub use self::{area::Area, marks::Marks};

pub struct Reading {
    pub labelled: Labelled,
    /// What was read, if anything was a label or was skipped, dropped or joined.
    pub note: Option<String>,
    /// Whether the text holds nothing but marks.
    pub is_bare: bool,
}

pub fn read(text: &str, named: Option<&Marks>, given: Option<&Area>) -> Result<Reading> {
    let text = brackets::without_scalar_types(text);
    let mut sheet = Sheet::split(&text, |cell| marks::is_known(cell, named))?;
    if sheet.rows.is_empty() && sheet.dialect == Dialect::List {
        return Ok(Reading {
            labelled: Labelled::bare(Board::from_fn(0, 0, |_, _| false)?),
            note: None,
            is_bare: true,
        });
    } else if sheet.rows.is_empty() {
        return Err(Failure::new("there is no board in the file", "check that it was saved"));
    } else if given.is_none() {
        skip_size_line(&mut sheet)?;
    }

    let (mut layout, marks) = find(&sheet, named, given)?;
    let refuse_size = |Layout { rows, columns, .. }: &Layout| match (rows.len(), columns.len()) {
        (..=Board::MAX_SIDE, ..=Board::MAX_SIDE) => Ok(()),
        (rows, columns) => Err(Failure::too_large(format_args!("a board of {rows} x {columns}"))),
    };
    refuse_size(&layout)?;
    let marks =
        marks.completed(&sheet, layout.cells().map(|(row, column)| sheet.rows[row].word(column)));
    let marks = marks.completed(&sheet, iter::once(Word::EMPTY));
    if marks.meaning("").is_some() {
        layout.keep_empty_lines(given.is_some());
        refuse_size(&layout)?;
    }

    let board = Squares { sheet: &sheet, layout: &layout, marks: &marks, named }.board()?;
    let labelled =
        Labelled { board, rows: layout.row_labels(&sheet), columns: layout.column_labels(&sheet) };
    if given.is_none() {
        squares::refuse_sums(&sheet, &layout, &labelled)?;
    }
    let mut remarks = layout.skipped(&sheet);
    let is_bare = remarks.is_empty() && !labelled.has_labels();
    remarks.extend(layout.dropped(&sheet));
    let from = as_numbered(&sheet, &layout.area).to_string();
    let note = (!is_bare || !remarks.is_empty()).then(|| labelled.note(&from, remarks));
    Ok(Reading { labelled, note, is_bare })
}

/// The layout, and the marks that it was found by.
fn find(sheet: &Sheet, named: Option<&Marks>, given: Option<&Area>) -> Result<(Layout, Marks)> {
    let given = given.map(|area| layout::as_placed(sheet, area)).transpose()?;
    let whole = Area { rows: sheet.first_row..sheet.rows.len(), columns: 0..sheet.width() };
    let marks =
        named.cloned().unwrap_or_else(|| Marks::standard(sheet, given.as_ref().unwrap_or(&whole)));
    if let Some(area) = given {
        return Ok((Layout::of(sheet, area), marks));
    }
    let area = infer::board_area(sheet, &marks)?;
    if named.is_none() {
        squares::refuse_unnamed_marks(sheet, &marks, area.as_ref())?;
    }
    Ok((Layout::of(sheet, area.unwrap_or_else(|| infer::blank_area(sheet, &marks))), marks))
}

/// Passes over a first line that gives the size of the rest, as in contest input.
fn skip_size_line(sheet: &mut Sheet) -> Result<()> {
    let ([first, rest @ ..], 0) = (&sheet.rows[..], sheet.first_row) else { return Ok(()) };
    let size = [rest.len(), usual_len(rest, |_| 1)].map(|side| side.to_string());
    let line: Vec<&str> = sheet.text[first.span.clone()]
        .split([' ', '\t', ',', ';'])
        .filter(|it| !it.is_empty())
        .collect();
    if rest.is_empty()
        || first.len > first.words.len() && first.words.iter().any(|&it| sheet.spelling(it) == "1")
        || sheet.dialect == Dialect::List
        || line != size && line != size[..1]
    {
        return Ok(());
    }
    if first.len == rest[0].len && first.len == line.len() && line.concat().contains('1') {
        let [with, without] = [0, 1].map(|top| {
            as_numbered(sheet, &Area { rows: top..sheet.rows.len(), columns: 0..first.len })
        });
        let cure = format!("give --cells {without} for a size, or --cells {with} for a row");
        return Err(Failure::new("this line could be the board's size or its first row", cure)
            .at(sheet.cell(0, 0).0));
    }
    sheet.first_row = 1;
    Ok(())
}
