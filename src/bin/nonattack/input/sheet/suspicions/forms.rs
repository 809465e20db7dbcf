//! Suspicions that the file is not the sheet that it reads as.

use crate::{
    failure::{Result, quoted},
    input::{
        marks::Meaning,
        sheet::{cells::Sheet, layout::Layout},
        text::spelling::canonical,
        tokens::{DELIMITERS, Dialect},
    },
};

const SAVE_IT_WHOLE: &str = "save all of it as CSV, with to_csv(), write.csv() or the like";

/// One column of marks, each after two labels, or after one with a number such as `B7`.
pub fn a_line_for_each_square(layout: &Layout) -> Result<()> {
    let (side, [rows, columns]) = (&layout.sides[0], &layout.lines);
    let is_a_place =
        |label: &&str| label.contains(char::is_numeric) && label.parse::<u32>().is_err();
    let fields = match side.label_lines.len() {
        2.. if columns.len() == 1 => "ROW,COLUMN,MARK",
        1 if columns.len() == 1 && side.labels.iter().all(is_a_place) => "SEAT,MARK",
        _ => return Ok(()),
    };
    let cure = format!(
        "if so, give --layout marks --fields {fields}; if not, name the board with --cells"
    );
    refuse(layout, rows.first().copied(), "seems to name one square, and not a row", &cure)
}

/// A row with another separator hides its marks in a label, or in a line that is skipped.
pub fn a_row_with_another_separator(layout: &Layout) -> Result<()> {
    let (sheet @ Sheet { marks, document, .. }, [rows, columns]) = (layout.sheet, &layout.lines);
    let is_mark = |cell: &str| marks.meaning(&canonical(cell.trim().trim_matches('"'))).is_some();
    let is_packed = |word: &str| Dialect::Packed.cells(word).into_iter().all(is_mark);
    // A title may have a mark or two in it, as "Week 1 of 1" does.
    let is_mostly_marks = |text: &str| {
        let words =
            text.split([' ', '\t', ',', ';', '|', '&', '"', '[', ']']).filter(|it| !it.is_empty());
        let is_marks = |word: &&str| is_mark(word) || is_packed(word);
        let (shown, others): (Vec<&str>, Vec<&str>) = words.partition(is_marks);
        let prose = others.iter().filter(|word| word.contains(char::is_alphanumeric)).count();
        let is_a_row = shown.len() >= columns.len().clamp(2, 3)
            || shown.iter().any(|it| !is_mark(it) && it.len() >= columns.len());
        shown.len() > prose && others.is_empty() || shown.len() >= prose + 1 && is_a_row
    };
    let is_hiding = |&row: &usize| {
        let (first, is_skipped) = (sheet.written(row)[0], !layout.area.rows.contains(&row));
        let has_marks_in_its_label =
            !document.is_in_quotes(first) && first.split(DELIMITERS).skip(1).any(is_mark);
        let is_all_label = sheet.rows[row].len == 1 && layout.area.columns.start > 0;
        has_marks_in_its_label
            || (is_skipped || is_all_label) && is_mostly_marks(sheet.rows[row].text)
    };
    let is_short = |&row: &usize| {
        (1..sheet.usual_len.max(layout.area.columns.end)).contains(&sheet.rows[row].len)
    };
    let found = sheet.whole().rows.filter(is_short).find(is_hiding);
    let is_cut =
        |label: &&str| label.rsplit_once(' ').is_some_and(|(_, squares)| is_packed(squares));
    let are_cut = sheet.dialect == Dialect::LabelAndPacked
        && rows.len() > 1
        && layout.sides[0].labels.iter().all(is_cut);
    let what = "looks like a row of the board, but is not separated as the others are";
    refuse(
        layout,
        found.or(are_cut.then(|| rows[0])),
        what,
        "correct it, or remove it if it is no row",
    )
}

/// pandas and R print the columns that do not fit in a second block, under the same names.
pub fn a_wrapped_print(layout: &Layout) -> Result<()> {
    let (sheet @ Sheet { rows, .. }, first) = (layout.sheet, layout.area.rows.start);
    let name = sheet.word(first, 0);
    let is_again = |&at: &usize| {
        sheet.word(at, 0).spelling == name.spelling && rows[at - 1].indent() > rows[at].indent()
    };
    let again = (first + 1..rows.len()).find(is_again).filter(|_| name.meaning.is_none());
    refuse(layout, again, "goes on with an earlier row: the print was wrapped", SAVE_IT_WHOLE)
}

pub fn a_shortened_print(layout: &Layout) -> Result<()> {
    let words = layout.sheet.tally(&layout.area);
    let dots = words
        .iter()
        .find(|(it, _)| it.meaning.is_none() && ["...", "…", ".."].contains(&it.written));
    dots.map_or(Ok(()), |(it, _)| {
        Err(layout.sheet.document.refusal(it.written, "the print was shortened", SAVE_IT_WHOLE))
    })
}

/// Among sold seats, dots are more likely free ones than holes.
pub fn no_seat_beside_the_taken(layout: &Layout) -> Result<()> {
    let (sheet, named) = (layout.sheet, &layout.sheet.form.marks);
    let words =
        if named.are_open() && !named.is_empty() { sheet.tally(&layout.area) } else { Vec::new() };
    let with = |meaning: Meaning| words.iter().find(|(word, _)| word.meaning == Some(meaning));
    let (None, Some((hole, _))) = (with(Meaning::Usable), with(Meaning::Blocked)) else {
        return Ok(());
    };
    let what =
        format!("no square is usable, so {} may be a free seat, or a hole", quoted(hole.written));
    Err(sheet.document.refusal(hole.written, what, &format!("give {}", named.to_add(hole.written))))
}

fn refuse(layout: &Layout, row: Option<usize>, what: &str, cure: &str) -> Result<()> {
    let Some(text) = row.map(|row| layout.sheet.rows[row].text.trim()) else { return Ok(()) };
    Err(layout.sheet.document.refusal(text, format!("{} {what}", quoted(text)), cure))
}
