//! Finds a row or a column by its name or its number.

use std::{collections::HashMap, mem};

use super::{
    text::spelling::{
        folded, is_accent, is_garbled, may_differ_only_in_encoding, outline, refuse_lossy,
    },
    tokens::coordinates,
};
use crate::{
    board::{Labelled, Labels},
    failure::{Failure, Result, printable, quoted},
};

/// What two numbers mean where the board has such labels. Beside a name, a number is a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Positions,
    Labels,
}

/// Names are compared for nearness by this many characters.
const COMPARED: usize = 64;

/// The lines along one side of a board, by name.
pub struct Directory<'a> {
    side: &'static str,
    pub len: usize,
    labels: &'a Labels,
    /// `None` for a name that two lines have.
    lines: HashMap<String, Option<usize>>,
}

impl<'a> Directory<'a> {
    /// A line also goes by its name as text shows it, and by its alias, where no other has that name.
    pub fn new(side: &'static str, labels: &'a Labels, len: usize) -> Self {
        let by_name = |names: &mut dyn Iterator<Item = (usize, String)>| {
            let mut lines = HashMap::new();
            for (line, name) in names {
                lines.entry(name).and_modify(|line| *line = None).or_insert(Some(line));
            }
            lines
        };
        let shown = labels.named().map(|(line, name)| (line, folded(&printable(name, usize::MAX))));
        let mut lines =
            by_name(&mut labels.aliases().map(|(line, it)| (line, folded(it))).chain(shown));
        lines.extend(by_name(&mut labels.named().map(|(line, name)| (line, folded(name)))));
        Self { side, len, labels, lines }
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

    /// Whether a name is one slip from a known one, or is a word of it.
    pub fn has_one_like(&self, name: &str) -> bool {
        self.labels.named().any(|(_, known)| distance(name, known) < (true, 2))
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn knows(&self, name: &str) -> bool {
        self.lines.contains_key(&folded(name))
    }

    /// Whether a name was a label once, and is not just written another way.
    pub fn has_lost(&self, name: &str, numbers: Numbers) -> bool {
        let is_position = coordinates::number(name).is_some()
            && (numbers == Numbers::Positions
                || !self.labels.named().all(|(_, it)| coordinates::number(it).is_some()));
        let is_alike = |(_, known): (usize, &str)| may_differ_only_in_encoding(name, known);
        self.has_labels()
            && !is_position
            && !self.knows(name)
            && !is_garbled(name)
            && !self.labels.named().any(is_alike)
    }

    pub fn find(&self, name: &str, numbers: Numbers) -> Result<usize> {
        let Self { side, len, .. } = *self;
        if coordinates::number(name).is_some()
            && (numbers == Numbers::Positions || !self.knows(name))
        {
            let what = format!("the board has no {side} {name}");
            let cure = format!(
                "give a number from 1 to {len}{}",
                if self.has_labels() { ", or a label" } else { "" }
            );
            return coordinates::index(name, len).ok_or_else(|| Failure::new(what, cure));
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
        let look = outline(name);
        let nearest = self
            .labels
            .named()
            .min_by_key(|(_, known)| (outline(known) != look, distance(name, known)));
        match nearest {
            None => format!("the {}s have no labels, so give a number", self.side),
            _ if !name.is_ascii() && self.labels.named().any(|(_, known)| is_garbled(known)) => {
                "the board's names are not UTF-8, so save its file as UTF-8".to_owned()
            }
            Some((_, known)) => format!(
                "the nearest name is {}{}",
                quoted(known),
                hidden_difference(name, known).unwrap_or_default()
            ),
        }
    }
}

/// The code points in which two names differ, if they are few and a screen may hide them.
fn hidden_difference(name: &str, known: &str) -> Option<String> {
    const FEW: usize = 3;
    let [name, known] = [name, known].map(|it| folded(it).chars().collect::<Vec<char>>());
    let same = name.iter().zip(&known).take_while(|(a, b)| a == b).count();
    let ends = name[same..]
        .iter()
        .rev()
        .zip(known[same..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let [name, known] = [&name, &known].map(|it| &it[same..it.len() - ends]);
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
