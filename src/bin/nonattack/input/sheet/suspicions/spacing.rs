//! Suspicions that empty space was meant as squares.

use crate::{
    failure::Failure,
    input::{sheet::layout::Layout, tokens::Dialect},
};

/// A space that is wider in so many rows is wider in all.
const SAMPLE_ROWS: usize = 100;

const AISLE_CURE: &str = "if it is an aisle, fill it with the mark of a hole; if not, remove it";

/// In one column of one named mark, the other mark may be the empty cell.
pub fn a_blank_in_one_column(Layout { sheet, area, .. }: &Layout) -> Option<Failure> {
    let is_one_column = sheet.filled_columns.len() == 1 && !sheet.form.marks.are_open();
    let mut lines = sheet.document.text.lines().take_while(|_| is_one_column);
    let blank = lines.find(|line| ["", "\"\""].contains(&line.trim()))?;
    let refusal = sheet.document.refusal(blank, "may be an empty cell", "mark it, or remove it");
    (sheet.tally(area).len() == 1).then_some(refusal)
}

/// A board of one mark whose rows are spaced unevenly, or a drawing that is indented so.
pub fn spaces_as_marks(Layout { sheet, area, lines, .. }: &Layout) -> Option<Failure> {
    let is_drawn = |mark: &str| ["#", "."].contains(&mark) || !sheet.form.marks.are_open();
    let has_one_mark = || matches!(sheet.tally(area)[..], [(word, _)] if is_drawn(word.written));
    let is_drawing = sheet.dialect == Dialect::Spaced && area.columns.start == 0 && has_one_mark();
    let spacing = |text: &str| Vec::from_iter(text.trim_end().chars().map(char::is_whitespace));
    let mut pairs = lines[0].windows(2).map(|pair| [&sheet.rows[pair[0]], &sheet.rows[pair[1]]]);
    let [_, row] = pairs.find(|[above, row]| match sheet.dialect {
        Dialect::Packed => above.indent() != row.indent(),
        _ => is_drawing && above.len == row.len && spacing(above.text) != spacing(row.text),
    })?;
    let what = "is indented or spaced unlike the row above, and space is never a mark";
    Some(sheet.document.refusal(row.text, what, "line the rows up, and give every square a mark"))
}

/// An empty line that was dropped from a hall, unless that is double spacing.
pub fn a_dropped_aisle(Layout { sheet, sides, lines, .. }: &Layout) -> Option<Failure> {
    sides.iter().zip(lines).filter(|_| sheet.form.is_for_kings).find_map(|(side, kept)| {
        let mut dropped = kept.windows(2).flat_map(|pair| pair[0] + 1..pair[1]);
        let at = dropped.find(|&at| !sheet.is_spacing(side.axis, at))?;
        let what = format!("{} may be an aisle, or only a gap", side.described(at));
        Some(Failure::new(what, AISLE_CURE).at(side.place(at)))
    })
}

/// A column of a hall that is set further apart than it need be.
pub fn a_wide_space(Layout { sheet, sides, lines, .. }: &Layout) -> Option<Failure> {
    let is_spaced = matches!(sheet.dialect, Dialect::Spaced | Dialect::Aligned);
    let [rows, columns] = (is_spaced && sheet.form.is_for_kings).then_some(lines)?;
    let headers = &sides[1].label_lines;
    let sample = rows.iter().take(SAMPLE_ROWS).chain(headers);
    let sample = Vec::from_iter(sample.map(|&row| sheet.written(row)));
    let offset = |cell: &str| sheet.document.offset(cell);
    let space = |pair: &[&str]| offset(pair[1]) - offset(pair[0]) - pair[0].len();
    let around = |at: usize| sample.iter().filter_map(move |cells| cells.get(at - 1..=at));
    let narrowest = columns.iter().skip(1).filter_map(|&at| around(at).min_by_key(|it| space(it)));
    let least = narrowest.clone().map(space).min()?;
    // Tables are padded a little unevenly, to their widest cell.
    let is_plain = headers.is_empty() && sheet.marks.all().all(|it| it.chars().count() == 1);
    let usual = if is_plain { least } else { 2 * least + 1 };
    let wide = narrowest.clone().find(|pair| space(pair) > usual)?;
    let what = "the wider space before this cell may be an aisle, or only a gap";
    Some(Failure::new(what, AISLE_CURE).at(sheet.document.place(wide[1])))
}
