//! Why a sheet has no reading, or two. Each piece of advice is safe to follow.

use super::{core, layout::Layout, marked::Marked, side::Side};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{
        marks::{absent_mark, is_standard},
        text::spelling::{is_number, refuse_lossy},
        tokens::{Area, Axis, column_name},
    },
};

/// A message names no more lines than this, so that people read it.
const NAMED: usize = 3;

const WEIGHTS_CURE: &str = "a board has no weights, so correct it; labels or sums need a heading";

/// A line that may be the board's.
pub struct Doubt {
    pub axis: Axis,
    pub at: usize,
    /// What else it may do, as in "may be the sums".
    pub may_be: &'static str,
}

/// Why a sheet has no core.
pub fn no_marks(marked: &Marked) -> Failure {
    let sheet = marked.sheet;
    let words = [core::past_labels(marked), sheet.whole()].map(|area| sheet.by_frequency(&area));
    let Some(word) = words.concat().into_iter().find(|it| !it.is_empty()) else {
        return Failure::new(
            "every cell is empty",
            "say what that means with --usable or --blocked",
        );
    };
    let (place, found) = sheet.first(word);
    let cure = "say what the marks mean with --usable or --blocked, and where they are with --cells; \
                for lines of names, say whether they are pairs, groups, a roster or marks with --layout";
    let unnamed =
        Failure::new(format!("the mark {} could mean usable or blocked", quoted(found)), cure);
    let absent = marked.options.marks.first_absent(&|_| false);
    absent.map_or(unnamed, |absent| absent_mark(absent, found)).at(place.whole_line())
}

/// A cell that is no mark comes first, since no `--cells` would cure it.
pub fn unless_certain(layout: &Layout, mut doubts: Vec<Doubt>) -> Result<()> {
    let (mut without, mut with) = (layout.area.clone(), layout.area.clone());
    let mut is_doubted = Axis::BOTH.map(|axis| vec![false; layout.sheet().whole().lines(axis).end]);
    doubts.retain(|it| !std::mem::replace(&mut is_doubted[it.axis as usize][it.at], true));
    for axis in Axis::BOTH {
        let mut sure = layout.area.lines(axis).filter(|&at| !is_doubted[axis as usize][at]);
        let first = sure.next().unwrap_or(layout.area.lines(axis).start);
        without = without.with(axis, first..sure.next_back().unwrap_or(first) + 1);
    }
    refuse_other_cells(layout, &without)?;
    let Some(first) = doubts.first() else { return Ok(()) };
    let has_bare_weights = |&&Doubt { axis, at, .. }: &&Doubt| {
        let side = layout.side(axis);
        let has_a_weight = side.texts(at).iter().any(|it| may_be_a_weight(layout.marked, it));
        has_a_weight && side.label(at).is_empty() && side.is_full(at) && !side.counts_up(at)
    };
    if let Some(doubt) = doubts.iter().find(has_bare_weights) {
        return Err(Failure::new(described(layout, doubt), WEIGHTS_CURE).at(place(layout, doubt)));
    }
    doubts.iter().for_each(|it| with = with.reaching(it.axis, it.at));
    let is_inner = doubts.iter().any(|it| without.lines(it.axis).contains(&it.at));
    let text = doubts.iter().find_map(|it| first_text(layout.side(it.axis), it.at));
    let [without, with] = [without, with].map(|area| layout.sheet().as_numbered(&area));
    let them = if doubts.len() == 1 { "it" } else { "them" };
    let leaving =
        if is_inner { format!("remove {them}") } else { format!("give --cells {without}") };
    let taking = match text {
        None => format!("give --cells {with}"),
        Some(text) if may_be_a_weight(layout.marked, text) => format!("correct {}", quoted(text)),
        Some(text) => format!("give --cells {with} and {}", layout.marked.marks.to_add(text)),
    };
    let what = Vec::from_iter(doubts.iter().take(NAMED).map(|it| described(layout, it)));
    let cure = format!("to leave {them} out, {leaving}; to take {them} in, {taking}");
    Err(Failure::new(what.join("; "), cure).at(place(layout, first)))
}

fn refuse_other_cells(layout: &Layout, area: &Area) -> Result<()> {
    let Marked { sheet, marks, options, usual_len, .. } = layout.marked;
    let present = sheet.by_frequency(area);
    let is_present = |mark: &str| sheet.words.spelled(mark).is_some_and(|it| present.contains(&it));
    let is_guessed = |word: &str| !word.is_empty() && options.marks.listed_as(word).is_none();
    let guessed = present.iter().find(|&&word| is_guessed(sheet.words.spelling(word)));
    if present.is_empty() {
        return Err(Failure::new("every cell of the board is empty", "give a board with marks"));
    } else if marks.is_empty() {
        return Err(no_marks(layout.marked));
    } else if let Some((absent, &word)) = options.marks.first_absent(&is_present).zip(guessed) {
        let (place, found) = sheet.first(word);
        return Err(absent_mark(absent, found).at(place.whole_line()));
    }
    let within = |len: usize| len.min(area.columns.end);
    let mut rows =
        sheet.rows[area.rows.clone()].iter().filter(|_| !sheet.dialect.has_empty_cells());
    if let Some(row) = rows.find(|row| within(row.len) != within(*usual_len)) {
        let (text, cells) = (quoted(row.text.trim()), counted(row.len, "cell"));
        let what = format!("the row {text} has {cells}, but the board's rows have {usual_len}");
        let failure =
            Failure::new(what, "make the rows equally long, or remove it if it is no row");
        return Err(failure.at(sheet.document.place(row.text).whole_line()));
    }
    marks.all().try_for_each(refuse_lossy)?;
    let is_unknown = |&(row, column): &(usize, usize)| {
        layout.marked.meaning(sheet.rows[row].word(column)).is_none()
            && area.rows.contains(&row)
            && area.columns.contains(&column)
    };
    let has_unknown = present.iter().any(|&word| layout.marked.meaning(word).is_none());
    let found = layout.cells().take_while(|_| has_unknown).find(is_unknown);
    let Some((row, column)) = found else { return Ok(()) };
    let (place, cell) = sheet.named_cell(row, column);
    let (found, listed) = (sheet.cell(row, column).1, marks.listed());
    let holds = format!("{cell} holds {}, but the marks are {listed}", quoted(found));
    let (what, cure) = match found {
        "" => (format!("{cell} is empty, a missing value beside {listed}"), "fill it in"),
        _ => (holds, "correct it"),
    };
    Err(match may_be_a_weight(layout.marked, found) {
        true => Failure::new(what, WEIGHTS_CURE),
        false => Failure::new(what, format!("{cure}, or give {}", marks.to_add(found))),
    }
    .at(place))
}

/// No advice turns a weight into a mark.
fn may_be_a_weight(marked: &Marked, text: &str) -> bool {
    is_number(text) && !is_standard(text) && marked.marks.all().any(is_number)
}

/// The first cell of a line that is no mark, as it was written.
fn first_text<'a>(side: &Side<'a>, at: usize) -> Option<&'a str> {
    let Marked { sheet, .. } = side.marked;
    Some(sheet.first(sheet.words.spelled(side.texts(at).first()?)?).1)
}

fn place(layout: &Layout, doubt: &Doubt) -> Place {
    let header = layout.side(Axis::Column).label_lines.last().unwrap_or(&layout.area.rows.start);
    layout.sheet().cell(if doubt.axis == Axis::Row { doubt.at } else { *header }, 0).0.whole_line()
}

fn described(layout: &Layout, &Doubt { axis, at, may_be }: &Doubt) -> String {
    let (sheet, side) = (layout.sheet(), layout.side(axis));
    let name = match axis {
        Axis::Row => format!("row {}", sheet.rows[at].number + 1),
        Axis::Column => format!("column {}", column_name(at)),
    };
    let label = sheet.words.spelled(side.label(at)).filter(|it| !it.is_empty());
    let shown = label.map(|it| sheet.first(it).1).into_iter().chain(first_text(side, at));
    match Vec::from_iter(shown.map(quoted)).join(", with ") {
        _ if side.is_blank(at) => format!("the empty {name} may {may_be}"),
        shown if shown.is_empty() => format!("{name} may {may_be}"),
        shown => format!("{name} ({shown}) may {may_be}"),
    }
}
