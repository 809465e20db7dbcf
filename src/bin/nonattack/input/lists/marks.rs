//! Each line is one square and its mark, as box offices and databases export them.
//!
//! ```text
//! Row,Seat,Status
//! A,1,free             a square with no line is a hole
//! A,2,sold
//! ```

use std::collections::HashMap;

use nonattack::{Board, Piece};

use super::{
    first_line::{self, Lines},
    roll::Roll,
    seats::Seating,
    table::{Cell, ListOptions, ListTable},
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{
        marks::{Marks, Meaning, absent_mark},
        text::{Document, spelling::canonical},
    },
    labelled::Reading,
};

/// A place among the different marks of a file.
type MarkNumber = u8;

/// The different marks in their [`canonical`] spelling, each with the first line that has it.
type Found = Vec<(String, Place)>;

pub fn marks(document: Document, options: &ListOptions) -> Result<Reading> {
    if options.fields.as_ref().is_none_or(|fields| fields.len() != 3) {
        let what = "--layout marks reads three fields";
        return Err(Failure::new(what, "name them with --fields ROW,COLUMN,MARK"));
    }
    first_line::read(document, options, Lines::Fields, read)
}

fn read(table: &mut ListTable) -> Result<Reading> {
    let mut rolls = [Roll::new(table.document), Roll::new(table.document)];
    let mut found: Found = Vec::new();
    let mut numbers: HashMap<String, MarkNumber> = HashMap::new();
    let mut marked: Vec<Vec<Option<MarkNumber>>> = Vec::new();
    let mut lines = 0;
    table.each_line(&mut |line, cells: Vec<Cell>| {
        let (row, column) = (rolls[0].enter(&cells[0])?, rolls[1].enter(&cells[1])?);
        let mark = canonical(cells[2].text());
        if !numbers.contains_key(&*mark) {
            let number = found.len().try_into().map_err(|_| {
                Failure::new(
                    "the third field has too many different marks",
                    "choose the field of marks",
                )
            })?;
            numbers.insert(mark.to_string(), number);
            found.push((mark.to_string(), line.place));
        }
        marked.resize(rolls[0].len(), Vec::new());
        if marked[row].len() <= column {
            marked[row].resize(column + 1, None);
        }
        let number = numbers[&*mark];
        let earlier = *marked[row][column].get_or_insert(number);
        if earlier != number {
            let [row, column, mark] = [0, 1, 2].map(|field| quoted(cells[field].text()));
            let earlier = quoted(&found[usize::from(earlier)].0);
            let what = format!(
                "the square {row},{column} is {mark} here, and {earlier} on an earlier line"
            );
            return Err(Failure::new(what, "keep one of the lines, or join more fields with +"));
        }
        lines += 1;
        Ok(())
    })?;
    let meanings = meanings(&table.options.marks, &found)?;
    let seat = |(side, roll): (&str, &Roll)| match table.options.piece {
        Piece::King => Seating::by_name(side, &roll.labels()),
        Piece::Rook => Ok(Seating::as_mentioned(roll.labels(), roll.len())),
    };
    let (rows, columns) = (seat(("row", &rolls[0]))?, seat(("column", &rolls[1]))?);
    let mut taken = Vec::new();
    let board = Board::from_fn(rows.mentions.len(), columns.mentions.len(), |row, column| {
        let mentions = rows.mentions[row].zip(columns.mentions[column]);
        let mark = mentions.and_then(|(row, column)| *marked[row].get(column)?);
        let meaning = mark.map_or(Meaning::Blocked, |mark| meanings[usize::from(mark)]);
        if meaning == Meaning::Taken {
            taken.push((row, column));
        }
        meaning != Meaning::Blocked
    })?;
    let mut reading =
        table.reading(board, [rows.labels, columns.labels], &counted(lines, "mark"))?;
    reading.labelled.taken = taken;
    Ok(reading)
}

/// What each mark means. As on a sheet, a side that is not named is a standard mark or the one other.
fn meanings(named: &Marks, found: &Found) -> Result<Vec<Meaning>> {
    let unknown_to = |marks: &Marks| found.iter().find(|(mark, _)| marks.meaning(mark).is_none());
    let marks = match (named.open_sides().len(), unknown_to(named)) {
        (2, Some((first, _))) => named.with_standard_pairs().find(|it| it.meaning(first).is_some()),
        (1, Some((other, place))) => {
            let is_absent =
                |mark: &&str| !mark.is_empty() && found.iter().all(|(it, _)| it != mark);
            if let Some(absent) = named.all().find(is_absent).filter(|_| !other.is_empty()) {
                return Err(absent_mark(absent, other).at(*place));
            }
            Some(named.completed(&[other]))
        }
        _ => None,
    };
    let marks = marks.as_ref().unwrap_or(named);
    let Some((mark, place)) = unknown_to(marks) else {
        return Ok(found.iter().filter_map(|(mark, _)| marks.meaning(mark)).collect());
    };
    let what = format!("the mark {} could mean usable or blocked", quoted(mark));
    Err(Failure::new(what, "list every mark in --usable or --blocked, with commas").at(*place))
}
