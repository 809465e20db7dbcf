//! A whole file as plain text, which remembers how it was written.

use super::{
    decode::{self, Original},
    spelling::{is_garbled, unescaped},
};
use crate::failure::{Failure, Place};

#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub text: &'a str,
    pub originals: &'a [Original],
    pub is_unicode: bool,
}

impl<'a> From<&'a str> for Document<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, originals: &[], is_unicode: true }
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

    /// The line of the first word that is in some other encoding, such as Shift-JIS.
    pub fn garbled_line(&self) -> Option<Place> {
        if self.is_unicode {
            return None;
        }
        let mut words = self.text.split([' ', '\t', '\n', ',', ';']);
        words.find(|word| is_garbled(word)).map(|word| self.place(word).whole_line())
    }

    /// Garbled text can fail in any way, so its encoding is the only cause that can be named.
    pub fn blame_encoding(&self, failure: Failure) -> Failure {
        self.garbled_line().map_or(failure, |place| {
            Failure::new("this text is not UTF-8", "save the file as UTF-8").at(place)
        })
    }
}
