//! Whether a list has a header. It is sure only if the file or the command shows it. Otherwise the
//! list is proposed both ways, and words such as `Name` say which is likelier.

use std::collections::HashSet;

use super::table::{ListOptions, ListTable};
use crate::{
    board::Reading,
    failure::{Failure, Result, quoted},
    input::{
        headings::{heads_an_export, heads_rows, stem},
        judge::{Premise, Proposal},
        text::{
            Document,
            spelling::{folded, is_address},
        },
        tokens::{Record, Records, Splitting, coordinates::number, listed_in},
    },
};

/// Titles and the header are among so many lines at the top.
const TOP_LINES: usize = 12;

const SAY_WHICH: &str = "give --header or --no-header";

/// How a layout takes its lines when no fields are chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// A name and its choices, so a name alone is no data.
    Choices,
    /// People, whom no header names unless its words say so.
    People,
    /// Only as fields, of which there must be just one.
    Fields,
}

pub type Reader = fn(&mut ListTable) -> Result<Reading>;

struct List<'a> {
    document: Document<'a>,
    options: &'a ListOptions,
    lines: Lines,
    records: Records<'a>,
    top: Vec<Record<'a>>,
}

pub fn propose(
    document: Document,
    options: &ListOptions,
    lines: Lines,
    read: Reader,
) -> Result<Vec<Proposal>> {
    let has_several = options.fields.as_ref().is_some_and(|fields| fields.len() > 1);
    let lines = if options.fields.is_some() { Lines::Fields } else { lines };
    let splitting = match lines {
        Lines::Choices => Splitting::Words,
        Lines::People => Splitting::Names,
        Lines::Fields => Splitting::Fields,
    };
    let mut records = Records::new(document.text, splitting);
    if lines == Lines::Fields && !has_several && records.is_spaced() {
        records = Records::new(document.text, Splitting::Names);
    }
    let top = records.clone().take(TOP_LINES).collect::<Result<_>>()?;
    let list = List { document, options, lines, records, top };
    let likeliest_first = options.has_header.map_or_else(|| list.may_have_header(), |it| vec![it]);
    let ranked = likeliest_first.into_iter().rev().enumerate();
    Ok(ranked.map(|(likelihood, has_header)| list.proposal(has_header, likelihood, read)).collect())
}

impl List<'_> {
    /// The fair answers, the likelier first.
    fn may_have_header(&self) -> Vec<bool> {
        let titles = self.titles(true);
        let Some((first, below)) = self.top[titles..].split_first() else { return vec![false] };
        let is_worded = is_worded_as_a_header(first, below);
        if self.is_named(first) {
            vec![true]
        } else if first.cells.iter().any(|cell| is_address(cell)) {
            vec![false]
        } else if self.lines == Lines::Fields && differs_in_kind(first, below) {
            vec![true]
        } else if self.recurs(titles, is_worded) {
            vec![false]
        } else if is_worded || self.lines == Lines::Fields {
            vec![true, false]
        } else if self.lines == Lines::People || first.is_one_name() {
            vec![false]
        } else {
            vec![false, true]
        }
    }

    /// Whether a name on the first line is on another too. The headings of a wide header that is
    /// worded as one may be the choices below it, so then only its first cell counts.
    fn recurs(&self, titles: usize, is_worded: bool) -> bool {
        let first = &self.top[titles];
        let width = self.top.iter().map(|line| line.cells.len()).fold(0, usize::max);
        let chosen =
            self.options.fields.as_ref().and_then(|it| it.places(first, false, width).ok());
        let names = |line: &Record| -> Vec<String> {
            let is_chosen = |place: &usize| chosen.as_ref().is_none_or(|it| it.contains(place));
            let cells = (0..line.cells.len()).filter(is_chosen).map(|place| line.cell(place));
            match self.lines {
                Lines::Fields => cells.flat_map(listed_in).map(folded).collect(),
                _ => cells.filter(|cell| !cell.is_empty()).map(folded).collect(),
            }
        };
        let counted = if is_worded && first.cells.len() > 2 { 1 } else { usize::MAX };
        let own: HashSet<String> = names(first).into_iter().take(counted).collect();
        let is_own = |name: &String| own.contains(name) && !(is_worded && first.cell(0).is_empty());
        self.records.clone().skip(titles + 1).flatten().any(|line| names(&line).iter().any(is_own))
    }

    /// The number of lines above the header or, with none, above the data.
    fn titles(&self, has_header: bool) -> usize {
        let top = &self.top[..];
        let is_mostly_wide = 2 * top.iter().filter(|it| !it.is_one_name()).count() >= top.len();
        let is_header = |&at: &usize| {
            let line = &top[at];
            let is_heading = |it: &&str| heads_rows(&folded(it)) || heads_an_export(it);
            let is_amid_names = at > 1 && line.is_one_name() && !top[at - 1].is_apart_from(line);
            line.cells.iter().any(is_heading) && !is_amid_names
                || is_mostly_wide && !line.is_one_name()
        };
        let above_header = match (self.lines, top) {
            _ if !has_header => None,
            (Lines::Fields, _) => {
                top.iter().position(|it| self.is_named(it)).or((0..top.len()).find(is_header))
            }
            (_, [first, second, below @ ..]) if first.is_one_name() && !below.is_empty() => {
                let is_told = self.options.has_header.is_some() && self.lines == Lines::Choices;
                let is_title = is_told && !is_worded_as_a_header(first, &top[1..]);
                (is_title || second.is_ruled || is_worded_as_a_header(second, below)).then_some(1)
            }
            _ => None,
        };
        above_header.unwrap_or(usize::from(self.starts_apart()))
    }

    /// Whether the first line is one name, set apart by an empty line as the next is not.
    fn starts_apart(&self) -> bool {
        matches!(&self.top[..], [first, second, third, ..]
            if first.is_one_name() && first.is_apart_from(second) && !second.is_apart_from(third))
    }

    fn proposal(&self, has_header: bool, likelihood: usize, read: Reader) -> Proposal {
        let titles = self.titles(has_header);
        let mut variants = Vec::new();
        let reading = self.table(has_header, titles).and_then(|mut table| {
            let reading = read(&mut table)?;
            variants = table.doubts;
            Ok(reading)
        });
        let premise = |first: &Record, what: &str, cure, option: Option<&str>| Premise {
            place: first.place,
            maybe: format!("{} may be {what}", quoted(&first.names().join(", "))),
            cure,
            options: option.map(str::to_owned),
        };
        let is_only_reading =
            self.options.has_header.is_none() && likelihood == 0 && reading.is_ok();
        if is_only_reading && !has_header && self.titles(true) > titles {
            let cure = "remove the line; if not, give --no-header";
            variants.push(premise(&self.top[0], "a title", cure, None));
        }
        let (what, option) =
            if has_header { ("a header", "--header") } else { ("data", "--no-header") };
        let premise =
            self.top.get(titles).map(|first| premise(first, what, SAY_WHICH, Some(option)));
        Proposal { reading, likelihood, premise, variants }
    }

    fn table(&self, has_header: bool, titles: usize) -> Result<ListTable<'_>> {
        // Where one name is a line of data or a whole header, an empty line does not make it a title.
        let next = self.top.get(1).filter(|_| titles == 1 && self.starts_apart());
        let is_unclear = next.is_some_and(|next| match self.lines {
            Lines::Choices => false,
            Lines::People => !has_header,
            Lines::Fields => {
                next.is_one_name()
                    && !(has_header && is_worded_as_a_header(next, &[]) || self.is_named(next))
            }
        });
        if is_unclear {
            let what = format!(
                "{} could be a title, or a line of the list",
                quoted(self.top[0].names()[0])
            );
            let cure = "remove the line if it is a title, or else the empty line after it";
            return Err(Failure::new(what, cure).at(self.top[0].place));
        }
        let mut table = ListTable::new(self.document, self.records.clone(), titles, has_header)?;
        if self.lines == Lines::Fields {
            table.choose(self.options.fields.as_ref())?;
        }
        Ok(table)
    }

    /// Whether the file or the command shows a line to be the header.
    fn is_named(&self, line: &Record) -> bool {
        line.is_ruled || self.options.fields.as_ref().is_some_and(|it| it.are_named_in(line))
    }
}

/// Whether some cell is a word, and all that are below it are addresses, or are numbers.
fn differs_in_kind(first: &Record, below: &[Record]) -> bool {
    let kind = |cell: &str| (is_address(cell), number(cell).is_some());
    let word = kind("");
    first.cells.iter().enumerate().filter(|(_, it)| !it.is_empty() && kind(it) == word).any(
        |(place, _)| {
            let cells = below.iter().map(|line| line.cell(place)).filter(|cell| !cell.is_empty());
            let kinds: Vec<(bool, bool)> = cells.map(kind).collect();
            2 * kinds.len() > below.len() && !kinds.contains(&word)
        },
    )
}

/// `Person 1` is a heading unless the lines below have such names too. An empty cell is one if the
/// lines below are numbered, as pandas writes them.
fn is_worded_as_a_header(first: &Record, below: &[Record]) -> bool {
    let names = first.names();
    let is_echoed = below.iter().flat_map(Record::names).any(|other| stem(other) == stem(names[0]));
    let is_above_an_index =
        first.cell(0).is_empty() && below.iter().all(|line| line.cell(0).parse::<u64>().is_ok());
    heads_rows(&folded(names[0]))
        || names.iter().any(|name| heads_an_export(name))
        || !below.is_empty() && (is_above_an_index || heads_rows(&stem(names[0])) && !is_echoed)
}
