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

use super::table::{ListOptions, ListTable};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        headings::{heads_an_export, heads_rows, stem},
        listed::{are_a_series, listed_in},
        text::{
            Document,
            spelling::{folded, is_address},
        },
        tokens::{Record, Records, Splitting, coordinates::COMMENTS},
    },
    labelled::Reading,
};

/// Titles and the header are among so many lines at the top.
const TOP_LINES: usize = 12;

/// What the lines of a layout are.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// A name and its choices, so a name alone is no data.
    Choices,
    Groups,
    /// Fields, which must be chosen unless there is just one.
    Fields,
    /// Fields or whole lines, in which a line with no digit is no data.
    Squares,
}

pub type Reader = fn(&mut ListTable) -> Result<Reading>;

struct List<'a> {
    options: &'a ListOptions,
    lines: Lines,
    /// Whether lines are read as fields, and not whole.
    has_fields: bool,
    records: Records<'a>,
    top: Vec<Record<'a>>,
}

pub fn read(
    document: Document,
    options: &ListOptions,
    lines: Lines,
    read: Reader,
) -> Result<Reading> {
    let has_fields = lines == Lines::Fields || options.fields.is_some();
    let splitting = match (&options.fields, lines) {
        (None, Lines::Choices) => Splitting::Words,
        (None, Lines::Groups | Lines::Squares) => Splitting::Names,
        _ => Splitting::Fields,
    };
    let mut records = Records::new(document.text, splitting)?;
    if has_fields
        && records.is_spaced()
        && !options.fields.as_ref().is_some_and(|it| it.are_several())
    {
        records = Records::new(document.text, Splitting::Names)?;
    }
    let top = records.clone().take(TOP_LINES).collect::<Result<_>>()?;
    let list = List { options, lines, has_fields, records, top };
    let titles = list.titles()?;
    let read_with = |has_header: bool| {
        let mut table =
            ListTable::new(document, options, list.records.clone(), titles, has_header)?;
        if has_fields { table.choose() } else { Ok(()) }.and_then(|()| read(&mut table))
    };
    if let Some(has_header) = options.has_header.or_else(|| list.is_header(titles)) {
        return read_with(has_header);
    }
    // What is wrong either way comes first.
    read_with(true).or_else(|_| read_with(false))?;
    let cure = "if it is a header, give --header; if it is data, give --no-header";
    Err(refusal(&list.top[titles], "a header", cure))
}

fn refusal(line: &Record, may_be: &str, cure: &str) -> Failure {
    let what = format!("{} may be {may_be}, or data", quoted(&line.names().join(", ")));
    Failure::new(what, cure).at(line.place)
}

impl<'a> List<'a> {
    /// The lines above the first: those above a header, or else lone names that can be no data.
    fn titles(&self) -> Result<usize> {
        let (top, has_header) = (&self.top[..], self.options.has_header);
        let is_comment =
            |line: &&Record| self.lines == Lines::Squares && line.cell(0).starts_with(COMMENTS);
        if let comments @ 1.. = top.iter().take_while(is_comment).count() {
            return Ok(comments);
        }
        let lone = top.iter().take_while(|line| line.is_one_name()).count();
        let is_apart = |at: usize| top.get(at + 1).is_some_and(|next| top[at].is_apart_from(next));
        let is_header = |&at: &usize| match at {
            _ if self.is_named(&top[at]) => true,
            _ if at == lone => {
                has_header == Some(true) && self.lines != Lines::Groups || self.has_known_word(at)
            }
            _ => at < lone && (at < 2 || is_apart(at - 1)) && self.has_known_word(at),
        };
        let header = (0..top.len()).find(is_header).filter(|_| has_header != Some(false));
        let starts_apart = lone > 0 && top.len() > 2 && is_apart(0) && !is_apart(1);
        let is_over_fields = self.has_fields && lone == 1 && top.len() > 2 && has_header.is_none();
        match header.filter(|&header| !(0..header).any(|at| self.recurs(at, usize::MAX))) {
            Some(header) => Ok(header),
            None if starts_apart && (self.lines == Lines::Choices || has_header == Some(true)) => {
                Ok(1)
            }
            None if starts_apart => {
                Err(refusal(&top[0], "a title", "remove it, or else the empty line after it"))
            }
            None if is_over_fields => {
                Err(refusal(&top[0], "a title", "remove it, or else give --no-header"))
            }
            None => Ok(0),
        }
    }

    /// `None` if nothing shows which, or the signs disagree.
    fn is_header(&self, at: usize) -> Option<bool> {
        let Some(first) = self.top.get(at) else { return Some(false) };
        let names = self.names_in(first);
        let is_no_square =
            self.lines == Lines::Squares && !names.concat().contains(char::is_numeric);
        if self.is_named(first) || is_no_square {
            return Some(true);
        } else if self.lines == Lines::Squares || first.cells.iter().any(|it| is_address(it)) {
            return Some(false);
        } else if self.has_known_word(at) && (first.cell(0).is_empty() || !self.recurs(at, 1)) {
            // The other headings of a wide header may be the choices below it.
            return (first.cells.len() > 2 || !self.recurs(at, 2)).then_some(true);
        }
        let choices =
            self.top[at..].iter().flat_map(|line| self.names_in(line).into_iter().skip(1));
        let is_like_the_rest = match self.lines {
            Lines::Choices => names.len() < 2 || are_a_series(&Vec::from_iter(choices)),
            lines => lines == Lines::Groups,
        };
        (is_like_the_rest || self.top.len() == at + 1 || self.recurs(at, usize::MAX))
            .then_some(false)
    }

    /// Whether the file or the command names a line as the header.
    fn is_named(&self, line: &Record) -> bool {
        let mut chosen = self.options.fields.iter().chain(&self.options.not_by);
        line.is_ruled || chosen.any(|fields| fields.are_named_in(line))
    }

    /// `Person 1` is a heading unless the lines below have such names too.
    fn has_known_word(&self, at: usize) -> bool {
        let (names, below) = (self.top[at].names(), &self.top[at + 1..]);
        let is_echoed = below.iter().flat_map(Record::names).any(|it| stem(it) == stem(names[0]));
        heads_rows(&folded(names[0]))
            || names.iter().any(|name| heads_an_export(name) || folded(name) == "name")
            || heads_rows(&stem(names[0])) && !is_echoed && !below.is_empty()
    }

    /// The names that are read from a line, if it is data.
    fn names_in(&self, line: &Record<'a>) -> Vec<&'a str> {
        let chosen = self.options.fields.iter().chain(&self.options.not_by);
        let places = chosen.filter_map(|it| it.places(line, false, usize::from(u8::MAX)).ok());
        let cells = Vec::from_iter(places.flatten().flatten().map(|place| line.cell(place)));
        let cells = if cells.is_empty() { line.names() } else { cells };
        if self.has_fields { cells.into_iter().flat_map(listed_in).collect() } else { cells }
    }

    /// Whether any of the first few `names` of a line comes again below it.
    fn recurs(&self, at: usize, names: usize) -> bool {
        let own: HashSet<String> =
            self.names_in(&self.top[at]).into_iter().take(names).map(folded).collect();
        let has_own =
            |line: Record<'a>| self.names_in(&line).iter().any(|it| own.contains(&folded(it)));
        self.records.clone().skip(at + 1).flatten().any(has_own)
    }
}
