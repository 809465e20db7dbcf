//! Why a sheet has no reading, or two. Each piece of advice is safe to follow.

use std::collections::HashSet;

use super::{cells::Sheet, core, layout::Layout};
use crate::{
    failure::{Failure, Result, counted, quoted},
    input::{
        marks::{absent_mark, is_standard},
        text::spelling::{is_number, refuse_lossy},
        tokens::{Area, Axis, column_name},
    },
};

/// A message names no more lines than this, so that people read it.
const NAMED: usize = 3;

const WEIGHTS_CURE: &str = "a board has no weights, so correct it; labels or sums need a heading";
const MARKS_CURE: &str = "say what the marks mean with --usable or --blocked, and where they are with --cells; \
    for lines of names, say whether they are pairs, groups, a roster or marks with --layout";

/// A line that may be the board's.
#[derive(Clone)]
pub struct Doubt {
    pub axis: Axis,
    pub at: usize,
    /// What else it may do, as in "may be the sums".
    pub may: &'static str,
}

/// Why a sheet has no core.
pub fn no_marks(sheet: &Sheet) -> Failure {
    let other = |area: Area| {
        sheet.tally(&area).into_iter().rev().filter(|it| it.0.is_text()).max_by_key(|it| it.1)
    };
    let found =
        other(core::past_labels(sheet)).or(other(sheet.whole())).map(|(word, _)| word.written);
    match (found, sheet.form.marks.first_absent(&|_| false)) {
        (None, _) => Failure::new("every cell is empty", "give a board with marks"),
        (Some(found), Some(absent)) => absent_mark(sheet.document, absent, found),
        (Some(found), None) => sheet.document.refusal(
            found,
            format!("the mark {} could mean usable or blocked", quoted(found)),
            MARKS_CURE,
        ),
    }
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
    let refusal = |doubt: &Doubt, what: String, cure: &str| {
        let header = sides[1].label_lines.last().unwrap_or(&area.rows.start);
        sheet.document.refusal(
            sheet.rows[[doubt.at, *header][doubt.axis as usize]].text,
            what,
            cure,
        )
    };
    for doubt @ &Doubt { axis, at, .. } in &doubts {
        let side = &sides[axis as usize];
        let has_a_weight = side.texts(at).iter().any(|text| may_be_a_weight(sheet, text));
        if has_a_weight && side.label(at).is_empty() && side.is_full(at) && !side.counts_up(at) {
            return Err(refusal(doubt, described(layout, doubt), WEIGHTS_CURE));
        }
    }
    let with = doubts.iter().fold(area.clone(), |area, doubt| area.reaching(doubt.axis, doubt.at));
    let is_inner = doubts.iter().any(|doubt| without.lines(doubt.axis).contains(&doubt.at));
    let them = if doubts.len() == 1 { "it" } else { "them" };
    let leaving =
        if is_inner { format!("remove {them}") } else { format!("give --cells {without}") };
    let taking =
        match doubts.iter().find_map(|it| sides[it.axis as usize].texts(it.at).first().copied()) {
            None => format!("give --cells {with}"),
            Some(text) if may_be_a_weight(sheet, text) => format!("correct {}", quoted(text)),
            Some(text) => {
                format!("give --cells {with} and {}", sheet.marks.to_add(sheet.words.written(text)))
            }
        };
    let what = Vec::from_iter(doubts.iter().take(NAMED).map(|it| described(layout, it))).join("; ");
    Err(refusal(
        first,
        what,
        &format!("to leave {them} out, {leaving}; to take {them} in, {taking}"),
    ))
}

fn refuse_other_cells(layout: &Layout, area: &Area) -> Result<()> {
    let (sheet @ Sheet { marks, form, document, .. }, [rows, columns]) =
        (layout.sheet, &layout.lines);
    let present = Vec::from_iter(sheet.tally(area).into_iter().map(|(word, _)| word));
    let absent = form.marks.first_absent(&|mark| present.iter().any(|word| word.spelling == mark));
    let guessed =
        present.iter().find(|it| !it.spelling.is_empty() && !form.marks.shows(&it.spelling));
    if present.is_empty() || marks.is_empty() {
        return Err(no_marks(sheet));
    } else if let Some((absent, guessed)) = absent.zip(guessed) {
        return Err(absent_mark(*document, absent, guessed.written));
    }
    let within = |len: usize| len.min(area.columns.end);
    let rows = rows.iter().filter(|row| area.rows.contains(row));
    let is_ragged =
        |len: usize| !sheet.dialect.has_empty_cells() && within(len) != within(sheet.usual_len);
    if let Some(row) = rows.clone().map(|&row| &sheet.rows[row]).find(|row| is_ragged(row.len)) {
        let (text, cells) =
            (quoted(row.text.trim()), counted(sheet.dialect.cells(row.text).len(), "cell"));
        let what =
            format!("the row {text} has {cells}, but the board's rows have {}", sheet.usual_len);
        return Err(document.refusal(
            row.text,
            what,
            "make the rows equally long, or remove it if it is no row",
        ));
    }
    marks.all().try_for_each(refuse_lossy)?;
    for &row in rows.filter(|_| present.iter().any(|word| word.meaning.is_none())) {
        let is_no_mark =
            |&&at: &&usize| area.columns.contains(&at) && sheet.word(row, at).meaning.is_none();
        columns
            .iter()
            .find(is_no_mark)
            .map_or(Ok(()), |&column| Err(no_mark(sheet, row, column)))?;
    }
    Ok(())
}

/// It gives the cell's position once: by its letter in a spreadsheet, and else by its character.
fn no_mark(sheet: &Sheet, row: usize, column: usize) -> Failure {
    let found = sheet.written(row).get(column).copied().unwrap_or(&sheet.rows[row].text[..0]);
    let (place, cell) = match sheet.document.place(found) {
        place if sheet.dialect.has_empty_cells() => {
            (place.whole_line(), format!("column {}", column_name(column)))
        }
        place => (place, "this cell".to_owned()),
    };
    let (listed, adding) = (sheet.marks.listed(), sheet.marks.to_add(found));
    let holds = format!("{cell} holds {}, but the marks are {listed}", quoted(found));
    let (what, cure) = match found {
        "" => (
            format!("{cell} is empty, a missing value beside {listed}"),
            format!("fill it in, or give {adding}"),
        ),
        _ if may_be_a_weight(sheet, found) => (holds, WEIGHTS_CURE.to_owned()),
        _ => (holds, format!("correct it, or give {adding}")),
    };
    Failure::new(what, cure).at(place)
}

/// No advice turns a weight into a mark.
fn may_be_a_weight(sheet: &Sheet, text: &str) -> bool {
    is_number(text) && !is_standard(text) && sheet.marks.all().any(is_number)
}

fn described(layout: &Layout, &Doubt { axis, at, may }: &Doubt) -> String {
    let side = &layout.sides[axis as usize];
    let texts = [side.label(at)]
        .into_iter()
        .chain(side.texts(at).into_iter().take(1))
        .filter(|it| !it.is_empty());
    match Vec::from_iter(texts.map(|it| quoted(layout.sheet.words.written(it)))).join(", with ") {
        _ if side.is_blank(at) => format!("the empty {} may {may}", side.name(at)),
        shown if shown.is_empty() => format!("{} may {may}", side.name(at)),
        shown => format!("{} ({shown}) may {may}", side.name(at)),
    }
}
