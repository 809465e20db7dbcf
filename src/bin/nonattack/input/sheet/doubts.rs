//! **Advice is safe to follow.** A line with two fair readings is refused, with the option for each.

use super::{
    belonging::Neighbours,
    bounds::Bounds,
    layout::Layout,
    line::{Line, Marked, is_number},
};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        headings::{heads_a_margin, heads_sums},
        tokens::{Area, Axis, Dialect, column_name},
    },
};

pub const NAME_THE_CELLS: &str = "say which cells are the board with --cells";

/// A message lists no more lines than this, so that people read it.
const LISTED: usize = 3;

/// Fewer cells than this, or fewer lines to add, are sums by chance too often.
const FEWEST_SUMS: usize = 3;

pub fn refuse_edges(marked: &Marked, Bounds { area, unclear, widest, .. }: &Bounds) -> Result<()> {
    if unclear.is_empty() {
        return Ok(());
    }
    let is_a_word = |text: &&&str| !is_number(text);
    let words = unclear.iter().flat_map(|line| line.texts.iter().find(is_a_word)).next();
    let marks = words.map(|_| ", and list its marks in --usable or --blocked").unwrap_or_default();
    let has_weights = unclear.iter().any(|line| !line.texts.iter().all(|it| is_a_word(&it)));
    let with = Some((widest, marks)).filter(|_| !has_weights);
    Err(two_readings(marked, unclear, "may be part of the board, or lie outside it", area, with))
}

/// A last line that has marks may still be their sums, or notes.
pub fn refuse_sums(marked: &Marked, Bounds { area, .. }: &Bounds) -> Result<()> {
    if marked.sheet.dialect == Dialect::List {
        return Ok(());
    }
    let without_last =
        |area: &Area, axis: Axis| area.with(axis, area.lines(axis).start..area.lines(axis).end - 1);
    let last_line = |&axis: &Axis| {
        let rest = without_last(area, axis);
        let others = Neighbours::new(marked, axis, &rest);
        let line = others.side.line(rest.lines(axis).end);
        let name = others.side.name(line.at).unwrap_or_default();
        let is_figures = !line.cells.is_empty() && line.cells.iter().all(|cell| is_number(cell));
        let is_enough = others.side.across.len().min(others.side.own.len() + 1) >= FEWEST_SUMS
            || others.side.is_series();
        let adds_up = || {
            is_enough
                && line.is_labelled()
                && !others.is_of_a_kind(&line)
                && others.side.could_be_sums(line.at)
        };
        let is_sums = is_figures && (heads_sums(name) || adds_up());
        (is_sums || !line.texts.is_empty() && line.is_called_a_margin()).then_some(line)
    };
    let axes = Axis::BOTH.iter().filter(|&&axis| area.lines(axis).len() > 1);
    let lines: Vec<Line> = axes.filter_map(last_line).collect();
    if lines.is_empty() {
        return Ok(());
    }
    let without = lines.iter().fold(area.clone(), |area, line| without_last(&area, line.axis));
    let with = Some((area, "")).filter(|_| lines.iter().all(|line| line.texts.is_empty()));
    Err(two_readings(marked, &lines, "may be sums or notes, or part of the board", &without, with))
}

/// An empty line within the board may head a section, or be for sums or notes.
pub fn refuse_inner_notes(marked: &Marked, layout: &Layout) -> Result<()> {
    if marked.sheet.dialect == Dialect::List {
        return Ok(());
    }
    for axis in Axis::BOTH {
        let others = Neighbours::new(marked, axis, &layout.area);
        let is_sums = |&&at: &&usize| others.side.name(at).is_some_and(heads_sums);
        let is_a_note = |line: &Line| match line.cells[..] {
            [] => {
                line.label.is_some_and(heads_a_margin)
                    || axis == Axis::Row && others.signs_of_a_note(line) > 0
            }
            _ => line.cells.iter().all(|cell| is_number(cell)),
        };
        let suspects =
            others.side.own.iter().filter(|at| others.side.is_blank(**at) || is_sums(at));
        if let Some(line) = suspects.map(|&at| others.side.line(at)).find(is_a_note) {
            let (place, name) = described(marked, &line, &layout.area);
            let cells = marked.sheet.as_numbered(&layout.area);
            let cure = format!("if it is a note, remove it; if it is not, give --cells {cells}");
            return Err(
                Failure::new(format!("{name} may be a note, or part of the board"), cure).at(place)
            );
        }
    }
    Ok(())
}

/// `with` is the area that has the lines, and what else that reading needs. None has weights.
fn two_readings(
    marked: &Marked,
    lines: &[Line],
    maybe: &str,
    without: &Area,
    with: Option<(&Area, &str)>,
) -> Failure {
    let described = lines.iter().take(LISTED).map(|line| described(marked, line, without));
    let (places, names): (Vec<Place>, Vec<String>) = described.unzip();
    let [without, all] =
        [without, with.map_or(without, |it| it.0)].map(|it| marked.sheet.as_numbered(it));
    let cure = match (lines, with) {
        ([_], Some((_, more))) => {
            format!(
                "to leave it out, give --cells {without}; to take it in, give --cells {all}{more}"
            )
        }
        ([_], None) => format!(
            "to leave it out, give --cells {without}; if it is part of the board, correct it"
        ),
        (_, Some((_, more))) => format!(
            "{NAME_THE_CELLS}: {without} leaves them all out, and {all} takes them all in{more}"
        ),
        (_, None) => format!("{NAME_THE_CELLS}: {without} leaves them all out"),
    };
    Failure::new(format!("{} {maybe}", names.join(" and ")), cure).at(places[0])
}

/// Where a line passes an area, and its name with what it holds.
fn described(marked: &Marked, line: &Line, area: &Area) -> (Place, String) {
    let sheet = marked.sheet;
    let along = area.lines(line.axis.crossing()).start;
    let (place, name) = match line.axis {
        Axis::Row => {
            (sheet.cell(line.at, along).0, format!("row {}", sheet.rows[line.at].number + 1))
        }
        Axis::Column => (sheet.cell(along, line.at).0, format!("column {}", column_name(line.at))),
    };
    let label = line.label.filter(|label| !label.is_empty());
    let shown: Vec<String> =
        label.into_iter().chain(line.texts.first().copied()).map(quoted).collect();
    match shown[..] {
        [] if line.cells.is_empty() => (place, format!("the empty {name}")),
        [] => (place, name),
        _ => (place, format!("{name} ({})", shown.join(", with "))),
    }
}
