//! **A first line is data or a header only if the file or the command shows which.**
//!
//! | It is | If |
//! |---|---|
//! | a header | an option says so or names a field by its text, or a Markdown rule is under it |
//! | data | it has an address, or its names come again below |
//! | a header | it has a known word such as `Name`, or differs in kind from the lines below |
//! | data | the lines are groups, or its choices are of a kind with the others |
//!
//! The first that holds decides. If none does, the list is refused.

use std::collections::HashSet;

use nonattack::Board;

use super::table::{ListOptions, ListTable};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        headings::{heads_an_export, heads_rows, is_nobody, stem},
        kinds::Kind,
        listed::{are_of_a_kind, listed_in},
        near::NearNames,
        text::{
            Document,
            spelling::{folded, is_address},
        },
        tokens::{Record, Records, Splitting},
    },
    labelled::Reading,
};

/// Titles and the header are among so many lines at the top.
const TOP_LINES: usize = 12;

/// Two choices are of a kind by chance too often.
const FEWEST_IN_A_SERIES: usize = 3;

/// What the lines of a layout are.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// A name and its choices, so a name alone is no data.
    Choices,
    Groups,
    /// Fields, which must be chosen unless there is just one.
    Fields,
}

#[derive(Clone, Copy, PartialEq)]
enum FirstLine {
    Header,
    Data,
}

pub type Reader = fn(&mut ListTable) -> Result<Reading>;

struct List<'a> {
    document: Document<'a>,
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
    let has_several = options.fields.as_ref().is_some_and(|fields| fields.are_several());
    let splitting = match lines {
        _ if has_fields => Splitting::Fields,
        Lines::Choices => Splitting::Words,
        Lines::Groups | Lines::Fields => Splitting::Names,
    };
    let mut records = Records::new(document.text, splitting)?;
    if has_fields && !has_several && records.is_spaced() {
        records = Records::new(document.text, Splitting::Names)?;
    }
    let top = records.clone().take(TOP_LINES).collect::<Result<_>>()?;
    let list = List { document, options, lines, has_fields, records, top };
    let read_with = |first_line: FirstLine| read(&mut list.table(first_line)?);
    let first_line = match options.has_header {
        Some(true) => Some(FirstLine::Header),
        Some(false) => Some(FirstLine::Data),
        None => list.shown(),
    };
    if let Some(first_line) = first_line {
        return read_with(first_line);
    }
    // What is wrong either way comes first.
    read_with(FirstLine::Header).or_else(|_| read_with(FirstLine::Data))?;
    let first = &list.top[list.titles(FirstLine::Header)];
    let what = format!("{} may be a header, or data", quoted(&first.names().join(", ")));
    let cure = "if it is a header, give --header; if it is data, give --no-header";
    Err(Failure::new(what, cure).at(first.place))
}

impl<'a> List<'a> {
    /// What the first line below any titles is, if anything shows that.
    fn shown(&self) -> Option<FirstLine> {
        let titles = self.titles(FirstLine::Header);
        let Some((first, below)) = self.top[titles..].split_first() else {
            return Some(FirstLine::Data);
        };
        let has_known_word = has_known_word(first, below);
        if self.is_named(first) {
            Some(FirstLine::Header)
        } else if first.cells.iter().any(|it| is_address(it)) || self.recurs(titles, has_known_word)
        {
            Some(FirstLine::Data)
        } else if has_known_word
            || self.has_fields && self.differs_in_kind(titles)
            || self.heads_a_series(titles)
        {
            Some(FirstLine::Header)
        } else {
            let is_like_the_rest = match self.lines {
                Lines::Groups => true,
                Lines::Choices => first.is_one_name() || self.has_choices_like(first, below),
                Lines::Fields => false,
            };
            (is_like_the_rest || below.is_empty()).then_some(FirstLine::Data)
        }
    }

    /// Whether the file or the command names a line as the header.
    fn is_named(&self, line: &Record) -> bool {
        let mut chosen = self.options.fields.iter().chain(&self.options.not_by);
        line.is_ruled || chosen.any(|fields| fields.are_named_in(line))
    }

    /// The places that are read in a line, if it is data.
    fn places_in(&self, line: &Record) -> Vec<usize> {
        let width = self.top.iter().map(|line| line.cells.len()).fold(0, usize::max);
        let chosen = self.options.fields.iter().chain(&self.options.not_by);
        let places = chosen.filter_map(|it| it.places(&self.top[0], false, width).ok());
        let places: Vec<usize> = places.flatten().flatten().collect();
        if places.is_empty() { (0..line.cells.len()).collect() } else { places }
    }

    fn names_in(&self, line: &Record<'a>) -> Vec<&'a str> {
        let cells = self.places_in(line).into_iter().map(|place| line.cell(place));
        let names: Vec<&str> =
            if self.has_fields { cells.flat_map(listed_in).collect() } else { cells.collect() };
        names.into_iter().filter(|name| !name.is_empty()).collect()
    }

    fn lines_below(&self, titles: usize) -> impl Iterator<Item = Record<'a>> {
        self.records.clone().skip(titles + 1).flatten()
    }

    /// The headings of a wide header may be the choices below it, so beside a known word only the
    /// first cell counts.
    fn recurs(&self, titles: usize, has_known_word: bool) -> bool {
        let first = &self.top[titles];
        let counted = match has_known_word {
            true if first.cell(0).is_empty() => return false,
            true if first.cells.len() > 2 => 1,
            _ => usize::MAX,
        };
        let own: HashSet<String> =
            self.names_in(first).into_iter().take(counted).map(folded).collect();
        let has_own =
            |line: Record<'a>| self.names_in(&line).iter().any(|it| own.contains(&folded(it)));
        self.lines_below(titles).any(has_own)
    }

    /// Whether a word stands above addresses, numbers or dates, or above people of the list.
    fn differs_in_kind(&self, titles: usize) -> bool {
        let (first, below) = (&self.top[titles], &self.top[titles + 1..]);
        let is_a_word = |cell: &str| !is_address(cell) && cell.contains(char::is_alphabetic);
        let is_said = |cell: &&str| !cell.is_empty() && !is_nobody(cell);
        let heads_figures = |place: usize| {
            let cells = below.iter().map(|line| line.cell(place)).filter(is_said);
            2 * cells.clone().count() > below.len() && !cells.clone().any(is_a_word)
        };
        let heads_people = |place: usize| {
            let [name, others @ ..] = &self.places_in(first)[..] else { return false };
            if self.lines != Lines::Fields || !others.contains(&place) {
                return false;
            }
            let lines: Vec<Record> = self.lines_below(titles).take(Board::MAX_SIDE).collect();
            let people: HashSet<String> =
                lines.iter().map(|line| folded(line.cell(*name))).collect();
            let near = NearNames::new(&mut people.iter().map(String::as_str).enumerate());
            let mut mentions = lines.iter().flat_map(|line| listed_in(line.cell(place)));
            mentions.any(|it| is_address(it) || people.contains(&folded(it)))
                && near.of(first.cell(place)).is_empty()
        };
        let words = first.cells.iter().enumerate().filter(|(_, it)| is_said(it) && is_a_word(it));
        words.map(|(place, _)| place).any(|place| heads_figures(place) || heads_people(place))
    }

    /// Whether the choices below are all of a kind, such as dates, and none on the first line is.
    fn heads_a_series(&self, titles: usize) -> bool {
        let choices_in = |line: &Record<'a>| self.names_in(line).into_iter().skip(1);
        let below =
            self.lines_below(titles).take(Board::MAX_SIDE).flat_map(|line| choices_in(&line));
        let choices: HashSet<&str> = below.take(Board::MAX_SIDE).collect();
        let kinds: HashSet<Kind> = choices.iter().copied().map(Kind::of).collect();
        let mut own = choices_in(&self.top[titles]).peekable();
        self.lines == Lines::Choices
            && choices.len() >= FEWEST_IN_A_SERIES
            && kinds.len() == 1
            && own.peek().is_some()
            && own.all(|it| !is_nobody(it) && !kinds.contains(&Kind::of(it)))
    }

    fn has_choices_like(&self, first: &Record<'a>, below: &[Record<'a>]) -> bool {
        let first_choice = |line: &Record<'a>| self.names_in(line).get(1).copied();
        let kinds: HashSet<Kind> = below.iter().filter_map(first_choice).map(Kind::of).collect();
        let names = self.names_in(first);
        // A header may number its own fields, as in `Choice 1, Choice 2`, but not as the choices are.
        first_choice(first).is_some_and(|choice| kinds.contains(&Kind::of(choice)))
            && (names.len() == 2 || are_of_a_kind(&names[1..]))
    }

    /// The number of lines above the first.
    fn titles(&self, first_line: FirstLine) -> usize {
        let top = &self.top[..];
        let is_mostly_wide = 2 * top.iter().filter(|it| !it.is_one_name()).count() >= top.len();
        let is_header = |&at: &usize| {
            let line = &top[at];
            let is_amid_names = at > 1 && line.is_one_name() && !top[at - 1].is_apart_from(line);
            has_known_word(line, &[]) && !is_amid_names || is_mostly_wide && !line.is_one_name()
        };
        let above_header = match top {
            _ if first_line == FirstLine::Data => None,
            _ if self.has_fields => {
                top.iter().position(|it| self.is_named(it)).or((0..top.len()).find(is_header))
            }
            [first, second, below @ ..] if first.is_one_name() && !below.is_empty() => {
                let is_told = self.options.has_header.is_some() && self.lines == Lines::Choices;
                let is_title = is_told && !has_known_word(first, &top[1..]);
                (is_title || second.is_ruled || has_known_word(second, below)).then_some(1)
            }
            _ => None,
        };
        let are_titles = |&titles: &usize| !(0..titles).any(|at| self.recurs(at, false));
        above_header.filter(are_titles).unwrap_or(usize::from(self.starts_apart()))
    }

    /// Whether the first line is one name, set apart by an empty line as the next is not.
    fn starts_apart(&self) -> bool {
        matches!(&self.top[..], [first, second, third, ..]
            if first.is_one_name() && first.is_apart_from(second) && !second.is_apart_from(third))
    }

    /// Where one name is a whole line of data, only a header below it shows it to be a title.
    fn may_be_a_title(&self, first_line: FirstLine) -> bool {
        let titles = self.titles(first_line);
        match self.top.get(1) {
            Some(next) if titles == 1 && self.starts_apart() => match self.has_fields {
                true => next.is_one_name() && !has_known_word(next, &[]) && !self.is_named(next),
                false => self.lines == Lines::Groups && first_line == FirstLine::Data,
            },
            _ => self.options.has_header.is_none() && self.titles(FirstLine::Header) > titles,
        }
    }

    fn table(&self, first_line: FirstLine) -> Result<ListTable<'a>> {
        if self.may_be_a_title(first_line) {
            let what = format!("{} may be a title, or data", quoted(self.top[0].names()[0]));
            let otherwise = if self.starts_apart() {
                "remove the empty line after it"
            } else {
                "give --no-header"
            };
            let cure = format!("if it is a title, remove it; if it is data, {otherwise}");
            return Err(Failure::new(what, cure).at(self.top[0].place));
        }
        let (titles, has_header) = (self.titles(first_line), first_line == FirstLine::Header);
        let mut table =
            ListTable::new(self.document, self.options, self.records.clone(), titles, has_header)?;
        if self.has_fields {
            table.choose()?;
        }
        Ok(table)
    }
}

/// `Person 1` is a heading unless the lines below have such names too. An empty cell is one if the
/// lines below are numbered, as pandas writes them.
fn has_known_word(first: &Record, below: &[Record]) -> bool {
    let names = first.names();
    let is_echoed = below.iter().flat_map(Record::names).any(|other| stem(other) == stem(names[0]));
    let is_above_an_index =
        first.cell(0).is_empty() && below.iter().all(|line| line.cell(0).parse::<u64>().is_ok());
    heads_rows(&folded(names[0]))
        || names.iter().any(|name| heads_an_export(name) || folded(name) == "name")
        || !below.is_empty() && (is_above_an_index || heads_rows(&stem(names[0])) && !is_echoed)
}
