//! A person on each line. Nobody is matched to themselves, and an address stands for its owner.
//!
//! ```text
//! Name   Household   Not for
//! Ann    Oak         Cy          a field that holds people bars that line's person from them,
//! Bo     Oak                     and one that holds none is of groups, whose members are not matched
//! Cy     Elm         Ann, Bo
//! ```

use nonattack::Board;

use super::{
    fields::Joined,
    first_line::{self, Lines},
    households::{self, Mention},
    roll::Roll,
    table::{Cell, ListOptions, ListTable},
};
use crate::{
    failure::{Failure, Result, counted, quoted},
    input::{
        directory::{Directory, Numbers},
        headings::is_nobody,
        listed::listed_in,
        text::{Document, spelling::is_address},
        tokens::Record,
    },
    labelled::Reading,
};

pub fn roster(document: Document, options: &ListOptions) -> Result<Reading> {
    first_line::read(document, options, Lines::Fields, read)
}

fn read(table: &mut ListTable) -> Result<Reading> {
    let mut roll = Roll::new(table.document);
    let mut lines = Vec::new();
    let mut chosen = Vec::new();
    table.each_line(&mut |line, cells| {
        roll.enter_once(&cells[0])?;
        lines.push(line.clone());
        chosen.push(cells);
        Ok(())
    })?;
    if lines.iter().any(|line| line.cells.len() == 1) {
        roll.refuse_hidden_lists(&|_| false)?;
    }
    let alias_field = alias_field(&lines, &table.fields);
    let alias = |line: &Record| {
        alias_field.map(|it| line.cell(it)).filter(|it| !is_nobody(it)).map(str::to_owned)
    };
    let labels =
        roll.labels().with_aliases(lines.iter().map(|it| alias(it).unwrap_or_default()).collect());
    let len = lines.len();
    let people = Directory::new("person", &labels, len);

    let mut is_barred = vec![false; len * len];
    let first_reversed = table.options.fields.as_ref().map_or(1, |fields| fields.len());
    for field in 1..table.fields.len() {
        let is_reversed = field >= first_reversed;
        if alias_field == Some(table.fields[field][0]) && !is_reversed {
            continue;
        }
        let cells = || {
            lines.iter().zip(&chosen).map(|(line, cells)| (line.place, &cells[field])).enumerate()
        };
        let names = cells().flat_map(|(by, (place, cell))| {
            names_in(cell, &people).into_iter().map(move |name| Mention { by, name, place })
        });
        let mentions: Vec<Mention> = names.collect();
        let known = mentions.iter().find(|it| people.knows(it.name) || is_address(it.name));
        let heading = table.name_of(field);
        if known.is_some() || is_reversed {
            let mut example = None;
            for mention in &mentions {
                let other = person(mention, known, &people).map_err(|it| it.at(mention.place))?;
                let (giver, receiver) =
                    if is_reversed { (other, mention.by) } else { (mention.by, other) };
                is_barred[giver * len + receiver] = true;
                example.get_or_insert([giver, receiver]);
            }
            table.remarks.extend(example.map(|pair| {
                let [giver, receiver] = pair.map(|person| labels.shown(person));
                let pairs = counted(mentions.len(), "pair");
                format!("{heading} bars {pairs}, such as that {giver} has {receiver}")
            }));
        } else {
            let cells = cells().map(|(by, (place, cell))| Mention { by, name: cell.text(), place });
            let groups = households::of(&Vec::from_iter(cells), &people)?;
            for (_, members) in &groups {
                for giver in members {
                    members.iter().for_each(|receiver| is_barred[giver * len + receiver] = true);
                }
            }
            table.remarks.extend(groups.first().map(|(name, _)| {
                format!(
                    "{heading} has {}, such as {}",
                    counted(groups.len(), "group"),
                    quoted(name)
                )
            }));
        }
    }
    let board = Board::from_fn(len, len, |giver, receiver| {
        giver != receiver && !is_barred[giver * len + receiver]
    })?;
    table.reading(board, [labels.clone(), labels], "a roster")
}

/// The field of people's own addresses or, if they go by those, of their names. It is the fullest
/// such field. One that was chosen may be of exclusions, so it comes last, and must be half full.
fn alias_field(lines: &[Record], chosen: &[Joined]) -> Option<usize> {
    let name = chosen.first()?[0];
    let is_chosen = |field: usize| chosen.iter().any(|places| places.contains(&field));
    let is_alias = |line: &Record, field: usize| {
        let cell = line.cell(field);
        cell.contains(char::is_alphabetic) && is_address(cell) != is_address(line.cell(name))
    };
    let aliases = |field: usize| lines.iter().filter(|line| is_alias(line, field)).count();
    let is_enough = |&field: &usize| match is_chosen(field) {
        true => 2 * aliases(field) >= lines.len() && !is_address(lines[0].cell(name)),
        false => aliases(field) > 0,
    };
    let width = lines.iter().map(|line| line.cells.len()).max()?;
    (0..width).rev().filter(is_enough).max_by_key(|&it| (!is_chosen(it), aliases(it)))
}

/// A name with a comma in it, such as `Roe, C`, is not split.
fn names_in<'a>(cell: &'a Cell, people: &Directory) -> Vec<&'a str> {
    let split = |piece: &'a str| match people.knows(piece) || cell.joined.is_some() {
        true => vec![piece],
        false => listed_in(piece).collect(),
    };
    let names = cell.text().split([';', '\n']).map(str::trim).flat_map(split);
    names
        .filter(|name| {
            !name.is_empty() && (!is_nobody(name) || *name != "NaN" && people.knows(name))
        })
        .collect()
}

/// Whom a mention means, in a field where one that is `known` shows that it holds people.
fn person(mention: &Mention, known: Option<&Mention>, people: &Directory) -> Result<usize> {
    if people.knows(mention.name) {
        return people.find(mention.name, Numbers::Labels);
    }
    let other = known.filter(|known| known.name != mention.name);
    let beside = other.map(|it| format!(", but {} in the same field is", quoted(it.name)));
    let what =
        format!("{} is nobody on the list{}", quoted(mention.name), beside.unwrap_or_default());
    let cure = "correct it: a field holds either people to keep apart or the names of groups";
    Err(Failure::new(what, cure))
}
