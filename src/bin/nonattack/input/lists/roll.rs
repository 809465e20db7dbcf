//! The names of a list, and the rule that a name looks like a name.
//!
//! `Roe, C` and `Ann (lead)` are names. `3)`, `{}` and `->` are the syntax of some other kind of
//! file, and `Mon, Tue` is a list if `Tue` is a name too.

use std::collections::HashMap;

use nonattack::Board;

use crate::{
    board::Labels,
    failure::{Failure, Result, quoted},
    input::{
        judge::Premise,
        text::{
            Document,
            spelling::{folded, is_address, is_garbled, refuse_lossy},
        },
        tokens::{DELIMITERS, listed_in},
    },
};

const CHOOSE_FIELDS: &str = "choose the fields to read with --fields";

/// Names in the order of their first appearance.
pub struct Roll<'a> {
    document: Document<'a>,
    /// Each name's first cell, and its [`folded`] spelling.
    entries: Vec<(&'a str, String)>,
    numbers: HashMap<String, usize>,
}

impl<'a> Roll<'a> {
    pub fn new(document: Document<'a>) -> Self {
        Self { document, entries: Vec::new(), numbers: HashMap::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn labels(&self) -> Labels {
        Labels::new(self.entries.iter().map(|(cell, _)| self.document.name(cell)).collect())
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.numbers.get(&folded(name)).copied()
    }

    /// The number of a name, which is added if it is new.
    pub fn enter(&mut self, cell: &'a str) -> Result<usize> {
        if let Some(number) = self.number_of(cell) {
            return Ok(number);
        }
        refuse_lossy(cell)?;
        if self.len() == Board::MAX_SIDE {
            return Err(Failure::too_large("this list of names"));
        }
        self.numbers.insert(folded(cell), self.len());
        self.entries.push((cell, folded(cell)));
        Ok(self.len() - 1)
    }

    pub fn enter_once(&mut self, cell: &'a str) -> Result<usize> {
        if self.number_of(cell).is_some() {
            let cure = "give each person one line, and namesakes different names";
            return Err(Failure::new(format!("{} is named twice", quoted(cell)), cure));
        }
        self.enter(cell)
    }

    /// Refuses a cell that is syntax, or that lists some of these `names`.
    pub fn refuse_other_shapes(&self, names: &Self) -> Result<()> {
        let cure = "if the file is pairs of numbers, give --layout squares; otherwise take out all but the names";
        self.refuse(&is_syntax, "is no name", cure)?;
        // For each part of a name: wherever it comes, its place and the number of parts.
        let mut places: HashMap<&str, Vec<(usize, usize)>> = HashMap::new();
        for parts in names.entries.iter().map(|(_, name)| parts_of(name)) {
            for (at, part) in parts.iter().enumerate() {
                places.entry(part).or_default().push((at, parts.len()));
            }
        }
        // `Roe, C` and `Roe, D` share a part, but in the same place.
        let is_list = |name: &str| {
            let parts = parts_of(name);
            let places =
                || parts.iter().map(|part| places.get(part).map_or(&[][..], Vec::as_slice));
            let has_a_name = places().flatten().any(|&(_, parts)| parts == 1);
            let has_moved =
                places().enumerate().any(|(at, all)| all.iter().any(|&it| it != (at, parts.len())));
            parts.len() > 1 && (has_a_name || has_moved && places().all(|it| it.len() > 1))
        };
        let cure = format!("put each in a cell of its own, or {CHOOSE_FIELDS}");
        self.refuse(&is_list, "lists other names of the file", &cure)
    }

    /// Refuses a cell whose words are all names, such as `Mon Tue` or `Mon/Tue`.
    pub fn refuse_spaced_lists(&self) -> Result<()> {
        let is_list = |name: &str| {
            let mut words =
                name.split([' ', '/', '|', '&', '+']).filter(|it| !["", "and", "or"].contains(it));
            words.clone().count() > 1 && words.all(|word| self.numbers.contains_key(word))
        };
        self.refuse(&is_list, "lists other names of the file", "put commas between them")
    }

    pub fn refuse_addresses_among_names(&self) -> Result<()> {
        match self.entries.iter().all(|(_, name)| is_address(name)) {
            true => Ok(()),
            false => self.refuse(&is_address, "is an address among names", CHOOSE_FIELDS),
        }
    }

    /// A name with a separator in it may be several, unless it is in quotes or all are written as
    /// `Roe, C` is. Quotes show nothing where a cell `may_list` names.
    pub fn hidden_list(&self, may_list: &dyn Fn(&str) -> bool) -> Option<Premise> {
        let is_surname_first = |cell: &str| {
            cell.split_once(", ").is_some_and(|(last, first)| {
                !(last.contains(DELIMITERS) || first.contains(DELIMITERS))
            })
        };
        let mut cells = self.entries.iter().map(|&(cell, _)| cell);
        let is_the_style = cells.clone().all(is_surname_first);
        let cell = cells.find(|cell| {
            let is_one = is_the_style || self.document.is_in_quotes(cell);
            cell.contains(DELIMITERS) && (!is_one || may_list(cell))
        })?;
        let cure = match may_list(cell) {
            true => "put each in a cell of its own, or choose the fields to split with --fields",
            false => "separate them as the others are; if not, put double quotes round it",
        };
        let maybe = format!("{} may be several names", quoted(cell));
        Some(Premise { place: self.document.place(cell), maybe, cure, options: None })
    }

    /// Bytes of another encoding can be any punctuation, and show nothing.
    fn refuse(&self, is_wrong: &dyn Fn(&str) -> bool, what: &str, cure: &str) -> Result<()> {
        let wrong = self.entries.iter().find(|(cell, name)| is_wrong(name) && !is_garbled(cell));
        wrong.map_or(Ok(()), |(cell, _)| {
            let failure = Failure::new(format!("{} {what}", quoted(cell)), cure);
            Err(failure.at(self.document.place(cell).whole_line()))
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
