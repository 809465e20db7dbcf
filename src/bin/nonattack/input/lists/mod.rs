//! Boards that are lists of names: allowed pairs, the groups of a gift draw, or a [`roster`].
//!
//! The [`lines`] are taken whole, or only some of their [`fields`]. The names go on a [`roll`], which
//! refuses any that show the file to have another shape.

mod fields;
mod lines;
mod roll;
mod roster;
#[cfg(test)]
mod tests;

use nonattack::Board;

pub use self::{
    fields::{Fields, each_line_of_fields, listed_in},
    roster::roster,
};
use self::{
    lines::{Kind, each_line},
    roll::Roll,
};
use super::{coordinates::number, document::Document};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    labelled::{Labelled, Labels, Reading},
};

/// Each line is a row's name, and then the names of the columns that it may have.
pub fn pairs(document: Document, fields: Option<&Fields>) -> Result<Reading> {
    let mut rows = Roll::default();
    let mut columns = Roll::default();
    let mut usable: Vec<Vec<bool>> = Vec::new();
    let mut shape = PairShape::default();
    let remarks = each_line(document, Kind::Pairs, fields, &mut |names, place| {
        let [row, choices @ ..] = names else { return Ok(()) };
        if choices.is_empty() && fields.is_none() {
            let what = format!("{} has no column's name after it", quoted(row));
            return Err(Failure::new(
                what,
                "add one; or remove the line, if it is a title or a row with no choice",
            ));
        }
        let row = rows.enter(row, place)?;
        usable.resize(rows.len(), Vec::new());
        for choice in choices {
            let column = columns.enter(choice, place)?;
            usable[row].resize(columns.len(), false);
            usable[row][column] = true;
        }
        shape.add(choices);
        Ok(())
    })?;
    if fields.is_none() {
        rows.refuse_other_shapes(&columns)?;
        columns.refuse_other_shapes(&columns)?;
        columns.refuse_spaced_lists()?;
        columns.refuse_addresses_among_names()?;
        shape.refuse_other(&rows, &columns)?;
    }
    let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
        usable[row].get(column) == Some(&true)
    })?;
    reading(board, rows.into_names(), columns.into_names(), "pairs", remarks)
}

/// Each line names some people, who are not matched to each other or to themselves.
pub fn groups(document: Document, fields: Option<&Fields>) -> Result<Reading> {
    let mut people = Roll::default();
    let mut group_of = Vec::new();
    let mut groups = 0;
    let mut remarks = each_line(document, Kind::Groups, fields, &mut |names, place| {
        for name in names {
            people.enter_once(name, place)?;
            group_of.push(groups);
        }
        groups += 1;
        Ok(())
    })?;
    if fields.is_none() {
        people.refuse_other_shapes(&people)?;
        people.refuse_addresses_among_names()?;
    }
    let names = people.into_names();
    if let Some(name) = names
        .iter()
        .find(|name| name.contains(' '))
        .filter(|_| groups == names.len() && fields.is_none())
    {
        remarks
            .push(format!("no line has a comma, so each is one person, such as {}", quoted(name)));
    }
    let board = Board::from_fn(names.len(), names.len(), |a, b| group_of[a] != group_of[b])?;
    reading(board, names.clone(), names, &counted(groups, "group"), remarks)
}

/// Kings attack their neighbours, so lines whose names are numbers must come in the numbers' order.
pub fn refuse_moved_squares(labelled: &Labelled) -> Result<()> {
    for (side, labels) in [("row", &labelled.rows), ("column", &labelled.columns)] {
        let numbers: Option<Vec<f64>> = labels.named().map(|(_, name)| number(name)).collect();
        let numbers = numbers.unwrap_or_default();
        if let Some(pair) = numbers.windows(2).find(|pair| (pair[1] - pair[0]).abs() != 1.0) {
            let what = format!(
                "as pairs, {side}s {} and {} would be neighbours, which matters to kings",
                pair[0], pair[1]
            );
            return Err(Failure::new(
                what,
                "if each line is the row and the column of one square, give --layout squares",
            ));
        }
    }
    Ok(())
}

/// What all the lines of a list of pairs have in common.
#[derive(Default)]
struct PairShape {
    lines: usize,
    /// The lines that have one choice and then a number, and those that have some choice twice.
    weighted: usize,
    repeating: usize,
}

impl PairShape {
    fn add(&mut self, choices: &[&str]) {
        self.lines += 1;
        self.weighted += usize::from(matches!(choices, [_, last] if last.parse::<f64>().is_ok()));
        self.repeating += usize::from(choices.windows(2).any(|pair| pair[0] == pair[1]));
    }

    fn refuse_other(&self, rows: &Roll, columns: &Roll) -> Result<()> {
        let (what, cure) = if self.weighted == self.lines && rows.len() < self.lines {
            (
                "every line ends in a number, which may be a weight and no column",
                "add a header, and choose the row and the column with --fields",
            )
        } else if 2 * self.repeating >= self.lines.max(1) && columns.len() <= 3 {
            (
                "the lines repeat a few words, as the marks of a grid do",
                "for a grid, leave out --layout",
            )
        } else {
            return Ok(());
        };
        Err(Failure::new(what, cure).at(Place { line: 1, column: None }))
    }
}

fn reading(
    board: Board,
    rows: Vec<String>,
    columns: Vec<String>,
    from: &str,
    remarks: Vec<String>,
) -> Result<Reading> {
    if rows.is_empty() {
        return Err(Failure::new("the list of names is empty", "check that it was saved"));
    }
    let labelled = Labelled { board, rows: Labels::new(rows), columns: Labels::new(columns) };
    Ok(labelled.noted(from, remarks))
}
