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

/// The value of `--fields`: each a header's text or a letter.
pub struct Fields(Vec<String>);

impl Fields {
    pub fn parse(text: &str) -> Option<Self> {
        let fields: Vec<String> = text.split(',').map(|field| field.trim().to_owned()).collect();
        fields.iter().all(|field| !field.is_empty()).then_some(Self(fields))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether a line has some field by its text, where that cannot be the letter of another.
    pub fn are_named_in(&self, line: &Record) -> bool {
        self.0.iter().any(|field| {
            let lettered = column_named(field).filter(|&place| place < line.cells.len());
            headed(line, field).iter().any(|&place| lettered.is_none_or(|it| it == place))
        })
    }

    /// Their places in a list of this `width`, whose `first` line may be a header.
    pub fn places(&self, first: &Record, is_header: bool, width: usize) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for field in &self.0 {
            let headed = if is_header { headed(first, field) } else { Vec::new() };
            let lettered = column_named(field).filter(|&place| place < width);
            let field = quoted(field);
            let (what, cure) = match headed.first().copied().or(lettered) {
                _ if headed.len() > 1 => {
                    (format!("two fields are headed {field}"), "give the letter of one".to_owned())
                }
                Some(place) if places.contains(&place) => {
                    (format!("--fields has {field} twice"), "give it once".to_owned())
                }
                Some(place) => {
                    places.push(place);
                    continue;
                }
                None if is_header => (
                    format!("no field is headed {field}"),
                    format!("choose among {}", described(first)),
                ),
                None => (
                    format!("the list has no header, and no field {field}"),
                    format!("give the letters of some of {}", described(first)),
                ),
            };
            return Err(Failure::new(what, cure).at(first.place));
        }
        Ok(places)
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
