//! A board as the positions of its usable squares: pairs of numbers, or seat codes such as `B12`.

use std::{collections::HashSet, slice};

use nonattack::Board;

use super::{
    first_line::{self, Lines},
    marks::seat_codes,
    seats::split_code,
    table::{Cell, ListOptions, ListTable},
};
use crate::{
    failure::{Failure, Result, counted, lines_from, quoted},
    input::{
        listed::listed_in,
        text::{Document, spelling::canonical},
        tokens::coordinates::{self, COMMENTS, Entry, number},
    },
    labelled::{Labelled, Reading},
};

const FORM: &str = "give a row and a column on each line, and nothing else but a 1";

/// The squares as they are numbered in the file.
#[derive(Default)]
struct Positions {
    squares: Vec<[u16; 2]>,
    /// The numbers of rows and columns, if SciPy has printed them.
    shape: Option<[u16; 2]>,
}

pub fn squares(document: Document, options: &ListOptions) -> Result<Reading> {
    let last_line = document.text.trim_end().rsplit('\n').next().unwrap_or_default();
    let ends_in_codes = listed_in(last_line).all(|it| split_code(it.trim_matches('"')).is_some());
    if options.fields.as_ref().map_or(ends_in_codes, |fields| !fields.are_several()) {
        return seat_codes(document, options);
    } else if options.gaps.is_some() {
        let what =
            "--gaps is for seat codes, but these squares are numbers, which give their places";
        return Err(Failure::new(what, "leave it out"));
    } else if options.fields.is_some() {
        return first_line::read(document, options, Lines::Squares, read_fields);
    }
    let mut positions = Positions::default();
    let remarks = positions.add_entries(document, options.has_header)?;
    reading(positions, remarks)
}

fn read_fields(table: &mut ListTable) -> Result<Reading> {
    let mut positions = Positions::default();
    table
        .each_line(&mut |_, cells| positions.add(&Vec::from_iter(cells.iter().map(Cell::text))))?;
    reading(positions, table.remarks.clone())
}

fn reading(positions: Positions, mut remarks: Vec<String>) -> Result<Reading> {
    let Positions { squares, shape } = positions;
    if squares.is_empty() {
        return Err(Failure::new("no line is a square", FORM));
    }
    let first = usize::from(shape.is_none() && !squares.as_flattened().contains(&0));
    let side = |axis: usize| {
        let needed =
            squares.iter().map(|square| usize::from(square[axis]) + 1 - first).fold(0, usize::max);
        needed.max(shape.map_or(0, |shape| shape[axis].into()))
    };
    let rows = side(0);
    let columns = side(1);
    let mut is_usable = vec![false; rows * columns];
    for &[row, column] in &squares {
        is_usable[(usize::from(row) - first) * columns + usize::from(column) - first] = true;
    }
    let board = Board::from_fn(rows, columns, |row, column| is_usable[row * columns + column])?;
    let origin = if first == 0 {
        "they count from 0; holes and answers count from 1"
    } else {
        "they count from 1"
    };
    remarks.insert(0, origin.to_owned());
    Ok(Labelled::bare(board).noted(&counted(squares.len(), "square"), remarks))
}

/// Whether a file reads as squares, and has more past 1 than a slip in a grid would give it.
pub fn may_be_squares(document: Document) -> bool {
    let mut positions = Positions::default();
    let is_read = positions.add_entries(document, None).is_ok();
    let squares = &positions.squares;
    is_read
        && 2 * squares.len() >= document.text.trim().lines().count()
        && squares.as_flattened().iter().filter(|&&position| position > 1).count() > 1
        && squares.iter().collect::<HashSet<_>>().len() == squares.len()
}

impl Positions {
    fn add(&mut self, cells: &[&str]) -> Result<()> {
        match cells {
            [_, _] => {}
            [_, _, value] if ["1", "true"].contains(&&*canonical(value)) => {}
            [_, _, value] => {
                return Err(Failure::new(format!("the value {} is not 1", quoted(value)), FORM));
            }
            _ => {
                return Err(Failure::new(
                    format!("{} is not one square", quoted(&cells.join(" "))),
                    FORM,
                ));
            }
        }
        self.squares.push([position(cells[0])?, position(cells[1])?]);
        Ok(())
    }

    /// Returns remarks about what was skipped.
    fn add_entries(
        &mut self,
        document: Document,
        mut has_header: Option<bool>,
    ) -> Result<Vec<String>> {
        let mut skipped: Vec<&str> = Vec::new();
        let mut is_turned = false;
        coordinates::read(document, FORM, &mut |Entry { text, numbers, puts_column_first }| {
            let is_comment = numbers.is_empty() && text.starts_with(COMMENTS);
            if is_comment || has_header.take().unwrap_or(numbers.is_empty()) {
                skipped.push(text);
                is_turned |= puts_column_first;
                return Ok(());
            }
            let added =
                self.add(if numbers.is_empty() { slice::from_ref(&text) } else { &numbers });
            added.map_err(|failure| failure.at(document.place(text).whole_line()))?;
            if document.text[..document.offset(text)].ends_with("shape (") {
                self.shape = self.squares.pop();
            }
            Ok(())
        })?;
        let mut remarks = Vec::from_iter(
            skipped
                .first()
                .map(|first| format!("skipped {}", lines_from(first, skipped.len(), "line"))),
        );
        if is_turned {
            self.squares.iter_mut().for_each(|square| square.reverse());
            remarks.push("the header puts the column first".to_owned());
        }
        Ok(remarks)
    }
}

fn position(word: &str) -> Result<u16> {
    match number(word) {
        Some(number) if number > Board::MAX_SIDE as f64 => {
            Err(Failure::too_large(format_args!("the position {}", quoted(word))))
        }
        Some(number) if number >= 0.0 => Ok(number as u16),
        _ => Err(Failure::new(format!("{} is not a whole number from 0 up", quoted(word)), FORM)),
    }
}
