//! The lines of a list of pairs or groups, without the title and the header above them.

use super::fields::{Fields, each_line_of_fields, listed_in};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        document::Document,
        headings::{heads_an_export, heads_facts, heads_people, heads_rows, stem},
        records::{Record, Records, Splitting},
        spelling::folded,
    },
};

/// A title, a header, and two lines to set them against.
const TOP_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Pairs,
    Groups,
}

type Add<'a> = &'a mut dyn FnMut(&[&str], Place) -> Result<()>;

/// Passes on the names of each line, and returns remarks about what was skipped.
pub fn each_line(
    document: Document,
    kind: Kind,
    fields: Option<&Fields>,
    add: Add,
) -> Result<Vec<String>> {
    let Some(fields) = fields else { return each_whole_line(document, kind, add) };
    each_line_of_fields(document, Some(fields), &mut |cells, place| {
        let mut names = Vec::from_iter(Some(cells[0]).filter(|name| !name.is_empty()));
        if names.is_empty() && kind == Kind::Pairs {
            return Err(Failure::new(
                "this line has no name in its first field",
                "fill it in, or remove the line",
            ));
        }
        names.extend(cells[1..].iter().flat_map(|cell| listed_in(cell)));
        add(&names, place)
    })
}

fn each_whole_line(document: Document, kind: Kind, add: Add) -> Result<Vec<String>> {
    let splitting = if kind == Kind::Pairs { Splitting::Words } else { Splitting::Names };
    let mut records = Records::new(document, splitting);
    let top: Vec<Record> = records.by_ref().take(TOP_LINES).collect::<Result<_>>()?;
    let title = top.first().filter(|_| starts_with_title(&top));
    let untitled = &top[usize::from(title.is_some())..];
    let header = untitled.first().filter(|_| starts_with_header(untitled));
    if let Some(header) = header {
        refuse_other_fields(header, kind)?;
    } else if let (Some(title), Kind::Groups) = (title, kind) {
        let what = format!("{} could be a title or a person", quoted(title.names()[0]));
        let cure = "remove the line if it is a title, or else the empty line after it";
        return Err(Failure::new(what, cure).at(title.place));
    }

    let mut add =
        |line: &Record| add(&line.names(), line.place).map_err(|failure| failure.at(line.place));
    untitled[usize::from(header.is_some())..].iter().try_for_each(&mut add)?;
    for line in &mut records {
        add(&line?)?;
    }
    let remark = |what: &str, line: Option<&Record>| {
        line.map(|line| {
            format!(
                "skipped the {what} {} on line {}",
                quoted(&line.names().join(", ")),
                line.place.line
            )
        })
    };
    Ok([remark("title", title), remark("header", header), records.remark()]
        .into_iter()
        .flatten()
        .collect())
}

/// Whether the first line is one name, above a header or set apart by an empty line as the next is not.
fn starts_with_title(top: &[Record]) -> bool {
    let [first, second, third, ..] = top else { return false };
    let is_apart = first.is_apart_from(second) && !second.is_apart_from(third);
    first.names().len() == 1 && (is_apart || starts_with_header(&top[1..]))
}

/// `Person 1` is a heading unless the lines below have such names too.
fn starts_with_header(top: &[Record]) -> bool {
    let [first, below @ ..] = top else { return false };
    let names = first.names();
    let is_echoed =
        |name: &str| below.iter().flat_map(Record::names).any(|other| stem(other) == stem(name));
    let is_numbered = |name: &str| heads_rows(&stem(name)) && !below.is_empty() && !is_echoed(name);
    first.is_ruled
        || heads_rows(&folded(names[0]))
        || is_numbered(names[0])
        || names.iter().any(|name| heads_an_export(name))
        || is_above_an_index(first, below)
}

/// Whether the lines below count from 0 under an empty heading, as pandas writes them.
fn is_above_an_index(first: &Record, below: &[Record]) -> bool {
    first.cell(0).is_empty()
        && below.first().is_some_and(|next| !next.cell(0).is_empty())
        && below.iter().all(|line| line.cell(0).parse::<u64>().is_ok())
}

/// Every cell of a whole line is taken for a name, so no field may be headed as something else.
fn refuse_other_fields(header: &Record, kind: Kind) -> Result<()> {
    let is_other = |&(field, cell): &(usize, &String)| match kind {
        _ if header.cells.len() == 1 => false,
        _ if cell.is_empty() => field == 0,
        Kind::Pairs if field == 0 => stem(cell) == "timestamp",
        Kind::Pairs => heads_facts(cell) || heads_an_export(cell) && !heads_people(header.cell(0)),
        Kind::Groups => !heads_people(cell),
    };
    let Some((_, cell)) = header.cells.iter().enumerate().find(is_other) else { return Ok(()) };
    let field = if cell.is_empty() {
        "the first field".to_owned()
    } else {
        format!("the field {}", quoted(cell))
    };
    let what = format!(
        "{field} would be read as {}",
        if kind == Kind::Pairs { "rows or columns" } else { "people" }
    );
    Err(Failure::new(what, "choose the fields to read with --fields").at(header.place))
}
