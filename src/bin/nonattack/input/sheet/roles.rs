//! What each line outside the core is. No line is set aside unless a rule here says so.
//!
//! ```text
//! Spring rota                        a title
//!        Mon  Tue   Wed   Notes      Wed is empty, but is in the board's series
//! Ann  [  x       ]                  Notes is empty too, under a margin word
//! Bo   [       x  ]
//! Cy                                 an empty row with a name, next to the board
//! Total   1    1                     text, under a margin word
//! ```

use nonattack::Piece;

use super::{
    marked::{Marked, distinct},
    refusals::Doubt,
    side::Side,
};
use crate::input::{
    headings::heads_a_margin,
    marks::Meaning,
    text::spelling::{is_address, is_number},
    tokens::{Area, Axis},
};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Board,
    Spacer,
    Aside,
    /// No rule explains it.
    Unclear,
}

/// Where a line stands, on the way out from the core.
#[derive(Clone, Copy, Default)]
struct Standing {
    is_before: bool,
    /// No line before it has a cell for every crossing line.
    is_outermost: bool,
    /// What lies between it and the board: an empty line, a line that is not the board's, a header.
    is_apart: bool,
    is_past_the_edge: bool,
    is_past_a_header: bool,
}

/// The core with the lines around it that are the board's, and the lines that are unclear.
pub fn grown(marked: &Marked, core: &Area) -> (Area, Vec<Doubt>) {
    // Each side is judged across all of the other, so the rows are judged again at the end.
    let (tall, _) = grown_along(marked, Axis::Row, core);
    let (wide, mut doubts) = grown_along(marked, Axis::Column, &tall);
    let (area, rows) = grown_along(marked, Axis::Row, &wide.with(Axis::Row, core.rows.clone()));
    doubts.extend(rows);
    (area, doubts)
}

fn grown_along(marked: &Marked, axis: Axis, core: &Area) -> (Area, Vec<Doubt>) {
    let (side, all) = (&Side::of(marked, axis, core), marked.sheet.whole().lines(axis));
    let is_labelled = side.is_labelled();
    let has_cells = |&at: &usize| axis == Axis::Column || !marked.is_one_cell(at);
    let first_full = (0..side.own.start).filter(has_cells).find(|&at| side.is_full(at));
    let (mut area, mut doubts) = (core.clone(), Vec::new());
    let (before, after) = (all.start..side.own.start, side.own.end..all.end);
    for (is_before, outwards) in [(true, Vec::from_iter(before.rev())), (false, after.collect())] {
        let mut standing = Standing { is_before, ..Standing::default() };
        for at in outwards {
            standing.is_outermost = is_before && first_full.is_none_or(|first| at <= first);
            standing.is_apart |=
                axis == Axis::Row && marked.sheet.has_gap_below(at - usize::from(!is_before));
            let role = match side.is_blank(at) {
                true if is_labelled || standing.is_past_the_edge => Role::Spacer,
                true => of_a_blank_line(marked),
                false => role(side, at, standing),
            };
            match role {
                Role::Board if !standing.is_past_the_edge => area = area.reaching(axis, at),
                Role::Board | Role::Unclear => {
                    doubts.push(Doubt { axis, at, may_be: "lie outside the board" })
                }
                Role::Spacer => standing.is_apart = true,
                Role::Aside => {
                    standing.is_past_the_edge = true;
                    standing.is_past_a_header |= is_before && !side.is_empty(at) && has_cells(&at);
                }
            }
        }
    }
    (area, doubts)
}

/// Where the board's own lines have no labels either.
fn of_a_blank_line(marked: &Marked) -> Role {
    match (marked.options.piece, marked.marks.meaning("")) {
        _ if !marked.has_empty_mark() => Role::Spacer,
        // Holes at the edge of a hall change no answer.
        (Piece::King, Some(Meaning::Blocked)) => Role::Board,
        _ => Role::Unclear,
    }
}

fn role(side: &Side, at: usize, standing: Standing) -> Role {
    let marked = side.marked;
    let is_row = side.axis == Axis::Row;
    let is_a_piece =
        |cell: &str| marked.marks.listed_as(cell).is_none() && marked.marks.meaning(cell).is_some();
    if is_row && is_a_title(side, at, standing) {
        Role::Aside
    } else if side.is_empty(at) {
        of_an_empty_line(side, at, standing)
    } else if side.cells(at).all(is_a_piece) {
        Role::Board
    } else if !side.is_in_series(at) && has_text_aside(side, at, standing) {
        Role::Aside
    } else {
        Role::Unclear
    }
}

/// A title is above the header. Where the empty cell is no mark, a lone cell that stands first or
/// apart can be no row, and so needs none.
fn is_a_title(side: &Side, at: usize, standing: Standing) -> bool {
    let marked = side.marked;
    let is_unpadded = marked.sheet.rows[at].len == 1 || marked.is_prose(at);
    let is_first = standing.is_outermost && (is_unpadded || side.label_lines.is_empty());
    let is_no_row = !marked.has_empty_mark() && (is_first || standing.is_apart && is_unpadded);
    let is_one_cell = marked.is_one_cell(at);
    is_one_cell && is_no_row || standing.is_past_a_header && (is_one_cell || !side.is_full(at))
}

/// It has a label.
fn of_an_empty_line(side: &Side, at: usize, standing: Standing) -> Role {
    let (is_row, has_empty_mark) = (side.axis == Axis::Row, side.marked.has_empty_mark());
    let (is_a_margin, is_beside_a_series) = (heads_a_margin(side.label(at)), side.series.is_some());
    let is_aside = match has_empty_mark {
        true => is_a_margin && is_beside_a_series,
        false => is_a_margin || standing.is_apart || is_beside_a_series && !is_row,
    };
    if side.is_in_series(at) || is_row && has_empty_mark && !standing.is_apart && !is_a_margin {
        Role::Board
    } else if is_aside {
        Role::Aside
    } else {
        Role::Unclear
    }
}

fn has_text_aside(side: &Side, at: usize, standing: Standing) -> bool {
    let (marked, label) = (side.marked, side.label(at));
    let cells = Vec::from_iter(side.cells(at));
    let is_varied = distinct(&cells) > 1;
    let is_labels = standing.is_outermost && (is_varied || side.across.len() == 1);
    let has_empty_corner = standing.is_before && label.is_empty() && side.is_labelled();
    let may_be_weights = cells.iter().all(|it| is_number(it)) && marked.marks.all().any(is_number);
    let is_unlike_marks =
        is_varied || is_address(cells[0]) || !side.is_full(at) && !marked.has_empty_mark();
    let is_notes = side.axis == Axis::Column
        && (is_unlike_marks || standing.is_past_the_edge)
        && !may_be_weights;
    is_labels || has_empty_corner || heads_a_margin(label) || is_notes
}
