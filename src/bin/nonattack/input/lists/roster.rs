//! A header, and then a person on each line. Nobody is matched to themselves.
//!
//! ```text
//! Name   Household   Not for
//! Ann    Oak         Cy          a field that holds people bars that line's person from them,
//! Bo     Oak                     and one that holds none is a group, whose members are not matched
//! Cy     Elm         Ann, Bo
//! ```

use std::collections::HashMap;

use nonattack::Board;

use super::{
    fields::{Fields, each_line_of_fields, listed_in},
    reading,
    roll::Roll,
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{
        document::Document,
        spelling::{folded, may_differ_only_in_encoding, outline},
    },
    labelled::Reading,
};

/// A person's line, with its cells after the name.
struct Person {
    place: Place,
    cells: Vec<String>,
}

/// One name in a field, and whose line it is on.
struct Mention<'a> {
    by: usize,
    name: &'a str,
    /// The person of that name, if there is one.
    of: Option<usize>,
}

pub fn roster(document: Document, fields: Option<&Fields>) -> Result<Reading> {
    let mut roll = Roll::default();
    let mut people = Vec::new();
    let mut remarks = each_line_of_fields(document, fields, &mut |cells, place| {
        if cells[0].is_empty() {
            return Err(Failure::new("this line has no name", "fill it in, or remove the line"));
        }
        roll.enter_once(cells[0], place)?;
        people.push(Person {
            place,
            cells: cells[1..].iter().map(|&cell| cell.to_owned()).collect(),
        });
        Ok(())
    })?;

    let len = people.len();
    let mut is_barred = vec![false; len * len];
    let mut bar = |giver: usize, receiver: usize| is_barred[giver * len + receiver] = true;
    for field in 0..fields.map_or(0, |fields| fields.len() - 1) {
        let mentions = mentions_in(&people, field, &roll);
        match (
            mentions.iter().find(|it| it.of.is_some()),
            mentions.iter().find(|it| it.of.is_none()),
        ) {
            (Some(known), Some(unknown)) => {
                let what = format!(
                    "{} is nobody on the list, but {} in the same field is",
                    quoted(unknown.name),
                    quoted(known.name)
                );
                let cure =
                    "correct it: a field holds either people to keep apart or the names of groups";
                return Err(Failure::new(what, cure).at(people[unknown.by].place));
            }
            (Some(_), None) => {
                mentions
                    .iter()
                    .for_each(|mention| bar(mention.by, mention.of.unwrap_or(mention.by)));
                remarks.push(counted(mentions.len(), "exclusion"));
            }
            (None, _) => {
                refuse_lookalikes(&mentions, &people)?;
                let groups = groups_of(&mentions);
                for members in groups.values() {
                    members.iter().for_each(|&giver| {
                        members.iter().for_each(|&receiver| bar(giver, receiver))
                    });
                }
                let groups = counted(groups.len(), "group");
                remarks.extend(
                    mentions.first().map(|it| format!("{groups}, such as {}", quoted(it.name))),
                );
            }
        }
    }
    let board = Board::from_fn(len, len, |giver, receiver| {
        giver != receiver && !is_barred[giver * len + receiver]
    })?;
    let names = roll.into_names();
    reading(board, names.clone(), names, "a roster", remarks)
}

/// A name with a comma in it, such as `Roe, C`, is not split.
fn mentions_in<'a>(people: &'a [Person], field: usize, roll: &Roll) -> Vec<Mention<'a>> {
    let mut mentions = Vec::new();
    for (by, person) in people.iter().enumerate() {
        for piece in person.cells[field].split([';', '\n']) {
            let is_one = roll.number_of(piece).is_some();
            let names: Vec<&str> =
                if is_one { vec![piece.trim()] } else { listed_in(piece).collect() };
            mentions.extend(names.into_iter().map(|name| Mention {
                by,
                name,
                of: roll.number_of(name),
            }));
        }
    }
    mentions
}

/// Two groups that look the same would be taken for one by whoever typed them. Only names in Latin
/// letters can be compared so.
fn refuse_lookalikes(mentions: &[Mention], people: &[Person]) -> Result<()> {
    let mut by_outline: HashMap<String, &str> = HashMap::new();
    for mention in
        mentions.iter().filter(|it| it.name.contains(|it: char| it.is_ascii_alphabetic()))
    {
        let first = *by_outline.entry(outline(mention.name)).or_insert(mention.name);
        if may_differ_only_in_encoding(first, mention.name) {
            let what = format!(
                "{} may be {} with its accent typed another way",
                quoted(mention.name),
                quoted(first)
            );
            return Err(Failure::new(what, "copy one over the other, or tell them apart")
                .at(people[mention.by].place));
        }
    }
    Ok(())
}

fn groups_of(mentions: &[Mention]) -> HashMap<String, Vec<usize>> {
    let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
    for mention in mentions {
        let members = groups.entry(folded(mention.name)).or_default();
        if members.last() != Some(&mention.by) {
            members.push(mention.by);
        }
    }
    groups
}
