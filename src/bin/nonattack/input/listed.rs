//! Cells that list several names, and cells that only have commas in them.

use std::collections::{HashMap, HashSet};

use super::{
    kinds::{Kind, date_parts},
    text::spelling::folded,
};

/// The names that a cell lists. `Mon, Jan 6` is one.
pub fn listed_in(cell: &str) -> impl Iterator<Item = &str> {
    let names = cell.split([';', '\n']).flat_map(between_commas);
    names.map(str::trim).filter(|name| !name.is_empty())
}

fn between_commas(text: &str) -> Vec<&str> {
    if !text.contains(',') || !text.contains(|it: char| it.is_ascii_digit()) {
        return text.split(',').collect();
    }
    let mut names = Vec::new();
    let (mut start, mut end) = (0, 0);
    let mut date_so_far = None;
    for part in text.split(',') {
        let date = date_parts(part);
        let goes_on = date_so_far.zip(date).is_some_and(|(so_far, [first, _])| so_far < first);
        if !goes_on && end > 0 {
            names.push(&text[start..end - 1]);
            start = end;
        }
        end += part.len() + 1;
        date_so_far = date.map(|[_, last]| last);
    }
    names.push(&text[start..]);
    names
}

/// Where each name comes in the cells of one field, which shows the cells that are lists.
#[derive(Default)]
pub struct Listings {
    /// For each [`folded`] name: wherever it comes, its place and the number of names there.
    places: HashMap<String, HashSet<(usize, usize)>>,
}

/// To tell that a name moves about, two of its places are as good as all.
const PLACES_KEPT: usize = 2;

const ALONE: (usize, usize) = (0, 1);

impl Listings {
    pub fn add(&mut self, names: &[&str]) {
        for (at, name) in names.iter().enumerate() {
            let places = self.places.entry(folded(name)).or_default();
            if places.len() < PLACES_KEPT || names.len() == 1 {
                places.insert((at, names.len()));
            }
        }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    fn places_of(&self, name: &str) -> impl Iterator<Item = &(usize, usize)> {
        self.places.get(&folded(name)).into_iter().flatten()
    }

    pub fn stands_alone(&self, name: &str) -> bool {
        self.places_of(name).any(|&place| place == ALONE)
    }

    /// Whether a name comes in several places. `Roe, C` and `Roe, D` share a part, but in one place.
    pub fn moves(&self, name: &str) -> bool {
        self.places_of(name).count() > 1
    }
}

/// Whether two names or more are a series, as the parts of one name are not.
pub fn are_a_series(names: &[&str]) -> bool {
    names.len() > 1 && Kind::of_series(names).is_some()
}
