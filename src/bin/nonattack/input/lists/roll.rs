//! The names of a list, and the rule that a name looks like a name.
//!
//! `Roe, C` and `Ann (lead)` are names. `3)`, `{}` and `->` are the syntax of some other kind of
//! file, and `Mon, Tue` is a list if `Tue` is a name too.

use std::collections::HashMap;

use nonattack::Board;

use super::table::Cell;
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        headings::{is_nobody, stem},
        listed::{Commas, Listings, listed_in},
        text::{
            Document,
            spelling::{folded, is_address, refuse_lossy},
        },
    },
    labelled::Labels,
};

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
    pub fn labels(&self, document: Document) -> Labels {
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
        } else if name.is_empty() || is_nobody(name) && !name.starts_with(['(', '#']) {
            return Err(Failure::new("this line has no name", "fill it in, or remove the line"));
        } else if ["total", "totals", "grand total"].contains(&stem(name).as_str()) {
            let what = format!("{} may be a name, or may head the sums", quoted(name));
            return Err(Failure::new(what, "remove the sums, or give it another name"));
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
            return Err(Failure::new(format!("{} is named twice", quoted(cell.text())), cure));
        }
        self.enter(cell)
    }

    pub fn refuse_syntax(&self, document: Document) -> Result<()> {
        let cure = "if the file is pairs of numbers, give --layout squares; otherwise take out all but the names";
        self.refuse(document, &is_syntax, "is no name", cure)
    }

    pub fn refuse_addresses_among_names(&self, document: Document) -> Result<()> {
        let has_names = self.cells.iter().any(|cell| !is_address(cell.first));
        let cure = "choose the fields to read with --fields";
        self.refuse(document, &|it| has_names && is_address(it), "is an address among names", cure)
    }

    /// A name with a separator in it must be in quotes or be written as `Roe, C` is, and no other
    /// cell may show it to be a list. Nor may the caller know that it `may_list` names.
    pub fn refuse_lists(&self, document: Document, may_list: &dyn Fn(&str) -> bool) -> Result<()> {
        let parts = |cell: &'a str| Vec::from_iter(cell.split('\t').flat_map(listed_in));
        let mut listings = Listings::default();
        self.cells.iter().try_for_each(|cell| listings.add(&parts(cell.first)))?;
        let is_list = |cell: &'a str| {
            let parts = parts(cell);
            let is_prose = parts.len() == 2 && cell.contains(", ");
            let is_one = || {
                (is_prose || document.is_in_quotes(cell))
                    && listings.commas_between(&parts) == Commas::Unknown
            };
            parts.len() > 1 && !is_one() || may_list(cell)
        };
        let cure = "put each in a cell of its own, or choose the fields to read with --fields; one name needs no comma";
        self.refuse(document, &is_list, "may be several names, or one", cure)
    }

    fn refuse(
        &self,
        document: Document,
        is_wrong: &dyn Fn(&'a str) -> bool,
        what: &str,
        cure: &str,
    ) -> Result<()> {
        let wrong = self.cells.iter().map(|cell| cell.first).find(|cell| is_wrong(cell));
        wrong.map_or(Ok(()), |cell| {
            Err(document.refusal(cell, format!("{} {what}", quoted(cell)), cure))
        })
    }
}

fn is_syntax(name: &str) -> bool {
    let is_unmatched =
        |[open, close]: [char; 2]| name.matches(open).count() != name.matches(close).count();
    name.contains(['{', '}'])
        || [['(', ')'], ['[', ']']].into_iter().any(is_unmatched)
        || name.chars().all(|it| it.is_ascii_punctuation() || it == '→')
}
