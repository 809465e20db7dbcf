//! Matrix Market files: a banner, a size line, and then a line for each entry or, in the `array` form,
//! for each value, column by column.

use nonattack::{Board, Square};

use super::form::{Form, Layout};
use crate::{
    failure::{Failure, Place, Result, quoted},
    labelled::{Labelled, Reading},
};

const BANNER: &str = "%%matrixmarket";
const KINDS: &str =
    "give a coordinate or array matrix of pattern, integer or real entries, general or symmetric";
const SIZES: &str = "give the numbers of rows, columns and, but for an array, entries; a symmetric matrix is square";
const ENTRIES: &str = "give a row and a column, counted from 1, unless it is an array; and a number, unless it is a pattern";

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).take(6).collect()
}

pub fn has_banner(text: &str) -> bool {
    let start = text.trim_start_matches(['"', ' ', '\t', '\n']).get(..BANNER.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

/// A value other than 0 and 1 is an error, unless only 0 is said to be blocked.
pub fn read(text: &str, form: &Form) -> Result<Reading> {
    let takes_weights = form.marks.is_only_zero();
    if form.layout != Layout::Grid
        || form.area.is_some()
        || !form.marks.is_empty() && !takes_weights
    {
        let what = "this is a Matrix Market file, which says what its entries mean";
        let cure = "leave out --layout, --cells and --usable; only --blocked 0 applies";
        return Err(Failure::new(what, cure));
    }
    let refusal =
        |line: u64, what: &str, cure: &str| Failure::new(what, cure).at(Place::line(line));
    let mut lines = (1..).zip(text.lines().map(words)).filter(|(_, words)| !words.is_empty());
    let (line, banner) = lines.next().unwrap_or_default();
    let banner = banner.join(" ").to_lowercase();
    let [
        _,
        "matrix",
        format @ ("coordinate" | "array"),
        field @ ("pattern" | "integer" | "unsigned-integer" | "real"),
        symmetry @ ("general" | "symmetric"),
    ] = words(&banner)[..]
    else {
        return Err(refusal(line, "this kind of matrix is no board", KINDS));
    };
    let is_symmetric = symmetry == "symmetric";

    let mut lines = lines.filter(|(_, words)| !words[0].starts_with('%'));
    let (size_line, size) = lines.next().unwrap_or((line, Vec::new()));
    let size: Option<Vec<usize>> = size.iter().map(|word| word.parse().ok()).collect();
    let size = size.filter(|size| !is_symmetric || size.first() == size.get(1));
    let (rows, columns, entries) = match (format, size.as_deref()) {
        ("array", Some(&[rows, columns])) => (rows, columns, None),
        ("coordinate", Some(&[rows, columns, entries])) => (rows, columns, Some(entries)),
        _ => return Err(refusal(size_line, "the size is missing or wrong", SIZES)),
    };
    if rows.max(columns) > Board::MAX_SIDE {
        return Err(Failure::too_large(format_args!("a board of {rows} x {columns}")));
    }
    let first_row = |column: usize| if is_symmetric { column } else { 0 };
    let mut by_columns =
        (0..columns).flat_map(|column| (first_row(column)..rows).map(move |row| (row, column)));
    let promised = entries.unwrap_or_else(|| by_columns.clone().count());

    let index =
        |word: &str, len: usize| word.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < len);
    let square = |row: &str, column: &str| index(row, rows).zip(index(column, columns));
    let mut signs: Vec<i8> = vec![0; rows * columns];
    let mut found = 0;
    for (line, entry) in lines {
        let (square, value): (Option<Square>, &str) = match (format, field, &entry[..]) {
            ("array", _, &[value]) => (by_columns.next(), value),
            ("coordinate", "pattern", &[row, column]) => (square(row, column), "1"),
            ("coordinate", _, &[row, column, value]) if field != "pattern" => {
                (square(row, column), value)
            }
            _ => (None, ""),
        };
        let value = value.parse::<f64>().ok().filter(|it| !it.is_nan());
        let Some(((row, column), value)) = square.zip(value) else {
            let what = format!(
                "{} is no entry of this {rows} x {columns} matrix",
                quoted(&entry.join(" "))
            );
            return Err(refusal(line, &what, ENTRIES));
        };
        found += 1;
        // Entries for one square add up, and may cancel.
        let (before, sign) = (signs[row * columns + column], value.signum() as i8);
        let is_a_weight = value != 1.0 || before != 0 && field != "pattern";
        if value == 0.0 {
            continue;
        } else if is_a_weight && !takes_weights || before == -sign {
            let cure = "give each square once; to make every value but 0 usable, give --blocked 0";
            return Err(refusal(line, "this entry is a weight, or adds to an earlier one", cure));
        }
        signs[row * columns + column] = sign;
        if is_symmetric {
            signs[column * columns + row] = sign;
        }
    }
    if found != promised {
        let what = format!("the size line promises {promised} entries, but there are {found}");
        return Err(refusal(size_line, &what, "check that the file is whole"));
    }
    let board = Board::from_fn(rows, columns, |row, column| signs[row * columns + column] != 0)?;
    Ok(Reading { labelled: Labelled::bare(board), note: None })
}
