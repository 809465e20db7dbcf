//! The groups in one field of a roster: households, teams or addresses.
//!
//! A cell with commas lists groups only if every part stands alone in some cell. It is one group if
//! no part does, as an address is, and is refused between.
//! Two groups that differ only in punctuation or accents are not two.

use std::collections::HashMap;

use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        directory::{Directory, hidden_difference},
        headings::is_nobody,
        listed::{Listings, listed_in},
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

/// Each group's name and its members, from everyone's cell.
pub fn of<'a>(cells: &[Mention<'a>], people: &Directory) -> Result<Vec<(&'a str, Vec<usize>)>> {
    let mut groups: Vec<(Mention, Vec<usize>)> = Vec::new();
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for mention in mentions_in(cells)? {
        let spelling =
            Some(bare(mention.name)).filter(|it| !it.is_empty()).unwrap_or(mention.name.into());
        let number = *numbers.entry(spelling).or_insert(groups.len());
        if number == groups.len() {
            groups.push((mention, Vec::new()));
        }
        let (first, members) = &mut groups[number];
        if folded(first.name) != folded(mention.name) {
            let difference = hidden_difference(mention.name, first.name).unwrap_or_default();
            let what = format!(
                "{} may be the group {}{difference}",
                quoted(mention.name),
                quoted(first.name)
            );
            let cure =
                "copy one over the other, or tell them apart by more than punctuation and accents";
            return Err(Failure::new(what, cure).at(mention.place));
        } else if members.last() != Some(&mention.by) {
            members.push(mention.by);
        }
    }
    refuse_misspelt_people(&groups, people)?;
    Ok(groups.into_iter().map(|(first, members)| (first.name, members)).collect())
}

/// The groups that each cell names. A semicolon always separates two.
fn mentions_in<'a>(cells: &[Mention<'a>]) -> Result<Vec<Mention<'a>>> {
    let is_said = |name: &&str| !name.is_empty() && !is_nobody(name);
    let pieces_of = |&cell: &Mention<'a>| {
        cell.name
            .split(';')
            .map(str::trim)
            .filter(is_said)
            .map(move |name| Mention { name, ..cell })
    };
    let pieces: Vec<Mention> = cells.iter().flat_map(pieces_of).collect();
    let parts_of = |piece: &Mention<'a>| Vec::from_iter(listed_in(piece.name).filter(is_said));
    let mut all = Listings::default();
    pieces.iter().for_each(|piece| all.add(&parts_of(piece)));
    let mut mentions = Vec::new();
    for piece in pieces {
        let parts = parts_of(&piece);
        if parts.iter().all(|part| all.stands_alone(part)) {
            mentions.extend(parts.into_iter().map(|name| Mention { name, ..piece }));
        } else if parts.iter().any(|it| all.stands_alone(it))
            || parts.iter().all(|it| all.moves(it))
        {
            let what = format!("{} may be several groups, or one", quoted(piece.name));
            let cure =
                "if it is several, put semicolons between them; if it is one, take out its commas";
            return Err(Failure::new(what, cure).at(piece.place));
        } else {
            mentions.push(piece);
        }
    }
    Ok(mentions)
}

/// A household may bear its members' name. A field in which most names are nearly those of other
/// people is one of people, misspelt or cut short.
fn refuse_misspelt_people(groups: &[(Mention, Vec<usize>)], people: &Directory) -> Result<()> {
    let near = people.near_names();
    let meant = |(first, members): &(Mention, Vec<usize>)| {
        let near = near.of(first.name);
        let is_of_a_member = near.iter().any(|person| members.binary_search(person).is_ok());
        let meant = near.first().filter(|_| !is_of_a_member)?;
        Some((quoted(first.name), first.place, people.labels.shown(*meant)))
    };
    let misspelt: Vec<(String, Place, String)> = groups.iter().filter_map(meant).collect();
    let Some((name, place, person)) =
        misspelt.first().filter(|_| 2 * misspelt.len() > groups.len())
    else {
        return Ok(());
    };
    let what = format!("{name} may be a group, or may mean {person}");
    let cure = "write people's names as their own lines have them, and give groups other names";
    Err(Failure::new(what, cure).at(*place))
}
