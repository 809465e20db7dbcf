//! Splits text into lines of names.

use std::{iter, ops::ControlFlow};

use super::{
    quoting::{declared_delimiter, delimited, unescaped},
    text::is_fence,
};
use crate::failure::Place;

/// Of those that split equally many lines, the last is the file's.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The names on one line, none of them empty.
pub struct NameLine {
    pub place: Place,
    pub names: Vec<String>,
}

/// What a line with no delimiter holds, in a file that has none.
#[derive(Clone, Copy, PartialEq)]
pub enum Undelimited {
    OneName,
    Words,
}

pub fn name_lines(text: &str, undelimited: Undelimited) -> impl Iterator<Item = NameLine> {
    let splits = |line: &str, delimiter: char| {
        line.split('"').step_by(2).any(|unquoted| unquoted.contains(delimiter))
    };
    let lines_split = |&delimiter: &char| {
        text.lines().filter(|line| splits(line.trim_start(), delimiter)).count()
    };
    let usual = DELIMITERS.into_iter().max_by_key(lines_split).filter(|it| lines_split(it) > 0);
    let usual =
        declared_delimiter(text).or(usual).or((undelimited == Undelimited::Words).then_some(' '));

    let mut rest = text;
    let mut number = 1;
    let next_line = move || {
        let line = rest.split('\n').next().filter(|_| !rest.is_empty())?;
        let delimiter =
            usual.into_iter().chain(DELIMITERS).find(|&it| splits(line, it)).unwrap_or(',');
        let place = Place { line: number, column: None };
        let mut names = Vec::new();
        let len = delimited(rest, delimiter, &mut |_, name| {
            names.extend(Some(unescaped(name)).filter(|name| !name.is_empty()));
            ControlFlow::Continue(())
        });
        if is_fence(line) || number == 1 && declared_delimiter(line).is_some() {
            names.clear();
        }
        number += 1 + rest[..len].matches('\n').count() as u64;
        rest = rest.get(len + 1..).unwrap_or_default();
        Some(NameLine { place, names })
    };
    iter::from_fn(next_line).filter(|line| !line.names.is_empty())
}
