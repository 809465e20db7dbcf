//! Reads a board file, in the form that it is said to have.

use std::collections::HashSet;

use super::{
    lists::{self, ListOptions},
    market,
    sheet::{self, GridOptions, Suspicion},
    text::{Document, Text, spelling::folded},
};
use crate::{
    failure::{Failure, Result, quoted},
    labelled::{Labelled, Labels, Reading},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Grid,
    Pairs,
    Groups,
    Roster,
    Squares,
    Marks,
}

impl Layout {
    pub const NAMES: &[(&str, Self)] = &[
        ("grid", Self::Grid),
        ("pairs", Self::Pairs),
        ("groups", Self::Groups),
        ("roster", Self::Roster),
        ("squares", Self::Squares),
        ("marks", Self::Marks),
    ];
}

/// How a file lays out its board, and what the user has said about it.
pub struct Form {
    pub layout: Layout,
    pub grid: GridOptions,
    pub list: ListOptions,
    pub suspicions: &'static [Suspicion],
}

/// The board has a note if anything was taken for a label, skipped, dropped or joined.
pub fn read_board(mut file: Text, form: &Form) -> Result<Reading> {
    let name = file.name().to_owned();
    let mut reading = read(file.read_all()?, form).map_err(|failure| failure.in_file(&name))?;
    if let Some(note) = &mut reading.note {
        let Labelled { rows, columns, .. } = &reading.labelled;
        for (side, labels) in [("row", rows), ("column", columns)] {
            if let Some(name) = repeated(labels) {
                *note += &format!("; the {side} {} comes twice, and counts as two", quoted(name));
            }
        }
    }
    Ok(reading)
}

fn read(document: Document, form: &Form) -> Result<Reading> {
    let GridOptions { marks, area, .. } = &form.grid;
    if market::has_banner(document.text) {
        let is_plain = form.layout == Layout::Grid && area.is_none();
        if is_plain && (marks.is_empty() || marks.is_only_zero()) {
            return market::read(document.text, marks.is_only_zero());
        }
        return Err(Failure::new(
            "this is a Matrix Market file, which says what its entries mean",
            "leave out --layout, --cells and --usable; only --blocked 0 applies",
        ));
    }
    match form.layout {
        Layout::Grid => sheet::read(document, &form.grid, form.suspicions).map_err(|failure| {
            match lists::may_be_squares(document) {
                true => failure.or_else(
                    "If each line is the row and the column of one square, give --layout squares",
                ),
                false => failure,
            }
        }),
        Layout::Pairs => lists::pairs(document, &form.list),
        Layout::Groups => lists::groups(document, &form.list),
        Layout::Roster => lists::roster(document, &form.list),
        Layout::Squares => lists::squares(document, &form.list),
        Layout::Marks => lists::marks(document, &form.list),
    }
}

fn repeated(labels: &Labels) -> Option<&str> {
    let mut seen = HashSet::new();
    labels.named().map(|(_, name)| name).find(|name| !seen.insert(folded(name)))
}
