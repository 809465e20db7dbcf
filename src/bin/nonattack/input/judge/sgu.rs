//! SGU 223: a query is a line of two numbers, n and k, or two lines of one each.

use super::scanner::{Number, SPACE, Scanner};
use crate::failure::{Failure, Place, Result};

const FORM: &str = "a query is a line of two numbers, n and k, or two lines of one each";

pub struct Query {
    pub side: usize,
    pub kings: usize,
    pub place: Place,
}

/// Hands the side and the kings of each clean line that has arrived to `take`, until it declines.
#[inline(always)]
pub fn take_clean_queries(scanner: &mut Scanner, mut take: impl FnMut(usize, usize) -> bool) {
    let input = scanner.ahead().as_bytes();
    let (mut rest, mut lines) = (input, 0);
    while let Some((side, kings, len)) = clean_line(rest)
        && take(side, kings)
    {
        (rest, lines) = (&rest[len..], lines + 1);
    }
    scanner.pass_lines(lines, input.len() - rest.len());
}

/// The two numbers and the length of a line such as `10 25`, as nearly all are. It is read as one
/// word, because a branch on each digit cannot be predicted.
#[inline(always)]
fn clean_line(input: &[u8]) -> Option<(usize, usize, usize)> {
    const ONES: u64 = u64::MAX / 0xFF;
    let bytes: &[u8; 8] = input.first_chunk()?;
    let digits = u64::from_le_bytes(*bytes) ^ (ONES * u64::from(b'0'));
    let others = (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & ONES << 7;
    let [gap, end] = [others, others & others.wrapping_sub(1)].map(|it| it.trailing_zeros() / 8);
    let is_clean = (1..=3).contains(&gap)
        && (2..=4).contains(&(end - gap))
        && [bytes[gap as usize], bytes[end as usize]] == *b" \n";
    let number = |start: u32, end: u32| {
        let [hundreds, tens, ones, _] = (((digits >> (8 * start)) as u32)
            << (8 * (3 + start - end)))
            .to_le_bytes()
            .map(usize::from);
        100 * hundreds + 10 * tens + ones
    };
    is_clean.then(|| (number(0, gap), number(gap + 1, end), end as usize + 1))
}

/// The next query, unless the input ends.
pub fn next_query(scanner: &mut Scanner) -> Result<Option<Query>> {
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
    Ok(Some(Query { side, kings: k.pieces()?, place: n.place }))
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
