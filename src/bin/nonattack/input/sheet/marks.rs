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

/// The marks of one sheet, as far as they can be told before its grid is found.
pub struct Legend {
    pub marks: Marks,
    pub is_named: bool,
    /// Whether each word is a mark, the likely unnamed one included.
    is_mark: Vec<bool>,
    /// Whether the empty cell is likely to be a mark.
    pub empty_is_mark: bool,
}

impl Legend {
    pub fn new(sheet: &Sheet, named: Option<&Marks>) -> Self {
        let marks = named.cloned().unwrap_or_else(|| standard_pair(sheet));
        let mut is_mark: Vec<bool> =
            sheet.words.iter().map(|word| marks.meaning(word).is_some()).collect();
        let mut empty_is_mark = std::mem::take(&mut is_mark[Word::EMPTY.index()]);

        // Below the first row with a mark, and right of the first column, there are no labels.
        let first_row =
            sheet.rows.iter().position(|row| row.filled().any(|word| is_mark[word.index()]));
        if marks.other_side().is_some() || first_row.is_none() && named.is_none() {
            let below = first_row.map_or(0, |row| row + 1);
            let columns: Vec<usize> = sheet.used_columns(below).skip(1).collect();
            let rows = sheet.rows[below..].iter().filter(|row| !row.is_empty());
            let inner = rows.flat_map(|row| columns.iter().map(|&column| row.word(column)));
            let can_be_empty = matches!(sheet.dialect, Dialect::Delimited(_)) && named.is_some();
            let candidates =
                inner.filter(|word| !is_mark[word.index()] && (can_be_empty || !word.is_empty()));
            match commonest(sheet, candidates) {
                Some(other) if !other.is_empty() && (first_row.is_some() || named.is_none()) => {
                    is_mark[other.index()] = true
                }
                _ => empty_is_mark |= can_be_empty,
            }
        }
        Self { marks, is_named: named.is_some(), is_mark, empty_is_mark }
    }

    pub fn is_mark(&self, word: Word) -> bool {
        self.is_mark[word.index()]
    }

    /// Whether a word is about as long as a mark, and so may be one that was mistyped.
    pub fn may_be_typo(&self, spelling: &str) -> bool {
        let mut marks = self.marks.usable.iter().chain(&self.marks.blocked);
        marks.any(|mark| mark.chars().count().abs_diff(spelling.chars().count()) <= 1)
    }
}

/// The standard pair that the sheet has most of. Later rows weigh more, being further from titles.
fn standard_pair(sheet: &Sheet) -> Marks {
    let mut weights = vec![0; sheet.words.len()];
    for (weight, row) in (1_u64..).zip(&sheet.rows) {
        row.words.iter().for_each(|word| weights[word.index()] += weight);
    }
    let weight = |pair: &[&str; 2]| -> u64 {
        let words = sheet.words.iter().zip(&weights);
        words.filter(|(word, _)| pair.contains(&word.as_str())).map(|(_, weight)| weight).sum()
    };
    let [usable, blocked] = STANDARD.into_iter().max_by_key(weight).unwrap_or(STANDARD[0]);
    Marks { usable: vec![usable.into()], blocked: vec![blocked.into()] }
}

/// The word that comes most often; of equals, the empty cell or else the first in the file.
pub fn commonest(sheet: &Sheet, words: impl Iterator<Item = Word>) -> Option<Word> {
    let mut tallies = vec![(0_usize, Reverse(Word::EMPTY)); sheet.words.len()];
    words.for_each(|word| tallies[word.index()] = (tallies[word.index()].0 + 1, Reverse(word)));
    tallies.into_iter().max().filter(|&(times, _)| times > 0).map(|(_, word)| word.0)
}
