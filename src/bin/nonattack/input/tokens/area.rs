//! A rectangle of cells, and its name in a spreadsheet.

use std::{fmt, ops::Range, str::FromStr};

/// Rows and columns of a sheet, counted from 0. As text it is like `B3:F9`.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Column];

    pub fn crossing(self) -> Self {
        if self == Self::Row { Self::Column } else { Self::Row }
    }
}

impl Area {
    pub fn lines(&self, axis: Axis) -> Range<usize> {
        if axis == Axis::Row { self.rows.clone() } else { self.columns.clone() }
    }

    /// The same area, but for its lines along one axis.
    pub fn with(&self, axis: Axis, lines: Range<usize>) -> Self {
        match axis {
            Axis::Row => Self { rows: lines, ..self.clone() },
            Axis::Column => Self { columns: lines, ..self.clone() },
        }
    }

    /// The least area that has this one and a line.
    pub fn reaching(&self, axis: Axis, line: usize) -> Self {
        let lines = self.lines(axis);
        self.with(axis, lines.start.min(line)..lines.end.max(line + 1))
    }
}

pub fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map(column_name).unwrap_or_default() + &letter.to_string()
}

/// The inverse of [`column_name`], in any letter case.
pub fn column_named(letters: &str) -> Option<usize> {
    let column = letters.bytes().try_fold(0_u16, |column, letter| {
        let letter = Some(letter.to_ascii_uppercase()).filter(u8::is_ascii_uppercase)?;
        column.checked_mul(26)?.checked_add(u16::from(letter - b'A') + 1)
    })?;
    Some(column.checked_sub(1)?.into())
}

/// The row and the column of a cell such as `B3` or `$b$3`.
fn corner(name: &str) -> Option<(usize, usize)> {
    let name = name.trim().replace('$', "");
    let (letters, digits) = name.split_at(name.find(|it: char| !it.is_ascii_alphabetic())?);
    Some((digits.parse::<usize>().ok()?.checked_sub(1)?, column_named(letters)?))
}

impl FromStr for Area {
    type Err = ();

    fn from_str(text: &str) -> std::result::Result<Self, ()> {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let ((top, left), (bottom, right)) = corner(from).zip(corner(to)).ok_or(())?;
        let between = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        Ok(Self { rows: between(top, bottom), columns: between(left, right) })
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] = [self.columns.start, self.columns.end - 1].map(column_name);
        write!(f, "{left}{}:{right}{}", self.rows.start + 1, self.rows.end)
    }
}
