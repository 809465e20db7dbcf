//! Where the board is, and which cells label it.

use std::ops::Range;

use super::{
    area::{Area, column_name},
    cells::{Row, Sheet},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{dialect::Dialect, document::Document},
    labelled::Labels,
};

/// At most this many skipped things are named in a note.
const NAMED: usize = 3;

/// Rows are places in [`Sheet::rows`].
pub struct Layout {
    pub area: Area,
    /// The lines of the area that make the board.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub headers: Vec<usize>,
    pub label_columns: Vec<usize>,
}

impl Layout {
    /// What is above an area labels its columns, and what is left of it, or else right, its rows.
    /// Lines with neither a mark nor a label are left out.
    pub fn of(sheet: &Sheet, area: Area) -> Self {
        let rows = &sheet.rows[area.rows.clone()];
        let mut filled = vec![0; sheet.width()];
        for row in rows {
            filled
                .iter_mut()
                .zip(&row.words)
                .for_each(|(filled, word)| *filled += usize::from(!word.is_empty()));
        }
        let mut label_columns: Vec<usize> =
            (0..area.columns.start).filter(|&at| filled[at] > 0).collect();
        let used_rows = rows.iter().filter(|row| !row.is_empty()).count();
        let is_number = |row: &Row, at: usize| sheet.spelling(row.word(at)).parse::<f64>().is_ok();
        if label_columns.is_empty() {
            let names = |&at: &usize| {
                filled[at] == used_rows.max(1) && !rows.iter().any(|row| is_number(row, at))
            };
            label_columns.extend((area.columns.end..filled.len()).find(names));
        }

        let headers = headers(sheet, &area);
        let has_name =
            |column: usize| headers.iter().any(|&row| !sheet.rows[row].word(column).is_empty());
        let columns = area.columns.clone().filter(|&at| filled[at] > 0 || has_name(at)).collect();
        let rows = area.rows.clone().filter(|&at| !sheet.rows[at].is_empty()).collect();
        Self { area, rows, columns, headers, label_columns }
    }

    /// Takes the empty lines back in: all of them, or those along a side that has no labels.
    pub fn keep_empty_lines(&mut self, all: bool) {
        if all || self.label_columns.is_empty() {
            self.rows = self.area.rows.clone().collect();
        }
        if all || self.headers.is_empty() {
            self.columns = self.area.columns.clone().collect();
        }
    }

    /// The board's squares as cells of the sheet, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().flat_map(|&row| self.columns.iter().map(move |&column| (row, column)))
    }

    /// The number of cells in the longest line of the header.
    pub fn header_len(&self, sheet: &Sheet) -> Option<usize> {
        self.headers.iter().map(|&row| sheet.rows[row].len).max()
    }

    pub fn row_labels(&self, sheet: &Sheet, document: Document) -> Labels {
        let label = |&row: &usize| {
            let cells = sheet.written(row);
            joined(
                document,
                self.label_columns
                    .iter()
                    .filter_map(|&column| cells.get(column))
                    .map(|&(_, cell)| cell),
            )
        };
        Labels::new(
            self.rows.iter().filter(|_| !self.label_columns.is_empty()).map(label).collect(),
        )
    }

    /// An empty cell takes its left neighbour's text, as merged cells are exported.
    pub fn column_labels(&self, sheet: &Sheet, document: Document) -> Labels {
        let merged = |&row: &usize| {
            let mut cells: Vec<&str> =
                sheet.written(row).into_iter().map(|(_, cell)| cell).collect();
            cells.resize(self.area.columns.end, "");
            for at in self.area.columns.clone().skip(1) {
                cells[at] = if cells[at].is_empty() { cells[at - 1] } else { cells[at] };
            }
            cells
        };
        let headers: Vec<Vec<&str>> = self.headers.iter().map(merged).collect();
        Labels::new(
            self.columns
                .iter()
                .map(|&at| joined(document, headers.iter().map(|cells| cells[at])))
                .collect(),
        )
    }

    /// The text that is neither board nor label.
    pub fn skipped(&self, sheet: &Sheet) -> Vec<String> {
        let is_skipped = |&at: &usize| {
            !self.area.rows.contains(&at)
                && !self.headers.contains(&at)
                && !sheet.rows[at].is_empty()
        };
        let rows = (0..sheet.rows.len()).filter(is_skipped).map(|at| &sheet.rows[at].span);
        let mut spans: Vec<&Range<usize>> = sheet.skipped.iter().chain(rows).collect();
        spans.sort_by_key(|span| span.start);
        let line = |span: &&Range<usize>| {
            let text = sheet.text[span.start..span.end].trim();
            format!("{} on line {}", quoted(text), Place::of(sheet.text, span.start).line)
        };
        let end = self
            .rows
            .iter()
            .chain(&self.headers)
            .map(|&row| sheet.rows[row].words.len())
            .fold(0, usize::max);
        let is_filled = |column: usize| {
            self.rows
                .iter()
                .chain(&self.headers)
                .any(|&row| !sheet.rows[row].word(column).is_empty())
        };
        let notes: Vec<usize> = (self.area.columns.end..end)
            .filter(|at| !self.label_columns.contains(at) && is_filled(*at))
            .collect();
        [listed("skipped", &spans, line), listed("skipped column", &notes, |&at| column_name(at))]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The empty lines that were dropped, so that their neighbours are joined.
    pub fn dropped(&self, sheet: &Sheet) -> Vec<String> {
        let gaps = |lines: Vec<usize>| -> Vec<usize> {
            lines.windows(2).flat_map(|pair| pair[0] + 1..pair[1]).collect()
        };
        let mut rows = gaps(self.rows.iter().map(|&row| sheet.rows[row].number).collect());
        let outer =
            |at: &usize| self.rows.first().is_none_or(|it| at < it) || self.rows.last() < Some(at);
        rows.extend(self.area.rows.clone().filter(outer).map(|row| sheet.rows[row].number));
        let columns: Vec<usize> = self
            .area
            .columns
            .clone()
            .filter(|at| self.columns.binary_search(at).is_err())
            .collect();
        let rows = listed("dropped the empty row", &rows, |row| (row + 1).to_string());
        rows.into_iter()
            .chain(listed("dropped the empty column", &columns, |&at| column_name(at)))
            .collect()
    }
}

/// The nearest rows above an area that name its columns, from the top.
fn headers(sheet: &Sheet, area: &Area) -> Vec<usize> {
    let names = |&at: &usize| {
        area.columns.clone().filter(|&it| !sheet.rows[at].word(it).is_empty()).count()
    };
    let above = (0..area.rows.start).rev().skip_while(|at| names(at) == 0);
    let mut headers: Vec<usize> = match sheet.dialect {
        Dialect::Packed | Dialect::LabelAndPacked => Vec::new(),
        Dialect::Delimited(_) | Dialect::Piped => {
            let is_title = |at: &usize| {
                let row = &sheet.rows[*at];
                let is_alone = row.words.iter().filter(|word| !word.is_empty()).count() == 1;
                !row.word(0).is_empty()
                    && (is_alone && area.columns.end > 1
                        || row.len < area.columns.end && names(at) < 2)
            };
            above.take_while(|at| names(at) > 0 && !is_title(at)).collect()
        }
        _ => above
            .take(1)
            .filter(|&at| sheet.rows[at].len == sheet.rows[area.rows.start].len)
            .collect(),
    };
    headers.reverse();
    headers
}

fn joined<'a>(document: Document, cells: impl Iterator<Item = &'a str>) -> String {
    cells
        .filter(|cell| !cell.is_empty())
        .map(|cell| document.name(cell))
        .collect::<Vec<_>>()
        .join(" ")
}

fn listed<T>(verb: &str, items: &[T], name: impl Fn(&T) -> String) -> Option<String> {
    let names: Vec<String> = items.iter().take(NAMED).map(name).collect();
    let more = if items.len() > NAMED {
        format!(" and {} more", items.len() - NAMED)
    } else {
        String::new()
    };
    (!items.is_empty()).then(|| format!("{verb} {}{more}", names.join(", ")))
}

/// An area as a spreadsheet numbers it.
pub fn as_numbered(sheet: &Sheet, Area { rows, columns }: &Area) -> Area {
    Area {
        rows: sheet.rows[rows.start].number..sheet.rows[rows.end - 1].number + 1,
        columns: columns.clone(),
    }
}

/// The inverse of [`as_numbered`], for an area that the user gave.
pub fn as_placed(sheet: &Sheet, area: &Area) -> Result<Area> {
    let whole = as_numbered(sheet, &Area { rows: 0..sheet.rows.len(), columns: 0..sheet.width() });
    let place = |number: usize| sheet.rows.partition_point(|row| row.number < number);
    let rows = place(area.rows.start)..place(area.rows.end);
    if area.rows.end > whole.rows.end || area.columns.end > whole.columns.end || rows.is_empty() {
        return Err(Failure::new(
            format!("--cells {area} is not within the sheet"),
            format!("its cells are {whole}"),
        ));
    }
    Ok(Area { rows, columns: area.columns.clone() })
}
