//! Suspicions that empty space was meant as squares.

use nonattack::Piece;

use crate::{
    failure::{Failure, Place, Result},
    input::{
        sheet::{cells::Sheet, layout::Layout},
        tokens::Dialect,
    },
};

/// A space that is wider in so many rows is wider in all.
const SAMPLE_ROWS: usize = 100;

const AISLE_CURE: &str =
    "if it is an aisle, fill it with the mark of a hole; if it is not, remove it";

/// A board of one mark whose rows are spaced unevenly, or a drawing that is indented so.
pub fn spaces_as_marks(layout: &Layout) -> Result<()> {
    let (sheet, is_named) = (layout.sheet, !layout.sheet.form.marks.are_open());
    let is_drawing = layout.area.columns.start == 0
        && matches!(sheet.tally(&layout.area)[..], [(it, _)] if is_named || ["#", "."].contains(&it.written));
    let is_blank = |line: &str| ["", "\"\""].contains(&line.trim());
    let may_be_a_column = is_drawing && is_named && sheet.filled_columns.len() == 1;
    if let Some(at) = sheet.document.text.lines().take_while(|_| may_be_a_column).position(is_blank)
    {
        let what = "in a board of one column, this could be an empty cell or just space";
        return Err(
            Failure::new(what, "remove it, or give it a mark").at(Place::line(at as u64 + 1))
        );
    }
    let spacing = |row: usize| sheet.rows[row].text.trim_end().chars().map(char::is_whitespace);
    let is_unlike =
        |pair: &&[usize]| match (sheet.dialect, &sheet.rows[pair[0]], &sheet.rows[pair[1]]) {
            (Dialect::Packed, above, row) if above.indent() != row.indent() => true,
            (Dialect::Packed | Dialect::Spaced, above, row) => {
                is_drawing && above.len == row.len && !spacing(pair[0]).eq(spacing(pair[1]))
            }
            _ => false,
        };
    let Some(pair) = layout.lines[0].windows(2).find(is_unlike) else { return Ok(()) };
    let what = "this row is indented or spaced unlike the one above, and space is never a mark";
    let cure = "line the rows up, and give every square a mark such as # or .";
    Err(sheet.document.refusal(sheet.rows[pair[1]].text, what, cure))
}

/// An empty line that was dropped from a hall, unless that is double spacing.
pub fn a_dropped_aisle(layout: &Layout) -> Result<()> {
    let sheet = layout.sheet;
    for (side, kept) in
        layout.sides.iter().zip(&layout.lines).filter(|_| sheet.form.piece == Piece::King)
    {
        let mut dropped = kept.windows(2).flat_map(|pair| pair[0] + 1..pair[1]);
        if let Some(at) = dropped.find(|&at| !sheet.is_spacing(side.axis, at)) {
            let what = format!("the empty {} may be an aisle, or only a gap", side.name(at));
            let row = [at, layout.area.rows.start][side.axis as usize];
            return Err(sheet.document.refusal(sheet.rows[row].text, what, AISLE_CURE));
        }
    }
    Ok(())
}

/// A column of a hall that is set further apart than it need be.
pub fn a_wide_space(layout: &Layout) -> Result<()> {
    let (sheet @ Sheet { document, .. }, [rows, columns]) = (layout.sheet, &layout.lines);
    if sheet.form.piece == Piece::Rook
        || !matches!(sheet.dialect, Dialect::Spaced | Dialect::Aligned)
    {
        return Ok(());
    }
    let headers = &layout.sides[1].label_lines;
    let sample =
        Vec::from_iter(rows.iter().take(SAMPLE_ROWS).chain(headers).map(|&row| sheet.written(row)));
    let space_before = |column: usize| {
        let pairs = sample.iter().filter_map(|cells| cells.get(column - 1..=column));
        pairs
            .map(|it| (document.offset(it[1]) - document.offset(it[0]) - it[0].len(), it[1]))
            .min_by_key(|it| it.0)
    };
    let spaces = Vec::from_iter(columns.iter().skip(1).filter_map(|&column| space_before(column)));
    let least = spaces.iter().min().map_or(0, |it| it.0);
    // Tables are padded a little unevenly, to their widest cell.
    let is_plain = headers.is_empty() && sheet.marks.all().all(|it| it.chars().count() == 1);
    let usual = if is_plain { least } else { 2 * least + 1 };
    let Some((_, cell)) = spaces.iter().find(|it| it.0 > usual) else { return Ok(()) };
    let what = "the wider space before this cell may be an aisle, or only a gap";
    Err(Failure::new(what, AISLE_CURE).at(document.place(cell)))
}
