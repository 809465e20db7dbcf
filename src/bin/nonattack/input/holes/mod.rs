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
    directory::{Directory, Numbers},
    near::beside,
    text::{Document, Text, spelling::folded},
    tokens::coordinates::{self, Entry},
};
use crate::{
    failure::{Failure, Place, Result, quoted, shell_word},
    labelled::Labelled,
};

const FORM: &str = "give a row and a column on each line, counted from 1";

/// Takes the holes of some files off a board, and returns notes of what was skipped. One refusal
/// lists the near misses of all the files, but for those who are said to have `left`.
pub fn take_off(
    labelled: &mut Labelled,
    files: &mut dyn Iterator<Item = (HoleKind, Result<Text>)>,
    numbers: Numbers,
    left: &[String],
) -> Result<Vec<String>> {
    if let Some(name) =
        left.iter().find(|name| Directory::of(labelled).iter().all(|it| it.knows(name)))
    {
        let what = format!("--left names {}, who is on the board", quoted(name));
        return Err(Failure::new(what, "take them off the board, or leave it out"));
    }
    let mut settled: HashSet<String> = left.iter().map(|name| folded(name)).collect();
    let (mut notes, mut slips, mut denials, mut first) = (Vec::new(), Vec::new(), Vec::new(), None);
    for (kind, file) in files {
        let mut file = file?;
        let file_name = file.name().to_owned();
        let (document, in_file) = (file.read_all()?, |it: Failure| it.in_file(&file_name));
        let found = read(document, &|| Found::new(labelled, numbers, kind)).map_err(in_file)?;
        let near_misses = [0, 1].into_iter().flat_map(|side| found.near_misses(side));
        for (name, meant) in near_misses.filter(|(name, _)| settled.insert(folded(name))) {
            let place = || Place::of(document.text, document.text.find(name).unwrap_or(0));
            first.get_or_insert_with(|| (place().whole_line(), file_name.clone()));
            slips.push(format!("{} may be {}", quoted(name), beside(name, meant)));
            denials.push(format!("--left {}", shell_word(name)));
        }
        notes.push(found.note(&file_name).map_err(in_file));
        let (Labelled { board, .. }, is_hole) = (&*labelled, found.is_hole);
        let (rows, columns) = board.size();
        let usable = |row, column| board.is_usable(row, column) && !is_hole[row * columns + column];
        labelled.board = Board::from_fn(rows, columns, usable)?;
    }
    let Some((place, file)) = first else {
        return notes.into_iter().filter_map(Result::transpose).collect();
    };
    let what = format!("some who are not on the board nearly are: {}", slips.join("; "));
    let cure =
        format!("correct each slip, and for those who have left, give {}", denials.join(" "));
    Err(Failure::new(what, cure).at(place).in_file(&file))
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
        Err(_) if !found.rows.has_labels() && !found.columns.has_labels() => true,
        Err(_) => document.text.contains(['(', '[', '{']) && !has_names(document.text),
    };
    if are_coordinates {
        return by_position.map(|()| found);
    }
    found = none();
    named::read(document, &mut found).map(|()| found)
}

fn add_coordinates(document: Document, found: &mut Found) -> Result<()> {
    coordinates::read(document, FORM, &mut |Entry { text, numbers, puts_column_first }| {
        found.skipped.extend(numbers.is_empty().then(|| text.to_owned()));
        let added = match named::without_the_year(numbers, found)[..] {
            [] if puts_column_first || named::puts_the_receiver_first(text) => {
                let cure = "put the row first, in the header and in every pair";
                Err(Failure::new("this header puts the column first", cure))
            }
            [] => Ok(()),
            [row, column] => found.add(row, column, found.numbers),
            _ => Err(Failure::new(format!("{} is not one pair", quoted(text)), FORM)),
        };
        added.map_err(|failure| failure.at(document.place(text)))
    })?;
    let Some(line) = found.skipped.first().filter(|_| found.pairs == 0) else { return Ok(()) };
    let what = format!("no line is a hole, such as {}", quoted(line));
    Err(Failure::new(what, format!("{FORM}; names need a board with labels")).at(Place::line(1)))
}
