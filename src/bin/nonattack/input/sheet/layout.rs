//! The lines of an area that make the board, the cells that label them, and the rest.

use nonattack::Board;

use super::{
    aisles::{self, Gap},
    cells::Sheet,
    line::Marked,
    words::Word,
};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        marks::Meaning,
        tokens::{Area, Axis, Dialect, column_name},
    },
    labelled::{AISLE, Labelled, Labels, Reading},
};

/// At most this many skipped things are named in a note.
const NAMED: usize = 3;

/// Rows are places in [`Sheet::rows`].
pub struct Layout {
    pub area: Area,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub headers: Vec<usize>,
    pub label_columns: Vec<usize>,
    /// For each of the rows, and of the columns.
    is_aisle: [Vec<bool>; 2],
}

impl Layout {
    /// What is above an area labels its columns, and what is left of it, or else right, its rows.
    pub fn of(marked: &Marked, area: Area) -> Result<Self> {
        let sheet = marked.sheet;
        let used = || sheet.rows[area.rows.clone()].iter().filter(|row| !row.is_empty());
        let is_filled = |column: usize| used().any(|row| !row.word(column).is_empty());
        let mut label_columns: Vec<usize> =
            (0..area.columns.start).filter(|&it| is_filled(it)).collect();
        if label_columns.is_empty() {
            let is_name =
                |word: Word| !word.is_empty() && sheet.words.spelling(word).parse::<f64>().is_err();
            let is_names = |&at: &usize| is_filled(at) && used().all(|row| is_name(row.word(at)));
            label_columns.extend((area.columns.end..sheet.width).find(is_names));
        }
        let headers = headers(sheet, &area);
        let is_headed =
            |column| headers.iter().any(|&row| !sheet.rows[row].word(column).is_empty());
        let lines = |axis: Axis, labels: &[usize], is_used: &dyn Fn(usize) -> bool| {
            let gap = aisles::gap(marked, !labels.is_empty());
            let lines = area.lines(axis).map(|at| (at, is_used(at)));
            if let Some((at, _)) = lines.clone().find(|&(_, is_used)| !is_used && gap != Gap::Marks)
            {
                aisles::refuse_half_labelled(marked, &area, axis, at)?;
            }
            let kept = lines.filter(|&(_, is_used)| is_used || gap != Gap::Dropped);
            Result::<(Vec<usize>, Vec<bool>)>::Ok(
                kept.map(|(at, is_used)| (at, !is_used && gap == Gap::Aisle)).unzip(),
            )
        };
        let (rows, aisle_rows) =
            lines(Axis::Row, &label_columns, &|at| !sheet.rows[at].is_empty())?;
        let (columns, aisle_columns) =
            lines(Axis::Column, &headers, &|at| is_headed(at) || is_filled(at))?;
        if rows.len().max(columns.len()) > Board::MAX_SIDE {
            return Err(Failure::too_large(format_args!(
                "a board of {} x {}",
                rows.len(),
                columns.len()
            )));
        }
        Ok(Self {
            area,
            rows,
            columns,
            headers,
            label_columns,
            is_aisle: [aisle_rows, aisle_columns],
        })
    }

    /// The board's squares as cells of the sheet, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().flat_map(|&row| self.columns.iter().map(move |&column| (row, column)))
    }

    pub fn words(&self, sheet: &Sheet) -> impl Iterator<Item = Word> {
        self.cells().map(|(row, column)| sheet.rows[row].word(column))
    }

    /// The rows that have text, but are neither board nor header.
    pub fn skipped_rows(&self, sheet: &Sheet) -> impl Iterator<Item = usize> {
        let outside = (0..self.area.rows.start).chain(self.area.rows.end..sheet.rows.len());
        outside.filter(|at| !self.headers.contains(at) && !sheet.rows[*at].is_empty())
    }

    pub fn reading(&self, marked: &Marked) -> Result<Reading> {
        let sheet = marked.sheet;
        let mut taken = Vec::new();
        let board = Board::from_fn(self.rows.len(), self.columns.len(), |row, column| {
            let meaning = marked.meaning(sheet.rows[self.rows[row]].word(self.columns[column]));
            if meaning == Some(Meaning::Taken) {
                taken.push((row, column));
            }
            meaning != Some(Meaning::Blocked) && !self.is_aisle[0][row] && !self.is_aisle[1][column]
        })?;
        let labelled = Labelled {
            board,
            rows: self.row_labels(sheet),
            columns: self.column_labels(sheet),
            taken,
            given: Vec::new(),
        };
        let remarks = self.remarks(sheet);
        Ok(match remarks.is_empty() && !labelled.has_labels() {
            true => Reading { labelled, note: None },
            false => labelled.noted(&sheet.as_numbered(&self.area).to_string(), remarks),
        })
    }

    /// A row also goes by the first of its labels.
    fn row_labels(&self, sheet: &Sheet) -> Labels {
        let cells = |&row: &usize| {
            let written =
                if self.label_columns.is_empty() { Vec::new() } else { sheet.written(row) };
            self.label_columns.iter().filter_map(|&at| written.get(at).copied()).collect()
        };
        labels(sheet, self.rows.iter().map(cells).collect(), &self.is_aisle[0], &|cells| {
            cells.first()
        })
    }

    /// An empty cell above the lowest header takes its left neighbour's text, as merged cells are
    /// exported. A column also goes by its lowest label.
    fn column_labels(&self, sheet: &Sheet) -> Labels {
        let merged = |row: &usize| {
            let mut cells = sheet.written(*row);
            cells.resize(self.area.columns.end, "");
            for at in self.area.columns.clone().skip(1).filter(|_| Some(row) != self.headers.last())
            {
                cells[at] = if cells[at].is_empty() { cells[at - 1] } else { cells[at] };
            }
            cells
        };
        let headers: Vec<Vec<&str>> = self.headers.iter().map(merged).collect();
        let cells = |&at: &usize| headers.iter().map(|cells| cells[at]).collect();
        labels(sheet, self.columns.iter().map(cells).collect(), &self.is_aisle[1], &|cells| {
            cells.last()
        })
    }

    /// The text that is neither board nor label, and the empty lines whose neighbours were joined.
    fn remarks(&self, sheet: &Sheet) -> Vec<String> {
        let document = sheet.document;
        let mut texts = sheet.skipped.clone();
        texts.extend(self.skipped_rows(sheet).map(|row| sheet.rows[row].text.trim()));
        texts.sort_by_key(|text| document.offset(text));
        let line =
            |at: usize| format!("{} on line {}", quoted(texts[at]), document.place(texts[at]).line);

        let rows = || self.rows.iter().chain(&self.headers).map(|&row| &sheet.rows[row]);
        let notes = (self.area.columns.end..sheet.width).filter(|&at| {
            !self.label_columns.contains(&at) && rows().any(|row| !row.word(at).is_empty())
        });
        let numbers: Vec<usize> = self.rows.iter().map(|&row| sheet.rows[row].number).collect();
        let Area { rows, columns } = sheet.as_numbered(&self.area);
        let empty_rows = rows.filter(|it| numbers.binary_search(it).is_err());
        let empty_columns = columns.filter(|it| self.columns.binary_search(it).is_err());
        let aisles = |lines: &[usize], is_aisle: &[bool]| {
            lines
                .iter()
                .zip(is_aisle)
                .filter(|(_, is_aisle)| **is_aisle)
                .map(|(&at, _)| at)
                .collect()
        };
        let remarks = [
            listed("skipped", (0..texts.len()).collect(), &line),
            listed("skipped column", notes.collect(), &column_name),
            listed("kept an aisle in row", aisles(&self.rows, &self.is_aisle[0]), &|row| {
                (sheet.rows[row].number + 1).to_string()
            }),
            listed(
                "kept an aisle in column",
                aisles(&self.columns, &self.is_aisle[1]),
                &column_name,
            ),
            listed("dropped the empty row", empty_rows.collect(), &|row| (row + 1).to_string()),
            listed("dropped the empty column", empty_columns.collect(), &column_name),
        ];
        remarks.into_iter().flatten().collect()
    }
}

/// The nearest rows above an area that name its columns, from the top.
fn headers(sheet: &Sheet, area: &Area) -> Vec<usize> {
    let names = |at: usize| {
        let words = sheet.rows[at].words.iter().take(area.columns.end).skip(area.columns.start);
        words.filter(|word| !word.is_empty()).count()
    };
    let is_title = |at: usize| {
        let row = &sheet.rows[at];
        let is_alone = row.words.len() == 1 && area.columns.end > 1;
        !row.word(0).is_empty() && (is_alone || row.len < area.columns.end && names(at) < 2)
    };
    let is_as_long = |&at: &usize| sheet.rows[at].len == sheet.rows[area.rows.start].len;
    let above = (0..area.rows.start).rev().skip_while(|&at| names(at) == 0);
    let mut headers: Vec<usize> = match sheet.dialect {
        Dialect::Packed | Dialect::LabelAndPacked => Vec::new(),
        Dialect::List if area.rows.start == sheet.first_row => Vec::new(),
        Dialect::Delimited(_) | Dialect::Piped => {
            above.take_while(|&at| names(at) > 0 && !is_title(at)).collect()
        }
        _ => above.take(1).filter(is_as_long).collect(),
    };
    headers.reverse();
    headers
}

/// Each line's cells joined into one name, which the `short` one of them may stand for.
fn labels(
    sheet: &Sheet,
    cells: Vec<Vec<&str>>,
    is_aisle: &[bool],
    short: &dyn Fn(&[String]) -> Option<&String>,
) -> Labels {
    let label = |(cells, &is_aisle): (Vec<&str>, &bool)| {
        let cells = cells.iter().filter(|cell| !cell.is_empty());
        let names: Vec<String> = cells.map(|cell| sheet.document.name(cell)).collect();
        match is_aisle {
            true => (AISLE.to_owned(), String::new()),
            false => (
                names.join(" "),
                short(&names).filter(|_| names.len() > 1).cloned().unwrap_or_default(),
            ),
        }
    };
    let (names, aliases) = cells.into_iter().zip(is_aisle).map(label).unzip();
    Labels::new(names).with_aliases(aliases)
}

fn listed(verb: &str, items: Vec<usize>, name: &dyn Fn(usize) -> String) -> Option<String> {
    let names: Vec<String> = items.iter().take(NAMED).map(|&item| name(item)).collect();
    match items.len() - names.len() {
        _ if items.is_empty() => None,
        0 => Some(format!("{verb} {}", names.join(", "))),
        more => Some(format!("{verb} {} and {more} more", names.join(", "))),
    }
}
