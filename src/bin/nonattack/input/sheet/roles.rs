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

use super::{cells::Sheet, refusals::Doubt, side::Side};
use crate::input::{
    headings::heads_a_margin,
    marks::Meaning,
    text::spelling::{is_address, is_number},
    tokens::{Area, Axis},
};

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
    /// It is before the core, and no line before it has a cell for every crossing line.
    is_outermost: bool,
    /// What lies between it and the board: an empty line, a line that is not the board's, a header.
    is_apart: bool,
    is_past_the_edge: bool,
    is_past_a_header: bool,
}

/// The core with the lines around it that are the board's, and the lines that are unclear.
pub fn grown(sheet: &Sheet, core: &Area) -> (Area, Vec<Doubt>) {
    // Each side is judged across all of the other, so the rows are judged again at the end.
    let (tall, _) = grown_along(sheet, Axis::Row, core);
    let (wide, columns) = grown_along(sheet, Axis::Column, &tall);
    let (area, rows) = grown_along(sheet, Axis::Row, &wide.with(Axis::Row, core.rows.clone()));
    (area, columns.into_iter().chain(rows).collect())
}

fn grown_along(sheet: &Sheet, axis: Axis, core: &Area) -> (Area, Vec<Doubt>) {
    let (side, all) = (&Side::of(sheet, axis, core), sheet.whole().lines(axis));
    let may_be_a_header = |at: usize| at < side.own.start && !sheet.is_one_cell(axis, at);
    let first_full = (0..side.own.start).find(|&at| may_be_a_header(at) && side.is_full(at));
    let before = Vec::from_iter((all.start..side.own.start).rev());
    let (mut area, mut doubts) = (core.clone(), Vec::new());
    for outwards in [before, Vec::from_iter(side.own.end..all.end)] {
        let mut standing = Standing::default();
        for at in outwards.into_iter().filter(|&at| !sheet.is_spacing(axis, at)) {
            standing.is_outermost = at < side.own.start && at <= first_full.unwrap_or(at);
            match role(side, at, standing) {
                Role::Board if !standing.is_past_the_edge => area = area.reaching(axis, at),
                Role::Board | Role::Unclear => doubts.push(Doubt { axis, at, may: "not belong" }),
                Role::Spacer => standing.is_apart = true,
                Role::Aside => {
                    standing.is_past_the_edge = true;
                    standing.is_past_a_header |= may_be_a_header(at) && !side.is_empty(at);
                }
            }
        }
    }
    (area, doubts)
}

fn role(side: &Side, at: usize, standing: Standing) -> Role {
    let Sheet { form, marks, .. } = side.sheet;
    let is_a_piece = |cell: &&str| marks.meaning(cell).is_some() && !marks.shows(cell);
    // Holes at the edge of a hall change no answer.
    let is_a_hall = form.is_for_kings && marks.meaning("") == Some(Meaning::Blocked);
    let is_no_squares = || standing.is_past_the_edge || !side.may_be_squares(at);
    match side.is_blank(at) {
        true if is_no_squares() || side.is_labelled() => Role::Spacer,
        true if is_a_hall => Role::Board,
        true => Role::Unclear,
        _ if side.axis == Axis::Row && is_a_title(side, at, standing) => Role::Aside,
        _ if side.is_empty(at) => of_an_empty_line(side, at, standing),
        _ if side.cells(at).iter().all(is_a_piece) => Role::Board,
        _ if !side.is_in_series(at) && has_text_aside(side, at, standing) => Role::Aside,
        _ => Role::Unclear,
    }
}

/// A title is above the header. Where the empty cell is no mark, a lone cell that stands first or
/// apart can be no row, and so needs none.
fn is_a_title(side: &Side, at: usize, standing: Standing) -> bool {
    let is_one_cell = side.sheet.is_one_cell(Axis::Row, at);
    let is_unpadded = side.sheet.rows[at].len == 1;
    let is_first = standing.is_outermost && (is_unpadded || side.label_lines.is_empty());
    let is_no_row = !side.sheet.has_empty_mark() && (is_first || standing.is_apart && is_unpadded);
    is_one_cell && is_no_row || standing.is_past_a_header && (is_one_cell || !side.is_full(at))
}

/// It has a label.
fn of_an_empty_line(side: &Side, at: usize, standing: Standing) -> Role {
    let (is_row, has_empty_mark) = (side.axis == Axis::Row, side.sheet.has_empty_mark());
    let (is_a_margin, is_beside_a_series) = (heads_a_margin(side.label(at)), side.series.is_some());
    match has_empty_mark {
        _ if side.is_in_series(at) => Role::Board,
        true if is_row && !standing.is_apart && !is_a_margin => Role::Board,
        true if is_a_margin && is_beside_a_series => Role::Aside,
        false if is_a_margin || standing.is_apart || is_beside_a_series && !is_row => Role::Aside,
        _ => Role::Unclear,
    }
}

fn has_text_aside(side: &Side, at: usize, standing: Standing) -> bool {
    let (sheet, cells) = (side.sheet, side.cells(at));
    let is_varied = side.distinct_cells(at) > 1;
    let is_labels = standing.is_outermost && (is_varied || side.across.len() == 1);
    let may_be_weights = cells.iter().all(|it| is_number(it)) && sheet.marks.all().any(is_number);
    let has_gaps = !side.is_full(at) && !sheet.has_empty_mark();
    let is_notes = is_varied || is_address(cells[0]) || has_gaps || standing.is_past_the_edge;
    let is_column = side.axis == Axis::Column;
    is_labels || side.is_headed_aside(at) || is_column && is_notes && !may_be_weights
}
