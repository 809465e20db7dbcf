//! Reads boards that have a cell for each square.
//!
//! The text is cut into [`rows`] of [`cells`], in the dialect that [`splitting`] finds. The grammar
//! then gives the sheet one reading or none: the [`core`](mod@core) of its marks is the board's, and
//! each line on a [`side`] of that has one of the [`roles`]. The [`layout`] of the result is tried by
//! the [`suspicions`], which can only refuse it. [`refusals`] say why.

mod cells;
mod core;
mod layout;
mod refusals;
mod roles;
mod rows;
mod side;
mod splitting;
mod suspicions;
mod words;

use nonattack::Board;

use self::layout::Layout;
pub use self::suspicions::{SUSPICIONS, Suspicion};
use super::{
    form::Form,
    text::Document,
    tokens::{Area, Dialect, brackets},
};
use crate::{
    failure::{Failure, Result},
    labelled::{Labelled, Reading},
};

pub fn read(document: Document, form: &Form, table: &[Suspicion]) -> Result<Reading> {
    let text = brackets::without_scalar_types(document.text);
    let mut sheet = rows::split(Document { text: &text, ..document }, form)?;
    let (whole, is_a_matrix) = (sheet.whole(), sheet.dialect == Dialect::List);
    // A matrix in brackets has no margins.
    let given = form.area.clone().or(is_a_matrix.then(|| whole.clone()));
    let is_past = |it: &&Area| it.rows.end > whole.rows.end || it.columns.end > whole.columns.end;
    if sheet.rows.is_empty() && is_a_matrix {
        return Ok(Reading { labelled: Labelled::bare(Board::full(0, 0)?), note: None });
    } else if whole.rows.is_empty() {
        return Err(Failure::new("there is no board in the file", "check that it was saved"));
    } else if let Some(area) = given.iter().find(is_past) {
        let what = format!("--cells {area} is not within the sheet");
        return Err(Failure::new(what, format!("its cells are {whole}")));
    }
    sheet.mark(core::marks(&sheet, given.as_ref())?);
    let no_core = || refusals::no_marks(&sheet, &core::past_labels(&sheet));
    let (area, mut doubts) = match &given {
        Some(area) => (area.clone(), Vec::new()),
        None => roles::grown(&sheet, &core::of(&sheet).ok_or_else(no_core)?),
    };
    let layout = Layout::of(&sheet, area);
    doubts.extend(suspicions::raised(table, &layout, given.is_some())?);
    refusals::unless_certain(&layout, doubts)?;
    layout.reading()
}
