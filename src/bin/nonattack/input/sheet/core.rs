//! The marks of a sheet, and its core: the least rectangle around them.
//!
//! ```text
//! Who    0    1    2        A first line with marks in it is labels only if its cells all differ,
//! Ann  [ 1    1    0 ]      and an empty corner or a word shows that it names the others.
//! Bo   [ 0    1    1 ]
//! ```

use super::{
    cells::Sheet,
    side::{Side, distinct},
    words::Word,
};
use crate::{
    failure::{Result, quoted},
    input::{
        marks::{Marks, is_like_a_mark},
        text::spelling::is_number,
        tokens::{Area, Axis},
    },
};

/// Only so many first lines can hold a mark and yet be labels. It bounds the work.
const MOST_LABEL_LINES: usize = 16;

/// Those that were named, or else the standard pair with the most cells. If one side is named, the
/// other is the one other text among them.
pub fn marks(sheet: &Sheet, given: Option<&Area>) -> Result<Marks> {
    let named = &sheet.form.marks;
    if named.are_open() {
        let tally = sheet.tally(given.unwrap_or(&sheet.whole()));
        let cells = |it: &Marks| -> usize {
            tally.iter().filter(|(word, _)| it.shows(&word.spelling)).map(|it| it.1).sum()
        };
        let best = named.with_standard_pairs().max_by_key(cells);
        return Ok(best.filter(|best| cells(best) > 0).unwrap_or_else(|| named.clone()));
    } else if named.open_sides().is_empty() || named.rest.is_some() {
        return Ok(named.clone());
    }
    let other = match given {
        Some(area) => commonest_other(sheet, area),
        // The empty cell shows no core, so every text past the labels is among the marks.
        None if named.all().eq([""]) => only_other(sheet)?,
        // A core with no other text may be a solid block of "yes", with each "no" outside it.
        None => of(sheet).and_then(|core| {
            commonest_other(sheet, &core).or_else(|| {
                commonest_other(sheet, &past_labels(sheet))
                    .filter(|it| is_like_a_mark(&it.spelling))
            })
        }),
    };
    Ok(named.completed(&[other.map_or("", |word| word.written)]))
}

/// The words of an area that could be a mark, but are none yet.
fn others<'a>(sheet: &'a Sheet, area: &Area) -> Vec<(&'a Word<'a>, usize)> {
    let can_be_a_mark = |word: &Word| sheet.can_have_empty_marks() || word.is_text();
    Vec::from_iter(
        sheet.tally(area).into_iter().filter(|(it, _)| it.meaning.is_none() && can_be_a_mark(it)),
    )
}

fn commonest_other<'a>(sheet: &'a Sheet, area: &Area) -> Option<&'a Word<'a>> {
    others(sheet, area).into_iter().rev().max_by_key(|&(_, cells)| cells).map(|(word, _)| word)
}

fn only_other<'a>(sheet: &'a Sheet) -> Result<Option<&'a Word<'a>>> {
    match (&others(sheet, &past_labels(sheet))[..], &others(sheet, &sheet.whole())[..]) {
        ([(word, _)], _) | ([], [(word, _)]) => Ok(Some(word)),
        ([], _) => Ok(None),
        ([(one, _), (other, _), ..], _) => {
            let what = format!(
                "{} may be a mark as {} is, or a label",
                quoted(other.written),
                quoted(one.written)
            );
            let cure = "name the other marks too; or name the board with --cells, and give --rest usable or --rest blocked";
            Err(sheet.document.refusal(other.written, what, cure))
        }
    }
}

/// What is left without the titles, the first row below them, and the first column.
pub fn past_labels(sheet: &Sheet) -> Area {
    let (height, width) = (sheet.rows.len(), sheet.whole().columns.end);
    let is_header =
        |&at: &usize| !sheet.is_empty(Axis::Row, at) && !sheet.is_one_cell(Axis::Row, at);
    Area {
        rows: (0..height).find(is_header).map_or(height, |header| header + 1)..height,
        columns: 1..width,
    }
}

/// `None` if no cell is a mark. Where every mark is the empty cell, it is the first of them.
pub fn of(sheet: &Sheet) -> Option<Area> {
    let mut limit = sheet.whole();
    let Some(mut core) = around_marks(sheet, &limit) else {
        let inner = past_labels(sheet);
        let top = inner.rows.clone().find(|&at| sheet.rows[at].len > 0)?;
        let is_all_empty = matches!(sheet.tally(&inner)[..], [(word, _)] if !word.is_text());
        return (is_all_empty && sheet.has_empty_mark())
            .then_some(Area { rows: top..top + 1, columns: 1..2 });
    };
    for _ in 0..MOST_LABEL_LINES {
        let is_labels = |&axis: &Axis| names_the_others(&Side::of(sheet, axis, &core));
        let Some(axis) = Axis::BOTH.into_iter().find(is_labels) else { break };
        limit = limit.with(axis, core.lines(axis).start + 1..limit.lines(axis).end);
        core = around_marks(sheet, &limit)?;
    }
    Some(core)
}

fn around_marks(sheet: &Sheet, within: &Area) -> Option<Area> {
    let in_row = |row: usize| {
        let mut anchors = (within.columns.start..sheet.rows[row].words.len())
            .filter(|&at| sheet.word(row, at).is_anchor);
        let first = anchors.next()?;
        Some(Area { rows: row..row + 1, columns: first..anchors.next_back().unwrap_or(first) + 1 })
    };
    within.rows.clone().filter_map(in_row).reduce(|above, row| Area {
        rows: above.rows.start..row.rows.end,
        columns: above.columns.start.min(row.columns.start)..above.columns.end.max(row.columns.end),
    })
}

/// Whether the first line of a side, such as `Who,0,1,2`, is a line of labels.
fn names_the_others(side: &Side) -> bool {
    let (sheet, axis, first) = (side.sheet, side.axis, side.own.start);
    let (cells, texts) = (Vec::from_iter(side.cells(first)), side.texts(first));
    let corner = side.label_lines.iter().chain(&side.across).next().copied().unwrap_or(0);
    let starts_empty = |&at: &usize| {
        !sheet.is_empty(axis, at) && sheet.along(axis, at, corner).spelling.is_empty()
    };
    let has_empty_corner = side.own.clone().filter(starts_empty).eq([first])
        && (!texts.is_empty() || !sheet.has_empty_mark() || side.across[0] > 0);
    let has_a_word =
        texts.iter().chain([&side.label(first)]).any(|it| !it.is_empty() && !is_number(it));
    let is_no_slip = texts.len() > 1 || cells.len() > 2 && side.counts_up(first);
    let all_differ = cells.len() > 1 && distinct(&cells) == cells.len();
    side.own.len() > 1 && all_differ && (has_empty_corner || has_a_word && is_no_slip)
}
