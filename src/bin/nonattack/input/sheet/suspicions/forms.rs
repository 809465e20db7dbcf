//! Suspicions that the file is not the sheet that it reads as.

use crate::{
    failure::Failure,
    input::{
        marks::Meaning,
        sheet::{cells::Sheet, layout::Layout},
        text::spelling::{canonical, is_number},
        tokens::{DELIMITERS, Dialect},
    },
};

const SAVE_IT_WHOLE: &str = "save all of it as CSV, with to_csv(), write.csv() or the like";

/// One column of marks, each after two labels, or after a place such as `B7` or `(0, 1)`.
pub fn a_line_for_each_square(Layout { sheet, area, sides, .. }: &Layout) -> Option<Failure> {
    let is_a_place = |label: &&str| label.contains(char::is_numeric) && !is_number(label);
    let layout = match (area.columns.len(), sides[0].label_lines.len()) {
        (1, 2..) => "marks --fields ROW,COLUMN,MARK",
        (1, 1) if sides[0].labels.iter().all(is_a_place) => "squares or marks --fields SEAT,MARK",
        _ => return None,
    };
    let cure = format!("if so, give --layout {layout}; if not, name the board with --cells");
    Some(sheet.document.refusal(sheet.rows[area.rows.start].text, "may be one square", &cure))
}

/// A row with another separator hides its marks in a label, or in a line that is skipped.
pub fn a_row_with_another_separator(Layout { sheet, area, sides, .. }: &Layout) -> Option<Failure> {
    let Sheet { marks, document, dialect, rows, .. } = sheet;
    let is_mark = |cell: &str| marks.meaning(&canonical(cell.trim_matches([' ', '"']))).is_some();
    let is_marks = |word: &str| is_mark(word) || word.split_inclusive(|_| true).all(is_mark);
    // A title may have numbers in it that are marks, as "Week 1 of 1" does.
    let is_like_a_row = |text: &str| {
        let words = text.split(|it| " \t,;|&\"[]".contains(it)).filter(|word| !word.is_empty());
        let marks = words.clone().filter(|word| is_marks(word)).count();
        let last = words.clone().next_back().filter(|last| is_marks(last));
        let ends_so = last.is_some_and(|it| !is_number(it) || it.len() >= area.columns.len());
        2 * marks > words.count() || ends_so && !dialect.has_empty_cells()
    };
    let is_cut = |label: &&str| label.rsplit_once(' ').is_some_and(|(_, end)| is_marks(end));
    let are_cut = *dialect == Dialect::LabelAndPacked && sides[0].labels.iter().all(is_cut);
    let is_hiding = |&row: &usize| {
        let label = sheet.written(row)[0];
        let is_torn = !document.is_in_quotes(label) && label.split(DELIMITERS).skip(1).any(is_mark);
        let is_no_row = !area.rows.contains(&row) || rows[row].len == 1 && area.columns.start > 0;
        is_torn || is_no_row && is_like_a_row(rows[row].text)
    };
    let short = 1..sheet.usual_len.max(area.columns.end);
    let row = sheet.whole().rows.filter(|&row| short.contains(&rows[row].len)).find(is_hiding);
    let text = rows[row.or(are_cut.then_some(area.rows.start))?].text;
    let what = "looks like a row of the board, but is not separated as the others are";
    Some(document.refusal(text, what, "correct it, or remove it if it is no row"))
}

/// pandas and R print the columns that do not fit in a second block, under the same names.
pub fn a_wrapped_print(Layout { sheet, area, .. }: &Layout) -> Option<Failure> {
    let name = Some(sheet.word(area.rows.start, 0)).filter(|word| word.meaning.is_none())?;
    let is_again = |at: usize| sheet.word(at, 0).spelling == name.spelling;
    let is_under_a_header = |at: usize| sheet.rows[at - 1].indent() > sheet.rows[at].indent();
    let mut below = area.rows.start + 1..sheet.rows.len();
    let again = &sheet.rows[below.find(|&at| is_again(at) && is_under_a_header(at))?];
    Some(sheet.document.refusal(again.text, "goes on with an earlier row", SAVE_IT_WHOLE))
}

pub fn a_shortened_print(Layout { sheet, area, .. }: &Layout) -> Option<Failure> {
    let mut others = sheet.tally(area).into_iter().filter(|(word, _)| word.meaning.is_none());
    let (dots, _) = others.find(|(word, _)| ["...", "…", ".."].contains(&word.written))?;
    Some(sheet.document.refusal(dots.written, "shows that the print was shortened", SAVE_IT_WHOLE))
}

/// Among sold seats, dots are more likely free ones than holes.
pub fn no_seat_beside_the_taken(Layout { sheet, area, .. }: &Layout) -> Option<Failure> {
    let named = Some(&sheet.form.marks).filter(|marks| marks.are_open() && !marks.is_empty())?;
    let words = sheet.tally(area);
    let with = |meaning: Meaning| words.iter().find(|(word, _)| word.meaning == Some(meaning));
    let (hole, _) = with(Meaning::Blocked).filter(|_| with(Meaning::Usable).is_none())?;
    let cure = format!("give {}", named.to_add(hole.written));
    Some(sheet.document.refusal(hole.written, "may be a free seat, as no other is", &cure))
}
