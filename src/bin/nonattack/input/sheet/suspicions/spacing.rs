//! Suspicions that empty space was meant as squares.

use nonattack::Piece;

use crate::{
    failure::{Failure, Place, Result},
    input::{
        sheet::layout::Layout,
        tokens::{Axis, Dialect, column_name},
    },
};

/// A space that is wider in so many rows is wider in all.
const SAMPLE_ROWS: usize = 100;

const AISLE_CURE: &str =
    "if it is an aisle, fill it with the mark of a hole; if it is not, remove it";

/// A board of one mark whose rows are spaced unevenly, or a drawing that is indented so.
pub fn spaces_as_marks(layout: &Layout) -> Result<()> {
    let (sheet, [rows, columns]) = (layout.sheet(), &layout.lines);
    let is_named = layout.marked.options.marks.open_sides().len() < 2;
    let first = sheet.spelling(Axis::Row, rows[0], columns[0]);
    let is_drawing = (is_named || ["#", "."].contains(&first))
        && layout.cells().all(|(row, column)| sheet.spelling(Axis::Row, row, column) == first);
    let is_blank = |line: &str| line.trim() == "\"\"" || sheet.width == 1 && line.trim().is_empty();
    let may_be_a_column = is_drawing && is_named && columns.len() == 1;
    if let Some(at) = sheet.document.text.lines().take_while(|_| may_be_a_column).position(is_blank)
    {
        let what = "in a board of one column, this could be an empty cell or just space";
        return Err(
            Failure::new(what, "remove it, or give it a mark").at(Place::line(at as u64 + 1))
        );
    }
    let spacing = |row: usize| sheet.rows[row].text.trim_end().chars().map(char::is_whitespace);
    let is_unlike = |pair: &&[usize]| match sheet.dialect {
        Dialect::Packed if sheet.rows[pair[0]].indent() != sheet.rows[pair[1]].indent() => true,
        Dialect::Packed | Dialect::Spaced if is_drawing && layout.area.columns.start == 0 => {
            sheet.rows[pair[0]].len == sheet.rows[pair[1]].len
                && !spacing(pair[0]).eq(spacing(pair[1]))
        }
        _ => false,
    };
    let Some(pair) = rows.windows(2).find(is_unlike) else { return Ok(()) };
    let what = "this row is indented or spaced unlike the one above, and space is never a mark";
    let cure = "line the rows up, and give every square a mark such as # or .";
    Err(Failure::new(what, cure).at(sheet.cell(pair[1], 0).0))
}

/// An empty column that was dropped from a hall, or one that is set further apart than it need be.
pub fn an_aisle_between_columns(layout: &Layout) -> Result<()> {
    let (sheet, [rows, columns]) = (layout.sheet(), &layout.lines);
    if layout.marked.options.piece == Piece::Rook {
        return Ok(());
    } else if let Some(pair) = columns.windows(2).find(|pair| pair[1] > pair[0] + 1) {
        let what =
            format!("the empty column {} may be an aisle, or only a gap", column_name(pair[0] + 1));
        return Err(Failure::new(what, AISLE_CURE).at(sheet.cell(rows[0], 0).0.whole_line()));
    } else if !matches!(sheet.dialect, Dialect::Spaced | Dialect::Aligned) {
        return Ok(());
    }
    let headers = &layout.side(Axis::Column).label_lines;
    let sample =
        Vec::from_iter(headers.iter().chain(rows).take(SAMPLE_ROWS).map(|&row| sheet.written(row)));
    let space_before = |&column: &usize| {
        let space = |cells: &Vec<&str>| {
            let [before, cell] = [cells.get(column - 1)?, cells.get(column)?];
            sheet.document.offset(cell).checked_sub(sheet.document.offset(before) + before.len())
        };
        Some((sample.iter().filter_map(space).min()?, column))
    };
    let spaces: Vec<(usize, usize)> = columns.iter().skip(1).filter_map(space_before).collect();
    let least = spaces.iter().min().map_or(0, |it| it.0);
    // Tables are padded a little unevenly, to their widest cell.
    let is_plain =
        headers.is_empty() && layout.marked.marks.all().all(|it| it.chars().count() == 1);
    let usual = if is_plain { least } else { 2 * least + 1 };
    let Some(&(_, column)) = spaces.iter().find(|it| it.0 > usual) else { return Ok(()) };
    let what = "the wider space before this cell may be an aisle, or only a gap";
    Err(Failure::new(what, AISLE_CURE).at(sheet.cell(rows[0], column).0))
}

/// An empty line that was dropped from a hall, unless that is double spacing.
pub fn an_aisle_between_rows(layout: &Layout) -> Result<()> {
    let (sheet, rows) = (layout.sheet(), &layout.lines[0]);
    let step = |pair: &[usize]| sheet.rows[pair[1]].number - sheet.rows[pair[0]].number;
    let least = rows.windows(2).map(step).min().unwrap_or(1);
    let header = layout.side(Axis::Column).label_lines.last();
    let is_double_spaced = rows.len() > 2
        || header.is_some_and(|&header| step(&[header, rows[0]]) == least)
        || sheet.document.text.trim_end_matches(' ').ends_with("\n\n");
    let gap = rows.windows(2).find(|pair| step(pair) > if is_double_spaced { least } else { 1 });
    let Some(pair) = gap.filter(|_| layout.marked.options.piece == Piece::King) else {
        return Ok(());
    };
    let above = sheet.rows[pair[0]].text;
    let line = sheet.document.place(&above[above.len()..]).line + 1;
    Err(Failure::new("this empty line may be an aisle, or only a gap", AISLE_CURE)
        .at(Place::line(line)))
}
