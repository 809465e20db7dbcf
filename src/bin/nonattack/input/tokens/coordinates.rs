//! Squares by position: a row and a column on each line, or in each pair of brackets.

use std::ops::Range;

use super::markup::Markup;
use crate::{
    failure::{Failure, Result, quoted},
    input::text::Document,
};

/// No more words than this are needed to tell what a record is.
const WORDS_READ: usize = 16;

/// Edge lists often start with lines of these.
pub const COMMENTS: [char; 2] = ['%', '#'];

/// What one line or pair of brackets holds.
pub struct Entry<'a> {
    pub text: &'a str,
    /// Whole numbers, but for a value after the first two. A title, a header or a comment has none.
    pub numbers: Vec<&'a str>,
    /// Whether it is a header that says so.
    pub puts_column_first: bool,
}

/// Passes on each entry. A value after a bracket, as in `(0, 1)  1`, belongs to it. `cure` says what
/// the entries should be.
pub fn read<'a>(
    document: Document<'a>,
    cure: &str,
    add: &mut dyn FnMut(Entry<'a>) -> Result<()>,
) -> Result<()> {
    let mut text = document.text.trim_start();
    while let Some(comment) = text.lines().next().filter(|line| line.starts_with(COMMENTS)) {
        let words = words(&comment[1..]);
        let puts_column_first = words.len() == 2 && puts_the_column_first(&words);
        add(Entry { text: comment, numbers: Vec::new(), puts_column_first })?;
        text = text[comment.len()..].trim_start();
    }
    let mut has_numbers = false;
    let mut records = records(text).peekable();
    while let Some(record) = records.next() {
        let mut words = words(&text[record.clone()]);
        let entry = text[record.clone()].trim();
        // The last is the end of what SciPy says before its squares.
        if words.is_empty() || entry == ">" {
            continue;
        } else if Markup::is_fence(entry)
            || entry.starts_with("# ") && has_numbers
            || entry == "Coords\tValues"
            || !has_numbers && is_heading(&words)
        {
            let puts_column_first = !has_numbers && puts_the_column_first(&words);
            add(Entry { text: entry, numbers: Vec::new(), puts_column_first })?;
            continue;
        }
        if let Some(word) = words.iter().take(2).find(|word| number(word).is_none()) {
            let what = format!("{} is not a whole number", quoted(word));
            return Err(Failure::new(what, cure).at(document.place(word)));
        }
        let is_value = |next: &Range<usize>| {
            text[record.end..].starts_with(')')
                && matches!(self::words(&text[next.clone()])[..], [word] if word != ">")
        };
        if let Some(value) = records.next_if(is_value) {
            words.extend(self::words(&text[value]));
        }
        has_numbers = true;
        add(Entry { text: entry, numbers: words, puts_column_first: false })?;
    }
    Ok(())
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

fn words(record: &str) -> Vec<&str> {
    let words = record.split([' ', '\t', '\n', ',', ';', '"', '\'']);
    words.filter(|word| !word.is_empty()).take(WORDS_READ).collect()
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
fn is_heading(words: &[&str]) -> bool {
    let numbers = words.iter().filter(|word| word.parse::<f64>().is_ok()).count();
    2 * numbers < words.len() && !words[0].starts_with(|it: char| it.is_ascii_digit())
}

fn puts_the_column_first(words: &[&str]) -> bool {
    let names = |axis: &str, letters: [&str; 3]| {
        words.iter().position(|word| {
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
