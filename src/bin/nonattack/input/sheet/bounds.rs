//! Finds the board in a sheet: the least block that holds the marks, without its [`margins`], and with
//! the lines around it that [belong](super::belonging) to it.

use std::ops::Range;

use super::{
    belonging::Neighbours,
    line::{Line, Marked, Role},
    margins,
    words::Word,
};
use crate::input::tokens::{Area, Axis, Dialect};

/// Only so many lines at the top or left can hold a mark and yet be labels. It bounds the work.
const MAX_MARGINS: usize = 16;

/// More unclear lines on one side than this would not change what the user is told.
const MAX_UNCLEAR: usize = 4;

pub struct Bounds<'a> {
    /// The least area that holds the marks, and the one that is surely the board's.
    pub core: Area,
    pub area: Area,
    /// The first lines outside that which may be the board's too, and the area with all that may.
    pub unclear: Vec<Line<'a>>,
    pub widest: Area,
}

impl<'a> Bounds<'a> {
    /// `None` if no cell is a mark. An area that is `given` is the board, and so is a bracketed matrix.
    pub fn find(marked: &'a Marked, given: Option<&Area>) -> Option<Self> {
        let whole = marked.sheet.whole();
        let is_matrix = marked.sheet.dialect == Dialect::List;
        if let Some(area) = given.or(Some(&whole).filter(|_| is_matrix)) {
            return Some(Self::around(area.clone(), Vec::new()));
        }
        let mut limit = whole;
        let mut unclear = Vec::new();
        let core = without_margins(marked, &mut limit, &mut unclear)
            .or_else(|| among_empty_cells(marked))?;
        // Each side is judged across all of the other, so the rows are found again at the end.
        let tall = grown(marked, Axis::Row, &core, &limit).area;
        let wide = grown(marked, Axis::Column, &tall, &limit);
        let all = grown(marked, Axis::Row, &wide.area.with(Axis::Row, core.rows.clone()), &limit);
        unclear.extend(wide.unclear.into_iter().chain(all.unclear));
        let widest = all.widest.with(Axis::Column, wide.widest.columns);
        let widest = unclear.iter().fold(widest, |area, line| with_line(&area, line));
        Some(Self { core, area: all.area, unclear, widest })
    }

    fn around(area: Area, unclear: Vec<Line<'a>>) -> Self {
        Self { core: area.clone(), widest: area.clone(), area, unclear }
    }
}

/// The block of marks. It moves the `limit` past each first line that is not surely the board's.
fn without_margins<'a>(
    marked: &'a Marked,
    limit: &mut Area,
    unclear: &mut Vec<Line<'a>>,
) -> Option<Area> {
    let mut block = around_marks(marked, limit)?;
    for _ in 0..MAX_MARGINS {
        let axes = Axis::BOTH.into_iter().filter(|&axis| block.lines(axis).len() > 1);
        let firsts = axes.map(|axis| first_line(marked, axis, &block, limit));
        let outside = firsts.filter(|(_, role)| *role != Role::Board);
        let Some((line, role)) = outside.min_by_key(|(_, role)| *role == Role::Unclear) else {
            break;
        };
        *limit = limit.with(line.axis, line.at + 1..limit.lines(line.axis).end);
        unclear.extend(Some(line).filter(|_| role == Role::Unclear));
        block = around_marks(marked, limit)?;
    }
    Some(block)
}

fn around_marks(marked: &Marked, within: &Area) -> Option<Area> {
    let left = within.columns.start;
    let in_row = |at: usize| {
        let words = marked.sheet.rows[at].words.get(left..)?;
        let is_anchor = |word: &Word| marked.is_anchor(*word);
        let (first, last) =
            words.iter().position(is_anchor).zip(words.iter().rposition(is_anchor))?;
        let columns = left + first..left + last + 1;
        (!marked.is_prose(at)).then_some(Area { rows: at..at + 1, columns })
    };
    within.rows.clone().filter_map(in_row).reduce(|above, row| Area {
        rows: above.rows.start..row.rows.end,
        columns: joined(above.columns, row.columns),
    })
}

fn joined(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}

fn with_line(area: &Area, line: &Line) -> Area {
    area.with(line.axis, joined(area.lines(line.axis), line.at..line.at + 1))
}

/// The first line of a block, as far as the lines after it go. If the crossing first line labels
/// the block too, then their shared cell is a corner, and belongs to neither.
fn first_line<'a>(marked: &'a Marked, axis: Axis, block: &Area, limit: &Area) -> (Line<'a>, Role) {
    let past_first =
        |area: &Area, axis| area.with(axis, area.lines(axis).start + 1..area.lines(axis).end);
    let crossing = axis.crossing();
    let at = block.lines(axis).start;
    let start = block.lines(crossing).start;
    let rest = past_first(block, axis);
    let other = marked.side(crossing, &past_first(&rest, crossing)).line(start);
    let is_crossed = block.lines(crossing).len() > 1
        && !marked.is_anchor(marked.sheet.word(axis, at, start))
        && (other.counts_up() || other.all_differ() && other.texts.len() > other.marks());
    let rest = if is_crossed { past_first(&rest, crossing) } else { rest };
    let limit = if is_crossed {
        limit.with(crossing, start + 1..limit.lines(crossing).end)
    } else {
        limit.clone()
    };
    let side = marked.side(axis, &grown(marked, crossing, &rest, &limit).widest);
    let line = side.line(at);
    let role = margins::role(&side, &line);
    (line, role)
}

/// With no mark to be seen, the board starts as the longest run of empty cells in a column. Of
/// equals it is the middle one, since the outer ones may be for addresses or notes.
fn among_empty_cells(marked: &Marked) -> Option<Area> {
    let sheet = marked.sheet;
    let is_padded = |row: &usize| sheet.rows[*row].len > 1 || sheet.width == 1;
    let rows: Vec<usize> = sheet.whole().rows.filter(is_padded).collect();
    let longest_run = |column: usize| {
        let runs = rows.split(|&row| !sheet.rows[row].word(column).is_empty());
        let run = runs.max_by_key(|run| run.len())?;
        Some(Area { rows: *run.first()?..run.last()? + 1, columns: column..column + 1 })
    };
    let columns = (0..sheet.width).filter(|_| marked.has_empty_mark());
    let mut runs: Vec<Area> = columns.filter_map(longest_run).collect();
    let rank = |run: &Area| (!sheet.is_empty(Axis::Column, run.columns.start), run.rows.len());
    let best = runs.iter().map(rank).max()?;
    runs.retain(|run| rank(run) == best);
    Some(runs.swap_remove(runs.len() / 2))
}

/// Takes in the lines on each side of a block, up to a margin or the `limit`.
fn grown<'a>(marked: &'a Marked, axis: Axis, block: &Area, limit: &Area) -> Bounds<'a> {
    let neighbours = Neighbours::new(marked, axis, block);
    let (own, all) = (block.lines(axis), limit.lines(axis));
    let mut bounds = Bounds::around(block.clone(), Vec::new());
    let mut before = (all.start..own.start).rev();
    let mut after = own.end..all.end;
    for outwards in [&mut before as &mut dyn Iterator<Item = usize>, &mut after] {
        let mut unclear = Vec::new();
        for line in outwards.map(|at| neighbours.side.line(at)) {
            let role = neighbours.role(&line, line.at < own.start);
            match role {
                Role::Margin => break,
                Role::Spacer => continue,
                Role::Board | Role::Unclear => bounds.widest = with_line(&bounds.widest, &line),
            }
            if role == Role::Board && unclear.iter().all(|it: &Line| it.texts.is_empty()) {
                bounds.area = with_line(&bounds.area, &line);
                unclear.clear();
            } else if unclear.len() < MAX_UNCLEAR {
                unclear.push(line);
            }
        }
        bounds.unclear.extend(unclear);
    }
    bounds
}
