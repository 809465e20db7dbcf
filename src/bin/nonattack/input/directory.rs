//! Finds a row or a column by its name or its number.

use std::collections::HashMap;

use super::{
    headings::is_nobody,
    listed::listed_in,
    near::{NearNames, beside},
    text::spelling::{folded, refuse_lossy},
    tokens::coordinates::{index, number},
};
use crate::{
    failure::{Failure, Result, printable, quoted},
    labelled::{Labelled, Labels},
};

/// What two numbers mean where the board has such labels. Beside a name, a number is a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Positions,
    Labels,
}

/// The lines along one side of a board, by name.
pub struct Directory<'a> {
    side: &'static str,
    pub len: usize,
    pub labels: &'a Labels,
    /// `None` for a name that two lines have.
    lines: HashMap<String, Option<usize>>,
    are_all_numbers: bool,
    /// The lines in the order in which numbers count them, which passes over aisles.
    counted: Vec<usize>,
}

impl<'a> Directory<'a> {
    /// A line also goes by its alias, and by its name as text shows it and as CSV guards it with a
    /// `'`, where no other has that name.
    pub fn new(side: &'static str, labels: &'a Labels, len: usize) -> Self {
        let by_name = |names: &mut dyn Iterator<Item = (usize, String)>| {
            let mut lines = HashMap::new();
            for (line, name) in names {
                lines.entry(name).or_insert(Some(line)).take_if(|other| *other != line);
            }
            lines
        };
        let shown = labels.named().map(|(line, name)| (line, folded(&printable(name, usize::MAX))));
        let guarded = labels.named().map(|(line, name)| (line, format!("'{}", folded(name))));
        let aliases = labels.aliases().map(|(line, alias)| (line, folded(alias)));
        let mut lines = by_name(&mut aliases.chain(shown).chain(guarded));
        lines.extend(by_name(&mut labels.named().map(|(line, name)| (line, folded(name)))));
        let are_all_numbers = labels.named().all(|(_, name)| number(name).is_some());
        let counted = (0..len).filter(|&line| !labels.is_aisle(line)).collect();
        Self { side, len, labels, lines, are_all_numbers, counted }
    }

    /// Of the rows, and of the columns.
    pub fn of(board: &'a Labelled) -> [Self; 2] {
        let (rows, columns) = board.board.size();
        [Self::new("row", &board.rows, rows), Self::new("column", &board.columns, columns)]
    }

    pub fn near_names(&self) -> NearNames {
        NearNames::new(&mut self.labels.named().chain(self.labels.aliases()))
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn knows(&self, name: &str) -> bool {
        self.lines.contains_key(&folded(name))
    }

    /// Whether a name can only be that of a line which is not on the board.
    pub fn lacks(&self, name: &str, numbers: Numbers) -> bool {
        let may_be_a_position = numbers == Numbers::Positions || !self.are_all_numbers;
        self.has_labels() && !self.knows(name) && (number(name).is_none() || !may_be_a_position)
    }

    /// Whom a cell names. A known name with a comma in it, such as `Roe, C`, is not split.
    pub fn names_in<'b>(&self, cell: &'b str) -> Vec<&'b str> {
        let split = |piece: &'b str| if self.knows(piece) { vec![piece] } else { listed_in(piece) };
        let pieces = cell.split(|it| [';', '\n'].contains(&it)).map(str::trim).flat_map(split);
        let names = if self.knows(cell) { vec![cell] } else { pieces.collect() };
        names.into_iter().filter(|&it| !is_nobody(it) || it != "NaN" && self.knows(it)).collect()
    }

    pub fn find(&self, name: &str, numbers: Numbers) -> Result<usize> {
        let side = self.side;
        if number(name).is_some() && (numbers == Numbers::Positions || !self.knows(name)) {
            let len = self.counted.len();
            let cure = || format!("give a number from 1 to {len}");
            let missing = || Failure::new(format!("the board has no {side} {name}"), cure());
            return index(name, len).map(|place| self.counted[place]).ok_or_else(missing);
        }
        refuse_lossy(name)?;
        let near = || self.labels.get(*self.near_names().of(name).first()?);
        let (lines, cure) = match self.lines.get(&folded(name)) {
            Some(&Some(line)) => return Ok(line),
            Some(None) => ("more than one", Some("give its number, or rename one".to_owned())),
            None => ("no", near().map(|it| format!("the nearest name is {}", beside(name, it)))),
        };
        let cure = cure.as_deref().unwrap_or("write it as the board does, or give its number");
        Err(Failure::new(format!("{lines} {side} is called {}", quoted(name)), cure))
    }
}
