//! The lines of a list, below its titles and its header, whole or as some of their fields.

use super::{cell::Cell, first_line::Top};
use crate::{
    failure::{Failure, Result, quoted, some_of},
    input::{
        fields::{Joined, choice_among},
        form::{Form, Layout},
        headings::has_other_fields,
        text::Document,
        tokens::{Record, Records, Splitting, coordinates::COMMENTS},
    },
};

pub struct Table<'a> {
    pub document: Document<'a>,
    pub form: &'a Form,
    pub header: Option<Record<'a>>,
    /// The chosen fields, and then those of `not_by`. With none, lines are taken whole.
    pub fields: Vec<Joined>,
    pub lines: Records<'a>,
    pub remarks: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn open(document: Document<'a>, form: &'a Form) -> Result<Self> {
        let splitting = match form.layout {
            _ if form.has_fields() => Splitting::Fields,
            Layout::Pairs => Splitting::Words,
            _ => Splitting::Names,
        };
        let mut lines = Records::new(document.text, splitting)?;
        if form.has_fields() && !form.has_several_fields() && lines.is_spaced() {
            lines = Records::new(document.text, Splitting::Names)?;
        }
        let mut remarks = Vec::from_iter(lines.remark());
        let comments = lines.clone().flatten().take_while(|it| it.cell(0).starts_with(COMMENTS));
        let comments = if form.layout == Layout::Squares { comments.count() } else { 0 };
        let mut skipped = Vec::from_iter(lines.by_ref().take(comments).flatten());
        let top = Top::of(lines.clone(), form)?;
        let titles = top.titles()?;
        skipped.extend(lines.by_ref().take(titles).flatten());
        let is_header = top.is_header(titles);
        let header = if let Ok(true) = is_header { lines.next().transpose()? } else { None };
        skipped.extend(header.clone());
        let skipped = &mut skipped.iter().map(|line| quoted(&line.names().join(", ")));
        remarks.extend(some_of("skipped", skipped));
        let mut table = Self { document, form, header, fields: Vec::new(), lines, remarks };
        // A field that is chosen by its heading settles the first line too, so that is asked first.
        table.choose().and(is_header).map(|_| table)
    }

    /// A roster needs no choice if it has one field, nor do whole lines if all their cells are names.
    fn choose(&mut self) -> Result<()> {
        let lines = self.lines.clone().flatten().take_while(|_| self.form.has_fields());
        let widest = || lines.min_by_key(|line| usize::MAX - line.cells.len());
        let Some(line) = self.header.clone().or_else(widest) else { return Ok(()) };
        let needs_a_choice = match self.form.layout {
            Layout::Roster => !line.is_one_name(),
            layout => has_other_fields(&line.cells, layout == Layout::Groups),
        };
        if self.form.fields.is_none() && needs_a_choice {
            let what = "the fields to read must be chosen, the name first";
            return Err(Failure::new(what, choice_among(&line)).at(line.place));
        } else if self.form.fields.is_none() && self.form.has_fields() {
            self.fields.push(vec![line.cells.len() - 1]);
        }
        for fields in self.form.chosen() {
            self.fields.extend(fields.places(&line, self.header.is_some())?);
        }
        Ok(())
    }

    /// Passes on the chosen cells of each line, or else its names.
    pub fn each_line(&self, add: &mut dyn FnMut(Vec<Cell<'a>>) -> Result<()>) -> Result<()> {
        let headings = self.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        for line in self.lines.clone() {
            let line = line?;
            let cure = "give every field a heading, and put quotes around a cell that has a comma";
            let added = match &self.fields[..] {
                [] => add(line.names().into_iter().map(Cell::of).collect()),
                _ if line.cells.len() > headings => Err(Failure::new("it has extra cells", cure)),
                fields => add(fields.iter().map(|places| self.cell(&line, places)).collect()),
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
}
