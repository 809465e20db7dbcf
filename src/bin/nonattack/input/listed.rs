//! Cells that list several names, and cells that only have commas in them.

use std::collections::{HashMap, HashSet};

use nonattack::Board;

use super::{
    kinds::{Kind, is_one_date},
    text::spelling::folded,
};
use crate::failure::{Failure, Result};

/// As many as the longest list has, if each of its lines has an address of eight parts.
const MOST_NAMES: usize = 8 * Board::MAX_SIDE;

/// The names that a cell lists. `Mon, Jan 6` is one.
pub fn listed_in(cell: &str) -> Vec<&str> {
    let parts: Vec<&str> = cell.split_inclusive([',', ';', '\n']).collect();
    let goes_on = |part: &&str, next: &&str| part.ends_with(',') && is_one_date(part, next);
    let mut rest = cell;
    let names = parts.chunk_by(goes_on).map(|parts| {
        let name: &str;
        (name, rest) = rest.split_at(parts.iter().map(|part| part.len()).sum());
        name.trim_end_matches([',', ';']).trim()
    });
    names.filter(|name| !name.is_empty()).collect()
}

/// What the other cells of a field show about one that has commas.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    /// Every part stands alone in some cell.
    Separate,
    /// Some part does, or each comes in several places, or the parts are a series.
    MaySeparate,
    /// Nothing shows that they separate. `Roe, C` and `Roe, D` share a part, but in one place.
    Unknown,
}

/// Where each [`folded`] name comes in the cells of one field.
#[derive(Default)]
pub struct Listings {
    /// Its place in the first cell that has it, and the number of names there.
    first: HashMap<String, (usize, usize)>,
    elsewhere: HashSet<String>,
    alone: HashSet<String>,
}

impl Listings {
    pub fn add(&mut self, names: &[&str]) -> Result<()> {
        for (at, name) in names.iter().enumerate() {
            if self.first.len() == MOST_NAMES {
                return Err(Failure::too_large("this list of names"));
            }
            let place = (at, names.len());
            let has_moved = *self.first.entry(folded(name)).or_insert(place) != place;
            self.elsewhere.extend(has_moved.then(|| folded(name)));
            self.alone.extend((names.len() == 1).then(|| folded(name)));
        }
        Ok(())
    }

    pub fn commas_between(&self, names: &[&str]) -> Commas {
        let stands_alone = |name: &&str| self.alone.contains(&folded(name));
        let moves = |name: &&str| self.elsewhere.contains(&folded(name));
        let is_a_series = || Kind::of_series(names).is_some();
        if names.iter().all(stands_alone) {
            Commas::Separate
        } else if names.iter().any(stands_alone) || names.iter().all(moves) || is_a_series() {
            Commas::MaySeparate
        } else {
            Commas::Unknown
        }
    }

    /// Whether the field has lists at all: some name moves about, or is one of three or more.
    pub fn has_lists(&self) -> bool {
        !self.elsewhere.is_empty() || self.first.values().any(|&(_, names)| names > 2)
    }
}
