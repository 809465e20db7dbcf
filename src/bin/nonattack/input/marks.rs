//! What the marks mean.

use super::{text::spelling::canonical, tokens::Dialect};
use crate::failure::{Failure, Result, quoted, shell_word};

/// The marks that need no option: usable, then blocked. A board keeps to one pair.
pub const STANDARD: [[&str; 2]; 3] = [["true", "false"], ["1", "0"], ["#", "."]];

/// The pieces of a board that we have drawn.
const PIECES: [&str; 2] = ["k", "r"];

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Usable,
    Blocked,
    /// Usable, with a given piece on it.
    Taken,
}

#[derive(Clone)]
struct Mark {
    /// As the user or the file has it, and in its [`canonical`] spelling.
    written: String,
    spelling: String,
    meaning: Meaning,
}

#[derive(Clone, Default)]
pub struct Marks {
    listed: Vec<Mark>,
    /// What any other cell means.
    pub rest: Option<Meaning>,
}

impl Marks {
    /// Adds the marks on a line of CSV.
    pub fn name(&mut self, line: &str, meaning: Meaning) -> Result<()> {
        for mark in Dialect::Delimited(',').cells(&line.replace('，', ",").replace('\n', " ")) {
            if self.add(mark, meaning) != meaning {
                let cure = "name it in just one of --usable, --blocked and --taken";
                return Err(Failure::of(mark, "is a mark with two meanings", cure));
            }
        }
        Ok(())
    }

    /// Adds a mark if it is new, and returns its meaning.
    fn add(&mut self, written: &str, meaning: Meaning) -> Meaning {
        let spelling = canonical(written).into_owned();
        self.listed_as(&spelling).unwrap_or_else(|| {
            self.listed.push(Mark { written: written.to_owned(), spelling, meaning });
            meaning
        })
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.rest.is_none()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().map(|mark| mark.spelling.as_str())
    }

    fn listed_as(&self, spelling: &str) -> Option<Meaning> {
        self.listed.iter().find(|mark| mark.spelling == spelling).map(|mark| mark.meaning)
    }

    pub fn meaning(&self, spelling: &str) -> Option<Meaning> {
        let is_piece = PIECES.contains(&spelling)
            && self.listed_as("#") == Some(Meaning::Usable)
            && self.listed_as(".") == Some(Meaning::Blocked);
        self.listed_as(spelling).or(self.rest).or(is_piece.then_some(Meaning::Taken))
    }

    /// Whether neither side has a mark yet.
    pub fn are_open(&self) -> bool {
        self.open_sides().len() == 2
    }

    /// The sides that no mark is on yet.
    pub fn open_sides(&self) -> Vec<Meaning> {
        let is_open = |side: &Meaning| self.listed.iter().all(|mark| mark.meaning != *side);
        [Meaning::Usable, Meaning::Blocked].into_iter().filter(is_open).collect()
    }

    /// These marks with another on the open side or, if both are open, with its standard pair.
    pub fn completed(&self, other: &str) -> Self {
        let pair = STANDARD.into_iter().find(|pair| pair.contains(&&*canonical(other)));
        let others = if self.are_open() { pair.map_or(vec![], Vec::from) } else { vec![other] };
        let mut marks = self.clone();
        others.iter().zip(self.open_sides()).for_each(|(mark, side)| _ = marks.add(mark, side));
        marks
    }

    /// Whether a cell is a listed mark that can be seen or, with both sides open, a standard one.
    pub fn shows(&self, cell: &str) -> bool {
        let cell = canonical(cell);
        !cell.is_empty() && self.listed_as(&cell).is_some() || is_standard(&cell) && self.are_open()
    }

    /// A mark that is named but not present was probably mistyped, and its squares would go to the
    /// side of another that was `found`.
    pub fn mistyped(&self, found: &str, is_present: &dyn Fn(&str) -> bool) -> Option<Failure> {
        let mut visible = self.listed.iter().filter(|mark| !mark.spelling.is_empty());
        let absent = visible.find(|mark| !is_present(&mark.spelling))?;
        let what = format!("is here, but the mark {} is nowhere", quoted(&absent.written));
        Some(Failure::of(found, what, "name only marks that the board has, as whole cells"))
    }

    /// The two options, either of which would add a mark to these.
    pub fn to_add(&self, new: &str) -> String {
        let field = |it: &str| if it.contains(',') { format!("\"{it}\"") } else { it.to_owned() };
        let [usable, blocked] = [Meaning::Usable, Meaning::Blocked].map(|side| {
            let own = self.listed.iter().filter(|mark| mark.meaning == side);
            let marks = own.map(|mark| field(&mark.written)).chain([field(new)]);
            let (empty, others): (Vec<String>, Vec<String>) = marks.partition(String::is_empty);
            shell_word(&[others, empty].concat().join(","))
        });
        format!("either --usable {usable} or --blocked {blocked}")
    }
}

pub fn is_standard(mark: &str) -> bool {
    STANDARD.as_flattened().contains(&mark)
}
