//! Each line names some people, who are not matched to each other or to themselves.

use nonattack::Board;

use super::{cell::Cell, roll::Roll, table::Table};
use crate::{
    failure::{Result, counted},
    input::{headings::is_nobody, listed::listed_in},
    labelled::{Labelled, Reading},
};

pub fn groups(mut table: Table) -> Result<Reading> {
    let mut people = Roll::default();
    let mut group_of = Vec::new();
    let mut groups = 0;
    table.each_line(&mut |cells| {
        for (field, cell) in cells.into_iter().enumerate() {
            let is_one = table.fields.is_empty() || field == 0 || cell.joined.is_some();
            let listed = |text| listed_in(text).into_iter().map(Cell::of).collect();
            let names: Vec<Cell> = if is_one { vec![cell] } else { listed(cell.first) };
            for name in names.iter().filter(|name| !is_nobody(name.text())) {
                people.enter_once(name)?;
                group_of.push(groups);
            }
        }
        groups += 1;
        Ok(())
    })?;
    if table.fields.is_empty() {
        people.refuse_others(&table, &|name| people.is_an_address_among_names(name))?;
    }
    if groups == people.len() && people.cells.iter().any(|name| name.first.contains(' ')) {
        table.remarks.push("no comma joins two names, so each line is one person".to_owned());
    }
    let board = Board::from_fn(people.len(), people.len(), |a, b| group_of[a] != group_of[b])?;
    let labels = people.labels(&table);
    let labelled = Labelled::new(board, labels.clone(), labels);
    Ok(labelled.noted(&counted(groups, "group"), table.remarks))
}
