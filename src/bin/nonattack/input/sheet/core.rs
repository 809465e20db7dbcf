//! The marks of a sheet, and its core: the least rectangle around them.
//!
//! ```text
//! Who    0    1    2        A first line with marks in it is labels only if its cells all differ,
//! Ann  [ 1    1    0 ]      and an empty corner or a word shows that it names the others.
//! Bo   [ 0    1    1 ]
//! ```

use super::{
    GridOptions,
    cells::Sheet,
    marked::{Marked, distinct},
    side::Side,
    words::Word,
};
use crate::{
    failure::{Failure, Result, quoted},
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
pub fn marks(sheet: &Sheet, options: &GridOptions, given: Option<&Area>) -> Result<Marks> {
    let named = &options.marks;
    if named.open_sides().len() == 2 {
        let times = sheet.tally(given.unwrap_or(&sheet.whole()));
        let times = |mark: &str| sheet.words.spelled(mark).map_or(0, |word| times[word.index()]);
        let cells = |marks: &Marks| marks.all().map(times).sum::<usize>();
        let best = named.with_standard_pairs().max_by_key(cells);
        return Ok(best.filter(|best| cells(best) > 0).unwrap_or_else(|| named.clone()));
    } else if named.open_sides().is_empty() || named.rest.is_some() {
        return Ok(named.clone());
    }
    let marked = Marked::new(sheet, options, named.clone());
    let others_in = |area: &Area| {
        let can_be_it = |word: &Word| sheet.can_have_empty_marks() || !word.is_empty();
        let others = sheet.by_frequency(area).into_iter().filter(can_be_it);
        Vec::from_iter(others.filter(|&word| marked.meaning(word).is_none()))
    };
    let others = match given {
        Some(area) => others_in(area),
        None if !named.are_unseen() => {
            // A core with no other text may be a solid block of "yes", with each "no" outside it.
            let is_a_mark = |word: &Word| is_like_a_mark(sheet.words.spelling(*word));
            let beside = || others_in(&past_labels(&marked)).into_iter().take(1).filter(is_a_mark);
            let among = of(&marked).map(|core| others_in(&core));
            among.map_or(Vec::new(), |it| if it.is_empty() { beside().collect() } else { it })
        }
        // The empty cell shows no core, so every text past the labels is among the marks.
        None => {
            let inner = others_in(&past_labels(&marked));
            if let [one, other, ..] = inner[..] {
                let [(_, one), (place, other)] = [one, other].map(|word| sheet.first(word));
                let what =
                    format!("{} may be a mark as {} is, or a label", quoted(other), quoted(one));
                let cure = "name the other marks too; or name the board with --cells, and give --rest usable or --rest blocked";
                return Err(Failure::new(what, cure).at(place.whole_line()));
            }
            let all = others_in(&sheet.whole());
            if inner.is_empty() && all.len() == 1 { all } else { inner }
        }
    };
    Ok(named.completed(&[others
        .iter()
        .take(1)
        .find(|it| !it.is_empty())
        .map_or("", |&it| sheet.first(it).1)]))
}

/// What is left without the titles, the first row below them, and the first column.
pub fn past_labels(marked: &Marked) -> Area {
    let sheet = marked.sheet;
    let is_header = |&at: &usize| !sheet.rows[at].is_empty() && !marked.is_one_cell(at);
    let top = (0..sheet.rows.len()).find(is_header).map_or(sheet.rows.len(), |header| header + 1);
    Area { rows: top..sheet.rows.len(), columns: 1..sheet.width }
}

/// `None` if no cell is a mark. Where every mark is the empty cell, it is the first of them.
pub fn of(marked: &Marked) -> Option<Area> {
    let mut limit = marked.sheet.whole();
    let Some(mut core) = around_marks(marked, &limit) else {
        let Area { rows, columns } = past_labels(marked);
        let first = Area { rows: rows.start..rows.start + 1, columns: 1..2 };
        let is_all_empty = marked.sheet.by_frequency(&Area { rows, columns }) == [Word::EMPTY];
        return (is_all_empty && marked.has_empty_mark()).then_some(first);
    };
    for _ in 0..MOST_LABEL_LINES {
        let is_labels = |&axis: &Axis| names_the_others(&Side::of(marked, axis, &core));
        let Some(axis) = Axis::BOTH.into_iter().find(is_labels) else { break };
        limit = limit.with(axis, core.lines(axis).start + 1..limit.lines(axis).end);
        core = around_marks(marked, &limit)?;
    }
    Some(core)
}

fn around_marks(marked: &Marked, within: &Area) -> Option<Area> {
    let left = within.columns.start;
    let in_row = |at: usize| {
        let words = marked.sheet.rows[at].words.get(left..)?;
        let is_anchor = |word: &Word| marked.is_anchor(*word);
        let columns =
            left + words.iter().position(is_anchor)?..left + words.iter().rposition(is_anchor)? + 1;
        (!marked.is_prose(at)).then_some(Area { rows: at..at + 1, columns })
    };
    within.rows.clone().filter_map(in_row).reduce(|above, row| {
        above
            .reaching(Axis::Row, row.rows.start)
            .reaching(Axis::Column, row.columns.start)
            .reaching(Axis::Column, row.columns.end - 1)
    })
}

/// Whether the first line of a side, such as `Who,0,1,2`, is a line of labels.
fn names_the_others(side: &Side) -> bool {
    let (sheet, axis, first) = (side.marked.sheet, side.axis, side.own.start);
    let (cells, texts) = (Vec::from_iter(side.cells(first)), side.texts(first));
    let corner = side.label_lines.iter().chain(&side.across).next().copied().unwrap_or(0);
    let starts_empty =
        |at: usize| !sheet.is_empty(axis, at) && sheet.word(axis, at, corner).is_empty();
    let has_empty_corner = side.own.clone().filter(|&at| starts_empty(at)).eq([first])
        && (!texts.is_empty() || !side.marked.has_empty_mark() || side.across[0] > 0);
    let has_a_word =
        texts.iter().chain([&side.label(first)]).any(|it| !it.is_empty() && !is_number(it));
    let is_no_slip = texts.len() > 1 || cells.len() > 2 && side.counts_up(first);
    let all_differ = cells.len() > 1 && distinct(&cells) == cells.len();
    side.own.len() > 1 && all_differ && (has_empty_corner || has_a_word && is_no_slip)
}
