//! A board with the names of its rows and columns.

use nonattack::Board;

use crate::failure::quoted;

/// A row and a column, from 0.
pub type Square = (usize, usize);

/// The names along one side of a board. A line with no name goes by its number.
#[derive(Debug, Default, PartialEq)]
pub struct Labels(Vec<String>);

#[derive(Debug, PartialEq)]
pub struct Labelled {
    pub board: Board,
    pub rows: Labels,
    pub columns: Labels,
}

/// What a row that has no piece gets, in the text of a placement.
pub const NOTHING: &str = "(none)";

/// A board that has been read, and what to say about it.
#[derive(Debug)]
pub struct Reading {
    pub labelled: Labelled,
    pub note: Option<String>,
}

impl Labels {
    pub fn new(names: Vec<String>) -> Self {
        if names.iter().all(String::is_empty) { Self::default() } else { Self(names) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, line: usize) -> Option<&str> {
        self.0.get(line).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// A line's name in quotes, or else its number.
    pub fn shown(&self, line: usize) -> String {
        self.get(line).map_or_else(|| (line + 1).to_string(), quoted)
    }

    /// Each line that has a name.
    pub fn named(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        (0..self.0.len()).filter_map(|line| Some((line, self.get(line)?)))
    }
}

impl Labelled {
    pub fn bare(board: Board) -> Self {
        Self { board, rows: Labels::default(), columns: Labels::default() }
    }

    pub fn has_labels(&self) -> bool {
        !self.rows.is_empty() || !self.columns.is_empty()
    }

    pub fn name_of(&self, (row, column): Square) -> String {
        format!("{},{}", self.rows.shown(row), self.columns.shown(column))
    }

    /// With a note of what was read and `from` where: the first and last labels, and some `remarks`.
    pub fn noted(self, from: &str, remarks: Vec<String>) -> Reading {
        let range = |(axis, labels): (&str, &Labels)| {
            let (_, first) = labels.named().next()?;
            let (_, last) = labels.named().next_back()?;
            Some(format!("{axis} {} to {}", quoted(first), quoted(last)))
        };
        let ranges =
            [("rows", &self.rows), ("columns", &self.columns)].into_iter().filter_map(range);
        let (rows, columns) = self.board.size();
        let remarks: Vec<String> = ranges.chain(remarks).collect();
        let note = format!("read a {rows} x {columns} board from {from}: {}", remarks.join("; "));
        Reading { labelled: self, note: Some(note) }
    }
}
