//! Reads squares to take off a board: as [`coordinates`], as lines of [`named`] rows and columns, or
//! as one of our own [`draws`].

mod directory;
mod draws;
mod named;

use nonattack::Board;

pub use self::{directory::Directory, named::square_named};
use super::{
    coordinates::{self, Entry},
    document::Document,
    text::Text,
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    labelled::Labelled,
};

const FORM: &str = "give a row and a column on each line, counted from 1";

/// At most this many of those who have left are named.
const NAMED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum HoleKind {
    /// Every name must be on the board.
    Holes,
    /// An earlier draw, in which some may have left since.
    Past,
}

/// What two numbers mean where the board has such labels. Beside a name, a number is a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Positions,
    Labels,
}

/// The holes of one file, as they are found.
struct Found<'a> {
    rows: Directory<'a>,
    columns: Directory<'a>,
    kind: HoleKind,
    numbers: Numbers,
    is_hole: Vec<bool>,
    skipped: Vec<String>,
    /// The names of a past draw that are not on the board.
    absent: Vec<String>,
}

/// The board without the holes, and a note if anything was skipped.
pub fn without_holes(
    labelled: &Labelled,
    numbers: Numbers,
    kind: HoleKind,
    mut file: Text,
) -> Result<(Board, Option<String>)> {
    let name = file.name().to_owned();
    let document = file.read_all()?;
    let found = Found::read(labelled, numbers, kind, document)
        .map_err(|failure| document.blame_encoding(failure).in_file(&name))?;
    let (rows, columns) = labelled.board.size();
    let usable = |row, column| {
        labelled.board.is_usable(row, column) && !found.is_hole[row * columns + column]
    };
    Ok((Board::from_fn(rows, columns, usable)?, found.note(&name)))
}

impl<'a> Found<'a> {
    fn new(labelled: &'a Labelled, numbers: Numbers, kind: HoleKind) -> Self {
        let [rows, columns] = Directory::of(labelled);
        let is_hole = vec![false; rows.len * columns.len];
        Self { rows, columns, kind, numbers, is_hole, skipped: Vec::new(), absent: Vec::new() }
    }

    fn read(
        labelled: &'a Labelled,
        numbers: Numbers,
        kind: HoleKind,
        document: Document,
    ) -> Result<Self> {
        let mut found = Self::new(labelled, numbers, kind);
        if !draws::read(document, &mut found)? {
            let by_position = found.add_coordinates(document);
            let has_names = |text: &str| named::mentions_a_name(text, &found);
            let skips_names = || {
                found
                    .skipped
                    .iter()
                    .any(|line| line.contains(char::is_alphabetic) && has_names(line))
            };
            let is_named = match by_position {
                Ok(()) => skips_names(),
                Err(failure)
                    if !labelled.has_labels()
                        || document.text.contains(['(', '[', '{']) && !has_names(document.text) =>
                {
                    return Err(failure);
                }
                Err(_) => true,
            };
            if is_named {
                found = Self::new(labelled, numbers, kind);
                named::read(document, &mut found)?;
            }
        }
        found.refuse_nothing().map(|()| found)
    }

    fn add_coordinates(&mut self, document: Document) -> Result<()> {
        coordinates::read(document, FORM, &mut |entry| {
            let (text, added) = match entry {
                Entry::Skipped { text, puts_column_first: true } => {
                    let cure = "put the row first, in the header and in every pair";
                    (text, Err(Failure::new("this header puts the column first", cure)))
                }
                Entry::Skipped { text, .. } => {
                    self.skipped.push(text.to_owned());
                    return Ok(());
                }
                Entry::Numbers { text, words } => match words[..] {
                    [row, column] => (text, self.add(row, column, self.numbers)),
                    _ => {
                        (text, Err(Failure::new(format!("{} is not one pair", quoted(text)), FORM)))
                    }
                },
            };
            added.map_err(|failure| failure.at(document.place(text)))
        })?;
        match self.skipped.first() {
            Some(line) if !self.is_hole.contains(&true) && self.absent.is_empty() => {
                let cure = format!("{FORM}; names need a board with labels");
                Err(Failure::new(format!("no line is a hole, from {} on", quoted(line)), cure)
                    .at(Place { line: 1, column: None }))
            }
            _ => Ok(()),
        }
    }

    fn knows(&self, name: &str) -> bool {
        self.rows.knows(name) || self.columns.knows(name)
    }

    /// Takes a square off, unless it is a past pair with someone who has left.
    fn add(&mut self, row: &str, column: &str, numbers: Numbers) -> Result<()> {
        let mut lines = [None; 2];
        for (line, (side, name)) in
            lines.iter_mut().zip([(&self.rows, row), (&self.columns, column)])
        {
            if self.kind == HoleKind::Holes || !side.has_lost(name, numbers) {
                *line = Some(side.find(name, numbers)?);
            } else if self.absent.len() <= NAMED && !self.absent.iter().any(|it| it == name) {
                self.absent.push(name.to_owned());
            }
        }
        if let [Some(row), Some(column)] = lines {
            self.is_hole[row * self.columns.len + column] = true;
        }
        Ok(())
    }

    fn refuse_nothing(&self) -> Result<()> {
        if self.kind == HoleKind::Holes || self.is_hole.contains(&true) {
            return Ok(());
        }
        let what = match self.absent[..] {
            [] => "no line is a pair".to_owned(),
            _ => format!("no pair is left without {}, who are not on the board", self.absentees()),
        };
        Err(Failure::new(what, "give an earlier draw among these people")
            .at(Place { line: 1, column: None }))
    }

    fn absentees(&self) -> String {
        let names: Vec<String> = self.absent.iter().take(NAMED).map(|name| quoted(name)).collect();
        names.join(", ") + if self.absent.len() > NAMED { " and others" } else { "" }
    }

    fn note(&self, file: &str) -> Option<String> {
        let skipped = self.skipped.first().map(|first| {
            format!("{}, from {} on", counted(self.skipped.len(), "line"), quoted(first))
        });
        let left = self
            .absent
            .first()
            .map(|_| format!("the pairs of those who are not on the board: {}", self.absentees()));
        let skipped: Vec<String> = skipped.into_iter().chain(left).collect();
        let holes = counted(self.is_hole.iter().filter(|&&is_hole| is_hole).count(), "hole");
        (!skipped.is_empty())
            .then(|| format!("read {holes} from {file}, and skipped {}", skipped.join("; and ")))
    }
}
