//! Finds the board in a sheet: the least block that holds the marks, without first lines that label
//! it, and with the lines around it whose [role](roles) is to be the board's.

use std::ops::Range;

use super::{
    layout::Layout,
    line::{Line, Marked, Side},
    roles::{self, Role},
    words::Word,
};
use crate::{
    failure::quoted,
    input::{
        judge::Premise,
        tokens::{Area, Axis, column_name},
    },
};

pub const NAME_THE_CELLS: &str = "say which cells are the board with --cells";

/// Only so many lines at the top or left can hold a mark and yet be labels. It bounds the work.
const MAX_SHAVED: usize = 16;

/// More doubts than this would not change what the user is told.
const MAX_DOUBTS: usize = 4;

/// Fewer cells than this, or fewer lines to add, are sums by chance too often.
const FEWEST_SUMS: usize = 3;

pub struct MarkBlock<'a> {
    /// The least area that holds the marks, and the board's.
    pub core: Area,
    pub area: Area,
    /// The lines whose role is in doubt, and those at which the board stops.
    pub edges: Vec<Edge<'a>>,
}

pub struct Edge<'a> {
    pub line: Line<'a>,
    pub role: Role,
}

/// `None` if no cell is a mark.
pub fn find<'a>(marked: &'a Marked) -> Option<MarkBlock<'a>> {
    let mut edges = Vec::new();
    let core = shaved(marked, &mut edges).or_else(|| among_empty_cells(marked))?;
    // Each side is judged across all of the other, so the rows are found again at the end.
    let tall = grown(marked, Axis::Row, &core, &mut Vec::new());
    let wide = grown(marked, Axis::Column, &tall, &mut edges);
    let area = grown(marked, Axis::Row, &wide.with(Axis::Row, core.rows.clone()), &mut edges);
    Some(MarkBlock { core, area, edges })
}

fn shaved<'a>(marked: &'a Marked, edges: &mut Vec<Edge<'a>>) -> Option<Area> {
    let mut block = around_marks(marked, &marked.sheet.whole())?;
    for _ in 0..MAX_SHAVED {
        let axes = Axis::BOTH.into_iter().filter(|&axis| block.lines(axis).len() > 1);
        let firsts: Vec<Edge> = axes.map(|axis| first_line(marked, axis, &block)).collect();
        let is_margin = |edge: &Edge| matches!(edge.role, Role::Margin | Role::LikelyMargin);
        if !firsts.iter().any(is_margin) {
            edges.extend(firsts.into_iter().filter(|edge| edge.role == Role::LikelyBoard));
            break;
        }
        let edge = firsts.into_iter().filter(is_margin).min_by_key(|it| it.role != Role::Margin)?;
        let Line { axis, at, .. } = edge.line;
        block = around_marks(marked, &block.with(axis, at + 1..block.lines(axis).end))?;
        edges.extend(Some(edge).filter(|edge| edge.role == Role::LikelyMargin));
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

/// The first line of a block, as far as the lines after it go. If the crossing first line labels
/// the block too, then their shared cell is a corner, and belongs to neither.
fn first_line<'a>(marked: &'a Marked, axis: Axis, block: &Area) -> Edge<'a> {
    let past_first =
        |area: &Area, axis| area.with(axis, area.lines(axis).start + 1..area.lines(axis).end);
    let crossing = axis.crossing();
    let at = block.lines(axis).start;
    let start = block.lines(crossing).start;
    let rest = past_first(block, axis);
    let other = marked.side(crossing, &past_first(&rest, crossing)).line(start);
    let is_crossed = block.lines(crossing).len() > 1
        && !marked.is_anchor(marked.sheet.word(axis, at, start))
        && (other.is_numbering() || other.all_differ() && other.texts.len() > other.marks());
    let rest = if is_crossed { past_first(&rest, crossing) } else { rest };
    let side = marked.side(axis, &grown(marked, crossing, &rest, &mut Vec::new()));
    let line = side.line(at);
    Edge { role: roles::of_first(&side, &line), line }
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
    let rank = |run: &Area| (sheet.filled_columns[run.columns.start], run.rows.len());
    let best = runs.iter().map(rank).max()?;
    runs.retain(|run| rank(run) == best);
    Some(runs.swap_remove(runs.len() / 2))
}

/// Takes in the lines on each side of a block, up to the first that has text or is a margin.
fn grown<'a>(marked: &'a Marked, axis: Axis, block: &Area, edges: &mut Vec<Edge<'a>>) -> Area {
    let side = marked.side(axis, block);
    let (own, all) = (block.lines(axis), marked.sheet.whole().lines(axis));
    let mut lines = own.clone();
    let mut before = (all.start..own.start).rev();
    let mut after = own.end..all.end;
    for outwards in [&mut before as &mut dyn Iterator<Item = usize>, &mut after] {
        let mut doubts = 0;
        for at in outwards {
            let line = side.line(at);
            let role = roles::of_outer(&side, &line, block);
            let is_inside =
                matches!(role, Role::Board | Role::LikelyBoard) && line.texts.is_empty();
            if is_inside {
                lines = joined(lines, at..at + 1);
            }
            match role {
                Role::Board | Role::Spacer => {}
                _ if !is_inside => {
                    edges.push(Edge { line, role });
                    break;
                }
                _ if doubts == MAX_DOUBTS => {}
                _ => {
                    doubts += 1;
                    edges.push(Edge { line, role });
                }
            }
        }
    }
    block.with(axis, lines)
}

impl MarkBlock<'_> {
    /// An area that the user has given.
    pub fn sure(area: Area) -> Self {
        Self { core: area.clone(), area, edges: Vec::new() }
    }

    /// The board's area, with the lines that are likely the board's though they hold no marks.
    pub fn likeliest(&self) -> Area {
        let likely = self.edges.iter().filter(|edge| edge.role == Role::LikelyBoard);
        likely.fold(self.area.clone(), |area, Edge { line, .. }| {
            area.with(line.axis, joined(area.lines(line.axis), line.at..line.at + 1))
        })
    }

    /// The other ways to read the lines of a board that is laid out so.
    pub fn doubts(&self, marked: &Marked, layout: &Layout) -> Vec<Premise> {
        let edges = self.edges.iter().filter(|edge| edge.role != Role::Margin);
        let mut doubts: Vec<Premise> =
            edges.take(MAX_DOUBTS).map(|Edge { line, .. }| self.other_role(marked, line)).collect();
        for axis in Axis::BOTH {
            let side = marked.side(axis, &self.area);
            let mut others = self.area.lines(axis);
            let last = side.line(others.next_back().unwrap_or_default());
            let is_enough = side.across.len() >= FEWEST_SUMS && others.len() + 1 >= FEWEST_SUMS;
            if is_enough && last.is_labelled() && side.adds_up(last.at, others) {
                let premise = self.other_role(marked, &last);
                doubts.push(Premise { maybe: premise.maybe + ", but its sums", ..premise });
            }
        }
        doubts.extend(inner_note(&marked.side(Axis::Row, &self.area), layout));
        doubts
    }

    /// The reading in which a line at the edge changes sides.
    fn other_role(&self, marked: &Marked, line: &Line) -> Premise {
        let Line { axis, at, .. } = *line;
        let sheet = marked.sheet;
        let own = self.area.lines(axis);
        let (lines, role) = match own.contains(&at) {
            true if at <= self.core.lines(axis).start => (at + 1..own.end, "no part"),
            true => (own.start..at, "no part"),
            false => (joined(own, at..at + 1), "a part"),
        };
        let along = self.area.lines(axis.crossing()).start;
        let (place, name) = match axis {
            Axis::Row => (sheet.cell(at, along).0, format!("row {}", sheet.rows[at].number + 1)),
            Axis::Column => (sheet.cell(along, at).0, format!("column {}", column_name(at))),
        };
        let label = line.label.filter(|it| !it.is_empty()).or(line.texts.first().copied());
        let label = label.map(|it| format!(", with {},", quoted(it))).unwrap_or_default();
        let rest = if line.texts.is_empty() { "" } else { " and --rest blocked or --rest usable" };
        Premise {
            place,
            maybe: format!("{name}{label} may be {role} of the board"),
            cure: NAME_THE_CELLS,
            options: Some(format!(
                "--cells {}{rest}",
                sheet.as_numbered(&self.area.with(axis, lines))
            )),
        }
    }
}

/// A row within the board that is one cell, and may head a section.
fn inner_note(rows: &Side, layout: &Layout) -> Option<Premise> {
    let sheet = rows.marked.sheet;
    let lone = layout.rows.iter().filter(|&&row| sheet.rows[row].len == 1);
    let note = lone
        .map(|&row| rows.line(row))
        .find(|it| it.cells.is_empty() && roles::is_note(rows, it))?;
    let (place, text) = sheet.cell(note.at, 0);
    let maybe = format!("{} may be a note, and no row whose cells are all empty", quoted(text));
    let cure = "remove the line; if not, name the board with --cells";
    Some(Premise { place, maybe, cure, options: None })
}
