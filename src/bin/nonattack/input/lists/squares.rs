//! A board as the positions of its usable squares: pairs of numbers, or seat codes such as `B12`.

use nonattack::Board;

use super::{cell::Cell, marks::marks, seats, table::Table};
use crate::{
    failure::{Failure, Result, counted, quoted, some_of},
    input::{
        form::Form,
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
    remarks: Vec<String>,
}

pub fn squares(document: Document, form: &Form) -> Result<Reading> {
    let last_line = document.text.trim_end().rsplit('\n').next().unwrap_or_default();
    let is_a_code = |cell: &str| seats::of(&Cell::of(cell.trim_matches('"'))).is_ok();
    let ends_in_codes = listed_in(last_line).into_iter().all(is_a_code);
    let mut positions = Positions::default();
    if !form.has_several_fields() && (form.has_fields() || ends_in_codes) {
        return marks(Table::open(document, form)?);
    } else if form.gaps.is_some() {
        return Err(Failure::new("--gaps is for seat codes, and not for numbers", "leave it out"));
    } else if form.has_fields() {
        let table = Table::open(document, form)?;
        table.each_line(&mut |it| positions.add(&Vec::from_iter(it.iter().map(Cell::text))))?;
        positions.remarks = table.remarks;
    } else {
        positions.add_entries(document, form.has_header)?;
    }
    positions.reading()
}

impl Positions {
    fn add(&mut self, cells: &[&str]) -> Result<()> {
        let position = |at: usize| number(cells.get(at)?).filter(|&it| it >= 0.0);
        let has_no_weight = |value: &&str| ["1", "true"].contains(&&*canonical(value));
        let is_plain = cells.len() <= 3 && cells.get(2).is_none_or(has_no_weight);
        let Some((row, column)) = position(0).zip(position(1)).filter(|_| is_plain) else {
            return Err(Failure::of(&cells.join(" "), "is not one square", FORM));
        };
        if row.max(column) > Board::MAX_SIDE as f64 {
            return Err(Failure::too_large("this position"));
        }
        self.squares.push([row as u16, column as u16]);
        Ok(())
    }

    fn add_entries(&mut self, document: Document, mut has_header: Option<bool>) -> Result<()> {
        let mut skipped: Vec<&str> = Vec::new();
        let mut is_turned = false;
        coordinates::read(document, FORM, &mut |Entry { text, numbers, puts_column_first }| {
            let is_comment = numbers.is_empty() && text.starts_with(COMMENTS);
            if is_comment || has_header.take().unwrap_or(numbers.is_empty()) {
                skipped.push(text);
                is_turned |= puts_column_first;
                return Ok(());
            }
            let cells = if numbers.is_empty() { vec![text] } else { numbers };
            self.add(&cells).map_err(|failure| failure.at(document.line_of(text)))?;
            if document.text[..document.offset(text)].ends_with("shape (") {
                self.shape = self.squares.pop();
            }
            Ok(())
        })?;
        self.remarks.extend(some_of("skipped", &mut skipped.into_iter().map(quoted)));
        if is_turned {
            self.squares.iter_mut().for_each(|square| square.reverse());
            self.remarks.push("the header puts the column first".to_owned());
        }
        Ok(())
    }

    fn reading(self) -> Result<Reading> {
        let Self { squares, shape, mut remarks } = self;
        let first = u16::from(shape.is_none() && !squares.as_flattened().contains(&0));
        let needed = |axis: usize| squares.iter().map(move |square| square[axis] + 1 - first);
        let side = |axis: usize| needed(axis).fold(shape.unwrap_or_default()[axis], u16::max);
        let [rows, columns] = [0, 1].map(|axis| usize::from(side(axis)));
        let mut is_usable = vec![false; rows * columns];
        for &[row, column] in &squares {
            is_usable[usize::from(row - first) * columns + usize::from(column - first)] = true;
        }
        let board = Board::from_fn(rows, columns, |row, column| is_usable[row * columns + column])?;
        remarks.insert(0, format!("the file counts from {first}; holes and answers count from 1"));
        Ok(Labelled::bare(board).noted(&counted(squares.len(), "square"), remarks))
    }
}
