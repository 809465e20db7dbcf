//! The names of a list, and the rule that a name looks like a name.
//!
//! `Roe, C` and `Ann (lead)` are names. `3)`, `{}` and `->` are the syntax of some other kind of
//! file, and `Mon, Tue` is a list if `Tue` is a name too.

use std::collections::HashMap;

use nonattack::Board;

use super::{cell::Cell, table::Table};
use crate::{
    failure::{Failure, Result},
    input::{
        headings::{is_nobody, stem},
        listed::{Commas, Listings, listed_in},
        text::spelling::{folded, is_address, refuse_lossy},
    },
    labelled::Labels,
};

const CURE: &str = "give each name a cell of its own with no comma, or choose the names with \
    --fields; for pairs of numbers, give --layout squares";

/// Names in the order of their first appearance.
#[derive(Default)]
pub struct Roll<'a> {
    pub cells: Vec<Cell<'a>>,
    /// By their [`folded`] spelling.
    numbers: HashMap<String, usize>,
}

impl<'a> Roll<'a> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A name that was joined also goes by its first cell.
    pub fn labels(&self, Table { document, .. }: &Table) -> Labels {
        let label = |cell: &Cell| match &cell.joined {
            Some(joined) => (joined.clone(), document.name(cell.first)),
            None => (document.name(cell.first), String::new()),
        };
        let (names, aliases) = self.cells.iter().map(label).unzip();
        Labels::new(names).with_aliases(aliases)
    }

    pub fn has(&self, name: &str) -> bool {
        self.numbers.contains_key(&folded(name))
    }

    /// The number of a name, which is added if it is new.
    pub fn enter(&mut self, cell: &Cell<'a>) -> Result<usize> {
        let name = cell.text();
        if let Some(&number) = self.numbers.get(&folded(name)) {
            return Ok(number);
        } else if is_nobody(name) && !name.starts_with(['(', '#']) {
            return Err(Failure::new("this line has no name", "fill it in, or remove the line"));
        } else if ["total", "totals", "grand total"].contains(&stem(name).as_str()) {
            return Err(Failure::of(name, "may head the sums", "remove them, or change the name"));
        } else if self.len() == Board::MAX_SIDE {
            return Err(Failure::too_large("this list of names"));
        }
        refuse_lossy(name)?;
        self.numbers.insert(folded(name), self.len());
        self.cells.push(cell.clone());
        Ok(self.len() - 1)
    }

    pub fn enter_once(&mut self, cell: &Cell<'a>) -> Result<usize> {
        if self.has(cell.text()) {
            let cure = "give each person one line, and namesakes different names";
            return Err(Failure::of(cell.text(), "is named twice", cure));
        }
        self.enter(cell)
    }

    pub fn is_an_address_among_names(&self, name: &str) -> bool {
        is_address(name) && self.cells.iter().any(|cell| !is_address(cell.first))
    }

    /// A name with a separator in it must be in quotes or be written as `Roe, C` is. In whole
    /// lines, no other cell may show it to be a list. The caller may know that a cell `is_other`.
    pub fn refuse_others(&self, table: &Table, is_other: &dyn Fn(&str) -> bool) -> Result<()> {
        let parts = |cell: &'a str| Vec::from_iter(cell.split('\t').flat_map(listed_in));
        let mut listings = Listings::default();
        self.cells.iter().try_for_each(|cell| listings.add(&parts(cell.first)))?;
        for &Cell { first: cell, .. } in &self.cells {
            let parts = parts(cell);
            let is_prose = parts.len() == 2 && cell.contains(", ");
            let may_be_one = is_prose || table.document.is_in_quotes(cell);
            let is_list = parts.len() > 1 && listings.commas_between(&parts) != Commas::Unknown;
            let is_suspect = table.fields.is_empty() && (is_list || is_syntax(cell));
            if parts.len() > 1 && !may_be_one || is_suspect || is_other(cell) {
                return Err(table.document.refusal(cell, "may be several names, or none", CURE));
            }
        }
        Ok(())
    }
}

fn is_syntax(name: &str) -> bool {
    let count = |bracket: char| name.matches(bracket).count();
    let is_punctuation = name.chars().all(|it| it.is_ascii_punctuation() || it == '→');
    is_punctuation || name.contains(['{', '}']) || ['(', '['].map(count) != [')', ']'].map(count)
}
