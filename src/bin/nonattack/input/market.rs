//! Matrix Market files: a banner, a size line, and then a line for each entry or, in the `array` form,
//! for each value, column by column.

use nonattack::Board;

use super::{
    form::{Form, Layout},
    marks::Meaning,
    text::Document,
    tokens::coordinates::index,
};
use crate::failure::{Failure, Result};

const BANNER: &str = "%%matrixmarket";
const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '"'];
const KINDS: &str = "give a coordinate or array matrix of pattern, integer or real entries, \
    general or else symmetric and square, with its size on the next line";
const ENTRIES: &str = "give a row and a column from 1, but not in an array; and then a number, \
    but not in a pattern";

fn words(line: &str) -> Vec<&str> {
    line.split(SEPARATORS).filter(|word| !word.is_empty()).take(6).collect()
}

pub fn has_banner(text: &str) -> bool {
    let start = text.trim_start_matches(['"', ' ', '\t', '\n']).get(..BANNER.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

/// A value other than 0 and 1 is an error, unless only 0 is said to be blocked.
pub fn read(document: Document, Form { marks, layout, area, .. }: &Form) -> Result<Board> {
    let takes_weights = marks.all().eq(["0"]) && marks.meaning("0") == Some(Meaning::Blocked);
    if !marks.is_empty() && !takes_weights || *layout != Layout::Grid || area.is_some() {
        let cure = "leave out --layout, --cells and --usable; only --blocked 0 applies";
        return Err(Failure::new("a Matrix Market file says what its entries mean", cure));
    }
    let first_line = document.text.trim_start().lines().next().unwrap_or_default();
    let banner = first_line.to_lowercase();
    let is_data = |line: &&str| line.trim_start_matches(SEPARATORS).starts_with(|it| it != '%');
    let mut lines = document.text.lines().filter(is_data);
    let size_line = lines.next().unwrap_or(first_line);
    let size: Option<Vec<usize>> = words(size_line).iter().map(|word| word.parse().ok()).collect();
    let unknown = || document.refusal(first_line, "is no board", KINDS);
    let [_, "matrix", format, field, symmetry] = words(&banner)[..] else { return Err(unknown()) };
    let (rows, columns, entries) = match (format, size.as_deref()) {
        ("array", Some(&[rows, columns])) => (rows, columns, None),
        ("coordinate", Some(&[rows, columns, entries])) => (rows, columns, Some(entries)),
        _ => return Err(unknown()),
    };
    let is_symmetric = symmetry == "symmetric" && rows == columns;
    if field == "complex" || !is_symmetric && symmetry != "general" {
        return Err(unknown());
    } else if rows.max(columns) > Board::MAX_SIDE {
        return Err(Failure::too_large(format_args!("a board of {rows} x {columns}")));
    }

    let rows_of = |column: usize| if is_symmetric { column..rows } else { 0..rows };
    let mut by_columns = (0..columns).flat_map(|at| rows_of(at).map(move |row| (row, at)));
    let promised = entries.unwrap_or_else(|| by_columns.clone().count());
    let square = |row: &str, column: &str| index(row, rows).zip(index(column, columns));
    // A symmetric matrix is kept as its lower triangle.
    let place = |i: usize, j| if is_symmetric && i < j { j + i * rows } else { i + j * rows };
    let mut signs: Vec<i8> = vec![0; rows * columns];
    let mut found = 0;
    for line in lines {
        let (square, value) = match (format, field == "pattern", &words(line)[..]) {
            ("array", _, &[value]) => (by_columns.next(), value),
            ("coordinate", true, &[row, column]) => (square(row, column), "1"),
            ("coordinate", false, &[row, column, value]) => (square(row, column), value),
            _ => (None, ""),
        };
        let entry = square.zip(value.parse().ok().filter(|value: &f64| !value.is_nan()));
        let no_entry = || document.refusal(line, "is no entry of this matrix", ENTRIES);
        let ((row, column), value) = entry.ok_or_else(no_entry)?;
        found += 1;
        // Entries for one square add up, and may cancel.
        let before = &mut signs[place(row, column)];
        let sign = i8::from(value > 0.0) - i8::from(value < 0.0);
        let is_a_weight = value != 1.0 || *before != 0 && field != "pattern";
        if sign != 0 && (is_a_weight && !takes_weights || *before == -sign) {
            let cure = "give each square once; to make every value but 0 usable, give --blocked 0";
            return Err(document.refusal(line, "is a weight, or adds to an earlier entry", cure));
        }
        *before |= sign;
    }
    if found != promised {
        let what = format!("promises {promised} entries, but there are {found}");
        return Err(document.refusal(size_line, &what, "check that the file is whole"));
    }
    Ok(Board::from_fn(rows, columns, |row, column| signs[place(row, column)] != 0)?)
}
