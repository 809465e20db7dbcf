//! Why a sheet has no reading, or two. Each piece of advice is safe to follow.

use std::collections::HashSet;

use super::{cells::Sheet, layout::Layout, side::Side, words::Word};
use crate::{
    failure::{Failure, Result, counted, first_few, quoted},
    input::{
        marks::is_standard,
        text::spelling::{is_number, refuse_lossy},
        tokens::{Area, Axis, column_name},
    },
};

const WEIGHTS_CURE: &str = "a board has no weights, so correct it; labels or sums need a heading. \
    If each line is the row and the column of one square, give --layout squares";
const MARKS_CURE: &str = "say what the marks mean with --usable or --blocked, and where they are with --cells; \
    for a list, say whether it is pairs, groups, a roster, squares or marks with --layout";

/// A line that may be the board's.
pub struct Doubt {
    pub axis: Axis,
    pub at: usize,
    /// What else it may do, as in "may be the sums".
    pub may: &'static str,
}

/// Why there is no board in an area.
pub fn no_marks(sheet: &Sheet, area: &Area) -> Failure {
    let Some((found, _)) = sheet.tally(area).into_iter().find(|(word, _)| word.is_text()) else {
        return Failure::new("the board has no marks", MARKS_CURE);
    };
    let unnamed = Failure::of(found.written, "could mean usable or blocked", MARKS_CURE);
    let mistyped = sheet.form.marks.mistyped(found.written, &|_| false);
    mistyped.unwrap_or(unnamed).at(sheet.document.line_of(found.written))
}

/// A cell that is no mark comes first, since no `--cells` would cure it.
pub fn unless_certain(layout: &Layout, mut doubts: Vec<Doubt>) -> Result<()> {
    let Layout { sheet, area, sides, lines } = layout;
    let mut doubted = HashSet::new();
    doubts.retain(|doubt| doubted.insert((doubt.axis as usize, doubt.at)));
    let [rows, columns] = [0, 1].map(|axis| {
        let mut sure = lines[axis].iter().filter(|&&at| !doubted.contains(&(axis, at)));
        let first = sure.next().unwrap_or(&sides[axis].own.start);
        *first..sure.next_back().unwrap_or(first) + 1
    });
    let without = Area { rows, columns };
    refuse_other_cells(layout, &without)?;
    let Some(first) = doubts.first() else { return Ok(()) };
    let lines = doubts.iter().map(|doubt| (&sides[doubt.axis as usize], doubt.at, doubt.may));
    let doubt = |(side, at, may): (&Side, usize, &str)| format!("{} may {may}", side.described(at));
    let what = first_few(&mut lines.clone().map(doubt));
    let with = doubts.iter().fold(area.clone(), |area, doubt| area.reaching(doubt.axis, doubt.at));
    let is_inner = doubts.iter().any(|doubt| without.lines(doubt.axis).contains(&doubt.at));
    let leaving = if is_inner { "remove it".to_owned() } else { format!("give --cells {without}") };
    let taking = match lines.clone().find_map(|(side, at, _)| side.texts(at).first().copied()) {
        None => format!("give --cells {with}"),
        Some(text) if may_be_a_weight(sheet, text) => format!("correct {}", quoted(text)),
        Some(text) => format!("give --cells {with} and {}", sheet.marks.to_add(text)),
    };
    let cure = match lines.clone().any(|(side, at, _)| is_bare_weights(side, at)) {
        true => WEIGHTS_CURE.to_owned(),
        false => format!("to leave that out, {leaving}; to take it in, {taking}"),
    };
    Err(Failure::new(what, cure).at(sides[first.axis as usize].place(first.at)))
}

fn refuse_other_cells(layout: &Layout, area: &Area) -> Result<()> {
    let sheet @ Sheet { marks, form, document, usual_len, .. } = layout.sheet;
    let present: Vec<&Word> = sheet.tally(area).into_iter().map(|(word, _)| word).collect();
    let is_present = |mark: &str| present.iter().any(|word| word.spelling == mark);
    let mut guessed = present.iter().filter(|it| !it.is_empty() && !form.marks.shows(&it.spelling));
    if present.is_empty() || marks.is_empty() {
        return Err(no_marks(sheet, area));
    } else if let Some(Word { written, .. }) = guessed.next() {
        let mistyped = form.marks.mistyped(written, &is_present);
        mistyped.map_or(Ok(()), |failure| Err(failure.at(document.line_of(written))))?;
    }
    let within = |len: usize| len.min(area.columns.end);
    let is_ragged = |len: usize| len > 0 && within(len) != within(*usual_len);
    let ragged = sheet.rows[area.rows.clone()].iter().find(|row| is_ragged(row.len));
    if let Some(row) = ragged.filter(|_| !sheet.dialect.has_empty_cells()) {
        let cells = counted(sheet.dialect.cells(row.text).len(), "cell");
        let what = format!("has {cells}, but the board's rows have {usual_len}");
        return Err(document.refusal(row.text, &what, "correct it, or remove it if it is no row"));
    }
    marks.all().try_for_each(refuse_lossy)?;
    let [rows, columns] = &layout.lines;
    let has_others = present.iter().any(|word| word.meaning.is_none());
    for &row in rows.iter().filter(|row| has_others && area.rows.contains(row)) {
        let mut columns = columns.iter().filter(|column| area.columns.contains(column));
        if let Some(&column) = columns.find(|&&at| sheet.word(row, at).meaning.is_none()) {
            return Err(no_mark(sheet, row, column));
        }
    }
    Ok(())
}

/// It gives the cell's position once: by its letter in a spreadsheet, and else by its character.
fn no_mark(sheet: &Sheet, row: usize, column: usize) -> Failure {
    let found = sheet.written(row).get(column).copied().unwrap_or(&sheet.rows[row].text[..0]);
    let (place, cell) = match sheet.dialect.has_empty_cells() {
        true => (sheet.document.line_of(found), format!("column {}", column_name(column))),
        false => (sheet.document.place(found), "this cell".to_owned()),
    };
    let held = if found.is_empty() { "empty".to_owned() } else { quoted(found) };
    let what = format!("{cell} is {held}, which is no mark");
    let cure = format!("correct it, or give {}", sheet.marks.to_add(found));
    Failure::new(what, if may_be_a_weight(sheet, found) { WEIGHTS_CURE } else { &cure }).at(place)
}

/// No advice turns a weight into a mark, or leaves out a line of them that has no label.
fn may_be_a_weight(sheet: &Sheet, text: &str) -> bool {
    is_number(text) && !is_standard(text) && sheet.marks.all().any(is_number)
}

fn is_bare_weights(side: &Side, at: usize) -> bool {
    let has_a_weight = side.texts(at).iter().any(|text| may_be_a_weight(side.sheet, text));
    has_a_weight && side.label(at).is_empty() && side.is_full(at) && !side.counts_up(at)
}
