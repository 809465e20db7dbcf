//! Each line is one square and its mark, as box offices and databases export them.
//!
//! ```text
//! Row,Seat,Status      Seat,Status
//! A,1,free             A1,free          a square with no line is a hole
//! A,2,sold             A2,sold
//! ```

use nonattack::{Board, Piece};

use super::{
    first_line::{self, Lines},
    roll::Roll,
    seats::{self, Seating},
    table::{Cell, ListOptions, ListTable},
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{
        marks::{Marks, Meaning, absent_mark},
        text::{Document, spelling::canonical},
    },
    labelled::{Labels, Reading},
};

/// A place among the different marks of a file.
type MarkNumber = u8;

/// A mark in its [`canonical`] spelling, and as the first line that has it wrote it.
struct Found {
    spelling: String,
    written: String,
    place: Place,
}

/// The squares so far, by the order in which their rows and columns were first mentioned.
struct Hall<'a> {
    rolls: [Roll<'a>; 2],
    found: Vec<Found>,
    marked: Vec<Vec<Option<MarkNumber>>>,
    lines: usize,
}

pub fn marks(document: Document, options: &ListOptions) -> Result<Reading> {
    if options.fields.as_ref().is_none_or(|fields| !(2..=3).contains(&fields.len())) {
        let cure =
            "name them with --fields ROW,COLUMN,MARK or, for codes such as B12, --fields SEAT,MARK";
        return Err(Failure::new("--layout marks reads a square's place and its mark", cure));
    }
    first_line::read(document, options, Lines::Fields, |table| {
        read(table, "mark", |hall, cells, place| match cells {
            [row, column, mark] => hall.add([row, column], mark.text(), place),
            _ => hall.add_code(&cells[0], cells[1].text(), place),
        })
    })
}

/// A list of the codes of usable seats.
pub fn seat_codes(document: Document, options: &ListOptions) -> Result<Reading> {
    first_line::read(document, options, Lines::Squares, |table| {
        read(table, "seat", |hall, cells, place| {
            cells.iter().try_for_each(|it| hall.add_code(it, "1", place))
        })
    })
}

type AddLine = for<'a> fn(&mut Hall<'a>, &[Cell<'a>], Place) -> Result<()>;

fn read(table: &ListTable, noun: &str, add_line: AddLine) -> Result<Reading> {
    let rolls = [Roll::new(table.document), Roll::new(table.document)];
    let mut hall = Hall { rolls, found: Vec::new(), marked: Vec::new(), lines: 0 };
    table.each_line(&mut |line, cells| add_line(&mut hall, &cells, line.place))?;
    let ListOptions { piece, marks, gaps, .. } = table.options;
    let meanings = meanings(marks, &hall.found)?;
    let seating = |side: &str, labels: Labels| match piece {
        Piece::King => seats::by_name(side, &labels, *gaps),
        Piece::Rook => Ok(labels.named().map(|(at, name)| (Some(at), name.to_owned())).collect()),
    };
    let mentioned = hall.rolls.each_ref().map(Roll::labels);
    let (rows, columns) =
        (seating("row", mentioned[0].clone())?, seating("column", mentioned[1].clone())?);
    let mut taken = Vec::new();
    let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
        let mark =
            rows[row].0.zip(columns[column].0).and_then(|(row, at)| *hall.marked[row].get(at)?);
        let meaning = mark.map_or(Meaning::Blocked, |mark| meanings[usize::from(mark)]);
        if meaning == Meaning::Taken {
            taken.push((row, column));
        }
        meaning != Meaning::Blocked
    })?;
    let labels =
        |seating: Seating| Labels::new(seating.into_iter().map(|(_, name)| name).collect());
    let labels = if *piece == Piece::King { [rows, columns].map(labels) } else { mentioned };
    let mut reading = table.reading(board, labels, &counted(hall.lines, noun))?;
    reading.labelled.taken = taken;
    Ok(reading)
}

impl<'a> Hall<'a> {
    fn add_code(&mut self, code: &Cell<'a>, mark: &str, place: Place) -> Result<()> {
        let Some(parts) = seats::split_code(code.first).filter(|_| code.joined.is_none()) else {
            let what = format!("{} is no seat code, such as B12", quoted(code.text()));
            return Err(Failure::new(
                what,
                "correct it, or choose a row and a column with --fields",
            ));
        };
        self.add(parts.map(Cell::from).each_ref(), mark, place)
    }

    fn add(&mut self, names: [&Cell<'a>; 2], written: &str, place: Place) -> Result<()> {
        let (row, column) = (self.rolls[0].enter(names[0])?, self.rolls[1].enter(names[1])?);
        let spelling = canonical(written);
        let number =
            self.found.iter().position(|it| it.spelling == spelling).unwrap_or_else(|| {
                self.found.push(Found {
                    spelling: spelling.into(),
                    written: written.to_owned(),
                    place,
                });
                self.found.len() - 1
            });
        let too_many = |_| {
            Failure::new("the last field has too many different marks", "choose the field of marks")
        };
        let number = MarkNumber::try_from(number).map_err(too_many)?;
        self.marked.resize(self.rolls[0].len(), Vec::new());
        if self.marked[row].len() <= column {
            self.marked[row].resize(column + 1, None);
        }
        self.lines += 1;
        let earlier = *self.marked[row][column].get_or_insert(number);
        if earlier == number {
            return Ok(());
        }
        let earlier = &self.found[usize::from(earlier)].written;
        let [row, column, mark, earlier] =
            [names[0].text(), names[1].text(), written, earlier].map(quoted);
        let what =
            format!("the square {row},{column} is {mark} here, and {earlier} on an earlier line");
        Err(Failure::new(what, "keep one of the lines, or join more fields with +"))
    }
}

/// What each mark means. As on a sheet, a side that is not named is a standard mark or the one other.
fn meanings(named: &Marks, found: &[Found]) -> Result<Vec<Meaning>> {
    let unknown_to = |marks: &Marks| found.iter().find(|it| marks.meaning(&it.spelling).is_none());
    let absent = named.first_absent(&|mark| found.iter().any(|it| it.spelling == mark));
    let marks = match (named.open_sides().len(), unknown_to(named), absent) {
        (2, Some(first), _) => {
            named.with_standard_pairs().find(|it| it.meaning(&first.spelling).is_some())
        }
        (1, Some(other), Some(absent)) if !other.written.is_empty() => {
            return Err(absent_mark(absent, &other.written).at(other.place));
        }
        (1, Some(other), _) => Some(named.completed(&[&other.written])),
        _ => None,
    };
    let marks = marks.as_ref().unwrap_or(named);
    let Some(Found { written, place, .. }) = unknown_to(marks) else {
        return Ok(found.iter().filter_map(|it| marks.meaning(&it.spelling)).collect());
    };
    let what = format!("the mark {} could mean usable or blocked", quoted(written));
    Err(Failure::new(what, format!("give {}", marks.to_add(written))).at(*place))
}
