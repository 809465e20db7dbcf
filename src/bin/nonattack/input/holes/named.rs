//! Holes by name: a row's name, and then one or more columns' names.

use super::{Directory, Found, HoleKind, Numbers};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        coordinates::number,
        document::Document,
        headings::heads_holes,
        records::{Record, Records, Splitting},
    },
    labelled::{Labelled, Square},
};

/// Whether any name in a text is one of the board's.
pub fn mentions_a_name(text: &str, found: &Found) -> bool {
    let mut records = Records::new(text.into(), Splitting::Words).map_while(Result::ok);
    records.any(|line| line.names().iter().any(|name| found.knows(name)))
}

/// The one square of a text that is like a line of holes.
pub fn square_named(text: &str, board: &Labelled, numbers: Numbers) -> Result<Square> {
    let lines: Vec<Record> = Records::new(text.into(), Splitting::Words).collect::<Result<_>>()?;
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
    let mut records = Records::new(document, Splitting::Words);
    let top: Vec<Record> = records.by_ref().take(2).collect::<Result<_>>()?;
    let is_unknown = |line: &Record| {
        !line.names().iter().any(|name| found.knows(name) || number(name).is_some())
    };
    let is_header = |line: &Record| {
        is_unknown(line) && (line.is_ruled || line.names().iter().any(|name| heads_holes(name)))
    };
    let is_title = |line: &Record| {
        is_unknown(line)
            && (line.names().len() == 1 || top.get(1).is_some_and(|next| line.is_apart_from(next)))
    };
    let titles = usize::from(top.first().is_some_and(is_title));
    let (skipped, lines) =
        top.split_at(titles + usize::from(top.get(titles).is_some_and(is_header)));
    found.skipped.extend(skipped.iter().map(|line| line.names().join(", ")));

    let mut tally = LinesRead::default();
    for line in lines {
        add_line(line, found, &mut tally)?;
    }
    for line in records {
        add_line(&line?, found, &mut tally)?;
    }
    if let Some(numbered) =
        tally.numbered.as_ref().filter(|_| tally.all_numbered && tally.lines > 1)
    {
        let what = format!(
            "{} may be a round or a year, and no row or column: every line has such a number",
            quoted(&numbered.cell)
        );
        return Err(Failure::new(what, "take that field out, or give names in its place")
            .at(numbered.place));
    }
    if tally.holes > 0 {
        return Ok(());
    }
    if let (Some(first), HoleKind::Holes) = (skipped.first(), found.kind) {
        add_line(first, found, &mut tally)?;
    }
    let cure = "give a row's name and then columns' names, with commas between them";
    Err(Failure::new("no line is a hole", cure).at(Place { line: 1, column: None }))
}

struct LinesRead {
    lines: usize,
    holes: usize,
    /// The first number that stands beside two names though its side has labels, and whether every
    /// line has one.
    numbered: Option<Numbered>,
    all_numbered: bool,
}

struct Numbered {
    cell: String,
    place: Place,
}

impl Default for LinesRead {
    fn default() -> Self {
        Self { lines: 0, holes: 0, numbered: None, all_numbered: true }
    }
}

fn add_line(line: &Record, found: &mut Found, tally: &mut LinesRead) -> Result<()> {
    let names = line.names();
    let words = names.iter().filter(|name| number(name).is_none()).count();
    let numbers = if words > 0 { Numbers::Labels } else { found.numbers };
    let mut add = || match names[..] {
        [row] if found.kind == HoleKind::Holes => found.rows.find(row, numbers).map(drop),
        _ => names[1..].iter().try_for_each(|column| found.add(names[0], column, numbers)),
    };
    add().map_err(|failure| failure.at(line.place))?;

    let is_stray = |&(at, name): &(usize, &&str)| {
        let side = if at == 0 { &found.rows } else { &found.columns };
        words >= 2 && side.has_labels() && number(name).is_some() && !side.knows(name)
    };
    match names.iter().enumerate().find(is_stray) {
        Some((_, &cell)) => {
            _ = tally.numbered.get_or_insert(Numbered { cell: cell.to_owned(), place: line.place })
        }
        None => tally.all_numbered = false,
    }
    tally.lines += 1;
    tally.holes += names.len() - 1;
    Ok(())
}
