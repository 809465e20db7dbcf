//! The lines of an area that make the board, and the cells that label them.
//!
//! **For kings, place is meaning.** Where the empty cell is a mark, a line with neither a cell nor a
//! label is an aisle. For rooks it is a spacer, and is dropped.
//!
//! ```text
//!     1     2        3
//! A  free  free     free        seats 2 and 3 do not touch
//! ```

use nonattack::{Board, Piece};

use super::{cells::Sheet, side::Side};
use crate::{
    failure::{Result, quoted, some_of},
    input::{
        marks::Meaning,
        text::spelling::is_number,
        tokens::{Area, Axis},
    },
    labelled::{AISLE, Labelled, Labels, Reading},
};

/// Each pair is for the rows and for the columns.
pub struct Layout<'a> {
    pub sheet: &'a Sheet<'a>,
    pub area: Area,
    pub sides: [Side<'a>; 2],
    pub lines: [Vec<usize>; 2],
}

impl<'a> Layout<'a> {
    pub fn of(sheet: &'a Sheet, area: Area) -> Self {
        let sides = Axis::BOTH.map(|axis| Side::of(sheet, axis, &area));
        let lines = sides
            .each_ref()
            .map(|side| side.own.clone().filter(|&at| !is_dropped(side, at)).collect());
        Self { sheet, area, sides, lines }
    }

    /// The lines that have text, but are neither the board's nor its labels.
    pub fn skipped(&self, axis: Axis) -> impl Iterator<Item = usize> {
        let (own, labels) =
            (self.area.lines(axis), &self.sides[axis.crossing() as usize].label_lines);
        let outside = (0..own.start).chain(own.end..self.sheet.whole().lines(axis).end);
        outside.filter(move |at| !self.sheet.is_empty(axis, *at) && !labels.contains(at))
    }

    pub fn reading(&self) -> Result<Reading> {
        let Self { sheet, sides, lines: [rows, columns], .. } = self;
        let is_aisle = [0, 1]
            .map(|it| Vec::from_iter(self.lines[it].iter().map(|&at| is_aisle(&sides[it], at))));
        let mut taken = Vec::new();
        let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
            let meaning = sheet.word(rows[row], columns[column]).meaning;
            if meaning == Some(Meaning::Taken) {
                taken.push((row, column));
            }
            meaning != Some(Meaning::Blocked) && !is_aisle[0][row] && !is_aisle[1][column]
        })?;
        let (rows, columns, remarks) = (self.row_labels(), self.column_labels(), self.remarks());
        let labelled = Labelled { rows, columns, taken, ..Labelled::bare(board) };
        Ok(match remarks.is_empty() && !labelled.has_labels() {
            true => Reading { labelled, note: None },
            false => labelled.noted(&self.area.to_string(), remarks),
        })
    }

    /// Those left of the board, or else the first on its right that is full of names.
    fn label_columns(&self) -> Vec<usize> {
        let [Side { label_lines: left, .. }, columns] = &self.sides;
        let is_names = |&at: &usize| columns.is_full(at) && !columns.cells(at).any(is_number);
        if left.is_empty() {
            self.skipped(Axis::Column).filter(is_names).take(1).collect()
        } else {
            left.clone()
        }
    }

    fn row_labels(&self) -> Labels {
        let columns = self.label_columns();
        self.labels(Axis::Row, &|row| {
            let written = if columns.is_empty() { Vec::new() } else { self.sheet.written(row) };
            columns.iter().filter_map(|&at| written.get(at).copied()).collect()
        })
    }

    /// An empty cell above the lowest header takes its left neighbour's text, as merged cells export.
    fn column_labels(&self) -> Labels {
        let mut headers =
            Vec::from_iter(self.sides[1].label_lines.iter().map(|&row| self.sheet.written(row)));
        for (above_lowest, cells) in headers.iter_mut().rev().enumerate() {
            cells.resize(self.area.columns.end, "");
            for at in self.area.columns.clone().skip(1).filter(|_| above_lowest > 0) {
                cells[at] = if cells[at].is_empty() { cells[at - 1] } else { cells[at] };
            }
        }
        self.labels(Axis::Column, &|at| headers.iter().map(|cells| cells[at]).collect())
    }

    /// Each line's cells, joined into one name. A row also goes by the first, and a column by the last.
    fn labels(&self, axis: Axis, cells_of: &dyn Fn(usize) -> Vec<&'a str>) -> Labels {
        let label = |&at: &usize| {
            let cells = cells_of(at).into_iter().filter(|cell| !cell.is_empty());
            let names = Vec::from_iter(cells.map(|cell| self.sheet.document.name(cell)));
            match &names[..] {
                _ if is_aisle(&self.sides[axis as usize], at) => (AISLE.to_owned(), String::new()),
                [first, .., last] => (names.join(" "), [first, last][axis as usize].clone()),
                _ => (names.concat(), String::new()),
            }
        };
        let (names, aliases) = self.lines[axis as usize].iter().map(label).unzip();
        Labels::new(names).with_aliases(aliases)
    }

    /// The text that is neither board nor label, and what became of the empty lines.
    fn remarks(&self) -> Vec<String> {
        let (Sheet { document, rows, skipped, .. }, labels) = (self.sheet, self.label_columns());
        let texts =
            [skipped.clone(), self.skipped(Axis::Row).map(|row| rows[row].text.trim()).collect()]
                .concat();
        let on_its_line =
            |text: &str| format!("{} on line {}", quoted(text), document.place(text).line);
        let mut remarks =
            Vec::from_iter(some_of("skipped", &mut texts.into_iter().map(on_its_line)));
        let mut tell = |done: &str, side: &Side, lines: &mut dyn Iterator<Item = usize>| {
            remarks.extend(some_of(
                done,
                &mut Vec::from_iter(lines).into_iter().map(|at| side.name(at)),
            ));
        };
        let is_notes = |at: &usize| !self.sides[1].is_blank(*at) && !labels.contains(at);
        tell("skipped", &self.sides[1], &mut self.skipped(Axis::Column).filter(is_notes));
        for side in &self.sides {
            tell("kept an aisle in", side, &mut side.own.clone().filter(|&at| is_aisle(side, at)));
            tell(
                "dropped the empty",
                side,
                &mut side.own.clone().filter(|&at| is_dropped(side, at)),
            );
        }
        remarks
    }
}

fn is_dropped(side: &Side, at: usize) -> bool {
    let form = side.sheet.form;
    let is_a_spacer =
        form.piece == Piece::Rook && !side.label_lines.is_empty() && form.area.is_none();
    side.is_blank(at) && (is_a_spacer || !side.may_be_squares(at))
}

fn is_aisle(side: &Side, at: usize) -> bool {
    let Sheet { form, marks, .. } = side.sheet;
    let may_be_holes = form.area.is_none() || marks.meaning("") == Some(Meaning::Blocked);
    let is_unlabelled = !side.label_lines.is_empty() && side.is_blank(at);
    form.piece == Piece::King && may_be_holes && is_unlabelled && side.may_be_squares(at)
}
