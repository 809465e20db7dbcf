//! SGU 223: a query is a line of two numbers, n and k, or two lines of one each.

use super::scanner::{Number, SPACE, Scanner};
use crate::failure::{Failure, Place, Result};

const FORM: &str = "a query is a line of two numbers, n and k, or two lines of one each";

pub struct Query {
    pub side: usize,
    pub kings: usize,
    pub place: Place,
    /// The line that asked it, if that is short and holds all of it.
    pub line: Option<ShortLine>,
}

/// A line of up to eight bytes with its end, as one word. It is never 0.
pub type ShortLine = u64;

pub const EMPTY_LINE: ShortLine = b'\n' as ShortLine;

/// Hands each short line that has arrived to `take`, until it declines.
#[inline(always)]
pub fn take_short_lines(scanner: &mut Scanner, mut take: impl FnMut(ShortLine) -> bool) {
    let input = scanner.ahead().as_bytes();
    let mut rest = input;
    let mut lines = 0;
    while let Some((line, len)) = short_line(rest)
        && take(line)
    {
        rest = &rest[len..];
        lines += 1;
    }
    scanner.pass_lines(lines, input.len() - rest.len());
}

/// The first line and its length, found with no branch on each byte, which could not be predicted.
#[inline(always)]
fn short_line(input: &[u8]) -> Option<(ShortLine, usize)> {
    const ONES: u64 = u64::MAX / 0xFF;
    let word = u64::from_le_bytes(*input.first_chunk()?);
    let zero_at_ends = word ^ (ONES * u64::from(b'\n'));
    let ends = zero_at_ends.wrapping_sub(ONES) & !zero_at_ends & ONES << 7;
    (ends != 0).then(|| (word & (ends ^ (ends - 1)), ends.trailing_zeros() as usize / 8 + 1))
}

/// The next query, unless the input ends.
pub fn next_query(scanner: &mut Scanner) -> Result<Option<Query>> {
    let line = short_line(scanner.ahead().as_bytes());
    let start = scanner.place();
    scanner.skip(SPACE)?;
    let Some([Some(n), k]) = numbers_on_line(scanner)? else { return Ok(None) };
    let side = n.side()?;
    let k = match k {
        Some(k) => k,
        None => match scanner.skip(SPACE).and_then(|_| numbers_on_line(scanner))? {
            Some([Some(k), None]) => k,
            _ => return Err(Failure::new("this number has no partner", FORM).at(n.place)),
        },
    };
    let line = line.filter(|_| k.place.line == start.line).map(|(line, _)| line);
    Ok(Some(Query { side, kings: k.pieces()?, place: n.place, line }))
}

/// Reads a line with its end. `None` at the end of the input.
fn numbers_on_line(scanner: &mut Scanner) -> Result<Option<[Option<Number>; 2]>> {
    if scanner.peek()?.is_none() {
        return Ok(None);
    }
    let mut numbers = [None; 2];
    for number in &mut numbers {
        if !matches!(scanner.skip(&[' ', '\t'])?, Some('\n') | None) {
            *number = Some(scanner.number(FORM)?);
        }
    }
    match scanner.skip(&[' ', '\t'])? {
        Some('\n') => scanner.pass('\n'),
        Some(_) => {
            let failure = scanner.unexpected("the end of the line", FORM);
            return Err(failure.or_else("To give a board on stdin, use `nonattack kings -`"));
        }
        None => {}
    }
    Ok(Some(numbers))
}
