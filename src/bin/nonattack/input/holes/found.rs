//! The holes of one file, as they are found.

use nonattack::Square;

use crate::{
    board::Labelled,
    failure::{Failure, Place, Result, counted, quoted},
    input::directory::{Directory, Numbers},
};

/// At most this many of those who have left are named.
const NAMED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum HoleKind {
    /// Every name must be on the board.
    Holes,
    /// An earlier draw, in which some may have left since.
    Past,
}

pub struct Found<'a> {
    pub rows: Directory<'a>,
    pub columns: Directory<'a>,
    pub kind: HoleKind,
    pub numbers: Numbers,
    /// The pairs that have been read, and the lines that were none.
    pub pairs: usize,
    pub skipped: Vec<String>,
    is_hole: Vec<bool>,
    /// The names of a past draw that are not on the board.
    absent: Vec<String>,
}

impl<'a> Found<'a> {
    pub fn new(labelled: &'a Labelled, numbers: Numbers, kind: HoleKind) -> Self {
        let [rows, columns] = Directory::of(labelled);
        let is_hole = vec![false; rows.len * columns.len];
        Self {
            rows,
            columns,
            kind,
            numbers,
            pairs: 0,
            skipped: Vec::new(),
            is_hole,
            absent: Vec::new(),
        }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.rows.knows(name) || self.columns.knows(name)
    }

    pub fn has(&self, (row, column): Square) -> bool {
        self.is_hole[row * self.columns.len + column]
    }

    pub fn add_square(&mut self, (row, column): Square) {
        self.is_hole[row * self.columns.len + column] = true;
    }

    /// Takes a square off, unless it is a past pair with someone who has left.
    pub fn add(&mut self, row: &str, column: &str, numbers: Numbers) -> Result<()> {
        let mut line = |side: &Directory, name: &str| {
            if self.kind == HoleKind::Holes || !side.has_lost(name, numbers) {
                return side.find(name, numbers).map(Some);
            } else if self.absent.len() <= NAMED && !self.absent.iter().any(|it| it == name) {
                self.absent.push(name.to_owned());
            }
            Ok(None)
        };
        if let Some(square) = line(&self.rows, row)?.zip(line(&self.columns, column)?) {
            self.add_square(square);
        }
        self.pairs += 1;
        Ok(())
    }

    pub fn unless_all_have_left(self) -> Result<Self> {
        if self.absent.is_empty() || self.is_hole.contains(&true) {
            return Ok(self);
        }
        let what =
            format!("no pair is left without {}, who are not on the board", self.absentees());
        Err(Failure::new(what, "give an earlier draw among these people").at(Place::line(1)))
    }

    fn absentees(&self) -> String {
        let names: Vec<String> = self.absent.iter().take(NAMED).map(|name| quoted(name)).collect();
        names.join(", ") + if self.absent.len() > NAMED { " and others" } else { "" }
    }

    pub fn note(&self, file: &str) -> Option<String> {
        let lines = counted(self.skipped.len(), "line");
        let skipped =
            self.skipped.first().map(|first| format!("{lines}, from {} on", quoted(first)));
        let left = format!("the pairs of those who are not on the board: {}", self.absentees());
        let skipped: Vec<String> =
            skipped.into_iter().chain(self.absent.first().and(Some(left))).collect();
        let holes = counted(self.is_hole.iter().filter(|&&is_hole| is_hole).count(), "hole");
        (!skipped.is_empty())
            .then(|| format!("read {holes} from {file}, and skipped {}", skipped.join("; and ")))
    }
}
