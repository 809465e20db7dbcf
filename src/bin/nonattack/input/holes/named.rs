//! Holes by name: a row's name, and then one or more columns' names, such as one for each year.

use nonattack::Square;

use super::found::{Found, HoleKind};
use crate::{
    failure::{Failure, Result},
    input::{
        directory::{Directory, Numbers},
        headings::{heads_holes, puts_the_receiver_first},
        kinds::is_a_year,
        text::Document,
        tokens::{Record, Records, Splitting, coordinates::number},
    },
    labelled::Labelled,
};

/// A `#` starts no comment where it may be in a name.
fn records<'a>(text: &'a str, sides: [&Directory; 2]) -> Result<Records<'a>> {
    let mut names = sides.into_iter().flat_map(|side| side.labels.named());
    let mut records = Records::new(text, Splitting::Words)?;
    records.has_comments = !names.any(|(_, name)| name.starts_with('#') || name.contains(" # "));
    Ok(records)
}

/// Whether any word in a text is one of the board's names. If it cannot be split, reading it says why.
pub fn mentions_a_name(text: &str, found: &Found) -> bool {
    let Ok(lines) = records(text, found.sides()) else { return true };
    lines.flatten().flat_map(|line| line.cells).any(|it| found.knows(it) && number(it).is_none())
}

/// The one square of a text that is like a line of holes.
pub fn square_named(text: &str, board: &Labelled, numbers: Numbers) -> Result<Square> {
    let [rows, columns] = Directory::of(board);
    let lines: Vec<Record> = records(text, [&rows, &columns])?.collect::<Result<_>>()?;
    let names @ [row, column] = &Vec::from_iter(lines.iter().flat_map(Record::names))[..] else {
        let cure = "give ROW,COLUMN, with double quotes round a name that has a comma";
        return Err(Failure::new("this is not one row and one column", cure));
    };
    let numbers = among(names, numbers);
    Ok((rows.find(row, numbers)?, columns.find(column, numbers)?))
}

/// What a number means among these names.
fn among(names: &[&str], numbers: Numbers) -> Numbers {
    if names.iter().all(|name| number(name).is_some()) { numbers } else { Numbers::Labels }
}

pub fn read(document: Document, found: &mut Found) -> Result<()> {
    let mut records = records(document.text, found.sides())?;
    let top: Vec<Record> = records.clone().take(2).collect::<Result<_>>()?;
    let above = records.by_ref().take(lines_above_the_holes(&top, found));
    found.skipped.extend(above.flatten().map(|line| line.names().join(", ")));
    let is_turned = found.skipped.last().is_some_and(|header| puts_the_receiver_first(header));
    for line in records {
        let line = line?;
        let names = without_the_year(line.names(), found);
        let is_comment = |it: &&str| it.starts_with('#') && !names.iter().any(|it| found.knows(it));
        if !names.first().is_none_or(is_comment) {
            add_line(&names, is_turned, found).map_err(|failure| failure.at(line.place))?;
        }
    }
    Ok(())
}

/// A line of a past draw, less any cell that says when it was, and is no line of the board.
pub fn without_the_year<'a>(mut cells: Vec<&'a str>, found: &Found) -> Vec<&'a str> {
    let is_line = |it: &str| found.knows(it) || !found.rows.has_labels() && is_a_line(it, found);
    if found.kind == HoleKind::Past && cells.len() > 2 {
        cells.retain(|cell| !is_a_year(cell) || is_line(cell));
    }
    cells
}

fn is_a_line(cell: &str, found: &Found) -> bool {
    let is_a_position = |side: &Directory| side.find(cell, Numbers::Positions).is_ok();
    found.knows(cell) || number(cell).is_some() && found.sides().into_iter().any(is_a_position)
}

/// A title and a header are known by naming nothing on the board, not even nearly.
fn lines_above_the_holes(top: &[Record], found: &Found) -> usize {
    let is_unknown = |line: &&Record| !line.names().iter().any(|name| is_a_line(name, found));
    let is_apart = matches!(top, [first, next] if first.is_apart_from(next));
    let is_header = |line: &Record| {
        let near = found.sides().map(Directory::near_names);
        let is_misspelt = |name: &str| near.iter().any(|side| !side.of(name).is_empty());
        let may_have_left = line.cells.len() == 2 && found.kind == HoleKind::Past;
        let may_be_names = may_have_left || line.names().into_iter().any(is_misspelt);
        line.is_ruled || line.names().into_iter().any(heads_holes) || !may_be_names
    };
    let has_title = top.first().filter(is_unknown).is_some_and(|it| is_apart || it.is_one_name());
    let titles = usize::from(has_title);
    titles + usize::from(top.get(titles).filter(is_unknown).is_some_and(is_header))
}

fn add_line(names: &[&str], is_turned: bool, found: &mut Found) -> Result<()> {
    let numbers = among(names, found.numbers);
    let words = names.iter().filter(|name| number(name).is_none()).count();
    let stray = names.iter().find(|name| number(name).is_some() && !found.knows(name));
    let is_labelled = found.sides().iter().all(|side| side.has_labels());
    if let Some(number) = stray.filter(|_| words >= 2 && is_labelled) {
        let cure = "take that field out, or give a name in its place";
        return Err(Failure::of(number, "may be a round or a year, and no row or column", cure));
    }
    match names {
        [row] if found.kind == HoleKind::Holes => found.rows.find(row, numbers).map(drop),
        _ if is_turned => names[1..].iter().try_for_each(|row| found.add(row, names[0], numbers)),
        _ => names[1..].iter().try_for_each(|column| found.add(names[0], column, numbers)),
    }
}
