//! The holes of one file, as they are found.

use std::collections::HashSet;

use nonattack::Square;

use crate::{
    failure::{Failure, Result, counted, quoted, some_of},
    input::{
        directory::{Directory, Numbers},
        headings::is_nobody,
        near::NearNames,
        text::spelling::{folded, refuse_lossy},
    },
    labelled::Labelled,
};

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
    pub is_hole: Vec<bool>,
    /// For the rows and for the columns: whether the file names each, and the [`folded`] names that
    /// it has and the board lacks.
    is_named: [Vec<bool>; 2],
    lacked: [HashSet<String>; 2],
    /// The same names as they were written, in order.
    absent: Vec<String>,
}

impl<'a> Found<'a> {
    pub fn new(labelled: &'a Labelled, numbers: Numbers, kind: HoleKind) -> Self {
        let [rows, columns] = Directory::of(labelled);
        let is_hole = vec![false; rows.len * columns.len];
        let is_named = [rows.len, columns.len].map(|len| vec![false; len]);
        let (skipped, lacked, absent) = Default::default();
        Self { rows, columns, kind, numbers, pairs: 0, skipped, is_hole, is_named, lacked, absent }
    }

    pub fn sides(&self) -> [&Directory<'a>; 2] {
        [&self.rows, &self.columns]
    }

    pub fn knows(&self, name: &str) -> bool {
        self.rows.knows(name) || self.columns.knows(name)
    }

    pub fn add_square(&mut self, (row, column): Square) {
        self.is_hole[row * self.columns.len + column] = true;
    }

    /// Takes a square off, unless it is a pair with nobody, or a past one with someone who has left.
    pub fn add(&mut self, row: &str, column: &str, numbers: Numbers) -> Result<()> {
        if let Some(square) = self.line(0, row, numbers)?.zip(self.line(1, column, numbers)?) {
            self.add_square(square);
        }
        self.pairs += 1;
        Ok(())
    }

    fn line(&mut self, side: usize, name: &str, numbers: Numbers) -> Result<Option<usize>> {
        let lines = self.sides()[side];
        if !lines.lacks(name, numbers) || self.kind == HoleKind::Holes && !is_nobody(name) {
            let line = lines.find(name, numbers)?;
            self.is_named[side][line] = true;
            return Ok(Some(line));
        }
        let is_new = !is_nobody(name) && self.lacked[side].insert(folded(name));
        if is_new && !self.lacked[1 - side].contains(&folded(name)) {
            self.absent.push(name.to_owned());
        }
        refuse_lossy(name).map(|()| None)
    }

    /// The absent names on one side that are nearly one which the file lacks there, each with that.
    pub fn near_misses(&self, side: usize) -> Vec<(&str, &str)> {
        let labels = self.sides()[side].labels;
        let names = labels.named().chain(labels.aliases()).filter(|_| !self.absent.is_empty());
        let unnamed = NearNames::new(&mut names.filter(|&(line, _)| !self.is_named[side][line]));
        let meant = |name: &str| labels.get(*unnamed.of(name).first()?);
        let absent = self.absent.iter().filter(|name| self.lacked[side].contains(&folded(name)));
        absent.filter_map(|name| Some((name.as_str(), meant(name)?))).collect()
    }

    /// What was skipped, if anything. A draw of which nothing is left is refused.
    pub fn note(&self, file: &str) -> Result<Option<String>> {
        let holes = self.is_hole.iter().filter(|&&is_hole| is_hole).count();
        let absent = some_of("without", &mut self.absent.iter().map(|name| quoted(name)));
        if let Some(absent) = absent.as_ref().filter(|_| holes == 0) {
            let what = format!("no pair is left in {file} {absent}");
            return Err(Failure::new(what, "give an earlier draw among those on the board"));
        }
        let lines = some_of("skipped", &mut self.skipped.iter().map(|line| quoted(line)));
        let people = absent.map(|absent| format!("{absent} (not on the board)"));
        let remarks = lines.into_iter().chain(people).reduce(|all, next| all + "; " + &next);
        Ok(remarks.map(|it| format!("read {} from {file}: {it}", counted(holes, "hole"))))
    }
}
