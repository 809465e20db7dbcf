//! What the marks mean.

use super::{
    area::Area,
    cells::{Sheet, Word},
};
use crate::{
    failure::{Failure, Result, quoted},
    input::{dialect::Dialect, spelling::canonical},
};

/// The marks that need no option: usable, then blocked. A board keeps to one pair.
const STANDARD: [[&str; 2]; 3] = [["#", "."], ["1", "0"], ["true", "false"]];

/// The marks of each side, in their [`canonical`] spelling. One side may have none.
#[derive(Clone)]
pub struct Marks {
    usable: Vec<String>,
    blocked: Vec<String>,
}

impl Marks {
    /// The marks in two lists with commas, if either is given.
    pub fn from_lists(usable: Option<&str>, blocked: Option<&str>) -> Result<Option<Self>> {
        let side = |list: Option<&str>| -> Vec<String> {
            list.map(|list| list.replace('，', ","))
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

    /// The standard pair that an area has most of. Cells weigh less where labels may be: in the
    /// first column, and towards the top.
    pub fn standard(sheet: &Sheet, area: &Area) -> Self {
        let mut weights = vec![0; sheet.words.len()];
        for (depth, row) in (1_u64..).zip(&sheet.rows[area.rows.clone()]) {
            for (column, word) in
                row.words.iter().enumerate().take(area.columns.end).skip(area.columns.start)
            {
                weights[word.index()] += if column == 0 { depth } else { 4 * depth };
            }
        }
        let weight = |pair: &[&str; 2]| -> u64 {
            let words = sheet.words.iter().zip(&weights);
            words.filter(|(word, _)| pair.contains(&word.as_str())).map(|(_, weight)| weight).sum()
        };
        let [usable, blocked] = STANDARD.into_iter().max_by_key(weight).unwrap_or(STANDARD[0]);
        Self { usable: vec![usable.into()], blocked: vec![blocked.into()] }
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.usable.iter().chain(&self.blocked).map(String::as_str)
    }

    /// Whether a mark is usable, if it is one of these.
    pub fn meaning(&self, mark: &str) -> Option<bool> {
        let is_in = |side: &[String]| side.iter().any(|it| it == mark);
        is_in(&self.usable).then_some(true).or(is_in(&self.blocked).then_some(false))
    }

    /// The [`Marks::meaning`] of each word of a sheet.
    pub fn meanings(&self, sheet: &Sheet) -> Vec<Option<bool>> {
        sheet.words.iter().map(|word| self.meaning(word)).collect()
    }

    /// Whether one side has no mark yet.
    pub fn is_open(&self) -> bool {
        self.usable.is_empty() || self.blocked.is_empty()
    }

    /// Gives a side that has no mark the commonest of these words that is not one already.
    pub fn completed(&self, sheet: &Sheet, words: impl Iterator<Item = Word>) -> Self {
        let mut marks = self.clone();
        let meanings = self.meanings(sheet);
        let can_be_empty = sheet.dialect.has_empty_cells() || sheet.dialect == Dialect::List;
        let unnamed = words
            .filter(|word| meanings[word.index()].is_none() && (can_be_empty || !word.is_empty()));
        if let Some((word, _)) = self.is_open().then(|| sheet.commonest(unnamed)).flatten() {
            let side = if self.usable.is_empty() { &mut marks.usable } else { &mut marks.blocked };
            side.push(sheet.spelling(word).to_owned());
        }
        marks
    }

    /// Whether a word may be a mistyped mark: both are one character, or they are about as long
    /// and start alike.
    pub fn may_be_typo(&self, word: &str) -> bool {
        self.all().any(|mark| match [mark, word].map(|it| it.chars().count()) {
            [1, len] => len == 1,
            [a, b] => a.abs_diff(b) <= 1 && mark.chars().next() == word.chars().next(),
        })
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
