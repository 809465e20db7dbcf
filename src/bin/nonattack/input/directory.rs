//! Finds a row or a column by its name or its number.

use std::{collections::HashMap, mem};

use super::{
    near::{NearNames, differing},
    text::spelling::{bare, folded, is_accent, refuse_lossy},
    tokens::coordinates,
};
use crate::{
    failure::{Failure, Result, printable, quoted},
    labelled::{Labelled, Labels},
};

/// What two numbers mean where the board has such labels. Beside a name, a number is a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Positions,
    Labels,
}

/// Names are compared for nearness by this many characters.
const COMPARED: usize = 64;

/// Spaces and invisible characters make a name no more than this many times as long.
const LOOSEST_SPELLING: usize = 8;

/// The lines along one side of a board, by name.
pub struct Directory<'a> {
    side: &'static str,
    pub len: usize,
    pub labels: &'a Labels,
    /// `None` for a name that two lines have.
    lines: HashMap<String, Option<usize>>,
    /// No spelling of a name has more bytes than this.
    longest: usize,
    are_all_numbers: bool,
    /// The lines in the order in which numbers count them, which passes over aisles.
    counted: Vec<usize>,
}

impl<'a> Directory<'a> {
    /// A line also goes by its name as text shows it, and by its alias, where no other has that name.
    pub fn new(side: &'static str, labels: &'a Labels, len: usize) -> Self {
        let by_name = |names: &mut dyn Iterator<Item = (usize, String)>| {
            let mut lines = HashMap::new();
            for (line, name) in names {
                lines.entry(name).or_insert(Some(line)).take_if(|other| *other != line);
            }
            lines
        };
        let shown = labels.named().map(|(line, name)| (line, folded(&printable(name, usize::MAX))));
        let mut lines =
            by_name(&mut labels.aliases().map(|(line, it)| (line, folded(it))).chain(shown));
        lines.extend(by_name(&mut labels.named().map(|(line, name)| (line, folded(name)))));
        let longest = LOOSEST_SPELLING * (1 + lines.keys().map(String::len).fold(0, usize::max));
        let are_all_numbers = labels.named().all(|(_, it)| coordinates::number(it).is_some());
        let counted = (0..len).filter(|&line| !labels.is_aisle(line)).collect();
        Self { side, len, labels, lines, longest, are_all_numbers, counted }
    }

    /// Of the rows, and of the columns.
    pub fn of(board: &'a Labelled) -> [Self; 2] {
        let (rows, columns) = board.board.size();
        [Self::new("row", &board.rows, rows), Self::new("column", &board.columns, columns)]
    }

    /// Whether some name would pass for a comment.
    pub fn has_hash_names(&self) -> bool {
        self.labels.named().any(|(_, name)| name.starts_with('#') || name.contains(" # "))
    }

    pub fn near_names(&self) -> NearNames {
        NearNames::new(&mut self.labels.named().chain(self.labels.aliases()))
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn knows(&self, name: &str) -> bool {
        name.len() <= self.longest && self.lines.contains_key(&folded(name))
    }

    /// Whether a name can only be that of a line which is not on the board.
    pub fn lacks(&self, name: &str, numbers: Numbers) -> bool {
        let is_position = coordinates::number(name).is_some()
            && (numbers == Numbers::Positions || !self.are_all_numbers);
        self.has_labels() && !is_position && !self.knows(name)
    }

    pub fn find(&self, name: &str, numbers: Numbers) -> Result<usize> {
        let (side, len) = (self.side, self.counted.len());
        if coordinates::number(name).is_some()
            && (numbers == Numbers::Positions || !self.knows(name))
        {
            let what = format!("the board has no {side} {name}");
            let cure = format!(
                "give a number from 1 to {len}{}",
                if self.has_labels() { ", or a label" } else { "" }
            );
            let line = coordinates::index(name, len).map(|place| self.counted[place]);
            return line.ok_or_else(|| Failure::new(what, cure));
        }
        refuse_lossy(name)?;
        match self.lines.get(&folded(name)) {
            Some(&Some(line)) => Ok(line),
            Some(None) => {
                let what = format!("more than one {side} is called {}", quoted(name));
                Err(Failure::new(what, "give its number, or rename one of them"))
            }
            None => Err(Failure::new(
                format!("no {side} is called {}", quoted(name)),
                self.cure_for(name),
            )),
        }
    }

    fn cure_for(&self, name: &str) -> String {
        let look = bare(name);
        let nearest = self
            .labels
            .named()
            .min_by_key(|(_, known)| (bare(known) != look, distance(name, known)));
        match nearest {
            None => format!("the {}s have no labels, so give a number", self.side),
            Some((_, known)) => format!(
                "the nearest name is {}{}",
                quoted(known),
                hidden_difference(name, known).unwrap_or_default()
            ),
        }
    }
}

/// The code points in which two names differ, if they are few and a screen may hide them.
pub fn hidden_difference(name: &str, known: &str) -> Option<String> {
    const FEW: usize = 3;
    let [name, known] = [name, known].map(|it| folded(it).chars().collect::<Vec<char>>());
    let [name, known] = differing(&name, &known);
    let spelled = |part: &[char]| match part {
        [] => "nothing".to_owned(),
        _ => part
            .iter()
            .take(FEW)
            .map(|&it| format!("U+{:04X}", u32::from(it)))
            .collect::<Vec<_>>()
            .join(" "),
    };
    let is_hidden = !name.iter().chain(known).all(char::is_ascii)
        && (name.len().max(known.len()) <= FEW
            || name.iter().chain(known).any(|&it| is_accent(it)));
    is_hidden.then(|| format!(", which has {} where this has {}", spelled(known), spelled(name)))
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
