//! A board with the names of its rows and columns.

use nonattack::{Board, Square};

use crate::failure::quoted;

/// The names along one side of a board. A line with no name goes by its number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    names: Vec<String>,
    /// What else lines go by, such as people's addresses. These are never shown.
    aliases: Vec<(usize, String)>,
}

#[derive(Debug, PartialEq)]
pub struct Labelled {
    pub board: Board,
    pub rows: Labels,
    pub columns: Labels,
    /// The squares whose marks show a piece, and the others that are given one.
    pub taken: Vec<Square>,
    pub given: Vec<Square>,
}

/// In the text of a placement: what a row with no piece gets, in as many brackets as set it apart
/// from every column; and the empty placement.
pub const NOTHING: &str = "none";
pub const NO_PIECES: &str = "(no pieces)";

/// The label of a line that only keeps others apart.
pub const AISLE: &str = "|";

/// A board that has been read, and what to say about it.
#[derive(Debug)]
pub struct Reading {
    pub labelled: Labelled,
    pub note: Option<String>,
}

impl Labels {
    pub fn new(names: Vec<String>) -> Self {
        let has_any = names.iter().any(|name| !name.is_empty());
        Self { names: if has_any { names } else { Vec::new() }, aliases: Vec::new() }
    }

    /// With one more name for each line in turn, where it is not empty.
    pub fn with_aliases(mut self, aliases: Vec<String>) -> Self {
        self.aliases.extend(aliases.into_iter().enumerate().filter(|(_, alias)| !alias.is_empty()));
        self
    }

    pub fn aliases(&self) -> impl Iterator<Item = (usize, &str)> {
        self.aliases.iter().map(|(line, alias)| (*line, alias.as_str()))
    }

    pub fn is_aisle(&self, line: usize) -> bool {
        self.get(line) == Some(AISLE)
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn get(&self, line: usize) -> Option<&str> {
        self.names.get(line).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// A line's name in quotes, or else its number.
    pub fn shown(&self, line: usize) -> String {
        self.get(line).map_or_else(|| (line + 1).to_string(), quoted)
    }

    /// Each line that has a name.
    pub fn named(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        (0..self.names.len())
            .filter(|&line| !self.is_aisle(line))
            .filter_map(|line| Some((line, self.get(line)?)))
    }
}

impl Labelled {
    pub fn new(board: Board, rows: Labels, columns: Labels) -> Self {
        Self { board, rows, columns, taken: Vec::new(), given: Vec::new() }
    }

    pub fn bare(board: Board) -> Self {
        Self::new(board, Labels::default(), Labels::default())
    }

    /// The number of pieces that stand on it already.
    pub fn standing(&self) -> usize {
        self.taken.len() + self.given.len()
    }

    pub fn has_labels(&self) -> bool {
        !self.rows.is_empty() || !self.columns.is_empty()
    }

    pub fn name_of(&self, (row, column): Square) -> String {
        format!("{},{}", self.rows.shown(row), self.columns.shown(column))
    }

    /// With a note of what was read and `from` where: the first and last labels, and some `remarks`.
    /// With none of those, there is nothing to say.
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
        Reading { labelled: self, note: remarks.first().and(Some(note)) }
    }
}
