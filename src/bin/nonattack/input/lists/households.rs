//! The groups in one field of a roster: households, teams or addresses.
//!
//! A cell with commas lists groups only if every part stands alone in some cell. It is one group if
//! no part does, as an address is, and is refused between. A semicolon always separates two.
//! Two groups that differ only in punctuation or accents are not two.

use std::collections::HashMap;

use crate::{
    failure::{Failure, Place, Result},
    input::{
        directory::Directory,
        headings::is_nobody,
        listed::{Commas, Listings, listed_in},
        near::beside,
        text::spelling::{bare, folded},
    },
};

/// A name in a field, and whose line it is on.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub by: usize,
    pub name: &'a str,
    pub place: Place,
}

impl<'a> Mention<'a> {
    /// The mentions of some parts of the name.
    pub fn with(self, parts: Vec<&'a str>) -> impl Iterator<Item = Self> + Clone {
        parts.into_iter().map(move |name| Self { name, ..self })
    }

    pub fn refused<T>(self, what: &str, cure: &str) -> Result<T> {
        Err(Failure::of(self.name, what, cure).at(self.place))
    }
}

/// Each group as its members' mentions of it, from everyone's cell.
pub fn of<'a>(cells: &[Mention<'a>], people: &Directory) -> Result<Vec<Vec<Mention<'a>>>> {
    let mut groups: Vec<Vec<Mention>> = Vec::new();
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for mention @ Mention { name, by, .. } in mentions_in(cells)? {
        let spelling = Some(bare(name)).filter(|it| !it.is_empty()).unwrap_or(name.into());
        let number = *numbers.entry(spelling).or_insert(groups.len());
        groups.resize(numbers.len(), Vec::new());
        let members = &mut groups[number];
        if let Some(first) = members.first().filter(|first| folded(first.name) != folded(name)) {
            let cure = "write them alike, or tell them apart by more than punctuation and accents";
            return mention.refused(&format!("may be {}", beside(name, first.name)), cure);
        } else if members.last().is_none_or(|last| last.by != by) {
            members.push(mention);
        }
    }
    refuse_misspelt_people(&groups, people).map(|()| groups)
}

fn mentions_in<'a>(cells: &[Mention<'a>]) -> Result<Vec<Mention<'a>>> {
    let pieces = cells.iter().flat_map(|it| it.with(it.name.split(';').map(str::trim).collect()));
    let parts_of = |name| Vec::from_iter(listed_in(name).into_iter().filter(|it| !is_nobody(it)));
    let mut listings = Listings::default();
    pieces.clone().try_for_each(|piece| listings.add(&parts_of(piece.name)))?;
    let mut mentions = Vec::new();
    let cure = "if it is several, put semicolons between them; if it is one, take out its commas";
    for piece in pieces {
        let parts = parts_of(piece.name);
        match listings.commas_between(&parts) {
            Commas::Separate => mentions.extend(piece.with(parts)),
            Commas::MaySeparate => return piece.refused("may be several groups, or one", cure),
            Commas::Unknown => mentions.push(piece),
        }
    }
    Ok(mentions)
}

/// A household may bear its members' name. A field in which most names are nearly those of other
/// people is one of people, misspelt or cut short.
fn refuse_misspelt_people(groups: &[Vec<Mention>], people: &Directory) -> Result<()> {
    let near = people.near_names();
    let mut misspelt = groups.iter().filter_map(|members| {
        let near = near.of(members[0].name);
        let is_of_a_member = members.iter().any(|member| near.contains(&member.by));
        near.first().filter(|_| !is_of_a_member).map(|&meant| (members[0], meant))
    });
    let are_most = 2 * misspelt.clone().count() > groups.len();
    let Some((first, meant)) = misspelt.next().filter(|_| are_most) else { return Ok(()) };
    let cure = "write people's names as their own lines have them, and give groups other names";
    first.refused(&format!("may be a group, or may mean {}", people.labels.shown(meant)), cure)
}
