//! The names of a list, and the rule that a name looks like a name.
//!
//! `Roe, C` and `Ann (lead)` are names. `3)`, `{}` and `->` are the syntax of some other kind of
//! file, and `Mon, Tue` is a list if `Tue` is a name too.

use std::collections::HashMap;

use nonattack::Board;

use super::fields::listed_in;
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::spelling::{folded, is_garbled, refuse_lossy},
};

const CHOOSE_FIELDS: &str = "give the list a header, and choose the fields to read with --fields";

/// Names in the order of their first appearance.
#[derive(Default)]
pub struct Roll {
    entries: Vec<Entry>,
    numbers: HashMap<String, usize>,
}

struct Entry {
    name: String,
    folded: String,
    place: Place,
}

/// Where a cell has some part: which of how many.
#[derive(Clone, Copy, PartialEq)]
struct Position {
    part: usize,
    parts: usize,
}

impl Roll {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn into_names(self) -> Vec<String> {
        self.entries.into_iter().map(|entry| entry.name).collect()
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.numbers.get(&folded(name)).copied()
    }

    /// The number of a name, which is added if it is new.
    pub fn enter(&mut self, name: &str, place: Place) -> Result<usize> {
        if let Some(number) = self.number_of(name) {
            return Ok(number);
        }
        refuse_lossy(name)?;
        if self.len() == Board::MAX_SIDE {
            return Err(Failure::too_large("this list of names"));
        }
        self.numbers.insert(folded(name), self.len());
        self.entries.push(Entry { name: name.to_owned(), folded: folded(name), place });
        Ok(self.len() - 1)
    }

    pub fn enter_once(&mut self, name: &str, place: Place) -> Result<usize> {
        if self.number_of(name).is_some() {
            let what = format!("{} is named twice", quoted(name));
            return Err(Failure::new(
                what,
                "give each person one line, and namesakes different names",
            ));
        }
        self.enter(name, place)
    }

    /// Refuses a cell that is syntax, or that lists some of these `names`.
    pub fn refuse_other_shapes(&self, names: &Self) -> Result<()> {
        self.refuse(&is_syntax, "is no name", "if the file is pairs of numbers, give --layout squares; otherwise take out all but the names")?;
        let mut positions: HashMap<&str, Vec<Position>> = HashMap::new();
        for entry in &names.entries {
            for (part, position) in parts_of(&entry.folded) {
                positions.entry(part).or_default().push(position);
            }
        }
        // `Roe, C` and `Roe, D` share a part, but in the same position.
        let is_list = |cell: &str| {
            let parts = parts_of(cell);
            let others = |part: &str| positions.get(part).map_or(&[][..], Vec::as_slice);
            let is_whole = |part: &str| others(part).iter().any(|it| it.parts == 1);
            let is_shared = parts.iter().all(|(part, _)| others(part).len() > 1);
            let has_moved = parts.iter().any(|(part, own)| others(part).iter().any(|it| it != own));
            parts.len() > 1
                && (parts.iter().any(|(part, _)| is_whole(part)) || is_shared && has_moved)
        };
        self.refuse(
            &is_list,
            "lists other names of the file",
            &format!("put each in a cell of its own, or {CHOOSE_FIELDS}"),
        )
    }

    /// Refuses a cell whose words are all names, such as `Mon Tue` or `Mon/Tue`.
    pub fn refuse_spaced_lists(&self) -> Result<()> {
        let is_list = |cell: &str| {
            let mut words = cell
                .split([' ', '/', '|', '&', '+'])
                .filter(|word| !["", "and", "or"].contains(word));
            words.clone().count() > 1 && words.all(|word| self.numbers.contains_key(word))
        };
        self.refuse(&is_list, "lists other names of the file", "put commas between them")
    }

    pub fn refuse_addresses_among_names(&self) -> Result<()> {
        if self.entries.iter().all(|entry| is_address(&entry.folded)) {
            return Ok(());
        }
        self.refuse(&is_address, "is an address among names", CHOOSE_FIELDS)
    }

    /// Bytes of another encoding can be any punctuation, and show nothing.
    fn refuse(&self, is_wrong: &dyn Fn(&str) -> bool, what: &str, cure: &str) -> Result<()> {
        match self.entries.iter().find(|entry| is_wrong(&entry.folded) && !is_garbled(&entry.name))
        {
            Some(Entry { name, place, .. }) => {
                Err(Failure::new(format!("{} {what}", quoted(name)), cure).at(*place))
            }
            None => Ok(()),
        }
    }
}

fn is_syntax(cell: &str) -> bool {
    let is_unmatched =
        |(open, close): (char, char)| cell.matches(open).count() != cell.matches(close).count();
    cell.contains(['{', '}'])
        || [('(', ')'), ('[', ']')].into_iter().any(is_unmatched)
        || cell.chars().all(|it| it.is_ascii_punctuation() || it == '→')
}

fn is_address(cell: &str) -> bool {
    !cell.contains(' ')
        && cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

/// What a cell would list, as in `Mon, Tue`, `['Mon', 'Tue']` or `Ann: Mon`.
fn parts_of(cell: &str) -> Vec<(&str, Position)> {
    let parts = listed_in(cell).flat_map(|part| part.split(": ")).flat_map(|part| part.split("->"));
    let parts: Vec<&str> =
        parts.map(|part| part.trim_matches([' ', '[', ']', '\'', '"'])).collect();
    parts
        .iter()
        .enumerate()
        .map(|(part, &text)| (text, Position { part, parts: parts.len() }))
        .collect()
}
