//! The lines of a list, below its titles and its header, whole or as some of their fields.

use nonattack::Board;

use super::first_line::Top;
use crate::{
    failure::{Failure, Result, counted, quoted, some_of},
    input::{
        fields::{Joined, choice_among},
        form::{Form, Layout},
        headings::{heads_facts, heads_holes},
        text::Document,
        tokens::{Record, Records, Splitting, coordinates::COMMENTS},
    },
    labelled::{Labelled, Labels, Reading},
};

pub struct Table<'a> {
    pub document: Document<'a>,
    pub form: &'a Form,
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

impl<'a> Cell<'a> {
    pub fn of(first: &'a str) -> Self {
        Self { first, joined: None }
    }

    pub fn text(&self) -> &str {
        self.joined.as_deref().unwrap_or(self.first)
    }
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
        let is_comment =
            |it: &Record| form.layout == Layout::Squares && it.cell(0).starts_with(COMMENTS);
        let comments = lines.clone().flatten().take_while(is_comment).count();
        let mut skipped = Vec::from_iter(lines.by_ref().take(comments).flatten());
        let top = Top::of(lines.clone(), form)?;
        let titles = top.titles()?;
        skipped.extend(lines.by_ref().take(titles).flatten());
        let is_header = top.is_header(titles);
        let header = if let Ok(true) = is_header { lines.next().transpose()? } else { None };
        // A field that is chosen by its heading settles the first line too, so that is asked first.
        let fields = chosen(form, header.clone(), lines.clone())?;
        is_header?;
        skipped.extend(header.clone());
        let shown =
            |it: &Record| format!("{} on line {}", quoted(&it.names().join(", ")), it.place.line);
        remarks.extend(some_of("skipped", &mut skipped.iter().map(shown)));
        Ok(Self { document, form, header, fields, lines, remarks })
    }

    pub fn is_whole(&self) -> bool {
        self.fields.is_empty()
    }

    /// Every cell of a whole line is taken for a name, so no field may be headed as something else.
    /// Only known words can show that, so a header with none of them passes.
    pub fn refuse_other_fields(&self, is_other: fn(&[&str], usize) -> bool) -> Result<()> {
        let header = self.header.as_ref().filter(|it| self.is_whole() && it.cells.len() > 1);
        let Some(header @ Record { cells, .. }) = header else { return Ok(()) };
        let is_known = cells.iter().any(|cell| heads_holes(cell) || heads_facts(cell));
        let is_other = |at: usize| is_known && !cells[at].is_empty() && is_other(cells, at);
        if cells[0].is_empty() || (0..cells.len()).any(is_other) {
            let what = "every field would be read as names, but not all are headed so";
            return Err(Failure::new(what, choice_among(header)).at(header.place));
        }
        Ok(())
    }

    /// Passes on each line, and its chosen cells or else its names.
    pub fn each_line(
        &self,
        add: &mut dyn FnMut(&Record<'a>, Vec<Cell<'a>>) -> Result<()>,
    ) -> Result<()> {
        let headings = self.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        for line in self.lines.clone() {
            let line = line?;
            let cells = if self.is_whole() {
                line.names().into_iter().map(Cell::of).collect()
            } else if line.cells.len() <= headings {
                self.fields.iter().map(|places| self.cell(&line, places)).collect()
            } else {
                let cells = counted(line.cells.len(), "cell");
                let what = format!("this line has {cells}, but the header has {headings}");
                let cure =
                    "give every field a heading, and put quotes around a cell that has a comma";
                return Err(Failure::new(what, cure).at(line.place));
            };
            add(&line, cells).map_err(|failure| failure.at(line.place))?;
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
        self,
        board: Board,
        [rows, columns]: [Labels; 2],
        from: &str,
    ) -> Result<Reading> {
        if rows.is_empty() {
            return Err(Failure::new("the list of names is empty", "check that it was saved"));
        }
        Ok(Labelled { rows, columns, ..Labelled::bare(board) }.noted(from, self.remarks))
    }
}

/// The places of the chosen fields. If a list needs them and none are chosen, it must have just one.
fn chosen(form: &Form, header: Option<Record>, lines: Records) -> Result<Vec<Joined>> {
    let is_header = header.is_some();
    let widest = || lines.flatten().min_by_key(|line| std::cmp::Reverse(line.cells.len()));
    let Some(line) = form.has_fields().then(|| header.or_else(widest)).flatten() else {
        return Ok(Vec::new());
    };
    let mut fields = match &form.fields {
        Some(fields) => fields.places(&line, is_header)?,
        None if line.is_one_name() => vec![vec![line.cells.len() - 1]],
        None => {
            let what = "the fields to read must be chosen, the name first";
            return Err(Failure::new(what, choice_among(&line)).at(line.place));
        }
    };
    if let Some(not_by) = &form.not_by {
        fields.extend(not_by.places(&line, is_header)?);
    }
    Ok(fields)
}
