//! Reads squares to take off a board: as [`coordinates`], as lines of [`named`] rows and columns, or
//! as one of our own [`draws`].

mod draws;
mod found;
mod named;

use nonattack::Board;

use self::found::Found;
pub use self::{found::HoleKind, named::square_named};
use super::{
    directory::Numbers,
    text::{Document, Text},
    tokens::coordinates::{self, Entry},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    labelled::Labelled,
};

const FORM: &str = "give a row and a column on each line, counted from 1";

/// The board without the holes, and a note if anything was skipped.
pub fn without_holes(
    labelled: &Labelled,
    numbers: Numbers,
    kind: HoleKind,
    mut file: Text,
) -> Result<(Board, Option<String>)> {
    let name = file.name().to_owned();
    let document = file.read_all()?;
    let found = read(document, &|| Found::new(labelled, numbers, kind))
        .and_then(|found| found.unless_misspelt(document))
        .map_err(|failure| failure.in_file(&name))?;
    let (rows, columns) = labelled.board.size();
    let usable = |row, column| labelled.board.is_usable(row, column) && !found.has((row, column));
    Ok((Board::from_fn(rows, columns, usable)?, found.note(&name)))
}

/// Coordinates come before names, unless they would skip a line that has one.
fn read<'a>(document: Document, none: &dyn Fn() -> Found<'a>) -> Result<Found<'a>> {
    let mut found = none();
    if draws::read(document, &mut found)? {
        return Ok(found);
    }
    let by_position = add_coordinates(document, &mut found);
    let has_names = |text: &str| named::mentions_a_name(text, &found);
    let are_coordinates = match by_position {
        Ok(()) => !found.skipped.iter().any(|it| it.contains(char::is_alphabetic) && has_names(it)),
        Err(_) => {
            let has_labels = found.rows.has_labels() || found.columns.has_labels();
            !has_labels || document.text.contains(['(', '[', '{']) && !has_names(document.text)
        }
    };
    if are_coordinates {
        return by_position.map(|()| found);
    }
    let mut found = none();
    named::read(document, &mut found).map(|()| found)
}

fn add_coordinates(document: Document, found: &mut Found) -> Result<()> {
    coordinates::read(document, FORM, &mut |Entry { text, numbers, puts_column_first }| {
        let added = match numbers[..] {
            [] if puts_column_first => Err(Failure::new(
                "this header puts the column first",
                "put the row first, in the header and in every pair",
            )),
            [] => {
                found.skipped.push(text.to_owned());
                Ok(())
            }
            [row, column] => found.add(row, column, found.numbers),
            [year, row, column] | [row, column, year] if named::is_the_year(year, found) => {
                found.add(row, column, found.numbers)
            }
            _ => Err(Failure::new(format!("{} is not one pair", quoted(text)), FORM)),
        };
        added.map_err(|failure| failure.at(document.place(text)))
    })?;
    match found.skipped.first().filter(|_| found.pairs == 0) {
        Some(line) => Err(Failure::new(
            format!("no line is a hole, from {} on", quoted(line)),
            format!("{FORM}; names need a board with labels"),
        )
        .at(Place::line(1))),
        None => Ok(()),
    }
}
