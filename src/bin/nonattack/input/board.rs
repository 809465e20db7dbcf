//! Reads a board file, in the form that it is said to have.

use std::collections::HashSet;

use super::{
    document::Document,
    lists::{self, Fields},
    market,
    sheet::{self, Area, Marks},
    spelling::folded,
    squares,
    text::Text,
};
use crate::{
    failure::{Failure, Result, quoted},
    labelled::{Labelled, Labels, Reading},
};

/// How a file lays out its board.
pub enum Form {
    /// A cell for each square, with the marks and the area that the user named, if any.
    Grid {
        marks: Option<Marks>,
        area: Option<Area>,
    },
    List {
        layout: ListLayout,
        fields: Option<Fields>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListLayout {
    Pairs,
    Groups,
    Roster,
    Squares,
}

/// The board, and a note if anything was taken for a label, skipped, dropped or joined, or is doubtful.
pub fn read_board(mut file: Text, form: &Form) -> Result<Reading> {
    let name = file.name().to_owned();
    let document = file.read_all()?;
    let mut reading =
        read(document, form).map_err(|failure| document.blame_encoding(failure).in_file(&name))?;
    if let Some(note) = &mut reading.note {
        let Labelled { rows, columns, .. } = &reading.labelled;
        for (side, labels) in [("row", rows), ("column", columns)] {
            note.extend(repeated(labels).map(|name| {
                format!("; the {side} {} comes twice, and counts as two", quoted(name))
            }));
        }
        note.extend(
            document
                .garbled_line()
                .map(|_| "; for its names to be shown rightly, save the file as UTF-8"),
        );
    }
    Ok(reading)
}

fn read(document: Document, form: &Form) -> Result<Reading> {
    match form {
        _ if market::has_banner(document.text) => {
            let board = market::read(document.text, market_values(form)?)?;
            Ok(Reading { labelled: Labelled::bare(board), note: None })
        }
        Form::Grid { marks, area } => match sheet::read(document, marks.as_ref(), area.as_ref()) {
            Ok(sheet) => Ok(sheet.reading),
            Err(failure) if squares::could_be(document) => Err(failure.or_else(
                "If each line is the row and the column of one square, give --layout squares",
            )),
            Err(failure) => Err(failure),
        },
        Form::List { layout, fields } => match layout {
            ListLayout::Pairs => lists::pairs(document, fields.as_ref()),
            ListLayout::Groups => lists::groups(document, fields.as_ref()),
            ListLayout::Roster => lists::roster(document, fields.as_ref()),
            ListLayout::Squares => squares::read(document, fields.as_ref()),
        },
    }
}

fn market_values(form: &Form) -> Result<market::Values> {
    match form {
        Form::Grid { marks: None, area: None } => Ok(market::Values::Marks),
        Form::Grid { marks: Some(marks), area: None }
            if marks.all().eq(["0"]) && marks.meaning("0") == Some(false) =>
        {
            Ok(market::Values::Any)
        }
        _ => Err(Failure::new(
            "this is a Matrix Market file, which says what its entries mean",
            "leave out --layout, --cells and --usable; only --blocked 0 applies",
        )),
    }
}

fn repeated(labels: &Labels) -> Option<&str> {
    let mut seen = HashSet::new();
    labels.named().map(|(_, name)| name).find(|name| !seen.insert(folded(name)))
}
