//! Each line names some people, who are not matched to each other or to themselves.

use nonattack::Board;

use super::{
    first_line::{self, Lines},
    roll::Roll,
    table::{ListOptions, ListTable},
};
use crate::{
    board::Reading,
    failure::{Result, counted, quoted},
    input::{headings::heads_people, judge::Proposal, text::Document, tokens::listed_in},
};

pub fn groups(document: Document, options: &ListOptions) -> Result<Vec<Proposal>> {
    first_line::propose(document, options, Lines::People, read)
}

fn read(table: &mut ListTable) -> Result<Reading> {
    let is_whole = table.places.is_none();
    table.refuse_other_fields("people", &|header, field| !heads_people(header[field]))?;
    let mut people = Roll::new(table.document);
    let mut group_of = Vec::new();
    let mut groups = 0;
    table.each_line(&mut |_, cells| {
        let (names, lists) = cells.split_at(if is_whole { cells.len() } else { 1 });
        let names = names.iter().copied().filter(|name| !name.is_empty());
        for name in names.chain(lists.iter().flat_map(|cell| listed_in(cell))) {
            people.enter_once(name)?;
            group_of.push(groups);
        }
        groups += 1;
        Ok(())
    })?;
    let labels = people.labels();
    if is_whole {
        people.refuse_other_shapes(&people)?;
        people.refuse_addresses_among_names()?;
        table.doubts.extend(people.hidden_list(&|_| false));
        let spaced = labels.named().find(|(_, name)| name.contains(' ') && groups == people.len());
        table.remarks.extend(spaced.map(|(_, name)| {
            format!("no line has a comma, so each is one person, such as {}", quoted(name))
        }));
    }
    let board = Board::from_fn(people.len(), people.len(), |a, b| group_of[a] != group_of[b])?;
    table.reading(board, labels.clone(), labels, &counted(groups, "group"))
}
