//! A person on each line. Nobody is matched to themselves, and an address stands for its owner.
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
    first_line::{self, Lines},
    roll::Roll,
    table::{ListOptions, ListTable},
};
use crate::{
    board::Reading,
    failure::{Failure, Result, counted, quoted},
    input::{
        directory::{Directory, Numbers},
        judge::Proposal,
        text::{
            Document,
            spelling::{folded, is_address, may_differ_only_in_encoding, outline},
        },
        tokens::{Record, listed_in},
    },
};

/// One name in a field, and whose line it is on.
struct Mention<'a> {
    by: usize,
    name: &'a str,
}

pub fn roster(document: Document, options: &ListOptions) -> Result<Vec<Proposal>> {
    first_line::propose(document, options, Lines::Fields, read)
}

fn read(table: &mut ListTable) -> Result<Reading> {
    let mut roll = Roll::new(table.document);
    let mut lines = Vec::new();
    table.each_line(&mut |line, cells| {
        if cells[0].is_empty() {
            return Err(Failure::new("this line has no name", "fill it in, or remove the line"));
        }
        lines.push(line.clone());
        roll.enter_once(cells[0]).map(drop)
    })?;
    let chosen = table.places.clone().unwrap_or_default();
    let alias_field = alias_field(&lines, &chosen);
    let aliases =
        alias_field.iter().flat_map(|&field| lines.iter().map(move |it| it.cell(field).to_owned()));
    let labels = roll.labels().with_aliases(aliases.collect());
    let len = lines.len();
    let people = Directory::new("person", &labels, len);
    table.doubts.extend(
        roll.hidden_list(&|_| false).filter(|_| lines.iter().any(|it| it.cells.len() == 1)),
    );

    let mut is_barred = vec![false; len * len];
    for &field in chosen.iter().skip(1) {
        let mentions = mentions_in(&lines, field, &people);
        let is_person = |it: &&Mention| people.knows(it.name) || is_address(it.name);
        if let Some(known) = mentions.iter().find(is_person).filter(|_| Some(field) != alias_field)
        {
            for &Mention { by, name } in &mentions {
                let other = match people.knows(name) {
                    true => people.find(name, Numbers::Labels),
                    false => Err(nobody(name, known.name)),
                };
                is_barred[by * len + other.map_err(|it| it.at(lines[by].place))?] = true;
            }
            table.remarks.push(counted(mentions.len(), "exclusion"));
        } else if let Some(first) = mentions.first() {
            let groups = groups_of(&mentions, &lines)?;
            for members in &groups {
                for giver in members {
                    members.iter().for_each(|receiver| is_barred[giver * len + receiver] = true);
                }
            }
            let groups = counted(groups.len(), "group");
            table.remarks.push(format!("{groups}, such as {}", quoted(first.name)));
        }
    }
    let board = Board::from_fn(len, len, |giver, receiver| {
        giver != receiver && !is_barred[giver * len + receiver]
    })?;
    table.reading(board, labels.clone(), labels, "a roster")
}

/// The field of people's own addresses or, if they go by those, of their names. It is the fullest
/// such field. One that was chosen may be of exclusions, so it comes last, and must be half full.
fn alias_field(lines: &[Record], chosen: &[usize]) -> Option<usize> {
    let is_alias = |line: &Record, field: usize| {
        let cell = line.cell(field);
        cell.contains(char::is_alphabetic) && is_address(cell) != is_address(line.cell(chosen[0]))
    };
    let aliases = |field: usize| lines.iter().filter(|line| is_alias(line, field)).count();
    let is_enough = |&field: &usize| match chosen.contains(&field) {
        true => 2 * aliases(field) >= lines.len() && !is_address(lines[0].cell(chosen[0])),
        false => aliases(field) > 0,
    };
    let width = lines.iter().map(|line| line.cells.len()).max()?;
    (0..width).rev().filter(is_enough).max_by_key(|&it| (!chosen.contains(&it), aliases(it)))
}

/// A name with a comma in it, such as `Roe, C`, is not split.
fn mentions_in<'a>(lines: &[Record<'a>], field: usize, people: &Directory) -> Vec<Mention<'a>> {
    let mut mentions = Vec::new();
    for (by, line) in lines.iter().enumerate() {
        for piece in line.cell(field).split([';', '\n']).map(str::trim) {
            let names = if people.knows(piece) { vec![piece] } else { listed_in(piece).collect() };
            mentions.extend(names.into_iter().map(|name| Mention { by, name }));
        }
    }
    mentions
}

fn nobody(name: &str, known: &str) -> Failure {
    let beside = if name == known {
        String::new()
    } else {
        format!(", but {} in the same field is", quoted(known))
    };
    let cure = "correct it: a field holds either people to keep apart or the names of groups";
    Failure::new(format!("{} is nobody on the list{beside}", quoted(name)), cure)
}

/// Two groups that look the same would be taken for one by whoever typed them, so they are refused.
/// Only names in Latin letters can be compared so.
fn groups_of(mentions: &[Mention], lines: &[Record]) -> Result<Vec<Vec<usize>>> {
    let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
    let mut by_outline: HashMap<String, &str> = HashMap::new();
    for &Mention { by, name } in mentions {
        let first = *by_outline.entry(outline(name)).or_insert(name);
        if name.contains(|it: char| it.is_ascii_alphabetic())
            && may_differ_only_in_encoding(first, name)
        {
            let what = format!(
                "{} may be {} with its accent typed another way",
                quoted(name),
                quoted(first)
            );
            let cure = "copy one over the other, or tell them apart";
            return Err(Failure::new(what, cure).at(lines[by].place));
        }
        let members = groups.entry(folded(name)).or_default();
        if members.last() != Some(&by) {
            members.push(by);
        }
    }
    Ok(groups.into_values().collect())
}
