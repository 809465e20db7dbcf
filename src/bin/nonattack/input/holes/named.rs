//! Holes by name: a row's name and then one or more columns' names. Numbers are positions.

use std::{collections::HashMap, mem};

use super::numbers;
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        names::{NameLine, Undelimited, name_lines},
        spelling::{blame_encoding, folded, refuse_lossy},
    },
    labelled::{Labelled, Labels},
};

/// Names are compared for nearness by this many characters.
const COMPARED: usize = 64;

/// The lines along one side of a board, by name.
pub struct Directory<'a> {
    side: &'static str,
    len: usize,
    labels: &'a Labels,
    /// `None` for a name that two lines have.
    lines: HashMap<String, Option<usize>>,
}

impl<'a> Directory<'a> {
    /// Of the rows, and of the columns.
    pub fn of(board: &'a Labelled) -> [Self; 2] {
        let (rows, columns) = board.board.size();
        [("row", rows, &board.rows), ("column", columns, &board.columns)].map(
            |(side, len, labels)| {
                let mut lines = HashMap::new();
                for (line, name) in labels.named() {
                    lines.entry(folded(name)).and_modify(|line| *line = None).or_insert(Some(line));
                }
                Self { side, len, labels, lines }
            },
        )
    }

    fn knows(&self, name: &str) -> bool {
        self.lines.contains_key(&folded(name))
    }

    fn find(&self, name: &str) -> Result<usize> {
        let Self { side, len, .. } = *self;
        if numbers::number(name).is_some() {
            let cure = "a number is a position, counted from 1, and never a label";
            return numbers::index(name, len)
                .ok_or_else(|| Failure::new(format!("the board has no {side} {name}"), cure));
        }
        refuse_lossy(name)?;
        let failure = match self.lines.get(&folded(name)) {
            Some(&Some(line)) => return Ok(line),
            Some(None) => Failure::new(
                format!("more than one {side} is called {}", quoted(name)),
                "give its number, or rename one of them",
            ),
            None => {
                let nearest = self.labels.named().min_by_key(|(_, known)| distance(name, known));
                let cure = nearest.map_or(
                    format!("the {side}s have no labels, so give a number"),
                    |(_, known)| format!("the nearest name is {}", quoted(known)),
                );
                Failure::new(format!("no {side} is called {}", quoted(name)), cure)
            }
        };
        Err(blame_encoding(failure, name))
    }
}

/// Whether any name in a text is one of the board's.
pub fn mentions_a_name(text: &str, sides: &[Directory; 2]) -> bool {
    name_lines(text, Undelimited::Words)
        .flat_map(|line| line.names)
        .any(|name| sides.iter().any(|side| side.knows(&name)))
}

/// Passes on each hole, and returns the title and the header that were skipped.
pub fn read(
    text: &str,
    [rows, columns]: &[Directory; 2],
    mut add: impl FnMut(usize, usize),
) -> Result<Vec<String>> {
    let is_known =
        |name: &String| rows.knows(name) || columns.knows(name) || numbers::number(name).is_some();
    let is_header = |line: &NameLine| !line.names.iter().any(is_known);
    let mut lines = name_lines(text, Undelimited::Words).peekable();
    let title = lines.next_if(|line| line.names.len() == 1 && is_header(line));
    let skipped: Vec<NameLine> = title.into_iter().chain(lines.next_if(is_header)).collect();

    let mut holes = 0;
    let mut read = |NameLine { place, names }: &NameLine| {
        let row = rows.find(&names[0]).map_err(|failure| failure.at(*place))?;
        for name in &names[1..] {
            add(row, columns.find(name).map_err(|failure| failure.at(*place))?);
        }
        Ok::<_, Failure>(names.len() - 1)
    };
    for line in lines {
        holes += read(&line)?;
    }
    if holes == 0 {
        skipped.first().map(read).transpose()?;
        let cure = "give a row's name and then columns' names, with commas between them";
        return Err(Failure::new("no line is a hole", cure).at(Place { line: 1, column: None }));
    }
    Ok(skipped.iter().map(|line| line.names.join(", ")).collect())
}

/// How far a name is from a known one: first by whether it is a part of it, then by Levenshtein.
fn distance(name: &str, known: &str) -> (bool, usize) {
    let name = folded(name);
    let known = folded(known);
    let mut costs: Vec<usize> = (0..=known.chars().take(COMPARED).count()).collect();
    for letter in name.chars().take(COMPARED) {
        let mut diagonal = costs[0];
        costs[0] += 1;
        for (at, other) in known.chars().take(COMPARED).enumerate() {
            let cost =
                (diagonal + usize::from(letter != other)).min(costs[at].min(costs[at + 1]) + 1);
            diagonal = mem::replace(&mut costs[at + 1], cost);
        }
    }
    (!known.split(' ').any(|word| word == name), costs[costs.len() - 1])
}
