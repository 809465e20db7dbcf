//! A whole file as plain text, which remembers how it was written.

use super::{
    decode::{self, Original},
    spelling::unescaped,
};
use crate::failure::{Failure, Place};

#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub text: &'a str,
    pub originals: &'a [Original],
}

impl<'a> From<&'a str> for Document<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, originals: &[] }
    }
}

impl Document<'_> {
    /// The name in a cell, which is a part of the text, as it was written.
    pub fn name(&self, cell: &str) -> String {
        if cell.is_empty() || self.originals.is_empty() {
            return unescaped(cell);
        }
        let start = self.offset(cell);
        let first = self.originals.partition_point(|it| it.end as usize <= start);
        let mut name = String::new();
        let mut copied = 0;
        for &Original { end, character } in &self.originals[first..] {
            let end = end as usize - start;
            if end > cell.len() {
                break;
            }
            name += &cell[copied..end - decode::plain(character).map_or(0, char::len_utf8)];
            name.push(character);
            copied = end;
        }
        unescaped(&(name + &cell[copied..]))
    }

    /// Where a part of the text starts.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn is_in_quotes(&self, cell: &str) -> bool {
        self.text[..self.offset(cell)].trim_end_matches(' ').ends_with('"')
    }

    pub fn place(&self, part: &str) -> Place {
        Place::of(self.text, self.offset(part))
    }

    pub fn line_of(&self, part: &str) -> Place {
        self.place(part).whole_line()
    }

    /// A failure that quotes a part of the text, on its line.
    pub fn refusal(&self, part: &str, what: &str, cure: &str) -> Failure {
        Failure::of(part.trim(), what, cure).at(self.line_of(part))
    }
}
