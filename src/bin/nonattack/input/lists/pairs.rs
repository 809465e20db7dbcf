//! Each line is a row's name, and then the names of the columns that it may have.

use nonattack::{Board, Piece};

use super::{
    roll::Roll,
    table::{Cell, Table},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        headings::{heads_an_export, heads_facts, heads_people, is_nobody, stem},
        listed::{Commas, Listings, listed_in},
        text::{Document, spelling::is_number},
        tokens::coordinates::number,
    },
    labelled::Reading,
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
    table.refuse_other_fields(|header, field| match header[field] {
        first if field == 0 => stem(first) == "timestamp",
        other => heads_facts(other) || heads_an_export(other) && !heads_people(header[0]),
    })?;
    let mut pairs = Pairs::default();
    if table.is_whole() {
        table.each_line(&mut |_, cells| match &cells[..] {
            [name] => {
                let what = format!("{} has no column's name after it", quoted(name.text()));
                Err(Failure::new(what, "add one, or the word none; or remove it, if it is a title"))
            }
            _ => pairs.add(&cells[0], &cells[1..]),
        })?;
        pairs.refuse_other_shapes(table.document)?;
    } else {
        pairs.add_answers(&table)?;
    }
    let Pairs { rows, columns, usable, .. } = pairs;
    if table.form.piece == Piece::King {
        refuse_moved_squares("row", &rows).and(refuse_moved_squares("column", &columns))?;
    }
    let is_usable = |row: usize, column: usize| usable[row].get(column) == Some(&true);
    let board = Board::from_fn(rows.len(), columns.len(), is_usable)?;
    let labels = [rows, columns].map(|roll| roll.labels(table.document));
    table.reading(board, labels, "pairs")
}

impl<'a> Pairs<'a> {
    fn add(&mut self, name: &Cell<'a>, choices: &[Cell<'a>]) -> Result<()> {
        let row = self.rows.enter(name)?;
        self.usable.resize(self.rows.len(), Vec::new());
        for choice in choices.iter().filter(|it| !it.text().is_empty() && !is_nobody(it.text())) {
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
        let (mut listings, mut has_semicolons) = (Listings::default(), false);
        table.each_line(&mut |_, cells| {
            has_semicolons |= cells[1..].iter().any(|cell| cell.first.contains(';'));
            cells[1..].iter().flat_map(pieces).try_for_each(|it| listings.add(&listed_in(it)))
        })?;
        let has_lists = listings.has_lists();
        let choices_in = |piece: &'a str| match listed_in(piece) {
            names if names.len() < 2 || listings.commas_between(&names) != Commas::Unknown => {
                Ok(names)
            }
            _ if has_semicolons => Ok(vec![piece]),
            names if has_lists => Ok(names),
            _ => Err(Failure::new(
                format!("{} may be two choices, or one", quoted(piece)),
                "if it is two, put semicolons between them; if it is one, put a semicolon after it",
            )),
        };
        table.each_line(&mut |_, cells| {
            let mut choices = Vec::new();
            for cell in &cells[1..] {
                choices.extend(cell.joined.is_some().then(|| cell.clone()));
                for piece in pieces(cell).filter(|_| cell.joined.is_none()) {
                    choices.extend(choices_in(piece)?.into_iter().map(Cell::of));
                }
            }
            self.add(&cells[0], &choices)
        })
    }

    /// Whole lines may be of some other kind, or have other separators.
    fn refuse_other_shapes(&self, document: Document) -> Result<()> {
        let Self { rows, columns, lines, .. } = self;
        let at_the_top = |what: &str, cure: &str| Err(Failure::new(what, cure).at(Place::line(1)));
        let are_numbered = columns.cells.iter().all(|column| is_number(column.first));
        rows.refuse_syntax(document).and(columns.refuse_syntax(document))?;
        columns.refuse_addresses_among_names(document)?;
        if self.weighted == *lines && (rows.len() < *lines || !are_numbered) {
            let what = "every line ends in a number, which may be a weight and no column";
            return at_the_top(what, "choose the row and the column with --fields");
        } else if 2 * self.repeating >= (*lines).max(1) && columns.len() <= MOST_MARKS {
            let what = "the lines repeat a few words, as the marks of a grid do";
            return at_the_top(what, "for a grid, leave out --layout");
        }
        // `Ann: Mon, Tue` would be the row `Ann: Mon`.
        let is_prose = document.text.contains(", ");
        let has_a_choice = |cell: &str| {
            let choice = cell.split_once(": ").or(cell.split_once("->"));
            choice
                .is_some_and(|(_, it)| columns.has(it) || is_prose && !document.is_in_quotes(cell))
        };
        rows.refuse_lists(document, &has_a_choice)?;
        // A name with a comma is no list only where such names come again.
        let is_shared =
            |at: usize| self.usable.iter().filter(|it| it.get(at) == Some(&true)).count() > 1;
        let mut with_commas =
            columns.cells.iter().enumerate().filter(|it| it.1.first.contains(", "));
        let are_names = with_commas.any(|(at, cell)| is_shared(at) || rows.has(cell.first));
        columns.refuse_lists(document, &|cell| {
            let words = cell.split([' ', '/', '|', '&', '+']);
            let mut words = words.filter(|it| !["", "and", "or"].contains(it));
            let is_spaced_list = words.clone().count() > 1 && words.all(|word| columns.has(word));
            is_spaced_list
                || has_a_choice(cell)
                || !are_names && listed_in(&cell.replace('\n', " ")).len() > 1
        })
    }
}

/// Kings attack their neighbours, so lines whose names are numbers must come in the numbers' order.
fn refuse_moved_squares(side: &str, roll: &Roll) -> Result<()> {
    let numbers: Option<Vec<f64>> = roll.cells.iter().map(|cell| number(cell.text())).collect();
    let numbers = numbers.unwrap_or_default();
    let Some([one, next]) = numbers.windows(2).find(|it| (it[1] - it[0]).abs() != 1.0) else {
        return Ok(());
    };
    let what =
        format!("as pairs, {side}s {one} and {next} would be neighbours, which matters to kings");
    let cure = "if each line is the row and the column of one square, give --layout squares";
    Err(Failure::new(what, cure))
}
