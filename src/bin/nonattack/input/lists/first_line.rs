//! Whether the first line of a list is a header or data.
//!
//! | It is | If |
//! |---|---|
//! | a header | an option says so or names a field by its text, or a Markdown rule is under it |
//! | a header | it cannot be data, or it has a known word such as `Name` that does not come again |
//! | data | its names come again, or it has an address |
//! | data | the lines are groups, or its choices are of one series with the others |
//!
//! Else the list is refused. That the line differs from those below shows nothing.

use std::collections::HashSet;

use crate::{
    failure::{Failure, Result},
    input::{
        form::{Form, Layout},
        headings::{heads_an_export, heads_rows, stem},
        kinds::Kind,
        listed::listed_in,
        text::spelling::{folded, is_address},
        tokens::{Record, Records},
    },
};

/// Titles and the header are among so many lines at the top.
const TOP_LINES: usize = 12;

pub struct Top<'a> {
    form: &'a Form,
    records: Records<'a>,
    lines: Vec<Record<'a>>,
}

impl<'a> Top<'a> {
    pub fn of(records: Records<'a>, form: &'a Form) -> Result<Self> {
        let lines = records.clone().take(TOP_LINES).collect::<Result<_>>()?;
        Ok(Self { form, records, lines })
    }

    /// The lines above the first: those above a header, or else a lone name that can be no data.
    pub fn titles(&self) -> Result<usize> {
        let (lines, Form { layout, has_header, .. }) = (&self.lines, self.form);
        let lone = lines.iter().take_while(|line| line.is_one_name()).count();
        let is_apart = |at: usize| lines.get(at + 1).is_some_and(|it| lines[at].is_apart_from(it));
        let is_under_titles = |at: usize| at == lone || at < lone && (at < 2 || is_apart(at - 1));
        let is_header = |&at: &usize| {
            self.is_named(&lines[at])
                || at == lone && *has_header == Some(true) && *layout != Layout::Groups
                || is_under_titles(at) && self.has_known_word(at)
        };
        let header = (0..lines.len()).find(is_header).filter(|_| *has_header != Some(false));
        let header = header.filter(|&header| !(0..header).any(|at| self.recurs(at, usize::MAX)));
        let starts_apart = lone > 0 && lines.len() > 2 && is_apart(0) && !is_apart(1);
        let is_over_fields = self.form.has_fields() && lone == 1 && lines.len() > 2;
        let cure = match (header, has_header, layout) {
            (Some(header), ..) => return Ok(header),
            (_, Some(true), _) | (.., Layout::Pairs) if starts_apart => return Ok(1),
            _ if starts_apart => "remove it, or else the empty line after it",
            (_, None, _) if is_over_fields => "remove it, or else give --no-header",
            _ => return Ok(0),
        };
        Err(self.refusal(0, "may be a title, or data", cure))
    }

    pub fn is_header(&self, at: usize) -> Result<bool> {
        let cure = "if it is a header, give --header; if it is data, give --no-header";
        let shown = self.form.has_header.or_else(|| self.is_shown_to_be_a_header(at));
        shown.ok_or_else(|| self.refusal(at, "may be a header, or data", cure))
    }

    /// `None` if nothing shows which, or the signs disagree.
    fn is_shown_to_be_a_header(&self, at: usize) -> Option<bool> {
        let Some(first) = self.lines.get(at) else { return Some(false) };
        let (names, layout) = (self.names_in(first), self.form.layout);
        if self.is_named(first) {
            return Some(true);
        } else if layout == Layout::Squares {
            return Some(!names.concat().contains(char::is_numeric));
        } else if first.cells.iter().any(|cell| is_address(cell)) {
            return Some(false);
        } else if self.has_known_word(at) && (first.cell(0).is_empty() || !self.recurs(at, 1)) {
            // The other headings of a wide header may be the choices below it.
            return (first.cells.len() > 2 || !self.recurs(at, 2)).then_some(true);
        }
        let choices = self.lines[at..].iter().flat_map(|it| self.names_in(it).into_iter().skip(1));
        let is_like_the_rest = match layout {
            Layout::Pairs => names.len() < 2 || Kind::of_series(&Vec::from_iter(choices)).is_some(),
            _ => layout == Layout::Groups,
        };
        let is_alone = self.lines.len() == at + 1;
        (is_like_the_rest || is_alone || self.recurs(at, usize::MAX)).then_some(false)
    }

    /// Whether the file or the command names a line as the header.
    fn is_named(&self, line: &Record) -> bool {
        line.is_ruled || self.form.chosen().any(|fields| fields.are_named_in(line))
    }

    /// `Person 1` is a heading unless the lines below have such names too.
    fn has_known_word(&self, at: usize) -> bool {
        let (names, below) = (self.lines[at].names(), &self.lines[at + 1..]);
        let is_echoed = below.iter().flat_map(Record::names).any(|it| stem(it) == stem(names[0]));
        heads_rows(&folded(names[0]))
            || names.iter().any(|name| heads_an_export(name) || folded(name) == "name")
            || heads_rows(&stem(names[0])) && !is_echoed && !below.is_empty()
    }

    /// The names that are read from a line, if it is data.
    fn names_in(&self, line: &Record<'a>) -> Vec<&'a str> {
        let places = self.form.chosen().flat_map(|fields| fields.letters());
        let cells: Option<Vec<&str>> = places.map(|place| Some(line.cell(place?))).collect();
        let cells = cells.filter(|it| !it.concat().is_empty()).unwrap_or_else(|| line.names());
        if self.form.has_fields() { cells.into_iter().flat_map(listed_in).collect() } else { cells }
    }

    /// Whether any of the first few `names` of a line comes again below it.
    fn recurs(&self, at: usize, names: usize) -> bool {
        let own = self.names_in(&self.lines[at]).into_iter().take(names);
        let own: HashSet<String> = own.map(folded).collect();
        let below = self.records.clone().skip(at + 1).flatten();
        below.flat_map(|line| self.names_in(&line)).any(|name| own.contains(&folded(name)))
    }

    fn refusal(&self, at: usize, what: &str, cure: &str) -> Failure {
        Failure::of(&self.lines[at].names().join(", "), what, cure).at(self.lines[at].place)
    }
}
