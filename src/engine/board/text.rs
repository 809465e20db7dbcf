//! A board as plain rows of `#` and `.`.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use super::Board;
use crate::engine::error::Error;

/// Reads a line for each row. Blank lines, and space around a row, are ignored.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rows: Vec<&[u8]> = Vec::new();
        for (line, padded) in (1..).zip(text.lines()) {
            let row = padded.trim();
            if row.is_empty() {
                continue;
            }
            if let Some((at, mark)) = row.char_indices().find(|(_, c)| !matches!(c, '#' | '.')) {
                let indent = padded.chars().take_while(|c| c.is_whitespace()).count();
                return Err(Error::UnknownMark { line, column: indent + at + 1, mark });
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                return Err(Error::RaggedRow { line, expected: first.len(), found: row.len() });
            }
            rows.push(row.as_bytes());
        }
        let columns = rows.first().map_or(0, |row| row.len());
        Self::from_fn(rows.len(), columns, |row, column| rows[row][column] == b'#')
    }
}

/// Writes a line for each row, with no line break after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows {
            if row > 0 {
                f.write_char('\n')?;
            }
            for column in 0..self.columns {
                f.write_char(if self.is_usable(row, column) { '#' } else { '.' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} x {}, {:?})", self.rows, self.columns, self.to_string())
    }
}
