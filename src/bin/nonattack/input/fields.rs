//! The fields of a list that the user chooses.

use super::{
    text::spelling::folded,
    tokens::{Record, column_name, column_named},
};
use crate::failure::{Failure, Result, printable, quoted};

/// A header is shown in an error up to so many characters.
const SHOWN: usize = 300;

/// The value of `--fields`: each a header's text or a letter, or several of those joined by `+`.
pub struct Fields(pub Vec<String>);

/// The places of the fields that are joined into one name. Mostly it is one.
pub type Joined = Vec<usize>;

impl Fields {
    pub fn parse(text: &str) -> Option<Self> {
        let fields: Vec<String> = text.split(',').map(|field| field.trim().to_owned()).collect();
        fields.iter().all(|field| !field.is_empty()).then_some(Self(fields))
    }

    /// The places that their letters would give, one for each cell.
    pub fn letters(&self) -> Vec<Option<usize>> {
        self.0.iter().flat_map(|field| parts(field, &[])).map(column_named).collect()
    }

    /// Whether a line has some field by its text. Letters may be data, unless each is in its place.
    pub fn are_named_in(&self, Record { cells, .. }: &Record) -> bool {
        let mut parts = self.0.iter().flat_map(|field| parts(field, cells));
        let lettered = |part: &str| column_named(part).filter(|&place| place < cells.len());
        parts.clone().any(|part| lettered(part).is_none() && !headed(cells, part).is_empty())
            || parts.all(|part| lettered(part).is_some_and(|it| headed(cells, part).contains(&it)))
    }

    /// Their places in the header, or else in the widest line.
    pub fn places(&self, line: &Record, is_header: bool) -> Result<Vec<Joined>> {
        let headings = if is_header { &line.cells[..] } else { &[] };
        let refusal = |what: String| Failure::new(what, choice_among(line)).at(line.place);
        let place = |part: &str| match (&headed(headings, part)[..], column_named(part)) {
            (&[place], _) => Ok(place),
            ([], Some(place)) if place < line.cells.len() => Ok(place),
            ([], _) => Err(refusal(format!("no field is headed {}", quoted(part)))),
            _ => Err(refusal(format!("two fields are headed {}", quoted(part)))),
        };
        let mut places: Vec<Joined> = Vec::new();
        for field in &self.0 {
            let joined = parts(field, headings).into_iter().map(place).collect::<Result<_>>()?;
            if places.contains(&joined) {
                return Err(refusal(format!("the field {} is chosen twice", quoted(field))));
            }
            places.push(joined);
        }
        Ok(places)
    }
}

/// A heading that has a `+` in it wins.
fn parts<'a>(field: &'a str, headings: &[&str]) -> Vec<&'a str> {
    let is_joined = headed(headings, field).is_empty();
    field.split(|it| it == '+' && is_joined).map(str::trim).collect()
}

fn headed(headings: &[&str], field: &str) -> Vec<usize> {
    let is_it = |&place: &usize| !field.is_empty() && folded(headings[place]) == folded(field);
    (0..headings.len()).filter(is_it).collect()
}

/// The cure for a wrong choice of fields: the cells of a line, with their letters.
pub fn choice_among(line: &Record) -> String {
    let field = |place: usize| format!("{} ({})", quoted(line.cell(place)), column_name(place));
    let fields = Vec::from_iter((0..line.cells.len()).map(field)).join(", ");
    format!("give --fields the heading or the letter of some of {}", printable(&fields, SHOWN))
}
