//! The lines of a list, below its titles and its header, whole or as some of their fields.

use nonattack::{Board, Piece};

use super::{
    fields::{Fields, Joined, described},
    seats::Gaps,
};
use crate::{
    failure::{Failure, Result, counted, quoted},
    input::{
        headings::{heads_facts, heads_holes},
        marks::Marks,
        text::Document,
        tokens::{Record, Records, column_name},
    },
    labelled::{Labelled, Labels, Reading},
};

/// What the user has said about a list.
pub struct ListOptions {
    pub piece: Piece,
    pub fields: Option<Fields>,
    /// A roster's fields of people who may not have the line's person.
    pub not_by: Option<Fields>,
    pub has_header: Option<bool>,
    pub marks: Marks,
    pub gaps: Option<Gaps>,
}

pub struct ListTable<'a> {
    pub document: Document<'a>,
    pub options: &'a ListOptions,
    pub header: Option<Record<'a>>,
    /// The chosen fields, and then those of `not_by`. With none, lines are taken whole.
    pub fields: Vec<Joined>,
    lines: Records<'a>,
    pub remarks: Vec<String>,
}

/// A cell, or several that are joined into one name.
#[derive(Clone)]
pub struct Cell<'a> {
    /// A part of the document.
    pub first: &'a str,
    /// As it was written.
    pub joined: Option<String>,
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(first: &'a str) -> Self {
        Self { first, joined: None }
    }
}

impl Cell<'_> {
    pub fn text(&self) -> &str {
        self.joined.as_deref().unwrap_or(self.first)
    }
}

impl<'a> ListTable<'a> {
    pub fn new(
        document: Document<'a>,
        options: &'a ListOptions,
        mut lines: Records<'a>,
        titles: usize,
        has_header: bool,
    ) -> Result<Self> {
        let mut remarks = Vec::from_iter(lines.remark());
        let mut skip = |what: &str| -> Result<Option<Record<'a>>> {
            let line = lines.next().transpose()?;
            remarks.extend(line.as_ref().map(|line| {
                let text = quoted(&line.names().join(", "));
                format!("skipped the {what} {text} on line {}", line.place.line)
            }));
            Ok(line)
        };
        (0..titles).try_for_each(|_| skip("title").map(drop))?;
        let header = if has_header { skip("header")? } else { None };
        Ok(Self { document, options, header, fields: Vec::new(), lines, remarks })
    }

    /// Finds the chosen fields. If none are, the list must have just one.
    pub fn choose(&mut self) -> Result<()> {
        let wider =
            |a: Record<'a>, b: Record<'a>| if b.cells.len() > a.cells.len() { b } else { a };
        let widest = self.header.clone().or_else(|| self.lines.clone().flatten().reduce(wider));
        let Some(widest) = widest else { return Ok(()) };
        if self.options.fields.is_none() && widest.is_one_name() {
            self.fields = vec![vec![widest.cells.len() - 1]];
        } else if self.options.fields.is_none() {
            let fields = described(&widest);
            let cure =
                format!("say with --fields which to read, the name first: there are {fields}");
            return Err(Failure::new("the list has more than one field", cure).at(widest.place));
        }
        for chosen in self.options.fields.iter().chain(&self.options.not_by) {
            self.fields.extend(chosen.places(
                &widest,
                self.header.is_some(),
                widest.cells.len(),
            )?);
        }
        Ok(())
    }

    pub fn is_whole(&self) -> bool {
        self.fields.is_empty()
    }

    /// One of the chosen fields, by its heading or else its letter.
    pub fn name_of(&self, field: usize) -> String {
        let place = self.fields[field][0];
        let heading = self.header.as_ref().map(|header| quoted(header.cell(place)));
        heading.unwrap_or_else(|| format!("field {}", column_name(place)))
    }

    /// Every cell of a whole line is taken for a name, so no field may be headed as something else.
    /// Only English words can show that, so a header in none of them passes.
    pub fn refuse_other_fields(
        &self,
        read_as: &str,
        is_other: &dyn Fn(&[&str], usize) -> bool,
    ) -> Result<()> {
        let header = self.header.as_ref().filter(|it| self.is_whole() && it.cells.len() > 1);
        let Some(Record { cells, place, .. }) = header else { return Ok(()) };
        let is_known = cells.iter().any(|cell| heads_holes(cell) || heads_facts(cell));
        let field = match (0..cells.len()).find(|&at| !cells[at].is_empty() && is_other(cells, at))
        {
            _ if cells[0].is_empty() => "the first field".to_owned(),
            Some(at) if is_known => format!("the field {}", quoted(cells[at])),
            _ => return Ok(()),
        };
        let what = format!("{field} would be read as {read_as}");
        Err(Failure::new(what, "choose the fields to read with --fields").at(*place))
    }

    /// Passes on each line, and its chosen cells or else its names.
    pub fn each_line(
        &self,
        add: &mut dyn FnMut(&Record<'a>, Vec<Cell<'a>>) -> Result<()>,
    ) -> Result<()> {
        let headings = self.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        for line in self.lines.clone() {
            let line = line?;
            let added = match line.cells.len() {
                _ if self.is_whole() => {
                    add(&line, line.names().into_iter().map(Cell::from).collect())
                }
                cells if cells > headings => Err(Failure::new(
                    format!(
                        "this line has {}, but the header has {headings}",
                        counted(cells, "cell")
                    ),
                    "give every field a heading, and put quotes around a cell that has a comma",
                )),
                _ => add(&line, self.fields.iter().map(|it| self.cell(&line, it)).collect()),
            };
            added.map_err(|failure| failure.at(line.place))?;
        }
        Ok(())
    }

    fn cell(&self, line: &Record<'a>, places: &[usize]) -> Cell<'a> {
        let parts = places.iter().map(|&place| line.cell(place)).filter(|it| !it.is_empty());
        let names = parts.clone().map(|part| self.document.name(part));
        let joined = (places.len() > 1).then(|| names.collect::<Vec<_>>().join(" "));
        Cell { first: parts.clone().next().unwrap_or_default(), joined }
    }

    /// A board with these names, and the note that it was read `from` such a list.
    pub fn reading(
        &self,
        board: Board,
        [rows, columns]: [Labels; 2],
        from: &str,
    ) -> Result<Reading> {
        if rows.is_empty() {
            return Err(Failure::new("the list of names is empty", "check that it was saved"));
        }
        Ok(Labelled { rows, columns, ..Labelled::bare(board) }.noted(from, self.remarks.clone()))
    }
}
