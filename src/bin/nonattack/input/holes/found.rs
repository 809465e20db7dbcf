//! The holes of one file, as they are found.

use std::collections::HashSet;

use nonattack::Square;

use crate::{
    failure::{Failure, Place, Result, counted, quoted, some_of},
    input::{
        directory::{Directory, Numbers},
        headings::is_nobody,
        near::NearNames,
        text::spelling::{folded, refuse_lossy},
    },
    labelled::Labelled,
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

    /// The absent names that are nearly one which the file does not otherwise have, each with that.
    /// In a whole draw everyone is on both sides, so there it is enough that each is on just one.
    pub fn near_misses(&self, side: usize) -> Vec<(&str, &str)> {
        if self.lacked[side].is_empty() {
            return Vec::new();
        }
        let [own, other] = [side, 1 - side].map(|side| self.sides()[side]);
        let is_named_across = |line: usize| {
            let name = own.labels.get(line).filter(|name| other.knows(name));
            let across = name.and_then(|name| other.find(name, Numbers::Labels).ok());
            across.is_some_and(|line| self.is_named[1 - side][line])
        };
        let named = Vec::from_iter((0..own.len).filter(|&line| self.is_named[side][line]));
        let is_whole_draw =
            2 * named.iter().filter(|&&it| is_named_across(it)).count() >= named.len().max(1);
        let names = own.labels.named().chain(own.labels.aliases());
        let unnamed = NearNames::new(&mut names.filter(|&(line, _)| !self.is_named[side][line]));
        let absent = self.absent.iter().filter(|name| self.lacked[side].contains(&folded(name)));
        Vec::from_iter(absent.filter_map(|name| {
            let is_one_sided = is_whole_draw && !self.lacked[1 - side].contains(&folded(name));
            let meant =
                unnamed.of(name).into_iter().find(|&it| is_one_sided || !is_named_across(it))?;
            Some((name.as_str(), own.labels.get(meant)?))
        }))
    }

    /// What was skipped, if anything. A draw of which nothing is left is refused.
    pub fn note(&self, file: &str) -> Result<Option<String>> {
        let holes = self.is_hole.iter().filter(|&&is_hole| is_hole).count();
        let names = Vec::from_iter(self.absent.iter().take(NAMED).map(|name| quoted(name)));
        let absent = names.join(", ") + if self.absent.len() > NAMED { " and others" } else { "" };
        if holes == 0 && !names.is_empty() {
            let what = format!("no pair is left without {absent}, who are not on the board");
            return Err(
                Failure::new(what, "give an earlier draw among these people").at(Place::line(1))
            );
        }
        let mut remarks =
            Vec::from_iter(some_of("skipped", &mut self.skipped.iter().map(|it| quoted(it))));
        remarks.extend(
            names.first().map(|_| format!("skipped those who are not on the board: {absent}")),
        );
        let holes = counted(holes, "hole");
        Ok(remarks.first().map(|_| format!("read {holes} from {file}: {}", remarks.join("; "))))
    }
}
