//! The lines of a list, below its titles and its header, whole or as some of their fields.

use nonattack::Board;

use super::fields::{Fields, described};
use crate::{
    board::{Labelled, Labels, Reading},
    failure::{Failure, Result, counted, quoted},
    input::{
        headings::{heads_facts, heads_holes},
        judge::Premise,
        text::Document,
        tokens::{Record, Records},
    },
};

/// What the user has said about a list.
pub struct ListOptions {
    pub fields: Option<Fields>,
    pub has_header: Option<bool>,
}

pub struct ListTable<'a> {
    pub document: Document<'a>,
    pub header: Option<Record<'a>>,
    /// The chosen fields, unless lines are taken whole.
    pub places: Option<Vec<usize>>,
    lines: Records<'a>,
    pub remarks: Vec<String>,
    /// The other readings that a layout has met.
    pub doubts: Vec<Premise>,
}

impl<'a> ListTable<'a> {
    pub fn new(
        document: Document<'a>,
        mut lines: Records<'a>,
        titles: usize,
        has_header: bool,
    ) -> Result<Self> {
        let mut remarks = Vec::new();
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
        Ok(Self { document, header, places: None, lines, remarks, doubts: Vec::new() })
    }

    /// With no `fields`, the list must have just one.
    pub fn choose(&mut self, fields: Option<&Fields>) -> Result<()> {
        let mut lines = self.header.clone().into_iter().chain(self.lines.clone().flatten());
        let Some(first) = lines.next() else { return Ok(()) };
        let widest = match self.header {
            Some(_) => first.clone(),
            None => {
                lines.fold(first.clone(), |a, b| if b.cells.len() > a.cells.len() { b } else { a })
            }
        };
        self.places = Some(match fields {
            Some(fields) => fields.places(&widest, self.header.is_some(), widest.cells.len())?,
            None if widest.is_one_name() => vec![widest.cells.len() - 1],
            None => {
                let fields = described(&widest);
                let cure =
                    format!("say with --fields which to read, the name first: there are {fields}");
                return Err(Failure::new("the list has more than one field", cure).at(widest.place));
            }
        });
        Ok(())
    }

    /// Every cell of a whole line is taken for a name, so no field may be headed as something else.
    /// Only English words can show that, so a header in none of them passes.
    pub fn refuse_other_fields(
        &self,
        read_as: &str,
        is_other: &dyn Fn(&[&str], usize) -> bool,
    ) -> Result<()> {
        let header = self.header.as_ref().filter(|it| self.places.is_none() && it.cells.len() > 1);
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
        &mut self,
        add: &mut dyn FnMut(&Record<'a>, &[&'a str]) -> Result<()>,
    ) -> Result<()> {
        let headings = self.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        for line in &mut self.lines {
            let line = line?;
            let added = match &self.places {
                None => add(&line, &line.names()),
                Some(_) if line.cells.len() > headings => Err(Failure::new(
                    format!(
                        "this line has {}, but the header has {headings}",
                        counted(line.cells.len(), "cell")
                    ),
                    "give every field a heading, and put quotes around a cell that has a comma",
                )),
                Some(places) => add(&line, &Vec::from_iter(places.iter().map(|&it| line.cell(it)))),
            };
            added.map_err(|failure| failure.at(line.place))?;
        }
        self.remarks.extend(self.lines.remark());
        Ok(())
    }

    /// A board with these names, and the note that it was read `from` such a list.
    pub fn reading(
        &self,
        board: Board,
        rows: Labels,
        columns: Labels,
        from: &str,
    ) -> Result<Reading> {
        if rows.is_empty() {
            return Err(Failure::new("the list of names is empty", "check that it was saved"));
        }
        Ok(Labelled { rows, columns, ..Labelled::bare(board) }.noted(from, self.remarks.clone()))
    }
}
