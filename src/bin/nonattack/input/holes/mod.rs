//! Reads squares to take off a board: as [`coordinates`], as lines of [`named`] rows and columns, or
//! as one of our own [`draws`].

mod draws;
mod found;
mod named;

use std::collections::HashSet;

use nonattack::Board;

use self::found::Found;
pub use self::{found::HoleKind, named::square_named};
use super::{
    directory::{Directory, Numbers, hidden_difference},
    text::{Document, Text, spelling::folded},
    tokens::coordinates::{self, Entry},
};
use crate::{
    failure::{Failure, Place, Result, quoted, shell_word},
    labelled::Labelled,
};

const FORM: &str = "give a row and a column on each line, counted from 1";

/// Takes the holes of some files off a board.
pub struct Holes {
    numbers: Numbers,
    /// The [`folded`] names of those who are said to have left, and of the near misses so far.
    settled: HashSet<String>,
    /// For each near miss, what it may be and the option that denies it; and where the first is.
    near_misses: Vec<[String; 2]>,
    first: Option<(Place, String)>,
}

impl Holes {
    pub fn new(labelled: &Labelled, numbers: Numbers, left: &[String]) -> Result<Self> {
        let sides = left.first().map(|_| Directory::of(labelled));
        if let Some(name) = left.iter().find(|name| sides.iter().flatten().all(|it| it.knows(name)))
        {
            let what = format!("--left names {}, who is on the board", quoted(name));
            return Err(Failure::new(what, "take them off the board, or leave it out"));
        }
        let settled = left.iter().map(|name| folded(name)).collect();
        Ok(Self { numbers, settled, near_misses: Vec::new(), first: None })
    }

    /// The board without the holes of a file, and a note if anything was skipped.
    pub fn take_off(
        &mut self,
        labelled: &Labelled,
        kind: HoleKind,
        mut file: Text,
    ) -> Result<(Board, Option<String>)> {
        let file_name = file.name().to_owned();
        let (document, numbers) = (file.read_all()?, self.numbers);
        let in_file = |failure: Failure| failure.in_file(&file_name);
        let found = read(document, &|| Found::new(labelled, numbers, kind)).map_err(in_file)?;
        for (name, meant) in
            found.near_misses().into_iter().filter(|it| self.settled.insert(folded(it.0)))
        {
            let place =
                || Place::of(document.text, document.text.find(name).unwrap_or(0)).whole_line();
            self.first.get_or_insert_with(|| (place(), file_name.clone()));
            let difference = hidden_difference(name, meant).unwrap_or_default();
            let what = format!("{} may be {}{difference}", quoted(name), quoted(meant));
            self.near_misses.push([what, format!("--left {}", shell_word(name))]);
        }
        if self.first.is_none() {
            found.refuse_strangers().map_err(in_file)?;
        }
        let (rows, columns) = labelled.board.size();
        let usable =
            |row, column| labelled.board.is_usable(row, column) && !found.has((row, column));
        Ok((Board::from_fn(rows, columns, usable)?, found.note(&file_name)))
    }

    /// One refusal lists all the near misses of all the files.
    pub fn refuse_near_misses(self) -> Result<()> {
        let Some((place, file)) = self.first else { return Ok(()) };
        let (whats, options): (Vec<String>, Vec<String>) =
            self.near_misses.into_iter().map(Into::into).unzip();
        let what = format!("some who are not on the board nearly are: {}", whats.join("; "));
        let cure =
            format!("correct each slip, and for those who have left, give {}", options.join(" "));
        Err(Failure::new(what, cure).at(place).in_file(&file))
    }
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
            format!("no line is a hole, such as {}", quoted(line)),
            format!("{FORM}; names need a board with labels"),
        )
        .at(Place::line(1))),
        None => Ok(()),
    }
}
