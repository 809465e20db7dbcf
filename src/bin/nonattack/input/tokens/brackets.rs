//! Finds the rows of a nested list or a printed matrix.
//!
//! ```text
//! array([[1, 0],     {{1, 0}, {0, 1}}     [1 0]     [1 0; 0 1]
//!        [0, 1]])                         [0 1]
//! ```

use std::borrow::Cow;

use super::{dialect::Dialect, markup::Markup};
use crate::failure::{Failure, Place, Result, quoted};

/// No printed matrix is nested deeper.
const MAX_DEPTH: usize = 4;

/// Titles and calls have no more brackets than this before a matrix. It bounds the work.
const MAX_BRACKETS_BEFORE: usize = 32;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Where the brackets of a matrix start, if they hold all of a text but its titles. `is_entry` says
/// what may come first in them.
pub fn start(text: &str, is_entry: &dyn Fn(&str) -> bool) -> Option<usize> {
    let last = text.lines().rfind(|line| !line.trim().is_empty() && !Markup::is_fence(line))?;
    // pandas ends a long print with its size.
    let ends_like_one = !last.ends_with(" columns]")
        && last.trim_end_matches([' ', '\t', ',', ';']).ends_with(CLOSERS);
    let is_start = |&at: &usize| {
        let lead = text[..at].rsplit('\n').next().unwrap_or_default().trim();
        let inside = text[at + 1..].trim_start();
        // A parenthesis after a name, or before another kind of bracket, belongs to a call.
        let is_call = text[at..].starts_with('(')
            && (lead.ends_with(char::is_alphanumeric) || inside.starts_with(['[', '{']));
        let is_in_a_cell = lead.contains([',', ';', '\t', '|']) && !lead.contains('(');
        let entries =
            inside.trim_start_matches(|it: char| OPENERS.contains(&it) || it.is_whitespace());
        let first =
            entries.split([' ', '\t', '\n', ',', ';', ']', '}', ')']).next().unwrap_or_default();
        let has_entries = first.is_empty() || first.starts_with(['"', '\'']) || is_entry(first);
        let is_whole_row = || {
            let after = inside.split_once(CLOSERS).map_or("", |(_, after)| after);
            let after = after.trim_start_matches([' ', '\t', ',', ';']);
            let is_first = lead.is_empty() || lead.ends_with(['=', '(']);
            is_first
                && ends_like_one
                && (after.starts_with(OPENERS) || after.starts_with('\n') || is_trailer(after))
        };
        !is_call && !is_in_a_cell && has_entries && (inside.starts_with(OPENERS) || is_whole_row())
    };
    text.match_indices(OPENERS).map(|(at, _)| at).take(MAX_BRACKETS_BEFORE).find(is_start)
}

/// Passes on each row of the matrix at `start`, and returns where the matrix ends.
pub fn rows<'a>(text: &'a str, start: usize, add: &mut dyn FnMut(&'a str)) -> Result<usize> {
    let failure = |at, what: &str| {
        Err(Failure::new(what, "give one list of rows, such as [[1, 0], [0, 1]]")
            .at(Place::of(text, at)))
    };
    // Each open bracket's offset and closer.
    let mut open: Vec<(usize, char)> = Vec::new();
    let mut row_depth = None;
    let mut last_bracket = start;
    let mut lists_closed = false;
    for (at, bracket) in
        text[start..].match_indices(|it| OPENERS.contains(&it) || CLOSERS.contains(&it))
    {
        let at = start + at;
        let bracket = char::from(bracket.as_bytes()[0]);
        let since = (last_bracket + 1).min(at)..at;
        let ends_a_row = CLOSERS.contains(&bracket)
            && open.last().is_some_and(|&(from, _)| from == last_bracket);
        let stray = text[since.clone()].trim_start_matches([' ', '\t', '\n', ',', ';']);
        if open.is_empty()
            && at > start
            && (lists_closed || !stray.is_empty() || CLOSERS.contains(&bracket))
        {
            break;
        }
        if !ends_a_row && stray.starts_with("...") {
            return Err(Failure::new("the matrix was shortened", "save all of it")
                .at(Place::of(text, at - stray.len())));
        } else if !ends_a_row && !stray.is_empty() {
            return failure(
                at - stray.len(),
                &format!("{} is outside every row", quoted(stray.trim_end())),
            );
        }
        if let Some(kind) = OPENERS.iter().position(|&opener| opener == bracket) {
            if open.len() == MAX_DEPTH {
                return failure(at, "these brackets are nested deeper than a board needs");
            }
            open.push((at, CLOSERS[kind]));
        } else if open.pop().is_none_or(|(_, closer)| closer != bracket) {
            return failure(
                at,
                &format!("this '{bracket}' does not match the bracket that is open"),
            );
        } else if !ends_a_row {
            lists_closed = true;
        } else if lists_closed || *row_depth.get_or_insert(open.len()) != open.len() {
            return failure(last_bracket, "this row is not in the same list as those before it");
        } else if open.is_empty() && may_be_rows(&text[since.clone()]) {
            let what = "these lines may be the rows of a matrix, or one long row";
            let cure = "end each row with a semicolon, or put the one row on one line";
            return Err(Failure::new(what, cure).at(Place::of(text, last_bracket)));
        } else {
            // As MATLAB has it, a semicolon ends a row.
            text[since].split(';').for_each(&mut *add);
        }
        last_bracket = at;
    }
    match open.last() {
        Some(&(at, _)) => failure(at, "this bracket is never closed"),
        None => Ok(last_bracket + 1),
    }
}

/// Whether the lines in one pair of brackets are equally long, and no punctuation ends any of them.
/// MATLAB would take them for rows, and NumPy wraps a long row so.
fn may_be_rows(inside: &str) -> bool {
    let lines = inside.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut lens = lines.clone().map(|line| Dialect::List.cells(line).len());
    let first = lens.next();
    lens.clone().next().is_some()
        && lens.all(|len| Some(len) == first)
        && !lines.clone().any(|line| line.ends_with([',', ';']))
}

/// Whether text after a matrix is only the end of the call that makes it, as in `, dtype=int8)`.
pub fn is_trailer(text: &str) -> bool {
    let rest = text.trim_start_matches([' ', '\t', '\n', ',', ';', ')']);
    let is_argument =
        rest.split_once('=').is_some_and(|(name, _)| name.chars().all(char::is_alphabetic));
    rest.is_empty() || is_argument && rest.trim_end().ends_with(')') && !rest.contains(['[', '{'])
}

/// Blanks the wrapping of NumPy's scalars, as in `np.int64(1)` and `np.True_`. All else stays put.
pub fn without_scalar_types(text: &str) -> Cow<'_, str> {
    if !text.contains("np.") {
        return text.into();
    }
    let unwrapped = |piece: &str| {
        let name = piece.find(|it: char| !it.is_ascii_alphanumeric())?;
        let rest = &piece[name..];
        if let ("True" | "False", Some(rest)) = (&piece[..name], rest.strip_prefix('_')) {
            return Some(format!("   {} {rest}", &piece[..name]));
        }
        let (value, rest) = rest.strip_prefix('(')?.split_once(')')?;
        (!value.contains(OPENERS)).then(|| format!("{}{value} {rest}", " ".repeat(name + 4)))
    };
    let mut pieces = text.split("np.");
    let first = pieces.next().map(str::to_owned);
    first
        .into_iter()
        .chain(pieces.map(|it| unwrapped(it).unwrap_or_else(|| format!("np.{it}"))))
        .collect()
}
