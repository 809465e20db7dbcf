//! Boards that are lists of names: allowed pairs, or the groups of a gift draw.

use std::collections::HashMap;

use nonattack::Board;

use super::{
    names::{NameLine, Undelimited, name_lines},
    spelling::{folded, refuse_lossy},
};
use crate::{
    failure::{Failure, Result, counted, quoted},
    labelled::{Labelled, Labels},
};

/// A first line that starts with one of these is a header, since nobody is called that.
const HEADINGS: &str = "name names person people participant participants member members household \
                        households group groups giver student worker employee row from source";

/// Names in the order of their first appearance.
#[derive(Default)]
struct Roll {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Roll {
    fn place_of(&mut self, name: &str) -> Result<usize> {
        refuse_lossy(name)?;
        let place = *self.places.entry(folded(name)).or_insert(self.names.len());
        if place == Board::MAX_SIDE {
            return Err(Failure::too_large("this list of names"));
        } else if place == self.names.len() {
            self.names.push(name.to_owned());
        }
        Ok(place)
    }
}

/// Each line is a row's name, and then the names of the columns that it may have.
pub fn pairs(text: &str) -> Result<(Labelled, Option<String>)> {
    let mut rows = Roll::default();
    let mut columns = Roll::default();
    let mut usable = Vec::<Vec<bool>>::new();
    let remarks = each_line(text, Undelimited::Words, |names| {
        let [row, choices @ ..] = names else { return Ok(()) };
        if choices.is_empty() {
            let what = format!("{} has no column's name after it", quoted(row));
            return Err(Failure::new(
                what,
                "add one; or remove the line, if it is a title or a row with no choice",
            ));
        }
        let row = rows.place_of(row)?;
        usable.resize(rows.names.len(), Vec::new());
        for choice in choices {
            let column = columns.place_of(choice)?;
            usable[row].resize(columns.names.len(), false);
            usable[row][column] = true;
        }
        Ok(())
    })?;
    let board = Board::from_fn(rows.names.len(), columns.names.len(), |row, column| {
        usable[row].get(column) == Some(&true)
    })?;
    noted(board, rows.names, columns.names, "pairs", remarks)
}

/// Each line names some people, who are not matched to each other or to themselves.
pub fn groups(text: &str) -> Result<(Labelled, Option<String>)> {
    let mut people = Roll::default();
    let mut group_of = Vec::new();
    let remarks = each_line(text, Undelimited::OneName, |names| {
        let group = group_of.len();
        for name in names {
            if people.place_of(name)? < group_of.len() {
                let failure = Failure::new(
                    format!("{} is named twice", quoted(name)),
                    "give each person one line, and namesakes different names",
                );
                return Err(failure);
            }
            group_of.push(group);
        }
        Ok(())
    })?;
    let board = Board::from_fn(group_of.len(), group_of.len(), |a, b| group_of[a] != group_of[b])?;
    group_of.dedup();
    noted(board, people.names.clone(), people.names, &counted(group_of.len(), "group"), remarks)
}

/// Passes on the names of each line but the comments, title and header at the top, and returns
/// remarks about those.
fn each_line(
    text: &str,
    undelimited: Undelimited,
    mut add: impl FnMut(&[String]) -> Result<()>,
) -> Result<Vec<String>> {
    let mut lines = name_lines(text, undelimited).peekable();
    let comment = lines.next_if(is_comment);
    while lines.next_if(is_comment).is_some() {}
    let top: Vec<NameLine> = lines.by_ref().take(3).collect();
    let is_titled = starts_with_title(&top);
    let mut lines = top.into_iter().chain(lines).peekable();
    let title = lines.next_if(|_| is_titled);
    let header = lines.next_if(|line| HEADINGS.split(' ').any(|it| it == folded(&line.names[0])));
    if let (Some(title), None, Undelimited::OneName) = (&title, &header, undelimited) {
        let what = format!("{} could be a title or a person", quoted(&title.names[0]));
        let cure = "remove the line if it is a title, or else the empty line after it";
        return Err(Failure::new(what, cure).at(title.place));
    }
    lines.try_for_each(|line| add(&line.names).map_err(|failure| failure.at(line.place)))?;
    let remark = |(what, line): (&str, Option<NameLine>)| {
        let NameLine { names, place } = line?;
        Some(format!("skipped the {what} {} on line {}", quoted(&names.join(", ")), place.line))
    };
    let skipped = [("comments from", comment), ("title", title), ("header", header)];
    Ok(skipped.into_iter().filter_map(remark).collect())
}

fn is_comment(line: &NameLine) -> bool {
    line.names[0].starts_with("# ")
}

/// Whether the first line is one name, set apart by an empty line as the next is not.
fn starts_with_title(top: &[NameLine]) -> bool {
    let is_apart = |pair: &[NameLine]| pair[1].place.line > pair[0].place.line + 1;
    top.windows(2).map(is_apart).eq([true, false]) && top[0].names.len() == 1
}

fn noted(
    board: Board,
    rows: Vec<String>,
    columns: Vec<String>,
    from: &str,
    remarks: Vec<String>,
) -> Result<(Labelled, Option<String>)> {
    if rows.is_empty() {
        return Err(Failure::new("the list of names is empty", "check that it was saved"));
    }
    let labelled = Labelled { board, rows: Labels::new(rows), columns: Labels::new(columns) };
    let note = labelled.note(from, remarks);
    Ok((labelled, Some(note)))
}
