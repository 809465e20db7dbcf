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
        listed::{Listings, listed_in},
        text::{
            Document,
            spelling::{folded, is_address, refuse_lossy},
        },
    },
    labelled::Labels,
};

const CHOOSE_FIELDS: &str = "choose the fields to read with --fields";

/// Names in the order of their first appearance.
pub struct Roll<'a> {
    document: Document<'a>,
    /// Each name's first cell, and its [`folded`] spelling.
    entries: Vec<(Cell<'a>, String)>,
    numbers: HashMap<String, usize>,
}

impl<'a> Roll<'a> {
    pub fn new(document: Document<'a>) -> Self {
        Self { document, entries: Vec::new(), numbers: HashMap::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A name that was joined also goes by its first cell.
    pub fn labels(&self) -> Labels {
        let cells = || self.entries.iter().map(|(cell, _)| cell);
        let first = |cell: &Cell| self.document.name(cell.first);
        let names = cells().map(|cell| cell.joined.clone().unwrap_or_else(|| first(cell)));
        let firsts =
            cells().map(|cell| cell.joined.as_ref().map(|_| first(cell)).unwrap_or_default());
        Labels::new(names.collect()).with_aliases(firsts.collect())
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.numbers.get(&folded(name)).copied()
    }

    /// The number of a name, which is added if it is new.
    pub fn enter(&mut self, cell: &Cell<'a>) -> Result<usize> {
        let name = cell.text();
        if let Some(number) = self.number_of(name) {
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
        self.entries.push((cell.clone(), folded(name)));
        Ok(self.len() - 1)
    }

    pub fn enter_once(&mut self, cell: &Cell<'a>) -> Result<usize> {
        if self.number_of(cell.text()).is_some() {
            let cure = "give each person one line, and namesakes different names";
            return Err(Failure::new(format!("{} is named twice", quoted(cell.text())), cure));
        }
        self.enter(cell)
    }

    /// Refuses a cell that is syntax, or that lists some of these `names`.
    pub fn refuse_other_shapes(&self, names: &Self) -> Result<()> {
        let cure = "if the file is pairs of numbers, give --layout squares; otherwise take out all but the names";
        self.refuse(&|_, name| is_syntax(name), "is no name", cure)?;
        let mut listings = Listings::default();
        names.entries.iter().for_each(|(_, name)| listings.add(&parts_of(name)));
        let is_list = |_: &str, name: &str| {
            let parts = parts_of(name);
            let has_a_name = parts.iter().any(|part| listings.stands_alone(part));
            parts.len() > 1 && (has_a_name || parts.iter().all(|part| listings.moves(part)))
        };
        let cure = format!("put each in a cell of its own, or {CHOOSE_FIELDS}");
        self.refuse(&is_list, "lists other names of the file", &cure)
    }

    /// Refuses a cell whose words are all names, such as `Mon Tue` or `Mon/Tue`.
    pub fn refuse_spaced_lists(&self) -> Result<()> {
        let is_list = |_: &str, name: &str| {
            let mut words =
                name.split([' ', '/', '|', '&', '+']).filter(|it| !["", "and", "or"].contains(it));
            words.clone().count() > 1 && words.all(|word| self.numbers.contains_key(word))
        };
        self.refuse(&is_list, "lists other names of the file", "put commas between them")
    }

    pub fn refuse_addresses_among_names(&self) -> Result<()> {
        match self.entries.iter().all(|(_, name)| is_address(name)) {
            true => Ok(()),
            false => {
                self.refuse(&|_, name| is_address(name), "is an address among names", CHOOSE_FIELDS)
            }
        }
    }

    /// A name with a separator in it may be several, unless it is in quotes or is written as `Roe, C`
    /// is. Neither shows anything where a cell `may_list` names.
    pub fn refuse_hidden_lists(&self, may_list: &dyn Fn(&str) -> bool) -> Result<()> {
        let is_several =
            |cell: &str| listed_in(&cell.replace('\t', ";").replace('\n', " ")).count() > 1;
        let cure =
            format!("put each in a cell of its own, or {CHOOSE_FIELDS}; one name needs no comma");
        self.refuse(
            &|cell, _| is_several(cell) && may_list(cell),
            "may be several names, or one",
            &cure,
        )?;
        let is_plainly_one = |cell: &str| {
            let is_prose = listed_in(cell).count() == 2 && cell.contains(", ");
            is_prose || self.document.is_in_quotes(cell)
        };
        let cure = "separate them as the others are, or put double quotes round it";
        self.refuse(
            &|cell, _| is_several(cell) && !is_plainly_one(cell),
            "may be several names, or one",
            cure,
        )
    }

    /// `is_wrong` is given a cell, and its [`folded`] spelling.
    fn refuse(&self, is_wrong: &dyn Fn(&str, &str) -> bool, what: &str, cure: &str) -> Result<()> {
        let wrong = self.entries.iter().find(|(cell, name)| is_wrong(cell.first, name));
        wrong.map_or(Ok(()), |(cell, _)| {
            let failure = Failure::new(format!("{} {what}", quoted(cell.first)), cure);
            Err(failure.at(self.document.place(cell.first).whole_line()))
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

/// What a cell would list, as in `Mon, Tue`, `['Mon', 'Tue']` or `Ann: Mon`.
fn parts_of(name: &str) -> Vec<&str> {
    let parts = listed_in(name).flat_map(|part| part.split(": ")).flat_map(|part| part.split("->"));
    parts.map(|part| part.trim_matches([' ', '[', ']', '\'', '"'])).collect()
}
