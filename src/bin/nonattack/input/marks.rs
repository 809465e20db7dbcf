//! What the marks mean.

use super::{
    headings::is_an_answer,
    text::{Document, spelling::canonical},
    tokens::Dialect,
};
use crate::failure::{Failure, Result, quoted, shell_word};

/// The marks that need no option: usable, then blocked. A board keeps to one pair.
const STANDARD: [[&str; 2]; 3] = [["true", "false"], ["1", "0"], ["#", "."]];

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
                let what = format!("the mark {} has two meanings", quoted(mark));
                return Err(Failure::new(
                    what,
                    "name it in just one of --usable, --blocked and --taken",
                ));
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

    /// Whether these are just `--blocked 0`.
    pub fn is_only_zero(&self) -> bool {
        self.all().eq(["0"]) && self.listed_as("0") == Some(Meaning::Blocked)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().map(|mark| mark.spelling.as_str())
    }

    pub fn listed(&self) -> String {
        Vec::from_iter(self.listed.iter().map(|mark| quoted(&mark.written))).join(" and ")
    }

    pub fn listed_as(&self, spelling: &str) -> Option<Meaning> {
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

    /// These marks, and any new ones among some others on the open sides.
    pub fn completed(&self, others: &[&str]) -> Self {
        let mut marks = self.clone();
        others.iter().zip(self.open_sides()).for_each(|(mark, side)| _ = marks.add(mark, side));
        marks
    }

    pub fn with_standard_pairs(&self) -> impl Iterator<Item = Self> {
        STANDARD.iter().map(|pair| self.completed(pair))
    }

    /// Those that may show where a board is, before its own are known.
    pub fn or_any_standard(&self) -> Self {
        let mut marks = self.clone();
        let standard = STANDARD.as_flattened().iter().filter(|_| self.are_open());
        standard.for_each(|mark| _ = marks.add(mark, Meaning::Usable));
        marks
    }

    /// Whether a cell is a listed mark that can be seen.
    pub fn shows(&self, cell: &str) -> bool {
        !cell.is_empty() && self.listed_as(&canonical(cell)).is_some()
    }

    /// A mark that could be seen, but is not present.
    pub fn first_absent(&self, is_present: &dyn Fn(&str) -> bool) -> Option<&str> {
        let absent =
            self.listed.iter().find(|it| !it.spelling.is_empty() && !is_present(&it.spelling));
        absent.map(|mark| mark.written.as_str())
    }

    /// The two options, either of which would add a mark to these.
    pub fn to_add(&self, new: &str) -> String {
        let field = |it: &str| if it.contains(',') { format!("\"{it}\"") } else { it.to_owned() };
        let [usable, blocked] = [Meaning::Usable, Meaning::Blocked].map(|side| {
            let own =
                self.listed.iter().filter(|it| it.meaning == side).map(|it| it.written.as_str());
            let (seen, unseen): (Vec<&str>, Vec<&str>) =
                own.chain([new]).partition(|it| !it.is_empty());
            shell_word(&Vec::from_iter(seen.into_iter().chain(unseen).map(field)).join(","))
        });
        format!("either --usable {usable} or --blocked {blocked}")
    }
}

/// A named mark that is not there was probably mistyped, and its squares would go to the side of the
/// mark that was `guessed`.
pub fn absent_mark(document: Document, absent: &str, guessed: &str) -> Failure {
    let what =
        format!("the board has {} here, and the mark {} nowhere", quoted(guessed), quoted(absent));
    document.refusal(guessed, what, "name only marks that it has, as whole cells")
}

/// A standard mark, an answer to a poll, or one character.
pub fn is_like_a_mark(word: &str) -> bool {
    is_standard(word) || is_an_answer(word) || word.chars().count() == 1
}

pub fn is_standard(mark: &str) -> bool {
    STANDARD.as_flattened().contains(&mark)
}
