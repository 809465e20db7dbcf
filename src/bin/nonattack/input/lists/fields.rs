//! The chosen fields of a list that has a header.

use std::str::FromStr;

use crate::{
    failure::{Failure, Place, Result, counted, printable, quoted},
    input::{
        document::Document,
        headings::{heads_an_export, heads_rows},
        records::{Record, Records, Splitting},
        sheet::{column_name, column_named},
        spelling::folded,
    },
};

/// The header is among so many lines at the top.
const TOP_LINES: usize = 12;

/// A header is shown in an error up to so many characters.
const SHOWN: usize = 300;

/// The value of `--fields`: each a header's text or a letter.
pub struct Fields(Vec<String>);

type Add<'a> = &'a mut dyn FnMut(&[&str], Place) -> Result<()>;

impl FromStr for Fields {
    type Err = ();

    fn from_str(text: &str) -> std::result::Result<Self, ()> {
        let fields: Vec<String> = text.split(',').map(|field| field.trim().to_owned()).collect();
        if fields.iter().any(String::is_empty) { Err(()) } else { Ok(Self(fields)) }
    }
}

impl Fields {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn places_in(&self, header: &Record) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for field in &self.0 {
            let by_letter = || column_named(field).filter(|&place| place < header.cells.len());
            let (what, cure) = match headed(header, field)[..] {
                [_, _, ..] => (
                    format!("two fields are headed {}", quoted(field)),
                    "give the letter of one".to_owned(),
                ),
                ref headed => match headed.first().copied().or_else(by_letter) {
                    Some(place) if !places.contains(&place) => {
                        places.push(place);
                        continue;
                    }
                    Some(_) => {
                        (format!("--fields has {} twice", quoted(field)), "give it once".to_owned())
                    }
                    None => (
                        format!("no field is headed {}", quoted(field)),
                        format!("choose among {}", described(header)),
                    ),
                },
            };
            return Err(Failure::new(what, cure).at(header.place));
        }
        Ok(places)
    }
}

fn headed(header: &Record, field: &str) -> Vec<usize> {
    let field = folded(field);
    (0..header.cells.len()).filter(|&place| folded(header.cell(place)) == field).collect()
}

fn described(header: &Record) -> String {
    let field =
        |(place, cell): (usize, &String)| format!("{} ({})", quoted(cell), column_name(place));
    printable(&header.cells.iter().enumerate().map(field).collect::<Vec<_>>().join(", "), SHOWN)
}

/// The names that a cell lists.
pub fn listed_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '\n', '，', '；']).map(str::trim).filter(|name| !name.is_empty())
}

/// Passes on the chosen cells of each line below the header, and returns remarks about what was read.
/// With no `fields`, the list must have just one.
pub fn each_line_of_fields(
    document: Document,
    fields: Option<&Fields>,
    add: Add,
) -> Result<Vec<String>> {
    let has_several = fields.is_some_and(|fields| fields.len() > 1);
    let splitting = if has_several || Records::new(document, Splitting::Names).is_delimited() {
        Splitting::Fields
    } else {
        Splitting::Names
    };
    let mut records = Records::new(document, splitting);
    let top: Vec<Record> = records.by_ref().take(TOP_LINES).collect::<Result<_>>()?;
    let Some((header, lines)) = top[titles(&top, fields)?..].split_first() else {
        return Ok(Vec::new());
    };
    let places = match fields {
        Some(fields) => fields.places_in(header)?,
        None if header.names().len() == 1 => vec![header.cells.len() - 1],
        None => {
            let cure = format!(
                "say with --fields which to read, the name first: there are {}",
                described(header)
            );
            return Err(Failure::new("the list has more than one field", cure).at(header.place));
        }
    };

    let mut add = |line: &Record| {
        if line.cells.len() > header.cells.len() {
            let what = format!(
                "this line has {}, but the header has {}",
                counted(line.cells.len(), "cell"),
                header.cells.len()
            );
            return Err(Failure::new(
                what,
                "give every field a heading, and put quotes around a cell that has a comma",
            )
            .at(line.place));
        }
        let cells: Vec<&str> = places.iter().map(|&place| line.cell(place)).collect();
        add(&cells, line.place).map_err(|failure| failure.at(line.place))
    };
    lines.iter().try_for_each(&mut add)?;
    for line in &mut records {
        add(&line?)?;
    }
    let headings: Vec<String> = places.iter().map(|&place| quoted(header.cell(place))).collect();
    let read = format!("under the header {} on line {}", headings.join(", "), header.place.line);
    Ok([read].into_iter().chain(records.remark()).collect())
}

/// The number of lines above the header: it is the first that has the fields, or else more than one
/// cell, or else a heading.
fn titles(top: &[Record], fields: Option<&Fields>) -> Result<usize> {
    let is_named = |line: &Record| {
        fields.is_some_and(|Fields(fields)| {
            fields.iter().all(|field| field.len() > 1 && !headed(line, field).is_empty())
        })
    };
    let is_heading = |line: &Record| {
        line.is_ruled
            || line.names().iter().any(|it| heads_rows(&folded(it)) || heads_an_export(it))
    };
    let several = top.iter().filter(|line| line.names().len() > 1).count();
    let is_wide = |line: &Record| line.names().len() > 1 && 2 * several >= top.len();
    let known = top
        .iter()
        .position(is_named)
        .or_else(|| top.iter().position(|line| is_heading(line) || is_wide(line)));
    match (known, top) {
        (Some(titles), _) => Ok(titles),
        (None, [first, second, third, ..])
            if first.is_apart_from(second) && !second.is_apart_from(third) =>
        {
            let what = format!("{} could be a title or the header", quoted(first.names()[0]));
            Err(Failure::new(
                what,
                "remove the line if it is a title, or else the empty line after it",
            )
            .at(first.place))
        }
        (None, _) => Ok(0),
    }
}
