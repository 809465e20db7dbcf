//! **No mark or number is explained away:** within the board every cell is a mark, and outside it no
//! line hides a row of them.

use super::{
    cells::{Row, usual_len},
    doubts::NAME_THE_CELLS,
    layout::Layout,
    line::{Marked, distinct, is_number},
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{
        marks::absent_mark,
        text::spelling::{canonical, refuse_lossy},
        tokens::{Area, Axis, DELIMITERS, Dialect, column_name, coordinates::number},
    },
};

pub fn refuse_inside(marked: &Marked, layout: &Layout) -> Result<()> {
    let sheet = marked.sheet;
    let times = sheet.words.tally(layout.words(sheet));
    let spellings = sheet.words.spellings.iter().zip(times);
    let present: Vec<&str> =
        spellings.filter(|&(_, times)| times > 0).map(|(it, _)| it.as_str()).collect();
    if present.is_empty() {
        return Err(Failure::new("every cell of the board is empty", "give a board with marks"));
    }
    let named = &marked.options.marks;
    let absent = named.all().find(|mark| !mark.is_empty() && !present.contains(mark));
    let guessed = present.iter().find(|it| !it.is_empty() && named.listed_as(it).is_none());
    if let Some((absent, word)) = absent.zip(guessed.and_then(|it| sheet.words.spelled(it))) {
        let (place, found) = sheet.first(word);
        return Err(absent_mark(absent, found).at(place));
    }
    if marked.options.area.is_none() {
        refuse_a_list_of_squares(marked, layout)?;
    }
    refuse_ragged_rows(marked, layout)?;
    if present.iter().any(|word| marked.marks.meaning(word).is_none()) {
        refuse_unknown_marks(marked, layout)?;
    }
    marked.marks.all().try_for_each(refuse_lossy)?;
    refuse_spaces_as_marks(marked, layout, &present)
}

/// Empty cells may be left off the end of a line, but no mark may lie past the header's.
fn refuse_ragged_rows(marked: &Marked, Layout { rows, area, headers, .. }: &Layout) -> Result<()> {
    let sheet = marked.sheet;
    let all = &sheet.rows;
    let usual = usual_len(&all[area.rows.clone()], |row| usize::from(!row.is_empty()));
    let header = headers.iter().map(|&row| all[row].len).max();
    let within = |len: usize| len.min(area.columns.end);
    let is_ragged = |row: &&Row| match sheet.dialect.has_empty_cells() {
        true => header.is_some_and(|width| within(row.words.len()) > width.max(usual)),
        false => within(row.len) != within(usual),
    };
    let Some(row) = rows.iter().map(|&at| &all[at]).find(is_ragged) else { return Ok(()) };
    let (text, cells) = (quoted(row.text.trim()), counted(row.len, "cell"));
    let what = format!("the row {text} has {cells}, but the board's rows have {usual}");
    let failure = Failure::new(what, "make the rows equally long, or remove it if it is no row");
    Err(failure.at(sheet.document.place(row.text).whole_line()))
}

fn refuse_unknown_marks(marked: &Marked, layout: &Layout) -> Result<()> {
    let Marked { sheet, marks, options, .. } = *marked;
    let is_unknown =
        |&(row, at): &(usize, usize)| marked.meaning(sheet.rows[row].word(at)).is_none();
    let Some((row, column)) = layout.cells().find(is_unknown) else { return Ok(()) };
    let (place, found) = sheet.cell(row, column);
    let cell = format!("cell {}{}", column_name(column), sheet.rows[row].number + 1);
    let holds = format!("{cell} holds {}, but the marks are {}", quoted(found), marks.listed());
    let is_a_weight =
        is_number(found) && (options.marks.is_empty() || options.marks.all().any(is_number));
    let (what, cure) = match found {
        "" => (
            format!("{cell} is empty, a missing value beside {}", marks.listed()),
            "fill it in, or add the empty cell to --usable or --blocked with a comma at the end",
        ),
        "..." | "…" | ".." => (format!("{holds}: the matrix was shortened"), "save all of it"),
        _ if is_a_weight => (
            format!("{holds}, not weights"),
            "correct it; a line of labels or sums needs a heading",
        ),
        _ => (
            holds,
            "correct it, or list every mark in --usable or --blocked, with commas; \
             or name the board with --cells, and what other cells mean with --rest",
        ),
    };
    Err(Failure::new(what, cure).at(place))
}

/// Space is never a mark, so a board that seems to be drawn with it is refused.
fn refuse_spaces_as_marks(marked: &Marked, layout: &Layout, present: &[&str]) -> Result<()> {
    let sheet = marked.sheet;
    let rows = &sheet.rows;
    let is_named = marked.options.marks.open_sides().len() < 2;
    let is_drawing = present.len() == 1 && (is_named || present == ["#"] || present == ["."]);
    let is_blank = |line: &str| line.trim() == "\"\"" || sheet.width == 1 && line.trim().is_empty();
    if is_drawing
        && is_named
        && layout.columns.len() == 1
        && let Some(at) = sheet.document.text.lines().position(is_blank)
    {
        let what = "in a board of one column, this could be an empty cell or just space";
        let failure = Failure::new(what, "remove it, or give it a mark");
        return Err(failure.at(Place::line(at as u64 + 1)));
    }
    let spacing = |row: usize| rows[row].text.trim_end().chars().map(char::is_whitespace);
    let is_unlike = |&&[above, row]: &&[usize; 2]| match sheet.dialect {
        Dialect::Packed if rows[above].indent() != rows[row].indent() => true,
        Dialect::Packed | Dialect::Spaced => {
            let is_bare = layout.area.columns.len() == rows[above].len;
            is_drawing && is_bare && !spacing(above).eq(spacing(row))
        }
        _ => false,
    };
    let mut pairs = layout.rows.windows(2).filter_map(<[usize]>::first_chunk);
    let Some(&[_, row]) = pairs.find(is_unlike) else { return Ok(()) };
    let what = "this row is indented or spaced unlike the one above, and space is never a mark";
    let cure = "line the rows up, and give every square a mark such as # or .";
    Err(Failure::new(what, cure).at(sheet.cell(row, 0).0))
}

/// Refuses one column of marks, each after two numbers, two names that recur, or a seat such as `B7`.
fn refuse_a_list_of_squares(
    marked: &Marked,
    Layout { rows, columns, label_columns, .. }: &Layout,
) -> Result<()> {
    let sheet = marked.sheet;
    let label = |row: usize, column: usize| sheet.spelling(Axis::Row, row, column);
    let recurs = |&&column: &&usize| {
        distinct(&Vec::from_iter(rows.iter().map(|&row| label(row, column)))) < rows.len()
    };
    let is_numbers = |&&row: &&usize| {
        let words = label_columns
            .iter()
            .flat_map(|&at| label(row, at).split([' ', ',', '(', ')', '[', ']']));
        let mut words = words.filter(|word| !word.is_empty());
        words.clone().count() >= 2 && words.all(|word| number(word).is_some())
    };
    let is_seats = |&column: &usize| {
        let seats: Option<Vec<Area>> =
            rows.iter().map(|&row| label(row, column).parse().ok()).collect();
        seats.is_some_and(|seats| seats.iter().any(|seat| seat.columns != seats[0].columns))
    };
    if columns.len() != 1 {
        return Ok(());
    }
    let cure = if label_columns.iter().filter(recurs).count() >= 2
        || 2 * rows.iter().filter(is_numbers).count() > rows.len()
    {
        "give --layout marks and --fields ROW,COLUMN,MARK"
    } else if label_columns.iter().any(is_seats) {
        "put its row and its number in two fields, and give --layout marks"
    } else {
        return Ok(());
    };
    let cure = format!("if so, {cure}; if not, {NAME_THE_CELLS}");
    Err(Failure::new("each line seems to name one square, and not a row", cure)
        .at(sheet.cell(rows[0], 0).0))
}

/// A row with another separator hides its marks in a label, or in a line that is skipped.
pub fn refuse_outside(marked: &Marked, layout: &Layout) -> Result<()> {
    let Marked { sheet, marks, .. } = *marked;
    let Layout { rows, columns, area, .. } = layout;
    let is_mark = |cell: &&str| marks.meaning(&canonical(cell.trim().trim_matches('"'))).is_some();
    let marks_in = |text: &str, between: &[char]| text.split(between).filter(is_mark).count();
    let marks_shown_by = |word: &str| match Dialect::Packed.cells(word).iter().all(is_mark) {
        _ if is_mark(&word) => 1,
        true if word.len() >= columns.len() => word.len(),
        _ => 0,
    };
    let hides_a_row = |&row: &usize| {
        let text = sheet.rows[row].text;
        let words =
            text.split([' ', '\t', ',', ';', '|', '&', '"', '[', ']']).filter(|it| !it.is_empty());
        let shown: usize = words.clone().map(marks_shown_by).sum();
        let prose =
            words.filter(|it| marks_shown_by(it) == 0 && it.contains(char::is_alphanumeric));
        let mut others =
            DELIMITERS.into_iter().filter(|&it| sheet.dialect != Dialect::Delimited(it));
        // A title may have a mark or two in it, as "Week 1 of 1" does.
        shown > prose.count() && shown >= columns.len().clamp(2, 3)
            || others.any(|it| text.contains(it) && marks_in(text, &[it]) >= columns.len())
    };
    let longest = rows.iter().map(|&row| sheet.rows[row].len).fold(0, usize::max);
    let hides_in_a_label = |&row: &usize| {
        let is_hiding = |label: &str| {
            let tail = label.split_once(DELIMITERS).map(|(_, tail)| tail);
            !sheet.document.is_in_quotes(label)
                && tail.is_some_and(|it| marks_in(it, &DELIMITERS) > 0)
        };
        sheet.rows[row].len < longest.max(area.columns.end)
            && (sheet.rows[row].len == 1 && area.columns.start > 0 && hides_a_row(&row)
                || sheet.written(row).into_iter().take(area.columns.start).any(is_hiding))
    };
    let ends_in_marks = |&row: &usize| {
        let last_word = sheet.written(row)[0].rsplit_once(' ').map(|(_, word)| word);
        last_word.is_some_and(|word| Dialect::Packed.cells(word).iter().all(is_mark))
    };
    let is_cut_in_two = sheet.dialect == Dialect::LabelAndPacked
        && rows.len() > 1
        && rows.iter().all(ends_in_marks);
    let is_known_to_be_none =
        |&row: &usize| row < sheet.first_row && sheet.dialect != Dialect::List;
    let skipped = layout.skipped_rows(sheet).filter(|row| !is_known_to_be_none(row));
    let mut hiding =
        skipped.filter(hides_a_row).chain(rows.iter().copied().filter(hides_in_a_label));
    let Some(row) = hiding.next().or(is_cut_in_two.then(|| rows[0])) else { return Ok(()) };
    let text = quoted(sheet.rows[row].text.trim());
    let what =
        format!("{text} looks like a row of the board, but is not separated as the others are");
    Err(Failure::new(what, "correct it, or remove it if it is no row").at(sheet.cell(row, 0).0))
}
