//! Each line is one square and its mark, as box offices and databases export them.
//!
//! ```text
//! Row,Seat,Status      Seat,Status
//! A,1,free             A1,free          a square with no line is a hole
//! A,2,sold             A2,sold
//! ```

use std::collections::HashSet;

use nonattack::Board;

use super::{
    roll::Roll,
    seats::{seat, seating},
    table::{Cell, Table},
};
use crate::{
    failure::{Failure, Result, counted, quoted},
    input::{
        form::Layout,
        marks::{Marks, Meaning, absent_mark},
        text::spelling::canonical,
    },
    labelled::Reading,
};

/// The squares so far, by the order in which their rows and columns were first mentioned.
#[derive(Default)]
struct Hall<'a> {
    rows: Roll<'a>,
    columns: Roll<'a>,
    meanings: Vec<Vec<Option<Meaning>>>,
    squares: usize,
    marks: Marks,
    /// The spellings of the marks so far, and the first that was not named.
    present: HashSet<String>,
    guessed: Option<&'a str>,
}

/// With `--layout squares`, the lines are the codes of usable seats, and have no marks.
pub fn marks(table: Table) -> Result<Reading> {
    let named = &table.form.marks;
    let mut hall = Hall { marks: named.clone(), ..Hall::default() };
    table.each_line(&mut |_, cells| match (table.form.layout, &cells[..]) {
        (Layout::Marks, [row, column, mark]) => hall.add([row, column], mark),
        (Layout::Marks, [code, mark]) => hall.add(seat(code)?.each_ref(), mark),
        _ => cells.iter().try_for_each(|code| hall.add(seat(code)?.each_ref(), &Cell::of("1"))),
    })?;
    let absent = named.first_absent(&|mark| hall.present.contains(mark));
    if let Some((absent, guessed)) = absent.zip(hall.guessed).filter(|_| !named.are_open()) {
        return Err(absent_mark(table.document, absent, guessed));
    }
    let (rows, row_labels) = seating("row", hall.rows.labels(table.document), table.form)?;
    let (columns, labels) = seating("column", hall.columns.labels(table.document), table.form)?;
    let mut taken = Vec::new();
    let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
        let meaning =
            rows[row].zip(columns[column]).and_then(|(row, at)| *hall.meanings[row].get(at)?);
        taken.extend((meaning == Some(Meaning::Taken)).then_some((row, column)));
        meaning.is_some_and(|meaning| meaning != Meaning::Blocked)
    })?;
    let mut reading =
        table.reading(board, [row_labels, labels], &counted(hall.squares, "square"))?;
    reading.labelled.taken = taken;
    Ok(reading)
}

impl<'a> Hall<'a> {
    fn add(&mut self, names: [&Cell<'a>; 2], mark: &Cell<'a>) -> Result<()> {
        let (row, column) = (self.rows.enter(names[0])?, self.columns.enter(names[1])?);
        let meaning = self.meaning(mark)?;
        self.meanings.resize(self.rows.len(), Vec::new());
        self.meanings[row].resize(self.columns.len(), None);
        self.squares += 1;
        if *self.meanings[row][column].get_or_insert(meaning) == meaning {
            return Ok(());
        }
        let [row, column] = names.map(|name| quoted(name.text()));
        let what = format!("the square {row},{column} has another mark on an earlier line");
        Err(Failure::new(what, "keep one of the lines, or join more fields with +"))
    }

    /// As on a sheet, a side that is not named is a standard mark, or else the one other.
    fn meaning(&mut self, mark: &Cell<'a>) -> Result<Meaning> {
        let (written, spelling) = (mark.text(), canonical(mark.text()));
        let has_it = |marks: &Marks| marks.meaning(&spelling).is_some();
        if self.present.insert(spelling.to_string()) && !has_it(&self.marks) {
            self.guessed = Some(mark.first).filter(|it| !it.is_empty());
            self.marks = match self.marks.are_open() {
                true => self.marks.with_standard_pairs().find(has_it).unwrap_or(self.marks.clone()),
                false => self.marks.completed(&[written]),
            };
        }
        self.marks.meaning(&spelling).ok_or_else(|| {
            let what = format!("the mark {} could mean usable or blocked", quoted(written));
            Failure::new(what, format!("give {}", self.marks.to_add(written)))
        })
    }
}
