//! What the marks mean.

use crate::{
    failure::{Failure, Result, quoted},
    input::{text::spelling::canonical, tokens::Dialect},
};

/// The marks that need no option: usable, then blocked. A board keeps to one pair.
const STANDARD: [[&str; 2]; 3] = [["#", "."], ["1", "0"], ["true", "false"]];

/// The pieces of a board that we have drawn.
const PIECES: [&str; 2] = ["k", "r"];

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Usable,
    Blocked,
    /// Usable, with a given piece on it.
    Taken,
}

#[derive(Clone, Default)]
pub struct Marks {
    /// In their [`canonical`] spelling.
    listed: Vec<(String, Meaning)>,
    /// What any other cell means.
    pub rest: Option<Meaning>,
}

impl Marks {
    /// Adds the marks on a line of CSV.
    pub fn name(&mut self, line: &str, meaning: Meaning) -> Result<()> {
        let line = line.replace('，', ",").replace('\n', " ");
        for mark in Dialect::Delimited(',').cells(&line).into_iter().map(canonical) {
            if self.listed_as(&mark).is_some_and(|earlier| earlier != meaning) {
                let what = format!("the mark {} has two meanings", quoted(&mark));
                let cure = "name it in just one of --usable, --blocked and --taken";
                return Err(Failure::new(what, cure));
            }
            self.listed.push((mark.into(), meaning));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.rest.is_none()
    }

    /// Whether only the empty cell is named, so that any word may be the other mark.
    pub fn are_unseen(&self) -> bool {
        !self.listed.is_empty() && self.all().all(str::is_empty)
    }

    /// Whether these are just `--blocked 0`.
    pub fn is_only_zero(&self) -> bool {
        self.listed == [("0".to_owned(), Meaning::Blocked)]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().map(|(mark, _)| mark.as_str())
    }

    pub fn listed(&self) -> String {
        self.all().map(quoted).collect::<Vec<_>>().join(" and ")
    }

    pub fn listed_as(&self, mark: &str) -> Option<Meaning> {
        self.listed.iter().find(|(it, _)| it == mark).map(|&(_, meaning)| meaning)
    }

    pub fn meaning(&self, mark: &str) -> Option<Meaning> {
        let is_piece = PIECES.contains(&mark)
            && self.listed_as("#") == Some(Meaning::Usable)
            && self.listed_as(".") == Some(Meaning::Blocked);
        self.listed_as(mark).or(self.rest).or(is_piece.then_some(Meaning::Taken))
    }

    /// The sides that no mark is on yet.
    pub fn open_sides(&self) -> Vec<Meaning> {
        let is_open = |side: &Meaning| self.listed.iter().all(|(_, it)| it != side);
        [Meaning::Usable, Meaning::Blocked].into_iter().filter(is_open).collect()
    }

    /// These marks, and any new ones among some others on the open sides.
    pub fn completed(&self, others: &[&str]) -> Self {
        let others = others.iter().map(|&mark| mark.to_owned()).zip(self.open_sides());
        let others = others.filter(|(mark, _)| self.listed_as(mark).is_none());
        Self { listed: self.listed.iter().cloned().chain(others).collect(), rest: self.rest }
    }

    pub fn with_standard_pairs(&self) -> impl Iterator<Item = Self> {
        STANDARD.iter().map(|pair| self.completed(pair))
    }
}

/// A named mark that is not there was probably mistyped, and its squares would go to the side of the
/// mark that was `guessed`.
pub fn absent_mark(absent: &str, guessed: &str) -> Failure {
    let what =
        format!("the board has {} here, and the mark {} nowhere", quoted(guessed), quoted(absent));
    Failure::new(what, "name only marks that it has, as whole cells")
}

pub fn is_standard(mark: &str) -> bool {
    STANDARD.as_flattened().contains(&mark)
}
