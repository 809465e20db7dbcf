//! Each line is a row's name, and then the names of the columns that it may have.

use nonattack::Board;

use super::{cell::Cell, roll::Roll, table::Table};
use crate::{
    failure::{Failure, Place, Result},
    input::{
        headings::is_nobody,
        listed::{Commas, Listings, listed_in},
        text::spelling::is_number,
        tokens::coordinates::number,
    },
    labelled::{Labelled, Reading},
};

/// A grid has no more different marks than this: yes, no and maybe.
const MOST_MARKS: usize = 3;

#[derive(Default)]
struct Pairs<'a> {
    rows: Roll<'a>,
    columns: Roll<'a>,
    usable: Vec<Vec<bool>>,
    lines: usize,
    /// The lines with one choice and then a number, and those with some choice twice running.
    weighted: usize,
    repeating: usize,
}

pub fn pairs(table: Table) -> Result<Reading> {
    let mut pairs = Pairs::default();
    if table.fields.is_empty() {
        let cure = "add one, or the word none; or remove the line, if it is a title";
        table.each_line(&mut |cells| match &cells[..] {
            [name] => Err(Failure::of(name.first, "has no column's name after it", cure)),
            _ => pairs.add(&cells[0], &cells[1..]),
        })?;
        pairs.refuse_other_shapes(&table)?;
    } else {
        pairs.add_answers(&table)?;
    }
    let Pairs { rows, columns, usable, .. } = pairs;
    if table.form.is_for_kings && (has_moved(&rows) || has_moved(&columns)) {
        let what = "as pairs, lines whose numbers are apart would touch, which matters to kings";
        return Err(Failure::new(what, "if each line is one square, give --layout squares"));
    }
    let is_usable = |row: usize, column: usize| usable[row].get(column) == Some(&true);
    let board = Board::from_fn(rows.len(), columns.len(), is_usable)?;
    let [rows, columns] = [rows, columns].map(|roll| roll.labels(&table));
    Ok(Labelled::new(board, rows, columns).noted("pairs", table.remarks))
}

/// Whether all the names are numbers, but do not come in the numbers' order.
fn has_moved(roll: &Roll) -> bool {
    let numbers: Option<Vec<f64>> = roll.cells.iter().map(|cell| number(cell.text())).collect();
    numbers.is_some_and(|numbers| numbers.windows(2).any(|it| (it[1] - it[0]).abs() != 1.0))
}

impl<'a> Pairs<'a> {
    fn add(&mut self, name: &Cell<'a>, choices: &[Cell<'a>]) -> Result<()> {
        let row = self.rows.enter(name)?;
        self.usable.resize(self.rows.len(), Vec::new());
        for choice in choices.iter().filter(|choice| !is_nobody(choice.text())) {
            let column = self.columns.enter(choice)?;
            self.usable[row].resize(self.columns.len(), false);
            self.usable[row][column] = true;
        }
        let is_repeat = |pair: &[Cell]| pair[0].first == pair[1].first && !is_nobody(pair[0].first);
        self.lines += 1;
        self.weighted += usize::from(choices.len() == 2 && is_number(choices[1].first));
        self.repeating += usize::from(choices.windows(2).any(is_repeat));
        Ok(())
    }

    /// A form lists choices in one cell. Where semicolons separate them, a choice may have commas.
    fn add_answers(&mut self, table: &Table<'a>) -> Result<()> {
        let pieces = |cell: &Cell<'a>| cell.first.split([';', '\n']).map(str::trim);
        let mut listings = Listings::default();
        let mut has_semicolons = false;
        table.each_line(&mut |cells| {
            has_semicolons |= cells[1..].iter().any(|cell| cell.first.contains(';'));
            cells[1..].iter().flat_map(pieces).try_for_each(|it| listings.add(&listed_in(it)))
        })?;
        let has_lists = listings.has_lists();
        let cure = "if it is two, put a semicolon between them; if it is one, put one after it";
        let choices_in = |piece: &'a str| match listed_in(piece) {
            names if listings.commas_between(&names) != Commas::Unknown => Ok(names),
            _ if has_semicolons => Ok(vec![piece]),
            names if has_lists => Ok(names),
            _ => Err(Failure::of(piece, "may be two choices, or one", cure)),
        };
        table.each_line(&mut |cells| {
            let (mut choices, lists): (Vec<Cell>, Vec<Cell>) =
                cells[1..].iter().cloned().partition(|cell| cell.joined.is_some());
            for piece in lists.iter().flat_map(pieces) {
                choices.extend(choices_in(piece)?.into_iter().map(Cell::of));
            }
            self.add(&cells[0], &choices)
        })
    }

    /// Whole lines may be of some other kind, or have other separators.
    fn refuse_other_shapes(&self, table @ Table { document, .. }: &Table) -> Result<()> {
        let Self { rows, columns, usable, lines, .. } = self;
        let are_numbered = columns.cells.iter().all(|column| is_number(column.first));
        if self.weighted == *lines && (rows.len() < *lines || !are_numbered) {
            let what = "every line ends in a number, which may be a weight and no column";
            return Err(Failure::new(what, "choose two fields with --fields").at(Place::line(1)));
        } else if 2 * self.repeating >= (*lines).max(1) && columns.len() <= MOST_MARKS {
            let what = "the lines repeat a few words, as the marks of a grid do";
            return Err(Failure::new(what, "for a grid, leave out --layout").at(Place::line(1)));
        }
        // `Ann: Mon, Tue` would be the row `Ann: Mon`.
        let is_prose = document.text.contains(", ");
        let has_a_choice = |cell: &str| {
            let after = cell.split_once(": ").or(cell.split_once("->")).map(|(_, after)| after);
            after.is_some_and(|it| columns.has(it) || is_prose && !document.is_in_quotes(cell))
        };
        // A column with a comma is no list only where such names come again.
        let times = |at: usize| usable.iter().filter(|row| row.get(at) == Some(&true)).count();
        let names = columns.cells.iter().map(|cell| cell.first).enumerate();
        let mut with_commas = names.filter(|(_, name)| name.contains(", "));
        let are_names = with_commas.any(|(at, name)| times(at) > 1 || rows.has(name));
        rows.refuse_others(table, &has_a_choice)?;
        columns.refuse_others(table, &|cell| {
            let words = cell.split([' ', '/', '|', '&', '+']);
            let mut words = words.filter(|word| !["", "and", "or"].contains(word));
            let is_spaced = words.clone().count() > 1 && words.all(|word| columns.has(word));
            let is_list = !are_names && listed_in(&cell.replace('\n', " ")).len() > 1;
            is_list || is_spaced || has_a_choice(cell) || columns.is_an_address_among_names(cell)
        })
    }
}
