//! The fields of a list that the user chooses.

use crate::{
    failure::{Failure, Result, printable, quoted},
    input::{
        text::spelling::folded,
        tokens::{Record, column_name, column_named},
    },
};

/// A header is shown in an error up to so many characters.
const SHOWN: usize = 300;

/// The value of `--fields`: each a header's text or a letter, or several of those joined by `+`.
pub struct Fields(Vec<String>);

/// The places of the fields that are joined into one name. Mostly it is one.
pub type Joined = Vec<usize>;

impl Fields {
    pub fn parse(text: &str) -> Option<Self> {
        let fields: Vec<String> = text.split(',').map(|field| field.trim().to_owned()).collect();
        fields.iter().all(|field| !field.is_empty()).then_some(Self(fields))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether they are more than one cell of a line.
    pub fn are_several(&self) -> bool {
        self.len() > 1 || self.0[0].contains('+')
    }

    /// Whether a line has some field by its text. Letters may be data, unless each is in its place.
    pub fn are_named_in(&self, line: &Record) -> bool {
        let mut fields = self.0.iter().flat_map(|field| parts(field, Some(line)));
        let lettered = |field: &str| column_named(field).filter(|&place| place < line.cells.len());
        fields.clone().any(|field| lettered(field).is_none() && !headed(line, field).is_empty())
            || fields
                .all(|field| lettered(field).is_some_and(|it| headed(line, field).contains(&it)))
    }

    /// Their places in a list of this `width`, whose `first` line may be a header.
    pub fn places(&self, first: &Record, is_header: bool, width: usize) -> Result<Vec<Joined>> {
        let mut places: Vec<Joined> = Vec::new();
        for field in &self.0 {
            let parts = parts(field, Some(first).filter(|_| is_header));
            let joined = parts.iter().map(|part| place(part, first, is_header, width));
            let joined = joined.collect::<Result<Joined>>().map_err(|it| it.at(first.place))?;
            if places.contains(&joined) {
                let what = format!("the field {} is chosen twice", quoted(field));
                return Err(Failure::new(what, "give it once").at(first.place));
            }
            places.push(joined);
        }
        Ok(places)
    }
}

/// A heading that has a `+` in it wins.
fn parts<'a>(field: &'a str, header: Option<&Record>) -> Vec<&'a str> {
    match header.is_some_and(|header| !headed(header, field).is_empty()) {
        true => vec![field],
        false => field.split('+').map(str::trim).collect(),
    }
}

fn place(field: &str, first: &Record, is_header: bool, width: usize) -> Result<usize> {
    let headed = if is_header && !field.is_empty() { headed(first, field) } else { Vec::new() };
    let lettered = column_named(field).filter(|&place| place < width);
    let field = quoted(field);
    match (&headed[..], lettered) {
        (&[place], _) | ([], Some(place)) => Ok(place),
        ([_, ..], _) => {
            Err(Failure::new(format!("two fields are headed {field}"), "give the letter of one"))
        }
        _ if is_header => Err(Failure::new(
            format!("no field is headed {field}"),
            format!("choose among {}", described(first)),
        )),
        _ => Err(Failure::new(
            format!("the list has no header, and no field {field}"),
            format!("give the letters of some of {}", described(first)),
        )),
    }
}

fn headed(header: &Record, field: &str) -> Vec<usize> {
    let field = folded(field);
    (0..header.cells.len()).filter(|&place| folded(header.cell(place)) == field).collect()
}

/// The cells of a line, with their letters.
pub fn described(line: &Record) -> String {
    let field =
        |(place, cell): (usize, &&str)| format!("{} ({})", quoted(cell), column_name(place));
    printable(&line.cells.iter().enumerate().map(field).collect::<Vec<_>>().join(", "), SHOWN)
}
