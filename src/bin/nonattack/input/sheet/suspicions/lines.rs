//! Suspicions that a line is on the wrong side of the board's edge.

use crate::input::{
    headings::{SECTIONS, has_a_word_of, heads_a_margin, heads_rows, heads_sums, is_an_answer},
    kinds::Kind,
    marks::Meaning,
    sheet::side::Side,
    text::spelling::is_number,
    tokens::Axis,
};

/// Fewer cells than this, or fewer lines, are sums by chance too often.
const FEWEST_SUMS: usize = 3;

/// More words than this are a sentence.
const LONGEST_NAME: usize = 4;

/// What sets a note apart from a name, unless some name has it too.
type Trait = fn(&str) -> bool;
const TRAITS: [Trait; 7] = [
    |text| has_a_word_of(&[SECTIONS], text),
    |text| text.contains(char::is_alphabetic),
    |text| text.contains(char::is_numeric),
    |text| text.contains([':', '=']),
    |text| text.ends_with(['?', '!']),
    |text| text.starts_with(['*', '(', '[', '#', '-']),
    |text| text.split(' ').count() > LONGEST_NAME,
];

/// So many names show which traits are usual.
const NAMES_COMPARED: usize = 64;

/// A last line with a label, each of whose cells counts the usable squares before it.
pub fn is_sums(side: &Side, at: usize) -> bool {
    let one = side.sheet.marks.meaning("1").or(Some(Meaning::Usable));
    let sum = |&along: &usize| {
        let meanings = (side.own.start..at).map(|line| side.word(line, along).meaning);
        meanings.filter(|&meaning| meaning == one).count().to_string()
    };
    let is_enough = side.across.len().min(side.own.len()) >= FEWEST_SUMS;
    at + 1 == side.own.end
        && !side.label(at).is_empty()
        && !side.is_in_series(at)
        && (is_enough || is_odd_one_out(side, at))
        && side.cells(at).iter().any(|&cell| cell != "0")
        && side.cells(at) == Vec::from_iter(side.across.iter().map(sum))
}

/// A first line with none before it, which is headed as names are, counts up, or is not in the
/// others' series.
pub fn is_labels(side: &Side, at: usize) -> bool {
    let is_no_header = |line: usize| side.is_empty(line) || side.sheet.is_one_cell(side.axis, line);
    let is_numbering = || side.counts_up(at) && !side.texts(at).is_empty();
    at == side.own.start
        && (heads_rows(side.label(at)) || is_numbering() || is_odd_one_out(side, at))
        && (0..at).all(is_no_header)
}

/// Whether the labels of all the other lines are a series, which a first or last line is not in.
fn is_odd_one_out(side: &Side, at: usize) -> bool {
    let others = match &side.labels[..] {
        [_, others @ ..] if at == side.own.start => others,
        [others @ .., _] | others => others,
    };
    others.len() > 1 && side.series.is_none() && Kind::of_series(others).is_some()
}

/// A line of the board that is headed as a margin is. Among other jobs, one may be called Phone.
pub fn has_a_margin_word(side: &Side, at: usize) -> bool {
    let (label, is_outer) = (side.label(at), at == side.own.start || at + 1 == side.own.end);
    let stands_out = || is_outer && (is_odd_one_out(side, at) || !side.texts(at).is_empty());
    side.own.contains(&at)
        && heads_a_margin(label)
        && (heads_sums(label) || side.is_empty(at) || stands_out())
}

/// A line with no label among those that have one. A row's only text may lie right of the board.
pub fn lacks_a_label(side @ Side { axis, own, label_lines, .. }: &Side, at: usize) -> bool {
    let may_be_a_row = *axis == Axis::Row && side.may_be_squares(at) && at + 1 >= own.start;
    let is_near = if side.is_blank(at) { may_be_a_row && at <= own.end } else { own.contains(&at) };
    is_near && !label_lines.is_empty() && side.label(at).is_empty()
}

/// An empty row of the board whose name is unlike the others', or which no header shows to be no title.
pub fn has_an_odd_name(side: &Side, at: usize) -> bool {
    if side.axis == Axis::Column || !side.own.contains(&at) || !side.is_empty(at) {
        return false;
    }
    let is_usual = |&row: &usize| row != at && (row == side.own.start || !side.is_empty(row));
    let usual = || side.own.clone().take(NAMES_COMPARED).filter(is_usual);
    let is_odd = |has: Trait| has(side.label(at)) && !usual().any(|row| has(side.label(row)));
    let len = |row: usize| side.sheet.rows[row].len;
    let is_cut_short = len(at) == 1 && usual().all(|row| side.across.last() < Some(&len(row)));
    let is_unlike = usual().next().is_some() && (is_cut_short || TRAITS.into_iter().any(is_odd));
    let is_first = at == side.own.start && (0..at).all(|row| side.is_empty(row));
    !side.is_in_series(at) && (is_first || is_unlike)
}

/// A line that was set aside by its place alone, and holds only answers, weights or one short text.
pub fn is_aside_with_marks(side: &Side, at: usize) -> bool {
    if side.own.contains(&at) || side.is_empty(at) || side.is_headed_aside(at) {
        return false;
    }
    let are_weights = side.label(at).is_empty() && side.sheet.marks.all().any(is_number);
    let is_one_text = side.distinct_cells(at) == 1;
    let is_marklike = |it: &str| is_an_answer(it) || is_one_text && it.chars().count() == 1;
    side.cells(at).iter().all(|it| if is_number(it) { are_weights } else { is_marklike(it) })
}
