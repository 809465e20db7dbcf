//! Holes by name: a row's name, and then one or more columns' names, such as one for each year.

use nonattack::Square;

use super::found::{Found, HoleKind};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        directory::{Directory, Numbers},
        headings::{heads_holes, heads_receivers, heads_rows},
        kinds::is_a_year,
        text::{Document, spelling::folded},
        tokens::{
            Record, Records, Splitting,
            coordinates::{index, number},
        },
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

/// Whether any name in a text is one of the board's. If it cannot be split, reading it says why.
pub fn mentions_a_name(text: &str, found: &Found) -> bool {
    let has_one = |line: Record| line.cells.iter().any(|name| found.knows(name));
    records(text, found.sides()).map_or(true, |lines| lines.map_while(Result::ok).any(has_one))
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
    let is_reversed = found.skipped.last().is_some_and(|header| puts_the_receiver_first(header));
    let mut strays: Vec<Option<&str>> = Vec::new();
    for line in records {
        let line = line?;
        let mut names = without_the_year(line.names(), found);
        if is_reversed && names.len() > 2 {
            let cure = "put the giver first, in the header and on every line";
            return Err(Failure::new("the header puts the receiver first", cure).at(line.place));
        } else if is_reversed {
            names.reverse();
        }
        let is_comment = |it: &&str| it.starts_with('#') && !names.iter().any(|it| found.knows(it));
        if !names.first().is_none_or(is_comment) {
            add_line(&names, found).map_err(|failure| failure.at(line.place))?;
            strays.push(stray_number(&names, found));
        }
    }
    if let [Some(cell), _, ..] = strays[..]
        && !strays.contains(&None)
    {
        let what = format!("{} may be a round, as every line has such a number", quoted(cell));
        return Err(document.refusal(
            cell,
            what,
            "take that field out, or give names in its place",
        ));
    } else if found.pairs > 0 {
        return Ok(());
    } else if let Some(first) = top.first() {
        add_line(&first.names(), found).map_err(|failure| failure.at(first.place))?;
    }
    let cure = "give a row's name and then columns' names, with commas between them";
    Err(Failure::new("no line is a hole", cure).at(Place::line(1)))
}

pub fn puts_the_receiver_first(header: &str) -> bool {
    let headings = header.split(|it: char| !it.is_alphabetic());
    let mut of_people = headings.filter(|it| heads_rows(&folded(it)) || heads_receivers(it));
    of_people.next().is_some_and(heads_receivers)
}

/// A line of a past draw, less any cell that says when it was, and is no name or position on the board.
pub fn without_the_year<'a>(mut cells: Vec<&'a str>, found: &Found) -> Vec<&'a str> {
    let may_be_a_position = |cell: &str| {
        !found.rows.has_labels() && index(cell, found.rows.len.max(found.columns.len)).is_some()
    };
    if found.kind == HoleKind::Past && cells.len() > 2 {
        cells.retain(|cell| !is_a_year(cell) || found.knows(cell) || may_be_a_position(cell));
    }
    cells
}

/// A title and a header are known by naming nothing on the board, not even nearly.
fn lines_above_the_holes(top: &[Record], found: &Found) -> usize {
    let has = |line: &Record, is_it: &dyn Fn(&Directory, &str) -> bool| {
        found.sides().iter().any(|side| line.names().iter().any(|name| is_it(side, name)))
    };
    let is_unknown =
        |line: &&Record| !has(line, &|side, it| side.knows(it) || index(it, side.len).is_some());
    let is_title =
        |it: &Record| it.is_one_name() || top.get(1).is_some_and(|next| it.is_apart_from(next));
    let is_header = |line: &Record| {
        let near = found.sides().map(Directory::near_names);
        let is_misspelt =
            line.names().iter().any(|name| near.iter().any(|it| !it.of(name).is_empty()));
        let is_a_pair = line.cells.len() == 2 && found.kind == HoleKind::Past;
        line.is_ruled || line.names().into_iter().any(heads_holes) || !is_misspelt && !is_a_pair
    };
    let titles = usize::from(top.first().filter(is_unknown).is_some_and(is_title));
    titles + usize::from(top.get(titles).filter(is_unknown).is_some_and(is_header))
}

fn add_line(names: &[&str], found: &mut Found) -> Result<()> {
    let numbers = among(names, found.numbers);
    match names {
        [row] if found.kind == HoleKind::Holes => found.rows.find(row, numbers).map(drop),
        _ => names[1..].iter().try_for_each(|column| found.add(names[0], column, numbers)),
    }
}

/// A number that stands beside two names, though its side has labels.
fn stray_number<'a>(names: &[&'a str], found: &Found) -> Option<&'a str> {
    let words = names.iter().filter(|name| number(name).is_none()).count();
    let is_stray = |&at: &usize| {
        let side = found.sides()[at.min(1)];
        words >= 2 && side.has_labels() && number(names[at]).is_some() && !side.knows(names[at])
    };
    (0..names.len()).find(is_stray).map(|at| names[at])
}
