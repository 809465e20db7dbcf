//! **No mark or number is explained away:** a line with a mark in it is the board's, unless it is a
//! first line that numbers or names the others.
//!
//! ```text
//! Who    0    1    2        counts up, though 0 and 1 are marks
//! Ann  [ 1    1    0 ]
//! X    [ 0    1    1 ]      a name, though it may be a mark too
//! ```

use super::line::{Line, PLAINLY_NAMES, Role, Side, distinct, is_number};
use crate::input::{
    headings::heads_rows,
    kinds::Kind,
    tokens::{Axis, Dialect},
};

/// Numbers that repeat are labels only if so many differ, as the days of two months do.
const PLAINLY_VARIED: usize = 5;

/// The role of the line before those of a side. It has marks.
pub fn role(side: &Side, line: &Line) -> Role {
    if line.counts_up() {
        of_a_numbering(side, line)
    } else if line.is_cornered() && side.is_all_labelled() && !side.is_named_before(line.at) {
        if line.texts.len() > 1 { Role::Margin } else { Role::Unclear }
    } else if line.words > 1 && line.texts.len() >= line.marks() {
        of_names(side, line)
    } else if line.label.is_some_and(heads_rows)
        && line.all_differ()
        && !side.is_named_before(line.at)
    {
        Role::Unclear
    } else {
        Role::Board
    }
}

fn of_a_numbering(side: &Side, line: &Line) -> Role {
    let next = side.line(line.at + 1);
    let is_beside_names = next.marks() == 0 && next.words > 1;
    // A word above numbers or dates differs in kind from them.
    let stands_out = line
        .label
        .is_some_and(|label| side.is_series() && !side.kinds().contains(&Kind::of(label)));
    let is_called_a_margin = line.is_called_a_margin() || line.label.is_some_and(heads_rows);
    // Without an index, pandas writes its numbers with no label at all. A square may be of weights.
    let is_from_pandas = line.axis == Axis::Row
        && side.marked.sheet.dialect == Dialect::Delimited(',')
        && (line.cells[0], line.label) == ("0", None)
        && side.own.len() >= side.across.len();
    match line.texts.len() {
        _ if line.is_cornered() || is_called_a_margin || is_beside_names => Role::Margin,
        0 if !stands_out || side.is_named_before(line.at) => Role::Board,
        0 => Role::Unclear,
        _ if line.is_labelled() && side.is_named_before(line.at) => Role::Unclear,
        1 if !stands_out && !is_from_pandas => Role::Unclear,
        _ => Role::Margin,
    }
}

fn of_names(side: &Side, line: &Line) -> Role {
    let is_numbers = line.texts.iter().all(|text| is_number(text));
    let is_varied = line.all_differ() || distinct(&line.cells) >= PLAINLY_VARIED;
    let is_outermost = !side.is_named_before(line.at);
    if !is_varied || is_numbers && line.label.is_none() {
        Role::Board
    } else if line.is_cornered() || line.is_called_a_margin() {
        Role::Margin
    } else if line.words >= PLAINLY_NAMES && line.texts.len() > line.marks() {
        if is_outermost || !line.is_labelled() { Role::Margin } else { Role::Board }
    } else if is_outermost && line.is_labelled() {
        Role::Unclear
    } else {
        Role::Board
    }
}
