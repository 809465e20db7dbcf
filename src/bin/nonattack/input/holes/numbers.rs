//! Holes by position: a row and a column each, counted from 1.

use std::ops::Range;

use crate::{
    failure::{Failure, Place, Result, quoted},
    input::text::is_fence,
};

const FORM: &str = "give a row and a column on each line, counted from 1";

/// A word of the text, and its offset.
type Word<'a> = (usize, &'a str);

/// Passes on each hole, and returns the lines that were skipped.
pub fn read(
    text: &str,
    (rows, columns): (usize, usize),
    mut add: impl FnMut(usize, usize),
) -> Result<Vec<&str>> {
    let mut pairs = 0;
    let mut skipped = Vec::new();
    for record in records(text) {
        let words = words(text, &record);
        let failure = |offset, what: String, cure: &str| {
            Err(Failure::new(what, cure).at(Place::of(text, offset)))
        };
        let Some(&(start, _)) = words.first() else { continue };
        if is_fence(&text[record.clone()]) || pairs == 0 && is_heading(&words) {
            if puts_the_column_first(&words) {
                let cure = "put the row first, in the header and in every pair";
                return failure(start, "this header puts the column first".into(), cure);
            }
            skipped.push(text[record].trim());
            continue;
        }
        if let Some((offset, word)) = words.iter().find(|(_, word)| number(word).is_none()) {
            return failure(*offset, format!("{} is not a whole number", quoted(word)), FORM);
        }
        let [(_, row), (_, column)] = words[..] else {
            return failure(
                start,
                format!("{} is not one pair", quoted(text[record].trim())),
                FORM,
            );
        };
        let (Some(row), Some(column)) = (index(row, rows), index(column, columns)) else {
            let what =
                format!("{} is off the {rows} x {columns} board", quoted(text[record].trim()));
            return failure(start, what, FORM);
        };
        add(row, column);
        pairs += 1;
    }
    match skipped.first() {
        Some(line) if pairs == 0 => {
            let cure = format!("{FORM}; names need a board with labels, or --layout groups");
            Err(Failure::new(format!("no line is a hole, from {} on", quoted(line)), cure)
                .at(Place { line: 1, column: None }))
        }
        _ => Ok(skipped),
    }
}

/// The stretches of text that should each hold one pair: what brackets enclose, or else a line.
fn records(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let mut inside = false;
    text.bytes().chain([b')']).enumerate().filter_map(move |(at, byte)| {
        match byte {
            b'(' | b'[' | b'{' => inside = true,
            b')' | b']' | b'}' => inside = false,
            b'\n' if !inside => {}
            _ => return None,
        }
        Some(std::mem::replace(&mut start, at + 1)..at)
    })
}

/// The first words of a record: enough to tell what it is.
fn words<'a>(text: &'a str, record: &Range<usize>) -> Vec<Word<'a>> {
    let mut offset = record.start;
    let pieces = text[record.clone()].split([' ', '\t', '\n', ',', ';', '"', '\'']).map(|word| {
        offset += word.len() + 1;
        (offset - word.len() - 1, word)
    });
    pieces.filter(|(_, word)| !word.is_empty()).take(16).collect()
}

/// A whole number, which a spreadsheet or NumPy may have written as `3.0` or `3e+00`.
pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.fract() == 0.0)
}

/// The index of a line that is counted from 1, if there is such a line.
pub fn index(word: &str, lines: usize) -> Option<usize> {
    number(word)
        .filter(|number| (1.0..=lines as f64).contains(number))
        .map(|number| number as usize - 1)
}

/// A header or a title is mostly words. A pair with a typo or a missing value is not.
fn is_heading(words: &[Word]) -> bool {
    let numbers = words.iter().filter(|(_, word)| word.parse::<f64>().is_ok()).count();
    2 * numbers < words.len() && !words[0].1.starts_with(|it: char| it.is_ascii_digit())
}

fn puts_the_column_first(words: &[Word]) -> bool {
    let names = |axis: &str, letters: [&str; 3]| {
        words.iter().position(|(_, word)| {
            let word = word.to_lowercase();
            letters.contains(&&*word)
                || word.split(['_', '-', '.', '#']).any(|part| part.starts_with(axis))
        })
    };
    match (names("row", ["r", "i", "y"]), names("col", ["c", "j", "x"])) {
        (Some(row), Some(column)) => column < row,
        (row, column) => words.len() == 2 && (row == Some(1) || column == Some(0)),
    }
}
