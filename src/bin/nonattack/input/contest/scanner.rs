//! Judge input, a character or a number at a time.

use nonattack::Board;

use crate::{
    failure::{Failure, Place, Result, quoted},
    input::text::Text,
};

pub const SPACE: &[char] = &[' ', '\t', '\n'];

/// A number is refused at this many digits, so that an endless one is.
const MAX_DIGITS: usize = 1000;

/// A whole number from the input. Its size stops at `usize::MAX`, which no board has room for.
#[derive(Clone, Copy)]
pub struct Number {
    pub size: usize,
    pub is_negative: bool,
    pub place: Place,
}

impl Number {
    /// The number as a number of pieces.
    pub fn pieces(self) -> Result<usize> {
        if self.is_negative {
            return Err(
                Failure::new("this number is negative", "n and k count from 0").at(self.place)
            );
        }
        Ok(self.size)
    }

    /// The number as a board's side.
    pub fn side(self) -> Result<usize> {
        match self.pieces()? {
            side @ ..=Board::MAX_SIDE => Ok(side),
            _ => Err(Failure::too_large("this side").at(self.place)),
        }
    }
}

pub struct Scanner<'a> {
    text: Text,
    line: u64,
    column: u64,
    before_waiting: &'a dyn Fn() -> Result<()>,
}

impl<'a> Scanner<'a> {
    /// `before_waiting` is called whenever the input that has arrived runs out.
    pub fn new(text: Text, before_waiting: &'a dyn Fn() -> Result<()>) -> Self {
        Self { text, line: 1, column: 1, before_waiting }
    }

    pub fn place(&self) -> Place {
        Place { line: self.line, column: Some(self.column) }
    }

    /// The input that has arrived and is not yet read.
    #[inline]
    pub fn ahead(&self) -> &str {
        self.text.buffered()
    }

    /// The next character, without passing it.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>> {
        self.ahead().chars().next().map_or_else(|| self.wait(), |next| Ok(Some(next)))
    }

    #[cold]
    fn wait(&mut self) -> Result<Option<char>> {
        (self.before_waiting)()?;
        let line = self.place().whole_line();
        while self.ahead().is_empty() && self.text.read_more().map_err(|it| it.at(line))? {}
        Ok(self.ahead().chars().next())
    }

    /// Passes the character that [`Scanner::peek`] gave.
    #[inline]
    pub fn pass(&mut self, peeked: char) {
        self.text.consume(peeked.len_utf8());
        (self.line, self.column) =
            if peeked == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
    }

    /// Passes input that ends at the start of a line.
    #[inline]
    pub fn pass_lines(&mut self, lines: u64, bytes: usize) {
        self.text.consume(bytes);
        self.line += lines;
        self.column = 1;
    }

    /// Passes any of these characters, and peeks at the next.
    #[inline]
    pub fn skip(&mut self, skipped: &[char]) -> Result<Option<char>> {
        loop {
            match self.peek()? {
                Some(next) if skipped.contains(&next) => self.pass(next),
                other => return Ok(other),
            }
        }
    }

    /// Reads a number; `cure` says what should be here if there is none.
    pub fn number(&mut self, cure: &str) -> Result<Number> {
        let mut number =
            Number { size: 0, is_negative: self.peek()? == Some('-'), place: self.place() };
        if number.is_negative {
            self.pass('-');
        }
        for digits in 0..MAX_DIGITS {
            match self.peek()? {
                Some(digit @ '0'..='9') => {
                    number.size = number
                        .size
                        .saturating_mul(10)
                        .saturating_add(digit as usize - '0' as usize);
                    self.pass(digit);
                }
                _ if digits == 0 => return Err(self.unexpected("a number", cure)),
                _ => return Ok(number),
            }
        }
        Err(Failure::new("this number is too long", cure).at(number.place))
    }

    /// The failure of finding what is next in place of what was `expected`.
    pub fn unexpected(&self, expected: &str, cure: &str) -> Failure {
        let found = match self.ahead().split([' ', '\t', '\n']).next() {
            Some("") | None => "nothing".to_owned(),
            Some(word) => quoted(word),
        };
        Failure::new(format!("expected {expected}, but found {found}"), cure).at(self.place())
    }
}
