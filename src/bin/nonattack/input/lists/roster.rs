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
    households::{self, Mention},
    roll::Roll,
    table::{Cell, Table},
};
use crate::{
    failure::{Failure, Result, counted, quoted},
    input::{
        directory::{Directory, Numbers},
        fields::Joined,
        headings::is_nobody,
        text::spelling::is_address,
        tokens::{Record, column_name},
    },
    labelled::Reading,
};

/// A person's line, and its chosen cells.
type Line<'a> = (Record<'a>, Vec<Cell<'a>>);

pub fn roster(mut table: Table) -> Result<Reading> {
    let mut roll = Roll::default();
    let mut lines: Vec<Line> = Vec::new();
    table.each_line(&mut |line, cells| {
        roll.enter_once(&cells[0]).map(|_| lines.push((line.clone(), cells)))
    })?;
    if lines.iter().any(|(line, _)| line.cells.len() == 1) {
        roll.refuse_lists(table.document, &|_| false)?;
    }
    let alias_field = alias_field(&lines, &table.fields);
    let aliases = lines.iter().filter_map(|(line, _)| Some(line.cell(alias_field?)));
    let aliases = aliases.map(|it| if is_nobody(it) { "" } else { it }.to_owned());
    let labels = roll.labels(table.document).with_aliases(aliases.collect());
    let len = lines.len();
    let people = Directory::new("person", &labels, len);

    let mut is_barred = vec![false; len * len];
    let first_reversed = table.form.fields.as_ref().map_or(1, |fields| fields.0.len());
    for (field, places) in table.fields.iter().enumerate().skip(1) {
        let is_reversed = field >= first_reversed;
        if alias_field == Some(places[0]) && !is_reversed {
            continue;
        }
        let heading = table.header.as_ref().map(|header| quoted(header.cell(places[0])));
        let heading = heading.unwrap_or_else(|| format!("field {}", column_name(places[0])));
        let named = mentions(&lines, field, &|cell| people.names_in(cell));
        let known = named.iter().find(|it| people.knows(it.name) || is_address(it.name));
        if known.is_some() || is_reversed {
            for (at, mention) in named.iter().enumerate() {
                let other = person(mention, known, &people).map_err(|it| it.at(mention.place))?;
                let [giver, receiver] =
                    if is_reversed { [other, mention.by] } else { [mention.by, other] };
                is_barred[giver * len + receiver] = true;
                table.remarks.extend((at == 0).then(|| {
                    let [giver, receiver] = [giver, receiver].map(|person| labels.shown(person));
                    let pairs = counted(named.len(), "pair");
                    format!("{heading} bars {pairs}, such as that {giver} has {receiver}")
                }));
            }
        } else {
            let pieces = mentions(&lines, field, &|cell| cell.split(';').map(str::trim).collect());
            let groups = households::of(&pieces, &people)?;
            for (giver, members) in
                groups.iter().flat_map(|all| all.iter().map(move |it| (it.by, all)))
            {
                members.iter().for_each(|receiver| is_barred[giver * len + receiver.by] = true);
            }
            let count = counted(groups.len(), "group");
            let first = groups.first().map(|members| quoted(members[0].name));
            table
                .remarks
                .extend(first.map(|first| format!("{heading} has {count}, such as {first}")));
        }
    }
    let may_have = |giver: usize, other: usize| giver != other && !is_barred[giver * len + other];
    table.reading(Board::from_fn(len, len, may_have)?, [labels.clone(), labels], "a roster")
}

fn mentions<'a>(
    lines: &'a [Line],
    field: usize,
    split: &dyn Fn(&str) -> Vec<&str>,
) -> Vec<Mention<'a>> {
    let on_line = |(by, (line, cells)): (usize, &'a Line)| {
        split(cells[field].text()).into_iter().map(move |name| Mention {
            by,
            name,
            place: line.place,
        })
    };
    lines.iter().enumerate().flat_map(on_line).collect()
}

/// The field of people's own addresses or, if they go by those, of their names. It is the fullest
/// such field. One that was chosen may be of exclusions, so it comes last, and must be half full.
fn alias_field(lines: &[Line], chosen: &[Joined]) -> Option<usize> {
    let name = chosen.first()?[0];
    let is_chosen = |field: usize| chosen.iter().any(|places| places.contains(&field));
    let is_alias = |line: &Record, field: usize| {
        let cell = line.cell(field);
        cell.contains(char::is_alphabetic) && is_address(cell) != is_address(line.cell(name))
    };
    let aliases = |field: usize| lines.iter().filter(|(line, _)| is_alias(line, field)).count();
    let is_enough = |&field: &usize| match is_chosen(field) {
        true => 2 * aliases(field) >= lines.len() && !is_address(lines[0].0.cell(name)),
        false => aliases(field) > 0,
    };
    let width = lines.iter().map(|(line, _)| line.cells.len()).max()?;
    (0..width).rev().filter(is_enough).max_by_key(|&it| (!is_chosen(it), aliases(it)))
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
