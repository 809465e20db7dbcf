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

use super::{cells::Sheet, marked::Marked, side::Side};
use crate::{
    failure::{Failure, Result, quoted, some_of},
    input::{
        marks::Meaning,
        text::spelling::is_number,
        tokens::{Area, Axis, column_name},
    },
    labelled::{AISLE, Labelled, Labels, Reading},
};

/// Rows are places in [`Sheet::rows`]. Each pair is for the rows and for the columns.
pub struct Layout<'a> {
    pub marked: &'a Marked<'a>,
    pub area: Area,
    sides: [Side<'a>; 2],
    pub lines: [Vec<usize>; 2],
    is_aisle: [Vec<bool>; 2],
}

impl<'a> Layout<'a> {
    pub fn of(marked: &'a Marked, area: Area) -> Result<Self> {
        let sides = Axis::BOTH.map(|axis| Side::of(marked, axis, &area));
        let [(rows, aisle_rows), (columns, aisle_columns)] = sides.each_ref().map(kept_lines);
        if rows.len().max(columns.len()) > Board::MAX_SIDE {
            return Err(Failure::too_large(format_args!(
                "a board of {} x {}",
                rows.len(),
                columns.len()
            )));
        }
        Ok(Self {
            marked,
            area,
            sides,
            lines: [rows, columns],
            is_aisle: [aisle_rows, aisle_columns],
        })
    }

    pub fn sheet(&self) -> &'a Sheet<'a> {
        self.marked.sheet
    }

    pub fn side(&self, axis: Axis) -> &Side<'a> {
        &self.sides[axis as usize]
    }

    /// The board's squares as cells of the sheet, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lines[0].iter().flat_map(|&row| self.lines[1].iter().map(move |&column| (row, column)))
    }

    /// The lines that have text, but are neither the board's nor its labels.
    pub fn skipped(&self, axis: Axis) -> impl Iterator<Item = usize> {
        let (own, labels) = (self.area.lines(axis), &self.side(axis.crossing()).label_lines);
        let outside = (0..own.start).chain(own.end..self.sheet().whole().lines(axis).end);
        outside.filter(move |at| !self.sheet().is_empty(axis, *at) && !labels.contains(at))
    }

    pub fn reading(&self) -> Result<Reading> {
        let Self { marked, lines: [rows, columns], is_aisle, .. } = self;
        let mut taken = Vec::new();
        let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
            let meaning = marked.meaning(marked.sheet.rows[rows[row]].word(columns[column]));
            if meaning == Some(Meaning::Taken) {
                taken.push((row, column));
            }
            meaning != Some(Meaning::Blocked) && !is_aisle[0][row] && !is_aisle[1][column]
        })?;
        let label_columns = self.label_columns();
        let (rows, columns) = (self.row_labels(&label_columns), self.column_labels());
        let labelled = Labelled { rows, columns, taken, ..Labelled::bare(board) };
        let remarks = self.remarks(&label_columns);
        Ok(match remarks.is_empty() && !labelled.has_labels() {
            true => Reading { labelled, note: None },
            false => labelled.noted(&marked.sheet.as_numbered(&self.area).to_string(), remarks),
        })
    }

    /// Those left of the board, or else the first on its right that is full of names.
    fn label_columns(&self) -> Vec<usize> {
        let (left, columns) = (&self.sides[0].label_lines, &self.sides[1]);
        let is_names = |&at: &usize| columns.is_full(at) && !columns.cells(at).any(is_number);
        let right = (self.area.columns.end..self.sheet().width).find(is_names);
        if left.is_empty() { Vec::from_iter(right) } else { left.clone() }
    }

    /// A row also goes by the first of its labels.
    fn row_labels(&self, columns: &[usize]) -> Labels {
        let cells = |&row: &usize| {
            let written = if columns.is_empty() { Vec::new() } else { self.sheet().written(row) };
            columns.iter().filter_map(|&at| written.get(at).copied()).collect()
        };
        self.labels(Axis::Row, self.lines[0].iter().map(cells).collect(), <[String]>::first)
    }

    /// An empty cell above the lowest header takes its left neighbour's text, as merged cells are
    /// exported. A column also goes by its lowest label.
    fn column_labels(&self) -> Labels {
        let headers = &self.sides[1].label_lines;
        let merged = |row: &usize| {
            let mut cells = self.sheet().written(*row);
            cells.resize(self.area.columns.end, "");
            for at in self.area.columns.clone().skip(1).filter(|_| Some(row) != headers.last()) {
                cells[at] = if cells[at].is_empty() { cells[at - 1] } else { cells[at] };
            }
            cells
        };
        let headers: Vec<Vec<&str>> = headers.iter().map(merged).collect();
        let cells = |&at: &usize| headers.iter().map(|cells| cells[at]).collect();
        self.labels(Axis::Column, self.lines[1].iter().map(cells).collect(), <[String]>::last)
    }

    /// Each line's cells joined into one name, which the `short` one of them may stand for.
    fn labels(
        &self,
        axis: Axis,
        cells: Vec<Vec<&str>>,
        short: fn(&[String]) -> Option<&String>,
    ) -> Labels {
        let label = |(cells, &is_aisle): (Vec<&str>, &bool)| {
            let cells = cells.iter().filter(|cell| !cell.is_empty() && !is_aisle);
            let names: Vec<String> = cells.map(|cell| self.sheet().document.name(cell)).collect();
            let alias = short(&names).filter(|_| names.len() > 1).cloned().unwrap_or_default();
            (if is_aisle { AISLE.to_owned() } else { names.join(" ") }, alias)
        };
        let (names, aliases) =
            cells.into_iter().zip(&self.is_aisle[axis as usize]).map(label).unzip();
        Labels::new(names).with_aliases(aliases)
    }

    /// The text that is neither board nor label, and what became of the empty lines.
    fn remarks(&self, label_columns: &[usize]) -> Vec<String> {
        let sheet = self.sheet();
        let mut texts = sheet.skipped.clone();
        texts.extend(self.skipped(Axis::Row).map(|row| sheet.rows[row].text.trim()));
        texts.sort_by_key(|text| sheet.document.offset(text));
        let line = |at: usize| {
            format!("{} on line {}", quoted(texts[at]), sheet.document.place(texts[at]).line)
        };
        let is_notes = |at: &usize| !self.sides[1].is_blank(*at) && !label_columns.contains(at);
        let notes = Vec::from_iter(self.skipped(Axis::Column).filter(is_notes));
        let mut remarks =
            Vec::from_iter(some_of("skipped", &Vec::from_iter(0..texts.len()), &line));
        remarks.extend(some_of("skipped column", &notes, &column_name));
        remarks.extend(self.on_empty_lines(Axis::Row, "row", &|row| (row + 1).to_string()));
        remarks.extend(self.on_empty_lines(Axis::Column, "column", &column_name));
        remarks
    }

    /// Which of the empty rows or columns were kept as aisles, and which were dropped.
    fn on_empty_lines(
        &self,
        axis: Axis,
        noun: &str,
        name: &dyn Fn(usize) -> String,
    ) -> Vec<String> {
        let sheet = self.sheet();
        let number = |&at: &usize| if axis == Axis::Row { sheet.rows[at].number } else { at };
        let kept = Vec::from_iter(self.lines[axis as usize].iter().map(number));
        let is_aisle = |&at: &usize| self.is_aisle[axis as usize][at];
        let aisles = Vec::from_iter((0..kept.len()).filter(is_aisle).map(|at| kept[at]));
        let is_dropped = |line: &usize| kept.binary_search(line).is_err();
        let dropped = Vec::from_iter(sheet.as_numbered(&self.area).lines(axis).filter(is_dropped));
        let on_aisles = some_of(&format!("kept an aisle in {noun}"), &aisles, name);
        let on_dropped = some_of(&format!("dropped the empty {noun}"), &dropped, name);
        on_aisles.into_iter().chain(on_dropped).collect()
    }
}

/// The lines of a side that are not dropped, and whether each is an aisle.
fn kept_lines(side: &Side) -> (Vec<usize>, Vec<bool>) {
    let Marked { marks, options, .. } = side.marked;
    let (has_labels, is_given) = (!side.label_lines.is_empty(), options.area.is_some());
    let is_hole = marks.meaning("") == Some(Meaning::Blocked);
    let are_aisles = options.piece == Piece::King && has_labels && (is_hole || !is_given);
    let are_spacers = options.piece == Piece::Rook && has_labels && !is_given;
    let are_dropped = are_spacers || !side.marked.has_empty_mark();
    let lines = side.own.clone().map(|at| (at, side.is_blank(at)));
    let kept = lines.filter(|&(_, is_blank)| !is_blank || !are_dropped);
    kept.map(|(at, is_blank)| (at, is_blank && are_aisles)).unzip()
}
