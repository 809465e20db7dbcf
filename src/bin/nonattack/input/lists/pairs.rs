//! Each line is a row's name, and then the names of the columns that it may have.

use nonattack::{Board, Piece};

use super::{
    first_line::{self, Lines},
    roll::Roll,
    table::{Cell, ListOptions, ListTable},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        headings::{heads_an_export, heads_facts, heads_people, is_nobody, stem},
        listed::{Listings, are_a_series, listed_in},
        text::Document,
        tokens::coordinates::number,
    },
    labelled::{Labels, Reading},
};

/// A grid has no more different marks than this: yes, no and maybe.
const MOST_MARKS: usize = 3;

/// What the chosen fields of a form show about the commas in their cells.
#[derive(Default)]
struct Commas {
    listings: Listings,
    /// Where semicolons separate choices, a choice may have commas.
    has_semicolons: bool,
}

pub fn pairs(document: Document, options: &ListOptions) -> Result<Reading> {
    first_line::read(document, options, Lines::Choices, read)
}

fn read(table: &mut ListTable) -> Result<Reading> {
    let is_whole = table.is_whole();
    table.refuse_other_fields("rows or columns", &|header, field| match field {
        0 => stem(header[0]) == "timestamp",
        _ => {
            heads_facts(header[field]) || heads_an_export(header[field]) && !heads_people(header[0])
        }
    })?;
    let mut commas: Option<Commas> = None;
    let mut rows = Roll::new(table.document);
    let mut columns = Roll::new(table.document);
    let mut usable: Vec<Vec<bool>> = Vec::new();
    // How often each column is chosen.
    let mut times: Vec<usize> = Vec::new();
    // All the lines; those with one choice and then a number; and those with some choice twice.
    let [mut lines, mut weighted, mut repeating] = [0; 3];
    table.each_line(&mut |_, mut cells| {
        let name = cells.remove(0);
        if cells.is_empty() && is_whole {
            let what = format!("{} has no column's name after it", quoted(name.text()));
            let cure = "add one, or the word none; or remove the line, if it is a title";
            return Err(Failure::new(what, cure));
        }
        let row = rows.enter(&name)?;
        usable.resize(rows.len(), Vec::new());
        let may_list = |cell: &Cell| !is_whole && cell.first.contains([',', ';', '\n']);
        if commas.is_none() && cells.iter().any(may_list) {
            commas = Some(Commas::of(table)?);
        }
        let mut choices: Vec<Cell> = match &commas {
            Some(commas) => cells.into_iter().flat_map(|cell| commas.choices_in(cell)).collect(),
            None => cells,
        };
        choices.retain(|choice| !choice.text().is_empty());
        for choice in choices.iter().filter(|it| !is_nobody(it.text())) {
            let column = columns.enter(choice)?;
            usable[row].resize(columns.len(), false);
            usable[row][column] = true;
            times.resize(columns.len(), 0);
            times[column] += 1;
        }
        lines += 1;
        let is_number = |cell: &Cell| cell.first.parse().is_ok_and(f64::is_finite);
        weighted += usize::from(choices.len() == 2 && is_number(&choices[1]));
        let is_repeat = |pair: &[Cell]| pair[0].first == pair[1].first && !is_nobody(pair[0].first);
        repeating += usize::from(choices.windows(2).any(is_repeat));
        Ok(())
    })?;
    let labels = [rows.labels(), columns.labels()];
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
        let recurs = |(at, name): (usize, &str)| times[at] > 1 || rows.number_of(name).is_some();
        let are_names = labels[1].named().filter(|(_, name)| name.contains(", ")).any(recurs);
        rows.refuse_hidden_lists(&|_| false)?;
        columns.refuse_hidden_lists(&|cell| {
            !are_names || are_a_series(&Vec::from_iter(listed_in(cell)))
        })?;
    }
    if table.options.piece == Piece::King {
        refuse_moved_squares(&labels)?;
    }
    let board = Board::from_fn(rows.len(), columns.len(), |row, column| {
        usable[row].get(column) == Some(&true)
    })?;
    table.reading(board, labels, "pairs")
}

impl Commas {
    /// Refuses fields in which nothing shows whether `Roe, C` is two choices or one.
    fn of(table: &ListTable) -> Result<Self> {
        let mut commas = Self::default();
        let mut first_list: Option<&str> = None;
        let mut is_shown = false;
        table.each_line(&mut |_, cells| {
            for cell in cells.iter().skip(1).filter(|cell| cell.joined.is_none()) {
                commas.has_semicolons |= cell.first.contains(';');
                for piece in cell.first.split([';', '\n']) {
                    let names: Vec<&str> = listed_in(piece).collect();
                    commas.listings.add(&names);
                    if !is_shown {
                        first_list = first_list.or((names.len() > 1).then_some(piece));
                        is_shown = names.len() > 2
                            || are_a_series(&names)
                            || names.iter().any(|name| commas.listings.moves(name));
                    }
                }
            }
            match commas.listings.len() > 2 * Board::MAX_SIDE {
                true => Err(Failure::too_large("this list of names")),
                false => Ok(()),
            }
        })?;
        let Some(cell) = first_list.filter(|_| !is_shown && !commas.has_semicolons) else {
            return Ok(commas);
        };
        let what = format!("{} may be two choices, or one", quoted(cell));
        let cure =
            "if it is two, put semicolons between them; if it is one, put a semicolon after it";
        Err(Failure::new(what, cure))
    }

    fn choices_in<'a>(&self, cell: Cell<'a>) -> Vec<Cell<'a>> {
        if cell.joined.is_some() {
            return vec![cell];
        }
        let mut choices = Vec::new();
        for piece in cell.first.split([';', '\n']).map(str::trim).filter(|it| !it.is_empty()) {
            let names: Vec<&str> = listed_in(piece).collect();
            let is_list = !self.has_semicolons
                || names.iter().any(|name| self.listings.stands_alone(name))
                || are_a_series(&names);
            choices.extend(if is_list { names } else { vec![piece] });
        }
        choices.into_iter().map(Cell::from).collect()
    }
}

/// Kings attack their neighbours, so lines whose names are numbers must come in the numbers' order.
fn refuse_moved_squares([rows, columns]: &[Labels; 2]) -> Result<()> {
    for (side, labels) in [("row", rows), ("column", columns)] {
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
