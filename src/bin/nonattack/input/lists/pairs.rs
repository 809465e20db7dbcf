//! Each line is a row's name, and then the names of the columns that it may have.

use nonattack::Board;

use super::{
    first_line::{self, Lines},
    roll::Roll,
    table::{ListOptions, ListTable},
};
use crate::{
    board::{Labelled, Reading},
    failure::{Failure, Place, Result, quoted},
    input::{
        headings::{heads_an_export, heads_facts, heads_people, stem},
        judge::Proposal,
        text::Document,
        tokens::{coordinates::number, listed_in},
    },
};

/// A grid has no more different marks than this: yes, no and maybe.
const MOST_MARKS: usize = 3;

pub fn pairs(document: Document, options: &ListOptions) -> Result<Vec<Proposal>> {
    first_line::propose(document, options, Lines::Choices, read)
}

fn read(table: &mut ListTable) -> Result<Reading> {
    let is_whole = table.places.is_none();
    table.refuse_other_fields("rows or columns", &|header, field| match field {
        0 => stem(header[0]) == "timestamp",
        _ => {
            heads_facts(header[field]) || heads_an_export(header[field]) && !heads_people(header[0])
        }
    })?;
    let mut rows = Roll::new(table.document);
    let mut columns = Roll::new(table.document);
    let mut usable: Vec<Vec<bool>> = Vec::new();
    // How often each column is chosen.
    let mut times: Vec<usize> = Vec::new();
    // All the lines; those with one choice and then a number; and those with some choice twice.
    let [mut lines, mut weighted, mut repeating] = [0; 3];
    table.each_line(&mut |_, cells| {
        let choices = match cells {
            ["", ..] => {
                return Err(Failure::new(
                    "this line has no name in its first field",
                    "fill it in, or remove the line",
                ));
            }
            [row] if is_whole => {
                let cure = "add one; or remove the line, if it is a title or a row with no choice";
                return Err(Failure::new(
                    format!("{} has no column's name after it", quoted(row)),
                    cure,
                ));
            }
            _ if is_whole => cells[1..].to_vec(),
            _ => cells[1..].iter().flat_map(|cell| listed_in(cell)).collect(),
        };
        let row = rows.enter(cells[0])?;
        usable.resize(rows.len(), Vec::new());
        for choice in &choices {
            let column = columns.enter(choice)?;
            usable[row].resize(columns.len(), false);
            usable[row][column] = true;
            times.resize(columns.len(), 0);
            times[column] += 1;
        }
        lines += 1;
        weighted += usize::from(matches!(choices[..], [_, last] if last.parse::<f64>().is_ok()));
        repeating += usize::from(choices.windows(2).any(|pair| pair[0] == pair[1]));
        Ok(())
    })?;
    if is_whole {
        rows.refuse_other_shapes(&columns)?;
        columns.refuse_other_shapes(&columns)?;
        columns.refuse_spaced_lists()?;
        columns.refuse_addresses_among_names()?;
        if weighted == lines && rows.len() < lines {
            let what = "every line ends in a number, which may be a weight and no column";
            return Err(Failure::new(what, "choose the row and the column with --fields")
                .at(Place::line(1)));
        } else if 2 * repeating >= lines.max(1) && columns.len() <= MOST_MARKS {
            let what = "the lines repeat a few words, as the marks of a grid do";
            return Err(Failure::new(what, "for a grid, leave out --layout").at(Place::line(1)));
        }
        // A form puts several choices in one cell. Names that recur with their commas are no lists.
        let labels = columns.labels();
        let recurs = |(at, name): (usize, &str)| times[at] > 1 || rows.number_of(name).is_some();
        let are_names = labels.named().filter(|(_, name)| name.contains(", ")).any(recurs);
        table.doubts.extend(rows.hidden_list(&|_| false).or(columns.hidden_list(&|_| !are_names)));
    }
    let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
        usable[row].get(column) == Some(&true)
    })?;
    table.reading(board, rows.labels(), columns.labels(), "pairs")
}

/// Kings attack their neighbours, so lines whose names are numbers must come in the numbers' order.
pub fn refuse_moved_squares(labelled: &Labelled) -> Result<()> {
    for (side, labels) in [("row", &labelled.rows), ("column", &labelled.columns)] {
        let numbers: Option<Vec<f64>> = labels.named().map(|(_, name)| number(name)).collect();
        let numbers = numbers.unwrap_or_default();
        if let Some([one, next]) = numbers.windows(2).find(|it| (it[1] - it[0]).abs() != 1.0) {
            return Err(Failure::new(
                format!(
                    "as pairs, {side}s {one} and {next} would be neighbours, which matters to kings"
                ),
                "if each line is the row and the column of one square, give --layout squares",
            ));
        }
    }
    Ok(())
}
