//! Matrix Market coordinate files: a banner, a size line, and a line for each entry.

use nonattack::Board;

use crate::failure::{Failure, Place, Result, quoted};

const BANNER: &str = "%%matrixmarket";
const KINDS: &str =
    "give a coordinate matrix of pattern, integer or real entries, general or symmetric";

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).take(6).collect()
}

pub fn has_banner(text: &str) -> bool {
    let start = text.trim_start_matches(['"', ' ', '\t', '\n']).get(..BANNER.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

/// An entry of 1, or one with no value, is a usable square.
pub fn read(text: &str) -> Result<Board> {
    let failure =
        |line, what: String, cure| Failure::new(what, cure).at(Place { line, column: None });
    let mut lines = (1..).zip(text.lines().map(words)).filter(|(_, words)| !words.is_empty());
    let (line, banner) = lines.next().unwrap_or_default();
    let banner = banner.join(" ").to_lowercase();
    let (has_values, is_symmetric) = match words(&banner)[1..] {
        [
            "matrix",
            "coordinate",
            field @ ("pattern" | "integer" | "real"),
            symmetry @ ("general" | "symmetric"),
        ] => (field != "pattern", symmetry == "symmetric"),
        _ => return Err(failure(line, "this kind of matrix is no board".into(), KINDS)),
    };

    let mut lines = lines.filter(|(_, words)| !words[0].starts_with('%'));
    let (size_line, size) = lines.next().unwrap_or((line, Vec::new()));
    let size: Option<Vec<usize>> = size.iter().map(|word| word.parse().ok()).collect();
    let Some(&[rows, columns, entries]) =
        size.as_deref().filter(|size| !is_symmetric || size.first() == size.get(1))
    else {
        let cure = "give the numbers of rows, columns and entries; a symmetric matrix is square";
        return Err(failure(size_line, "the size is missing or wrong".into(), cure));
    };
    if rows.max(columns) > Board::MAX_SIDE {
        return Err(Failure::too_large(format_args!("a board of {rows} x {columns}")));
    }

    let mut usable = vec![false; rows * columns];
    let mut found = 0;
    for (line, entry) in lines {
        let index = |at: usize, lines| {
            entry.get(at)?.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < lines)
        };
        let (Some(row), Some(column), true) =
            (index(0, rows), index(1, columns), entry.len() == 2 + usize::from(has_values))
        else {
            let what = format!(
                "{} is no entry of this {rows} x {columns} matrix",
                quoted(&entry.join(" "))
            );
            return Err(failure(
                line,
                what,
                "give a row and a column, counted from 1, and a value unless it is a pattern",
            ));
        };
        match entry.get(2).map_or(Ok(1.0), |value| value.parse::<f64>()) {
            Ok(0.0) => {}
            Ok(1.0) if !(has_values && usable[row * columns + column]) => {
                usable[row * columns + column] = true;
                if is_symmetric {
                    usable[column * columns + row] = true;
                }
            }
            _ => {
                return Err(failure(
                    line,
                    "this entry is, or adds up to, a weight".into(),
                    "give each square once, as 1 or 0",
                ));
            }
        }
        found += 1;
    }
    if found != entries {
        let what = format!("the size line promises {entries} entries, but there are {found}");
        return Err(failure(size_line, what, "check that the file is whole"));
    }
    Ok(Board::from_fn(rows, columns, |row, column| usable[row * columns + column])?)
}
