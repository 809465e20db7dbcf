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
    headings::puts_the_receiver_first,
    near::beside,
    text::{Document, Text, spelling::folded},
    tokens::coordinates::{self, Entry},
};
use crate::{
    failure::{Failure, Place, Result, quoted, shell_word},
    labelled::Labelled,
};

const FORM: &str = "give a row and a column on each line, or a draw on this very board";

/// Takes the holes of some files off a board, and returns notes of what was skipped. One refusal
/// lists the near misses of all the files, but for those who are said to have `left`.
pub fn take_off(
    labelled: &mut Labelled,
    files: &mut dyn Iterator<Item = (HoleKind, Result<Text>)>,
    numbers: Numbers,
    left: &[String],
) -> Result<Vec<String>> {
    let is_on_the_board = |name: &&String| Directory::of(labelled).iter().all(|it| it.knows(name));
    if let Some(name) = left.iter().find(is_on_the_board) {
        return Err(Failure::of(name, "is on the board", "take them off it, or leave out --left"));
    }
    let mut settled: HashSet<String> = left.iter().map(|name| folded(name)).collect();
    let mut notes = Vec::new();
    let (mut slips, mut denials) = (Vec::new(), Vec::new());
    let mut first = None;
    for (kind, file) in files {
        let mut file = file?;
        let file_name = file.name().to_owned();
        let document = file.read_all()?;
        let found = read(document, &|| Found::new(labelled, numbers, kind));
        let found = found.map_err(|failure| failure.in_file(&file_name))?;
        let near_misses = [0, 1].into_iter().flat_map(|side| found.near_misses(side));
        for (name, meant) in near_misses.filter(|(name, _)| settled.insert(folded(name))) {
            let place = || Place::of(document.text, document.text.find(name).unwrap_or(0));
            first.get_or_insert_with(|| (place().whole_line(), file_name.clone()));
            slips.push(format!("{} may be {}", quoted(name), beside(name, meant)));
            denials.push(format!("--left {}", shell_word(name)));
        }
        notes.extend(found.note(&file_name).transpose());
        let (rows, columns) = labelled.board.size();
        labelled.board = Board::from_fn(rows, columns, |row, column| {
            labelled.board.is_usable(row, column) && !found.is_hole[row * columns + column]
        })?;
    }
    let Some((place, file)) = first else { return notes.into_iter().collect() };
    let what = format!("some who are not on the board nearly are: {}", slips.join("; "));
    let cure = format!("correct each slip; for those who have left, give {}", denials.join(" "));
    Err(Failure::new(what, cure).at(place).in_file(&file))
}

/// Coordinates come before names, unless they would skip a line that has one.
fn read<'a>(document: Document, no_holes: &dyn Fn() -> Found<'a>) -> Result<Found<'a>> {
    let mut found = no_holes();
    if draws::read(document, &mut found)? {
        return Ok(found);
    }
    let by_position = add_coordinates(document, &mut found);
    let has_names = |text: &str| named::mentions_a_name(text, &found);
    let are_coordinates = match by_position {
        _ if !found.rows.has_labels() && !found.columns.has_labels() => true,
        Ok(()) => found.pairs > 0 && !found.skipped.iter().any(|line| has_names(line)),
        Err(_) => document.text.contains(['(', '[', '{']) && !has_names(document.text),
    };
    if are_coordinates {
        by_position?;
    } else {
        found = no_holes();
        named::read(document, &mut found)?;
    }
    let first = document.text.trim_start().lines().next().unwrap_or_default();
    let refusal = || document.refusal(first, "is no hole, and nor is any other line", FORM);
    (found.pairs > 0).then_some(found).ok_or_else(refusal)
}

fn add_coordinates(document: Document, found: &mut Found) -> Result<()> {
    coordinates::read(document, FORM, &mut |Entry { text, numbers, puts_column_first }| {
        found.skipped.extend(numbers.is_empty().then(|| text.to_owned()));
        let added = match named::without_the_year(numbers, found)[..] {
            [] if puts_column_first || puts_the_receiver_first(text) => {
                Err(Failure::of(text, "puts the column first", "put the row first on every line"))
            }
            [] => Ok(()),
            [row, column] => found.add(row, column, found.numbers),
            _ => Err(Failure::of(text, "is not one pair", FORM)),
        };
        added.map_err(|failure| failure.at(document.place(text)))
    })
}
