//! Reads boards that have a cell for each square.
//!
//! 1. [`cells`] splits the text into [`words`], in the dialect that [`splitting`] finds.
//! 2. [`alphabets`] says which marks the board is written in.
//! 3. [`bounds`] finds the block of those marks: without its [`margins`], and with each
//!    [`line`](mod@line) around it that [belongs](belonging) to it.
//! 4. [`layout`] finds its [`aisles`], and the cells that label it.
//! 5. [`strays`] refuses what that leaves unexplained, and [`doubts`] a line with two readings.

mod aisles;
mod alphabets;
mod belonging;
mod bounds;
mod cells;
mod doubts;
mod layout;
mod line;
mod margins;
mod splitting;
mod strays;
mod words;

use nonattack::{Board, Piece};

use self::{bounds::Bounds, cells::Sheet, layout::Layout, line::Marked};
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

pub fn read(document: Document, options: &GridOptions) -> Result<Reading> {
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
    let marks = alphabets::choose(&sheet, options, given.as_ref())?;
    let marked = &Marked::new(&sheet, &marks, options);
    let bounds = Bounds::find(marked, given.as_ref());
    let bounds = bounds.ok_or_else(|| alphabets::no_marks(&sheet, options))?;
    let layout = Layout::of(marked, bounds.area.clone())?;
    if given.is_none() {
        alphabets::refuse_a_commoner_word(marked, &layout)?;
        doubts::refuse_sums(marked, &bounds)?;
    }
    strays::refuse_inside(marked, &layout)?;
    if given.is_none() {
        strays::refuse_outside(marked, &layout)?;
        doubts::refuse_edges(marked, &bounds)?;
        doubts::refuse_inner_notes(marked, &layout)?;
    }
    aisles::refuse_unclear_gaps(marked, &layout)?;
    layout.reading(marked)
}
