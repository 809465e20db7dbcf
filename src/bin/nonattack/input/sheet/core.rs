//! The marks of a sheet, and its core: the least rectangle around them.
//!
//! ```text
//! Who    0    1    2        A first line with marks in it is labels only if its cells all differ,
//! Ann  [ 1    1    0 ]      and an empty corner or a word shows that it names the others.
//! Bo   [ 0    1    1 ]
//! ```

use super::{cells::Sheet, side::Side, words::Word};
use crate::{
    failure::Result,
    input::{
        headings::is_an_answer,
        marks::{Marks, STANDARD},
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
        let cells_of = |mark| tally.iter().find(|it| it.0.spelling == mark).map_or(0, |it| it.1);
        let pair = STANDARD.into_iter().max_by_key(|pair| cells_of(pair[0]) + cells_of(pair[1]));
        let present = pair.into_iter().flatten().find(|&mark| cells_of(mark) > 0);
        return Ok(named.completed(present.unwrap_or_default()));
    } else if named.open_sides().is_empty() || named.rest.is_some() {
        return Ok(named.clone());
    }
    let inner = past_labels(sheet);
    // A core with no other text may be a solid block of "yes", with each "no" outside it.
    let is_like_a_mark = |it: &&Word| is_an_answer(&it.spelling) || it.written.chars().count() == 1;
    let beside = || commonest_other(sheet, &inner).filter(is_like_a_mark);
    let other = match given {
        Some(area) => commonest_other(sheet, area),
        None if named.all().eq([""]) => only_other(sheet, &inner)?,
        None => of(sheet).and_then(|core| commonest_other(sheet, &core).or_else(beside)),
    };
    Ok(named.completed(other.map_or("", |word| word.written)))
}

/// Of the words that could be a mark, but are none yet. Of equals, the first.
fn commonest_other<'a>(sheet: &'a Sheet, area: &Area) -> Option<&'a Word<'a>> {
    let mut tally = sheet.tally(area);
    tally.retain(|(it, _)| it.meaning.is_none() && (sheet.can_have_empty_marks() || it.is_text()));
    tally.into_iter().rev().max_by_key(|&(_, cells)| cells).map(|(word, _)| word)
}

/// The empty cell shows no core, so every text past the labels is among the marks.
fn only_other<'a>(sheet: &'a Sheet, inner: &Area) -> Result<Option<&'a Word<'a>>> {
    let texts = |area| Vec::from_iter(sheet.tally(area).into_iter().filter(|it| it.0.is_text()));
    let cure = "name every mark, or give --cells with --rest usable or --rest blocked";
    match (&texts(inner)[..], &texts(&sheet.whole())[..]) {
        ([(word, _)], _) | ([], [(word, _)]) => Ok(Some(word)),
        ([], _) => Ok(None),
        ([.., (it, _)], _) => Err(sheet.document.refusal(it.written, "may be a mark or not", cure)),
    }
}

/// What is left without the titles, the first row below them, and the first column.
pub fn past_labels(sheet: &Sheet) -> Area {
    let Area { rows, columns } = sheet.whole();
    let is_a_title = |at: usize| sheet.is_empty(Axis::Row, at) || sheet.is_one_cell(Axis::Row, at);
    let top = (0..rows.end).find(|&at| !is_a_title(at)).map_or(rows.end, |header| header + 1);
    Area { rows: top..rows.end, columns: 1..columns.end }
}

/// `None` if no cell is a mark. Where every mark is the empty cell, it is the first of them.
pub fn of(sheet: &Sheet) -> Option<Area> {
    let mut limit = sheet.whole();
    let Some(mut core) = around_marks(sheet, &limit) else {
        let inner = past_labels(sheet);
        let top = inner.rows.clone().find(|&at| sheet.rows[at].len > 0)?;
        let is_all_empty = matches!(sheet.tally(&inner)[..], [(word, _)] if word.is_empty());
        let first = Area { rows: top..top + 1, columns: 1..2 };
        return (is_all_empty && sheet.has_empty_mark()).then_some(first);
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
    let mut core: Option<Area> = None;
    for row in within.rows.clone() {
        let columns = within.columns.start..sheet.rows[row].words.len();
        let mut anchors = columns.filter(|&column| sheet.word(row, column).is_anchor);
        for column in [anchors.next(), anchors.next_back()].into_iter().flatten() {
            let so_far = core.unwrap_or(Area { rows: row..row, columns: column..column });
            core = Some(so_far.reaching(Axis::Row, row).reaching(Axis::Column, column));
        }
    }
    core
}

/// Whether the first line of a side, such as `Who,0,1,2`, is a line of labels.
fn names_the_others(side: &Side) -> bool {
    let (sheet, first) = (side.sheet, side.own.start);
    let (cells, texts) = (side.cells(first), side.texts(first));
    let corner = side.label_lines.iter().chain(&side.across).next().copied().unwrap_or(0);
    let used = side.own.clone().filter(|&at| !sheet.is_empty(side.axis, at));
    let has_empty_corner = used.filter(|&at| side.word(at, corner).is_empty()).eq([first])
        && (!texts.is_empty() || !sheet.has_empty_mark() || side.across[0] > 0);
    let is_a_word = |text: &str| !text.is_empty() && !is_number(text);
    let has_a_word = is_a_word(side.label(first)) || texts.iter().any(|text| is_a_word(text));
    let is_no_slip = texts.len() > 1 || cells.len() > 2 && side.counts_up(first);
    let all_differ = cells.len() > 1 && side.distinct_cells(first) == cells.len();
    side.own.len() > 1 && all_differ && (has_empty_corner || has_a_word && is_no_slip)
}
