//! Suspicions that the file is not the sheet that it reads as.

use crate::{
    failure::{Failure, Result, quoted},
    input::{
        marks::Meaning,
        sheet::{
            layout::Layout,
            marked::{Marked, distinct},
        },
        text::spelling::canonical,
        tokens::{Area, Axis, DELIMITERS, Dialect, coordinates::number},
    },
};

const SAVE_IT_WHOLE: &str = "save all of it as CSV, with to_csv(), write.csv() or the like";

/// One column of marks, each after two numbers, two names that recur, or a seat such as `B7`.
pub fn a_line_for_each_square(layout: &Layout) -> Result<()> {
    let (sheet, [rows, columns]) = (layout.sheet(), &layout.lines);
    let labels = &layout.side(Axis::Row).label_lines;
    let column =
        |at: usize| Vec::from_iter(rows.iter().map(|&row| sheet.spelling(Axis::Row, row, at)));
    let is_numbers = |&&row: &&usize| {
        let cells = labels.iter().map(|&at| sheet.spelling(Axis::Row, row, at));
        let words = cells
            .flat_map(|it| it.split([' ', ',', '(', ')', '[', ']']))
            .filter(|it| !it.is_empty());
        words.clone().count() >= 2 && words.clone().all(|word| number(word).is_some())
    };
    let is_seats = |&at: &usize| {
        let seats: Option<Vec<Area>> = column(at).iter().map(|seat| seat.parse().ok()).collect();
        seats.is_some_and(|seats| seats.iter().any(|seat| seat.columns != seats[0].columns))
    };
    let fields = match columns.len() {
        1 if labels.iter().any(is_seats) => "SEAT,MARK",
        1 if labels.iter().filter(|&&at| distinct(&column(at)) < rows.len()).count() >= 2 => {
            "ROW,COLUMN,MARK"
        }
        1 if 2 * rows.iter().filter(is_numbers).count() > rows.len() => "ROW,COLUMN,MARK",
        _ => return Ok(()),
    };
    let cure = format!(
        "if so, give --layout marks --fields {fields}; if not, name the board with --cells"
    );
    Err(refusal(layout, rows[0], "seems to name one square, and not a row", &cure))
}

/// A row with another separator hides its marks in a label, or in a line that is skipped.
pub fn a_row_with_another_separator(layout: &Layout) -> Result<()> {
    let (Marked { sheet, marks, .. }, [rows, columns]) = (layout.marked, &layout.lines);
    let is_mark = |cell: &&str| marks.meaning(&canonical(cell.trim().trim_matches('"'))).is_some();
    let is_packed = |word: &str| Dialect::Packed.cells(word).iter().all(is_mark);
    let marks_in = |word: &str| match word {
        _ if is_mark(&word) => 1,
        _ if word.len() >= columns.len() && is_packed(word) => word.len(),
        _ => 0,
    };
    // A title may have a mark or two in it, as "Week 1 of 1" does.
    let is_mostly_marks = |row: usize| {
        let words = sheet.rows[row].text.split([' ', '\t', ',', ';', '|', '&', '"', '[', ']']);
        let words = words.filter(|word| !word.is_empty());
        let shown: usize = words.clone().map(marks_in).sum();
        let prose = words.filter(|it| marks_in(it) == 0 && it.contains(char::is_alphanumeric));
        shown > prose.count() && shown >= columns.len().clamp(2, 3)
    };
    let has_marks_in_its_label = |row: usize| {
        let label = sheet.written(row)[0];
        !sheet.document.is_in_quotes(label)
            && label.split(DELIMITERS).skip(1).any(|it| is_mark(&it))
    };
    let is_short =
        |&row: &usize| sheet.rows[row].len < layout.marked.usual_len.max(layout.area.columns.end);
    let is_cut_in_two =
        |&row: &usize| sheet.written(row)[0].rsplit_once(' ').is_some_and(|it| is_packed(it.1));
    let are_cut = sheet.dialect == Dialect::LabelAndPacked
        && rows.len() > 1
        && rows.iter().all(is_cut_in_two);
    let skipped = layout.skipped(Axis::Row).filter(|&row| row >= sheet.first_row);
    let mut suspects = skipped.chain(rows.iter().copied()).filter(is_short);
    let is_hiding = |&row: &usize| {
        has_marks_in_its_label(row)
            || (!layout.area.rows.contains(&row)
                || sheet.rows[row].len == 1 && layout.area.columns.start > 0)
                && is_mostly_marks(row)
    };
    let Some(row) = suspects.find(is_hiding).or(are_cut.then(|| rows[0])) else { return Ok(()) };
    let what = "looks like a row of the board, but is not separated as the others are";
    Err(refusal(layout, row, what, "correct it, or remove it if it is no row"))
}

/// pandas and R print the columns that do not fit in a second block, under the same names.
pub fn a_wrapped_print(layout: &Layout) -> Result<()> {
    let (sheet, first) = (layout.sheet(), layout.area.rows.start);
    let name = sheet.rows[first].word(0);
    let starts_a_block = |&at: &usize| {
        sheet.rows[at].word(0) == name && sheet.rows[at - 1].indent() > sheet.rows[at].indent()
    };
    let again = (first + 1..sheet.rows.len()).find(starts_a_block);
    let Some(row) = again.filter(|_| layout.marked.meaning(name).is_none()) else { return Ok(()) };
    Err(refusal(layout, row, "goes on with an earlier row: the print was wrapped", SAVE_IT_WHOLE))
}

pub fn a_shortened_print(layout: &Layout) -> Result<()> {
    let sheet = layout.sheet();
    let dots = ["...", "…", ".."].into_iter().filter_map(|it| sheet.words.spelled(it));
    let dots = Vec::from_iter(dots.filter(|&word| layout.marked.meaning(word).is_none()));
    let has_dots = |&(row, column): &(usize, usize)| dots.contains(&sheet.rows[row].word(column));
    let found = layout.cells().take_while(|_| !dots.is_empty()).find(has_dots);
    found.map_or(Ok(()), |(row, _)| {
        Err(refusal(layout, row, "has dots: the print was shortened", SAVE_IT_WHOLE))
    })
}

/// Among sold seats, dots are more likely free ones than holes.
pub fn no_seat_beside_the_taken(layout: &Layout) -> Result<()> {
    let Marked { sheet, options, .. } = layout.marked;
    if options.marks.is_empty() || options.marks.open_sides().len() < 2 {
        return Ok(());
    }
    let present = sheet.by_frequency(&layout.area);
    let meaning =
        |meaning: Meaning| present.iter().find(|&&it| layout.marked.meaning(it) == Some(meaning));
    let (None, Some(&hole)) = (meaning(Meaning::Usable), meaning(Meaning::Blocked)) else {
        return Ok(());
    };
    let (place, hole) = sheet.first(hole);
    let what = format!("no square is usable, so {} may be a free seat, or a hole", quoted(hole));
    let cure = format!("give {}", options.marks.to_add(hole));
    Err(Failure::new(what, cure).at(place.whole_line()))
}

fn refusal(layout: &Layout, row: usize, what: &str, cure: &str) -> Failure {
    let text = layout.sheet().rows[row].text;
    let place = layout.sheet().document.place(text).whole_line();
    Failure::new(format!("{} {what}", quoted(text.trim())), cure).at(place)
}
