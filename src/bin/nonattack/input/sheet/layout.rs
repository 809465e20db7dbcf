//! The lines of an area that make the board, and the cells that label them.
//!
//! **For kings, place is meaning.** Where the empty cell is a mark, a line with neither a cell nor a
//! label is an aisle. For rooks it is a spacer, and is dropped.
//!
//! ```text
//!     1     2        3
//! A  free  free     free        seats 2 and 3 do not touch
//! ```

use nonattack::Board;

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
        let kept = |side: &Side| side.own.clone().filter(|&at| !is_dropped(side, at)).collect();
        Self { sheet, area, lines: sides.each_ref().map(kept), sides }
    }

    pub fn reading(&self) -> Result<Reading> {
        let [rows, columns] = &self.lines;
        let aisles = Vec::from_iter(columns.iter().map(|&at| is_aisle(&self.sides[1], at)));
        let gangways = Vec::from_iter(rows.iter().map(|&at| is_aisle(&self.sides[0], at)));
        let mut taken = Vec::new();
        let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
            let meaning = self.sheet.word(rows[row], columns[column]).meaning;
            if meaning == Some(Meaning::Taken) {
                taken.push((row, column));
            }
            meaning != Some(Meaning::Blocked) && !gangways[row] && !aisles[column]
        })?;
        let labelled = Labelled::new(board, self.row_labels(), self.column_labels());
        Ok(Labelled { taken, ..labelled }.noted(&self.area.to_string(), self.remarks()))
    }

    /// Those left of the board, or else the first on its right that gives each row its own name.
    fn label_columns(&self) -> Vec<usize> {
        let [Side { label_lines: left, .. }, side] = &self.sides;
        let right = side.own.end..self.sheet.filled_columns.len();
        let mut distinct = right.filter(|&at| side.distinct_cells(at) == side.across.len());
        let has_names = |&at: &usize| !side.cells(at).into_iter().any(is_number);
        if left.is_empty() { Vec::from_iter(distinct.find(has_names)) } else { left.clone() }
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
        let Side { label_lines, own, .. } = &self.sides[1];
        let mut headers = Vec::from_iter(label_lines.iter().map(|&row| self.sheet.written(row)));
        headers.iter_mut().for_each(|cells| cells.resize(own.end, ""));
        for cells in headers.iter_mut().rev().skip(1) {
            for at in own.start + 1..own.end {
                cells[at] = if cells[at].is_empty() { cells[at - 1] } else { cells[at] };
            }
        }
        self.labels(Axis::Column, &|column| headers.iter().map(|cells| cells[column]).collect())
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
        let markup = &mut self.sheet.skipped.iter().map(|line| quoted(line));
        let mut remarks = Vec::from_iter(some_of("skipped", markup));
        let labels = [&self.sides[1].label_lines, &self.label_columns()];
        for (side, labels) in self.sides.iter().zip(labels) {
            let mut tell = |done: &str, is_one: &dyn Fn(usize) -> bool| {
                let all = 0..self.sheet.whole().lines(side.axis).end;
                let lines = Vec::from_iter(all.filter(|&at| is_one(at)));
                remarks.extend(some_of(done, &mut lines.iter().map(|&at| side.described(at))));
            };
            let is_own = |at: usize| side.own.contains(&at);
            tell("skipped", &|at| !is_own(at) && !side.is_blank(at) && !labels.contains(&at));
            tell("kept an aisle in", &|at| is_own(at) && is_aisle(side, at));
            tell("dropped", &|at| is_own(at) && is_dropped(side, at));
        }
        remarks
    }
}

fn is_dropped(side: &Side, at: usize) -> bool {
    let form = side.sheet.form;
    let has_spacers = !form.is_for_kings && form.area.is_none();
    side.is_blank(at) && (has_spacers && !side.label_lines.is_empty() || !side.may_be_squares(at))
}

fn is_aisle(side: &Side, at: usize) -> bool {
    let Sheet { form, marks, .. } = side.sheet;
    let may_be_holes = form.area.is_none() || marks.meaning("") == Some(Meaning::Blocked);
    let is_unlabelled = !side.label_lines.is_empty() && side.is_blank(at);
    form.is_for_kings && may_be_holes && is_unlabelled && side.may_be_squares(at)
}
