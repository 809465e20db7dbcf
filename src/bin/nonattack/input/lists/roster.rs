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
    cell::Cell,
    households::{self, Mention},
    roll::Roll,
    table::Table,
};
use crate::{
    failure::{Result, counted, quoted},
    input::{
        directory::{Directory, Numbers},
        fields::Joined,
        headings::is_nobody,
        text::spelling::is_address,
        tokens::{Record, column_name},
    },
    labelled::{Labelled, Reading},
};

pub fn roster(mut table: Table) -> Result<Reading> {
    let mut roll = Roll::default();
    let mut chosen: Vec<Vec<Cell>> = Vec::new();
    table.each_line(&mut |cells| roll.enter_once(&cells[0]).map(|_| chosen.push(cells)))?;
    let lines: Vec<Record> = table.lines.clone().flatten().collect();
    if lines.iter().any(|line| line.cells.len() == 1) {
        roll.refuse_others(&table, &|_| false)?;
    }
    let alias_field = alias_field(&lines, &table.fields);
    let aliases = lines.iter().filter_map(|line| Some(line.cell(alias_field?)));
    let aliases = aliases.map(|alias| if is_nobody(alias) { "" } else { alias }.to_owned());
    let labels = roll.labels(&table).with_aliases(aliases.collect());
    let len = lines.len();
    let people = Directory::new("person", &labels, len);

    let mut is_barred = vec![false; len * len];
    let first_reversed = table.form.fields.as_ref().map_or(1, |fields| fields.0.len());
    for (field, places) in table.fields.iter().enumerate().skip(1) {
        let is_reversed = field >= first_reversed;
        if alias_field == Some(places[0]) && !is_reversed {
            continue;
        }
        let cell = |by| Mention { by, name: chosen[by][field].text(), place: lines[by].place };
        let cells = Vec::from_iter((0..len).map(cell));
        let named = Vec::from_iter(cells.iter().flat_map(|it| it.with(people.names_in(it.name))));
        let has_people = named.iter().any(|it| people.knows(it.name) || is_address(it.name));
        let remark = if has_people || is_reversed {
            let pairs = pairs(&named, &people, is_reversed)?;
            pairs.iter().for_each(|[giver, receiver]| is_barred[giver * len + receiver] = true);
            let count = counted(pairs.len(), "pair");
            let first = pairs.first().map(|pair| pair.map(|person| labels.shown(person)));
            first.map(|[giver, other]| format!("bars {count}, such as that {giver} has {other}"))
        } else {
            let groups = households::of(&cells, &people)?;
            for members in &groups {
                for giver in members {
                    members.iter().for_each(|other| is_barred[giver.by * len + other.by] = true);
                }
            }
            let count = counted(groups.len(), "group");
            groups.first().map(|first| format!("has {count}, such as {}", quoted(first[0].name)))
        };
        let heading = table.header.as_ref().map(|header| quoted(header.cell(places[0])));
        let heading = heading.unwrap_or_else(|| format!("field {}", column_name(places[0])));
        table.remarks.extend(remark.map(|remark| format!("{heading} {remark}")));
    }
    let board = Board::from_fn(len, len, |a, b| a != b && !is_barred[a * len + b])?;
    Ok(Labelled::new(board, labels.clone(), labels).noted("a roster", table.remarks))
}

/// The givers and the receivers that a field of people bars.
fn pairs(named: &[Mention], people: &Directory, is_reversed: bool) -> Result<Vec<[usize; 2]>> {
    let cure = "correct it: a field holds either people to keep apart or the names of groups";
    let mut pairs = Vec::new();
    for mention @ &Mention { by, name, place } in named {
        if !people.knows(name) {
            return mention.refused("is nobody on the list, in a field of people", cure);
        }
        let other = people.find(name, Numbers::Labels).map_err(|failure| failure.at(place))?;
        pairs.push(if is_reversed { [other, by] } else { [by, other] });
    }
    Ok(pairs)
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
