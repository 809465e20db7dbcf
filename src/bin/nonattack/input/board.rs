//! Reads a board file, in the form that it is said to have.

use std::collections::HashSet;

use super::{
    form::{Form, Layout},
    lists::{self, Table},
    market,
    sheet::{self, Suspicion},
    text::{Document, Text, spelling::folded},
};
use crate::{
    failure::{Failure, Result, quoted},
    labelled::{Labelled, Reading},
};

/// The board has a note if anything was taken for a label, skipped, dropped or joined.
pub fn read_board(mut file: Text, form: &Form, suspicions: &[Suspicion]) -> Result<Reading> {
    let name = file.name().to_owned();
    let mut reading = read(file.read_all()?, form, suspicions).map_err(|it| it.in_file(&name))?;
    let Labelled { rows, columns, .. } = &reading.labelled;
    for (side, labels) in [("row", rows), ("column", columns)] {
        let mut seen = HashSet::new();
        let repeated = labels.named().find(|(_, name)| !seen.insert(folded(name)));
        if let Some((note, (_, name))) = reading.note.as_mut().zip(repeated) {
            *note += &format!("; the {side} {} comes twice, and counts as two", quoted(name));
        }
    }
    Ok(reading)
}

fn read(document: Document, form: &Form, suspicions: &[Suspicion]) -> Result<Reading> {
    if market::has_banner(document.text) {
        return Ok(Reading { labelled: Labelled::bare(market::read(document, form)?), note: None });
    }
    let table = || Table::open(document, form);
    let reading = match form.layout {
        Layout::Grid => return sheet::read(document, form, suspicions),
        Layout::Pairs => lists::pairs(table()?)?,
        Layout::Groups => lists::groups(table()?)?,
        Layout::Roster => lists::roster(table()?)?,
        Layout::Marks => lists::marks(table()?)?,
        Layout::Squares => lists::squares(document, form)?,
    };
    match reading.labelled.board.size() {
        (0, _) => Err(Failure::new("the list is empty", "check that it was saved")),
        _ => Ok(reading),
    }
}
