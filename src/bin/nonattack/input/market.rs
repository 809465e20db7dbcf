//! Matrix Market files: a banner, a size line, and then a line for each entry or, in the `array` form,
//! for each value, column by column.

use nonattack::Board;

use crate::{
    failure::{Failure, Place, Result, quoted},
    labelled::{Labelled, Reading},
};

const BANNER: &str = "%%matrixmarket";
const KINDS: &str =
    "give a coordinate or array matrix of pattern, integer or real entries, general or symmetric";

/// What the banner says.
struct Banner {
    is_array: bool,
    has_values: bool,
    is_symmetric: bool,
}

struct Entries {
    rows: usize,
    columns: usize,
    is_symmetric: bool,
    takes_weights: bool,
    /// The sign of each square's value.
    signs: Vec<i8>,
}

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).take(6).collect()
}

pub fn has_banner(text: &str) -> bool {
    let start = text.trim_start_matches(['"', ' ', '\t', '\n']).get(..BANNER.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

/// A value other than 0 and 1 is an error, unless this `takes_weights` for usable squares.
pub fn read(text: &str, takes_weights: bool) -> Result<Reading> {
    let at = |line: u64| move |failure: Failure| failure.at(Place::line(line));
    let mut lines = (1..).zip(text.lines().map(words)).filter(|(_, words)| !words.is_empty());
    let (line, banner) = lines.next().unwrap_or_default();
    let banner = Banner::read(&banner.join(" ").to_lowercase()).map_err(at(line))?;
    let mut lines = lines.filter(|(_, words)| !words[0].starts_with('%'));
    let (size_line, size) = lines.next().unwrap_or((line, Vec::new()));
    let (mut entries, promised) =
        Entries::new(&banner, &size, takes_weights).map_err(at(size_line))?;

    let Entries { rows, columns, is_symmetric, .. } = entries;
    let first_row = |column: usize| if is_symmetric { column } else { 0 };
    let mut by_columns =
        (0..columns).flat_map(|column| (first_row(column)..rows).map(move |row| (row, column)));
    let mut found = 0;
    for (line, entry) in lines {
        let index = |word: &str, lines: usize| {
            word.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < lines)
        };
        let (square, value) = match (banner.is_array, banner.has_values, &entry[..]) {
            (true, _, &[value]) => (by_columns.next(), Some(value)),
            (false, true, &[row, column, value]) => {
                (index(row, rows).zip(index(column, columns)), Some(value))
            }
            (false, false, &[row, column]) => (index(row, rows).zip(index(column, columns)), None),
            _ => (None, None),
        };
        let Some(square) = square else {
            let what = format!(
                "{} is no entry of this {rows} x {columns} matrix",
                quoted(&entry.join(" "))
            );
            let cure = if banner.is_array {
                "give one value a line, column by column"
            } else {
                "give a row and a column, counted from 1, and a value unless it is a pattern"
            };
            return Err(at(line)(Failure::new(what, cure)));
        };
        entries.add(square, value).map_err(at(line))?;
        found += 1;
    }
    if found != promised {
        let what = format!("the size line promises {promised} entries, but there are {found}");
        return Err(at(size_line)(Failure::new(what, "check that the file is whole")));
    }
    let board =
        Board::from_fn(rows, columns, |row, column| entries.signs[row * columns + column] != 0)?;
    Ok(Reading { labelled: Labelled::bare(board), note: None })
}

impl Banner {
    fn read(line: &str) -> Result<Self> {
        match words(line)[1..] {
            [
                "matrix",
                form @ ("coordinate" | "array"),
                field @ ("pattern" | "integer" | "unsigned-integer" | "real"),
                symmetry @ ("general" | "symmetric"),
            ] => Ok(Self {
                is_array: form == "array",
                has_values: field != "pattern",
                is_symmetric: symmetry == "symmetric",
            }),
            _ => Err(Failure::new("this kind of matrix is no board", KINDS)),
        }
    }
}

impl Entries {
    /// With no entry yet, and the number that the size line promises.
    fn new(banner: &Banner, size: &[&str], takes_weights: bool) -> Result<(Self, usize)> {
        let Banner { is_array, is_symmetric, .. } = *banner;
        let size: Option<Vec<usize>> = size.iter().map(|word| word.parse().ok()).collect();
        let is_whole = |size: &Vec<usize>| {
            size.len() == if is_array { 2 } else { 3 } && (!is_symmetric || size[0] == size[1])
        };
        let Some(size) = size.filter(is_whole) else {
            let cure = "give the numbers of rows, columns and, but for an array, entries; a symmetric matrix is square";
            return Err(Failure::new("the size is missing or wrong", cure));
        };
        let rows = size[0];
        let columns = size[1];
        if rows.max(columns) > Board::MAX_SIDE {
            return Err(Failure::too_large(format_args!("a board of {rows} x {columns}")));
        }
        let in_array = if is_symmetric { rows * (rows + 1) / 2 } else { rows * columns };
        let entries =
            Self { rows, columns, is_symmetric, takes_weights, signs: vec![0; rows * columns] };
        Ok((entries, size.get(2).copied().unwrap_or(in_array)))
    }

    /// Entries for one square add up. One with no value is a usable square.
    fn add(&mut self, (row, column): (usize, usize), value: Option<&str>) -> Result<()> {
        let number =
            value.map_or(Some(1.0), |value| value.parse::<f64>().ok().filter(|it| !it.is_nan()));
        let Some(number) = number else {
            return Err(Failure::new(
                format!("{} is no number", quoted(value.unwrap_or_default())),
                "correct it",
            ));
        };
        let sign = i8::from(number > 0.0) - i8::from(number < 0.0);
        let before = self.signs[row * self.columns + column];
        if sign == 0 {
            return Ok(());
        } else if !self.takes_weights && (number != 1.0 || before != 0 && value.is_some()) {
            let cure = "give each square once, as 1 or 0, or make every other value usable with --blocked 0";
            return Err(Failure::new("this entry is, or adds up to, a weight", cure));
        } else if before == -sign {
            return Err(Failure::new(
                "this entry may cancel an earlier one",
                "give each square once",
            ));
        }
        self.signs[row * self.columns + column] = sign;
        if self.is_symmetric {
            self.signs[column * self.columns + row] = sign;
        }
        Ok(())
    }
}
