//! Each line names some people, who are not matched to each other or to themselves.

use nonattack::Board;

use super::{
    roll::Roll,
    table::{Cell, Table},
};
use crate::{
    failure::{Result, counted, quoted},
    input::{
        headings::{heads_people, is_nobody},
        listed::listed_in,
    },
    labelled::Reading,
};

pub fn groups(mut table: Table) -> Result<Reading> {
    table.refuse_other_fields(|header, field| !heads_people(header[field]))?;
    let mut people = Roll::default();
    let mut group_of = Vec::new();
    let mut groups = 0;
    table.each_line(&mut |_, cells| {
        for (field, cell) in cells.into_iter().enumerate() {
            let names: Vec<Cell> = match table.is_whole() || field == 0 || cell.joined.is_some() {
                true => vec![cell],
                false => listed_in(cell.first).into_iter().map(Cell::of).collect(),
            };
            for name in names.iter().filter(|it| !it.text().is_empty() && !is_nobody(it.text())) {
                people.enter_once(name)?;
                group_of.push(groups);
            }
        }
        groups += 1;
        Ok(())
    })?;
    let labels = people.labels(table.document);
    if table.is_whole() {
        people.refuse_syntax(table.document)?;
        people.refuse_addresses_among_names(table.document)?;
        people.refuse_lists(table.document, &|_| false)?;
        let spaced = labels.named().find(|(_, name)| name.contains(' ') && groups == people.len());
        table.remarks.extend(spaced.map(|(_, name)| {
            format!("no line has a comma, so each is one person, such as {}", quoted(name))
        }));
    }
    let board = Board::from_fn(people.len(), people.len(), |a, b| group_of[a] != group_of[b])?;
    table.reading(board, [labels.clone(), labels], &counted(groups, "group"))
}
