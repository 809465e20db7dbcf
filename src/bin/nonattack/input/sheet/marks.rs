//! What the marks mean.

use std::{borrow::Cow, cmp::Reverse};

use super::{
    dialect::Dialect,
    rows::{Sheet, Word},
};
use crate::{
    args::{Args, Opt},
    failure::{Failure, Result, quoted},
    input::decode,
};

/// The marks that need no option: usable, then blocked. A board keeps to one pair.
const STANDARD: [[&str; 2]; 3] = [["#", "."], ["1", "0"], ["true", "false"]];

/// The marks of each side, in their [`canonical`] spelling. One side may have none.
#[derive(Clone)]
pub struct Marks {
    pub usable: Vec<String>,
    pub blocked: Vec<String>,
}

impl Marks {
    /// The marks that `--usable` and `--blocked` name, if either is given.
    pub fn named(args: &Args) -> Result<Option<Self>> {
        let list = |option| args.value(option, |text| Ok(text.to_owned()));
        Self::from_lists(list(Opt::Usable)?.as_deref(), list(Opt::Blocked)?.as_deref())
    }

    pub fn from_lists(usable: Option<&str>, blocked: Option<&str>) -> Result<Option<Self>> {
        let side = |list: Option<&str>| -> Vec<String> {
            let plain = list.map(|list| list.chars().filter_map(decode::plain).collect::<String>());
            plain
                .iter()
                .flat_map(|list| list.split(','))
                .map(|mark| canonical(mark.trim()).into())
                .collect()
        };
        let marks = Self { usable: side(usable), blocked: side(blocked) };
        if let Some(both) = marks.usable.iter().find(|mark| marks.blocked.contains(mark)) {
            let what = format!("the mark {} is both --usable and --blocked", quoted(both));
            return Err(Failure::new(what, "name it on one side only"));
        }
        Ok(usable.or(blocked).map(|_| marks))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.usable.iter().chain(&self.blocked).map(String::as_str)
    }

    /// Whether a mark is usable, if it is one of these.
    pub fn meaning(&self, mark: &str) -> Option<bool> {
        let is_in = |side: &[String]| side.iter().any(|it| it == mark);
        is_in(&self.usable).then_some(true).or(is_in(&self.blocked).then_some(false))
    }

    /// The meaning of the one mark that is not named, if only one side is.
    pub fn other_side(&self) -> Option<bool> {
        (self.usable.is_empty() || self.blocked.is_empty()).then_some(self.usable.is_empty())
    }
}

/// One spelling for a cell: in lower case, and with `1.0` and `1.000e+00` as `1`.
pub fn canonical(cell: &str) -> Cow<'_, str> {
    if matches!(cell.as_bytes(), [character] if !character.is_ascii_uppercase()) {
        return cell.into();
    }
    let cell = cell.to_lowercase();
    let (mantissa, exponent) = cell.split_once('e').unwrap_or((&cell, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let is_zeros = |digits: &str| digits.bytes().all(|digit| digit == b'0');
    let is_digit = matches!(whole.as_bytes(), [b'0'..=b'9']) && is_zeros(fraction);
    let exponent = exponent.trim_start_matches(['+', '-']);
    if is_digit && !exponent.is_empty() && is_zeros(exponent) {
        whole.to_owned().into()
    } else {
        cell.into()
    }
}

/// Whether a cell is one of the named marks or, with none named, of the standard ones.
pub fn is_known(cell: &str, named: Option<&Marks>) -> bool {
    let cell = canonical(cell);
    !cell.is_empty()
        && named.map_or(STANDARD.as_flattened().contains(&&*cell), |marks| {
            marks.meaning(&cell).is_some()
        })
}

/// What is taken for a mark while the grid of one sheet is looked for.
#[derive(Clone)]
pub struct Legend {
    pub marks: Marks,
    pub is_named: bool,
    /// Whether each word is a mark. The empty cell is not among them.
    is_mark: Vec<bool>,
    pub empty_is_mark: bool,
}

impl Legend {
    /// If one side has no name, this takes the empty cell for it.
    pub fn new(sheet: &Sheet, named: Option<&Marks>) -> Self {
        let marks = named.cloned().unwrap_or_else(|| standard_pair(sheet));
        let mut is_mark: Vec<bool> =
            sheet.words.iter().map(|word| marks.meaning(word).is_some()).collect();
        let empty_is_mark = std::mem::take(&mut is_mark[Word::EMPTY.index()])
            || marks.other_side().is_some() && matches!(sheet.dialect, Dialect::Delimited(_));
        Self { marks, is_named: named.is_some(), is_mark, empty_is_mark }
    }

    /// Whether the sheet may have a mark that this does not know.
    pub fn is_incomplete(&self) -> bool {
        self.marks.other_side().is_some() || !self.is_named && !self.is_mark.contains(&true)
    }

    /// Takes a word for the side that has no name.
    pub fn with(&self, other: Word) -> Self {
        let mut legend = Self { empty_is_mark: self.marks.meaning("").is_some(), ..self.clone() };
        legend.is_mark[other.index()] = true;
        legend
    }

    pub fn is_mark(&self, word: Word) -> bool {
        self.is_mark[word.index()]
    }

    /// Whether a word may be a mistyped mark: it is about as long, and has about half its letters.
    pub fn may_be_typo(&self, spelling: &str) -> bool {
        self.marks.all().any(|mark| {
            let len = mark.chars().count();
            let shared = mark.chars().filter(|&letter| spelling.contains(letter)).count();
            len.abs_diff(spelling.chars().count()) <= 1 && shared >= len / 2
        })
    }
}

/// The standard pair that the sheet has most of. Cells weigh less where labels may be: in the first
/// column, and towards the top.
fn standard_pair(sheet: &Sheet) -> Marks {
    let mut weights = vec![0; sheet.words.len()];
    for (depth, row) in (1_u64..).zip(&sheet.rows) {
        for (column, word) in row.words.iter().enumerate() {
            weights[word.index()] += if column == 0 { depth } else { 4 * depth };
        }
    }
    let weight = |pair: &[&str; 2]| -> u64 {
        let words = sheet.words.iter().zip(&weights);
        words.filter(|(word, _)| pair.contains(&word.as_str())).map(|(_, weight)| weight).sum()
    };
    let [usable, blocked] = STANDARD.into_iter().max_by_key(weight).unwrap_or(STANDARD[0]);
    Marks { usable: vec![usable.into()], blocked: vec![blocked.into()] }
}

/// The word that comes most often, and how often. Of equals, the empty cell or else the
/// first in the file.
pub fn commonest(sheet: &Sheet, words: impl Iterator<Item = Word>) -> Option<(Word, usize)> {
    let mut tallies = vec![(0_usize, Reverse(Word::EMPTY)); sheet.words.len()];
    words.for_each(|word| tallies[word.index()] = (tallies[word.index()].0 + 1, Reverse(word)));
    tallies.into_iter().max().filter(|&(times, _)| times > 0).map(|(times, word)| (word.0, times))
}
