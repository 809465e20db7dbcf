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

/// Whether any name in a text is one of the board's.
pub fn mentions_a_name(text: &str, found: &Found) -> bool {
    // A file that cannot be split is no coordinates, and reading it for names says why.
    records(text, found).map_or(true, |records| {
        records.map_while(Result::ok).any(|line| line.cells.iter().any(|name| found.knows(name)))
    })
}

/// A `#` starts no comment where it may be in a name.
fn records<'a>(text: &'a str, found: &Found) -> Result<Records<'a>> {
    let mut records = Records::new(text, Splitting::Words)?;
    records.has_comments = !found.rows.has_hash_names() && !found.columns.has_hash_names();
    Ok(records)
}

/// The one square of a text that is like a line of holes.
pub fn square_named(text: &str, board: &Labelled, numbers: Numbers) -> Result<Square> {
    let mut records = Records::new(text, Splitting::Words)?;
    records.has_comments = false;
    let lines: Vec<Record> = records.collect::<Result<_>>()?;
    let names: Vec<&str> = lines.iter().flat_map(Record::names).collect();
    let [row, column] = names[..] else {
        let cure = "give ROW,COLUMN, with double quotes round a name that has a comma";
        return Err(Failure::new("this is not one row and one column", cure));
    };
    let numbers = if number(row).and(number(column)).is_some() { numbers } else { Numbers::Labels };
    let [rows, columns] = Directory::of(board);
    Ok((rows.find(row, numbers)?, columns.find(column, numbers)?))
}

pub fn read(document: Document, found: &mut Found) -> Result<()> {
    let mut records = records(document.text, found)?;
    let top: Vec<Record> = records.clone().take(3).collect::<Result<_>>()?;
    let skipped = lines_above_the_holes(&top, found);
    let headings = top[..skipped].last().map(Record::names).unwrap_or_default();
    let mut of_people =
        headings.into_iter().filter(|it| heads_rows(&folded(it)) || heads_receivers(it));
    let is_reversed = of_people.next().is_some_and(heads_receivers);
    found.skipped.extend(records.by_ref().take(skipped).flatten().map(|it| it.names().join(", ")));

    // The first number that stands beside two names, for as long as every line has one.
    let mut numbered: Option<(&str, Place)> = None;
    let mut lines = 0;
    for line in records {
        let line = line?;
        let mut names = line.names();
        if line.cells.len() > 2 {
            names.retain(|name| !is_the_year(name, found));
        }
        if is_reversed && names.len() > 2 {
            let cure = "put the giver first, in the header and on every line";
            return Err(Failure::new("the header puts the receiver first", cure).at(line.place));
        } else if is_reversed {
            names.reverse();
        }
        let is_comment =
            |first: &&str| first.starts_with('#') && !names.iter().any(|name| found.knows(name));
        if names.first().is_none_or(is_comment) {
            continue;
        }
        add_line(&names, found).map_err(|failure| failure.at(line.place))?;
        let stray = stray_number(&names, found).map(|cell| (cell, line.place));
        numbered = if lines == 0 { stray } else { stray.and(numbered) };
        lines += 1;
    }
    if let Some((cell, place)) = numbered.filter(|_| lines > 1) {
        let cell = quoted(cell);
        let what = format!(
            "{cell} may be a round or a year, and no row or column: every line has such a number"
        );
        return Err(Failure::new(what, "take that field out, or give names in its place").at(place));
    } else if found.pairs > 0 {
        return Ok(());
    } else if let Some(first) = top.first() {
        add_line(&first.names(), found).map_err(|failure| failure.at(first.place))?;
    }
    let cure = "give a row's name and then columns' names, with commas between them";
    Err(Failure::new("no line is a hole", cure).at(Place::line(1)))
}

/// Whether a cell of a past draw says when it was, and is no name or position on the board.
pub fn is_the_year(cell: &str, found: &Found) -> bool {
    let is_position = index(cell, found.rows.len.max(found.columns.len)).is_some();
    found.kind == HoleKind::Past
        && is_a_year(cell)
        && !found.knows(cell)
        && (!is_position || found.rows.has_labels())
}

/// A title and a header are known by naming nothing on the board, not even nearly.
fn lines_above_the_holes(top: &[Record], found: &Found) -> usize {
    let sides = [&found.rows, &found.columns];
    let is_a_line =
        |name: &str| found.knows(name) || sides.iter().any(|it| index(name, it.len).is_some());
    let is_unknown = |line: &&Record| !line.names().into_iter().any(is_a_line);
    let is_title =
        |line: &Record| line.is_one_name() || top.get(1).is_some_and(|it| line.is_apart_from(it));
    let titles = usize::from(top.first().filter(is_unknown).is_some_and(is_title));
    let is_header = |line: &Record| {
        let near = sides.map(Directory::near_names);
        let is_misspelt =
            line.names().iter().any(|name| near.iter().any(|it| !it.of(name).is_empty()));
        let is_a_pair = line.cells.len() == 2 && found.kind == HoleKind::Past;
        line.is_ruled || line.names().into_iter().any(heads_holes) || !is_misspelt && !is_a_pair
    };
    titles + usize::from(top.get(titles).filter(is_unknown).is_some_and(is_header))
}

fn add_line(names: &[&str], found: &mut Found) -> Result<()> {
    let has_words = names.iter().any(|name| number(name).is_none());
    let numbers = if has_words { Numbers::Labels } else { found.numbers };
    match names {
        [row] if found.kind == HoleKind::Holes => found.rows.find(row, numbers).map(drop),
        _ => names[1..].iter().try_for_each(|column| found.add(names[0], column, numbers)),
    }
}

/// A number that stands beside two names, though its side has labels.
fn stray_number<'a>(names: &[&'a str], found: &Found) -> Option<&'a str> {
    let words = names.iter().filter(|name| number(name).is_none()).count();
    let is_stray = |&(at, name): &(usize, &&str)| {
        let side = if at == 0 { &found.rows } else { &found.columns };
        words >= 2 && side.has_labels() && number(name).is_some() && !side.knows(name)
    };
    names.iter().enumerate().find(is_stray).map(|(_, &name)| name)
}
