//! Reads boards that have a cell for each square.
//!
//! [`cells`] splits the text into [`words`], in the dialect that [`splitting`] finds. The grammar
//! then gives the sheet one reading or none. It is [`marked`] in one pair of marks, whose
//! [`core`](mod@core) is the board's, and each line on a [`side`] of that has one of the [`roles`].
//! The [`layout`] of the result is tried by the [`suspicions`], which can only refuse it.
//! [`refusals`] say why.

mod cells;
mod core;
mod layout;
mod marked;
mod refusals;
mod roles;
mod side;
mod splitting;
mod suspicions;
mod words;

use nonattack::{Board, Piece};

pub use self::suspicions::{SUSPICIONS, Suspicion};
use self::{cells::Sheet, layout::Layout, marked::Marked};
use super::{
    marks::Marks,
    text::Document,
    tokens::{Area, Dialect, brackets},
};
use crate::{
    failure::{Failure, Result},
    labelled::{Labelled, Reading},
};

/// What the user has said about a sheet.
pub struct GridOptions {
    pub piece: Piece,
    pub marks: Marks,
    pub area: Option<Area>,
}

pub fn read(document: Document, options: &GridOptions, table: &[Suspicion]) -> Result<Reading> {
    let text = brackets::without_scalar_types(document.text);
    let mut sheet = Sheet::split(Document { text: &text, ..document }, &options.marks)?;
    if sheet.rows.len() == sheet.first_row && sheet.dialect == Dialect::List {
        return Ok(Reading { labelled: Labelled::bare(Board::full(0, 0)?), note: None });
    } else if sheet.rows.is_empty() {
        return Err(Failure::new("there is no board in the file", "check that it was saved"));
    } else if options.area.is_none() {
        sheet.skip_size_line()?;
    }
    let given = options.area.as_ref().map(|area| sheet.as_placed(area)).transpose()?;
    // A matrix in brackets has no margins.
    let given = given.or((sheet.dialect == Dialect::List).then(|| sheet.whole()));
    let marked = &Marked::new(&sheet, options, core::marks(&sheet, options, given.as_ref())?);
    let (area, mut doubts) = match &given {
        Some(area) => (area.clone(), Vec::new()),
        None => roles::grown(marked, &core::of(marked).ok_or_else(|| refusals::no_marks(marked))?),
    };
    let layout = Layout::of(marked, area)?;
    table.iter().try_for_each(|it| it.apply(&layout, given.is_some(), &mut doubts))?;
    refusals::unless_certain(&layout, doubts)?;
    layout.reading()
}
