//! Tells a file of judge input from a board file, when the command line does not say.

use nonattack::Piece;

use super::{
    form::Form,
    sheet::{self, SUSPICIONS},
    text::Text,
    tokens::coordinates::number,
};
use crate::{
    failure::{Failure, Result},
    labelled::Reading,
};

/// More than any board of two columns takes, and only those can pass for kings queries.
const LOOK_AHEAD_BYTES: u64 = 1 << 19;

/// Whether a file is judge input. Nothing is consumed.
pub fn is_contest_input(piece: Piece, file: &mut Text) -> Result<bool> {
    let is_whole = file.look_ahead(LOOK_AHEAD_BYTES)?;
    let text = file.buffered();
    if piece == Piece::Rook {
        return Ok(starts_like_poj(text));
    }
    if is_whole && is_bare_board(text) {
        if !is_legal_sgu(text) {
            return Ok(false);
        }
        let what = format!("{} is both a board and SGU 223 input", file.name());
        let cure = "for a board, add K or --format text; for judge input, give it as `< FILE`";
        return Err(Failure::new(what, cure));
    }
    Ok(starts_like_sgu(text))
}

fn as_board(text: &str) -> Option<Reading> {
    sheet::read(text.into(), &Form::default(), SUSPICIONS).ok()
}

/// Whether the text holds nothing but marks.
fn is_bare_board(text: &str) -> bool {
    let rows: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    as_board(&rows.join("\n")).is_some_and(|reading| reading.note.is_none())
}

/// After any empty cases come `-1 -1`, or n and k and then a cell. If the cell is damaged, n and k
/// alone on a line will do, unless they stand above a board in other marks.
fn starts_like_poj(text: &str) -> bool {
    let is_numeric = |it: char| it.is_ascii_digit() || it == '-' || it.is_whitespace();
    let rest = text.trim_start_matches(is_numeric);
    let numbers: Vec<&str> = text[..text.len() - rest.len()].split_whitespace().collect();
    let cases = Vec::from_iter(numbers.chunks(2).skip_while(|case| case[0] == "0"));
    let has_a_cell = matches!(cases[..], [[_, _]]) && rest.starts_with(['#', '.', '…']);
    let starts_a_case = has_a_cell || matches!(cases[..], [["-1", "-1"], ..]);
    let is_side = |word: &str| number(word).is_some_and(|side| side != 0.0 && side != 1.0);
    let is_heading = |line: Vec<_>| matches!(line[..], [n, k] if is_side(n) && number(k).is_some());
    starts_a_case || lines(text).next().is_some_and(is_heading) && as_board(text).is_none()
}

/// The words of each line that has any.
fn lines(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| line.split_whitespace().collect())
}

/// The first line is one or two numbers, and neither it nor the rest is more like a board.
fn starts_like_sgu(text: &str) -> bool {
    let mut lines = lines(text);
    let is_query = |words: &[&str]| words.len() <= 2 && words.iter().all(|it| number(it).is_some());
    let Some(first) = lines.next().filter(|words| is_query(words)) else { return false };
    let rest_are_queries = lines.all(|words| is_query(&words) && !is_packed_row(&words));
    !is_packed_row(&first) && (rest_are_queries || as_board(text).is_none())
}

fn is_packed_row(words: &[&str]) -> bool {
    matches!(words, [row] if row.len() > 2 && row.trim_matches(['0', '1']).is_empty())
}

/// Whether the text, which is a board, is also queries with 1 ≤ n ≤ 10 and 0 ≤ k ≤ n².
fn is_legal_sgu(text: &str) -> bool {
    let as_written = |word: &str| word.parse().ok().filter(|it: &usize| it.to_string() == word);
    let numbers: Option<Vec<usize>> = text.split_whitespace().map(as_written).collect();
    let is_legal = |query: &[usize]| matches!(*query, [n @ 1..=10, k] if k <= n * n);
    lines(text).all(|words| words.len() <= 2)
        && numbers.is_some_and(|numbers| numbers.chunks(2).all(is_legal))
}
