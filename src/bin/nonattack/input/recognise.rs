//! Tells a file of judge input from a board file, when the command line does not say.

use nonattack::Piece;

use super::{
    form::Form,
    sheet::{self, SUSPICIONS},
    text::Text,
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
        let cure =
            "for a board, add K or --format text; for judge input, use `nonattack kings < FILE`";
        return Err(Failure::new(what, cure));
    }
    Ok(starts_like_sgu(text))
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn as_board(text: &str) -> Option<Reading> {
    sheet::read(text.into(), &Form::plain(Piece::Rook), SUSPICIONS).ok()
}

/// Whether the text holds nothing but marks.
fn is_bare_board(text: &str) -> bool {
    let rows: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    as_board(&rows.join("\n")).is_some_and(|reading| reading.note.is_none())
}

/// After any empty cases come `-1 -1`, or n and k and then a cell. If the cell is damaged, n and k
/// alone on a line will do, unless they stand above a board in other marks.
fn starts_like_poj(text: &str) -> bool {
    let rest =
        text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '-' || it.is_whitespace());
    let numbers: Vec<&str> = text[..text.len() - rest.len()].split_whitespace().collect();
    let starts_a_case =
        match numbers.chunks(2).skip_while(|case| case[0] == "0").collect::<Vec<_>>()[..] {
            [["-1", "-1"], ..] => true,
            [[_, _]] => rest.starts_with(['#', '.', '…']),
            _ => false,
        };
    let is_side = |word| is_number(word) && word != "0" && word != "1";
    let is_heading = |words: Vec<_>| matches!(words[..], [n, k] if is_side(n) && is_number(k));
    starts_a_case || lines(text).next().is_some_and(is_heading) && as_board(text).is_none()
}

/// The words of each line that has any.
fn lines(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
}

/// The first line is one or two numbers, and neither it nor the rest is more like a board.
fn starts_like_sgu(text: &str) -> bool {
    let mut lines = lines(text);
    let is_query = |words: &[&str]| words.len() <= 2 && words.iter().all(|word| is_number(word));
    let Some(first) = lines.next().filter(|words| is_query(words)) else { return false };
    let rest_are_queries = lines.all(|words| is_query(&words) && !is_packed_row(&words));
    !is_packed_row(&first) && (rest_are_queries || as_board(text).is_none())
}

fn is_packed_row(words: &[&str]) -> bool {
    matches!(words, [row] if row.len() > 2 && row.trim_matches(['0', '1']).is_empty())
}

/// Whether the text, which is a board, is also queries with 1 ≤ n ≤ 10 and 0 ≤ k ≤ n².
fn is_legal_sgu(text: &str) -> bool {
    let numbers: Option<Vec<usize>> = text
        .split_whitespace()
        .map(|word| word.parse().ok().filter(|number: &usize| number.to_string() == word))
        .collect();
    let is_legal = |query: &[usize]| matches!(*query, [n @ 1..=10, k] if k <= n * n);
    lines(text).all(|words| words.len() <= 2)
        && numbers.is_some_and(|numbers| numbers.chunks(2).all(is_legal))
}
