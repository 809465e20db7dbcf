//! The holes of one file, as they are found.

use std::collections::HashMap;

use nonattack::Square;

use crate::{
    failure::{Failure, Place, Result, counted, lines_from, quoted},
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
    /// A bit for each square.
    is_hole: Vec<u64>,
    /// For the rows and for the columns: whether the file names each.
    is_named: [Vec<bool>; 2],
    /// The names of a past draw that are not on the board, in order, and their places by spelling.
    absent: Vec<Absentee>,
    absent_places: HashMap<String, usize>,
}

struct Absentee {
    name: String,
    /// Whether it came as a row, and as a column.
    is_on: [bool; 2],
}

impl<'a> Found<'a> {
    pub fn new(labelled: &'a Labelled, numbers: Numbers, kind: HoleKind) -> Self {
        let [rows, columns] = Directory::of(labelled);
        let is_hole = vec![0; (rows.len * columns.len).div_ceil(64)];
        Self {
            is_named: [vec![false; rows.len], vec![false; columns.len]],
            rows,
            columns,
            kind,
            numbers,
            pairs: 0,
            skipped: Vec::new(),
            is_hole,
            absent: Vec::new(),
            absent_places: HashMap::new(),
        }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.rows.knows(name) || self.columns.knows(name)
    }

    #[inline]
    pub fn has(&self, (row, column): Square) -> bool {
        let square = row * self.columns.len + column;
        self.is_hole[square / 64] >> (square % 64) & 1 == 1
    }

    pub fn add_square(&mut self, (row, column): Square) {
        let square = row * self.columns.len + column;
        self.is_hole[square / 64] |= 1 << (square % 64);
    }

    fn holes(&self) -> usize {
        self.is_hole.iter().map(|word| word.count_ones() as usize).sum()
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
        let lines = [&self.rows, &self.columns][side];
        if is_nobody(name) && !lines.knows(name) && lines.has_labels() {
            return Ok(None);
        } else if self.kind == HoleKind::Holes || !lines.lacks(name, numbers) {
            let line = lines.find(name, numbers)?;
            self.is_named[side][line] = true;
            return Ok(Some(line));
        }
        refuse_lossy(name)?;
        let place = *self.absent_places.entry(folded(name)).or_insert_with(|| {
            self.absent.push(Absentee { name: name.to_owned(), is_on: [false; 2] });
            self.absent.len() - 1
        });
        self.absent[place].is_on[side] = true;
        Ok(None)
    }

    /// The names that are not on the board but nearly are, each with the name that it may mean.
    pub fn near_misses(&self) -> Vec<(&str, &str)> {
        (0..2)
            .filter(|_| !self.absent.is_empty())
            .flat_map(|side| self.near_misses_on(side))
            .collect()
    }

    /// Refuses a draw of which nothing is left.
    pub fn refuse_strangers(&self) -> Result<()> {
        if self.absent.is_empty() || self.holes() > 0 {
            return Ok(());
        }
        let what =
            format!("no pair is left without {}, who are not on the board", self.absentees());
        Err(Failure::new(what, "give an earlier draw among these people").at(Place::line(1)))
    }

    /// A name is a near miss for one which the file does not otherwise have. In a whole draw
    /// everyone is on both sides, so there it is enough that each of the two is on just one.
    fn near_misses_on(&self, side: usize) -> Vec<(&str, &str)> {
        let [own, other] = [side, 1 - side].map(|side| [&self.rows, &self.columns][side]);
        let is_named_across = |line: usize| {
            let across = own.labels.get(line).filter(|name| other.knows(name));
            let across = across.and_then(|name| other.find(name, Numbers::Labels).ok());
            across.is_some_and(|line| self.is_named[1 - side][line])
        };
        let named = || (0..own.len).filter(|&line| self.is_named[side][line]);
        let is_whole_draw =
            2 * named().filter(|&line| is_named_across(line)).count() >= named().count().max(1);
        let unnamed = own.labels.named().chain(own.labels.aliases());
        let near = NearNames::new(&mut unnamed.filter(|&(line, _)| !self.is_named[side][line]));
        let absent = self.absent.iter().filter(|it| it.is_on[side]);
        Vec::from_iter(absent.filter_map(|Absentee { name, is_on }| {
            let is_one_sided = is_whole_draw && !is_on[1 - side];
            let meant =
                near.of(name).into_iter().find(|&line| is_one_sided || !is_named_across(line))?;
            Some((name.as_str(), own.labels.get(meant)?))
        }))
    }

    fn absentees(&self) -> String {
        let names: Vec<String> =
            self.absent.iter().take(NAMED).map(|it| quoted(&it.name)).collect();
        names.join(", ") + if self.absent.len() > NAMED { " and others" } else { "" }
    }

    pub fn note(&self, file: &str) -> Option<String> {
        let skipped =
            self.skipped.first().map(|first| lines_from(first, self.skipped.len(), "line"));
        let left = format!("the pairs of those who are not on the board: {}", self.absentees());
        let skipped: Vec<String> =
            skipped.into_iter().chain(self.absent.first().and(Some(left))).collect();
        let holes = counted(self.holes(), "hole");
        (!skipped.is_empty())
            .then(|| format!("read {holes} from {file}, and skipped {}", skipped.join("; and ")))
    }
}
