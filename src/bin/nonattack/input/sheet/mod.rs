//! Reads a board that has a cell for each square, in one pipeline.
//!
//! 1. [`cells`] splits the text, in the dialect that shows the most marks or along [`brackets`].
//! 2. [`infer`] finds the board's [`area`], unless the user names it.
//! 3. [`layout`] finds the cells that label that area.
//! 4. [`squares`] reads the [`marks`] in it.
//! 5. [`account`] makes sure that nothing outside it belongs to the board.

mod account;
mod area;
mod brackets;
mod cells;

mod infer;
mod layout;
mod marks;
mod squares;
#[cfg(test)]
mod tests;

use std::iter;

use nonattack::Board;

use self::{
    account::{Account, NAME_THE_CELLS},
    cells::{Sheet, Word, usual_len},
    layout::{Layout, as_numbered},
    squares::Squares,
};
use crate::{
    failure::{Failure, Result},
    input::{dialect::Dialect, document::Document},
    labelled::{Labelled, Reading},
};

pub use self::{
    area::{Area, column_name, column_named},
    marks::Marks,
};

pub struct SheetReading {
    pub reading: Reading,
    /// Whether the text holds nothing but marks.
    pub is_bare: bool,
}

pub fn read(
    document: Document,
    named: Option<&Marks>,
    given: Option<&Area>,
) -> Result<SheetReading> {
    let text = brackets::without_scalar_types(document.text);
    let document = Document { text: &text, ..document };
    let mut sheet = Sheet::split(&text, |cell| marks::is_known(cell, named))?;
    if sheet.rows.is_empty() && sheet.dialect == Dialect::List {
        let labelled = Labelled::bare(Board::from_fn(0, 0, |_, _| false)?);
        return Ok(SheetReading { reading: Reading { labelled, note: None }, is_bare: true });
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
    let labelled = Labelled {
        board,
        rows: layout.row_labels(&sheet, document),
        columns: layout.column_labels(&sheet, document),
    };
    if given.is_none() {
        Account { sheet: &sheet, layout: &layout, marks: &marks }.check()?;
        squares::refuse_sums(&sheet, &layout, &labelled)?;
    }
    let mut remarks = layout.skipped(&sheet);
    let is_bare = remarks.is_empty() && !labelled.has_labels();
    remarks.extend(layout.dropped(&sheet));
    let from = as_numbered(&sheet, &layout.area).to_string();
    let reading = if is_bare && remarks.is_empty() {
        Reading { labelled, note: None }
    } else {
        labelled.noted(&from, remarks)
    };
    Ok(SheetReading { reading, is_bare })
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
    let marks = infer::with_visible_mark(sheet, marks);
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
        return Err(Failure::new(
            "this line could be the board's size or its first row",
            NAME_THE_CELLS,
        )
        .at(sheet.cell(0, 0).0));
    }
    sheet.first_row = 1;
    Ok(())
}
