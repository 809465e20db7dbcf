//! Each line is one square and its mark, as box offices and databases export them.
//!
//! ```text
//! Row,Seat,Status      Seat,Status
//! A,1,free             A1,free          a square with no line is a hole
//! A,2,sold             A2,sold
//! ```

use std::collections::HashSet;

use nonattack::Board;

use super::{cell::Cell, roll::Roll, seats, table::Table};
use crate::{
    failure::{Failure, Result},
    input::{
        form::Layout,
        marks::{Marks, Meaning},
        text::spelling::canonical,
    },
    labelled::{Labelled, Reading},
};

/// The squares so far, by the order in which their rows and columns were first mentioned.
#[derive(Default)]
struct Hall<'a> {
    rows: Roll<'a>,
    columns: Roll<'a>,
    meanings: Vec<Vec<Option<Meaning>>>,
    marks: Marks,
    /// The spellings of the marks so far, and the latest that was not named.
    present: HashSet<String>,
    guessed: Option<&'a str>,
}

/// With `--layout squares`, the lines are the codes of usable seats, and have no marks.
pub fn marks(table: Table) -> Result<Reading> {
    let named = &table.form.marks;
    let mut hall = Hall { marks: named.clone(), ..Hall::default() };
    table.each_line(&mut |cells| match (table.form.layout, &cells[..]) {
        (Layout::Marks, [row, column, mark]) => hall.add([row, column], mark),
        (Layout::Marks, [code, mark]) => hall.add(seats::of(code)?.each_ref(), mark),
        _ => cells.iter().try_for_each(|it| hall.add(seats::of(it)?.each_ref(), &Cell::of("1"))),
    })?;
    if let Some(guessed) = hall.guessed.filter(|_| !named.are_open())
        && let Some(failure) = named.mistyped(guessed, &|mark| hall.present.contains(mark))
    {
        return Err(failure.at(table.document.line_of(guessed)));
    }
    let (rows, row_labels) = seats::seating(hall.rows.labels(&table), table.form)?;
    let (columns, column_labels) = seats::seating(hall.columns.labels(&table), table.form)?;
    let mut taken = Vec::new();
    let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
        let square = rows[row].zip(columns[column]);
        let meaning = square.and_then(|(row, column)| *hall.meanings[row].get(column)?);
        taken.extend((meaning == Some(Meaning::Taken)).then_some((row, column)));
        meaning.is_some_and(|meaning| meaning != Meaning::Blocked)
    })?;
    let labelled = Labelled { taken, ..Labelled::new(board, row_labels, column_labels) };
    Ok(labelled.noted("a line for each square", table.remarks))
}

impl<'a> Hall<'a> {
    fn add(&mut self, names: [&Cell<'a>; 2], mark: &Cell<'a>) -> Result<()> {
        let (row, column) = (self.rows.enter(names[0])?, self.columns.enter(names[1])?);
        let meaning = self.meaning(mark)?;
        self.meanings.resize(self.rows.len(), Vec::new());
        self.meanings[row].resize(self.columns.len(), None);
        if *self.meanings[row][column].get_or_insert(meaning) == meaning {
            return Ok(());
        }
        let cure = "keep one of the lines, or join more fields with +";
        Err(Failure::of(mark.text(), "contradicts an earlier line for this square", cure))
    }

    /// As on a sheet, a side that is not named is a standard mark, or else the one other.
    fn meaning(&mut self, mark: &Cell<'a>) -> Result<Meaning> {
        let (written, spelling) = (mark.text(), canonical(mark.text()));
        if self.present.insert(spelling.to_string()) && self.marks.meaning(&spelling).is_none() {
            self.guessed = Some(mark.first).filter(|it| !it.is_empty());
            self.marks = self.marks.completed(written);
        }
        let cure = || format!("give {}", self.marks.to_add(written));
        let meaning = self.marks.meaning(&spelling);
        meaning.ok_or_else(|| Failure::of(written, "could mean usable or blocked", &cure()))
    }
}
