//! The labels of a *series* are of one kind: they differ only in their numbers, letters, days and months.
//!
//! ```text
//! Mon, Tuesday        Job 4, Job 12        6 May, 7th June        Room A, Room B
//! ```

use std::{collections::HashMap, sync::LazyLock};

use super::{headings::is_among, text::spelling::folded};

const WEEKDAYS: &str = include_str!("words/weekdays.txt");
const MONTHS: &str = include_str!("words/months.txt");
const TIMES_OF_DAY: &str = include_str!("words/times_of_day.txt");
const ORDINALS: &str = "st nd rd th";

/// The calendar's words, whole or cut short: a weekday to two letters, and a month to three.
static CALENDAR: LazyLock<HashMap<&str, Token>> = LazyLock::new(|| {
    let lists = [
        (MONTHS, 3, Token::Month),
        (WEEKDAYS, 2, Token::Weekday),
        (TIMES_OF_DAY, usize::MAX, Token::TimeOfDay),
    ];
    let mut words = HashMap::new();
    for (list, shortest, token) in lists {
        for word in list.split_ascii_whitespace() {
            let cuts = word.char_indices().skip(shortest).map(|(at, _)| &word[..at]);
            words.extend(cuts.chain([word]).map(|cut| (cut, token.clone())));
        }
    }
    words
});

#[derive(Clone, PartialEq)]
enum Token {
    Number,
    Letter,
    Weekday,
    Month,
    TimeOfDay,
    Word(String),
}

/// Labels are of a kind if these are equal.
#[derive(Clone, PartialEq)]
pub struct Kind(Vec<Token>);

/// The parts of a date, in the order in which commas join them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum DatePart {
    Weekday,
    Day,
    Year,
    Time,
}

impl Kind {
    pub fn of(label: &str) -> Self {
        let letters: Vec<char> = folded(label).chars().collect();
        let class = |it: &char| (it.is_alphabetic(), it.is_numeric());
        let mut tokens = Vec::new();
        for run in letters.chunk_by(|one, next| class(one) == class(next)) {
            let word = String::from_iter(run);
            let is_ordinal = is_among(ORDINALS, &word) && tokens.last() == Some(&Token::Number);
            tokens.push(match CALENDAR.get(word.as_str()) {
                _ if run[0].is_numeric() => Token::Number,
                _ if !run[0].is_alphabetic() || is_ordinal => continue,
                // It is Tuesday only where it stands alone.
                _ if word == "mar" && letters.len() > run.len() => Token::Month,
                Some(token) => token.clone(),
                None if run.len() == 1 => Token::Letter,
                None => Token::Word(word),
            });
        }
        Self(tokens)
    }

    /// The kind of some labels, if they are a series.
    pub fn of_series(labels: &[&str]) -> Option<Self> {
        let kind = Self::of(labels.first()?);
        let varies = kind.0.iter().any(|token| !matches!(token, Token::Word(_)));
        (varies && labels.iter().all(|label| Self::of(label) == kind)).then_some(kind)
    }

    /// Whether it is made of numbers and of the calendar's words alone.
    fn is_of_the_calendar(&self) -> bool {
        !self.0.is_empty() && !self.0.iter().any(|it| matches!(it, Token::Word(_) | Token::Letter))
    }
}

/// Whether a text goes on with the date before it, as each does in `Mon, Jan 6, 2031, 9:00`.
pub fn is_one_date(before: &str, text: &str) -> bool {
    let parts = || date_parts(before).zip(date_parts(text));
    text.contains(char::is_numeric) && parts().is_some_and(|([_, last], [first, _])| last < first)
}

/// The first and the last part of a date that a text is, such as `Tue 7` or `Jan 6`.
fn date_parts(text: &str) -> Option<[DatePart; 2]> {
    let kind = Kind::of(text);
    let has = |token: Token| kind.0.contains(&token);
    let last = match kind.0[..] {
        _ if !kind.is_of_the_calendar() => return None,
        [Token::Weekday] => DatePart::Weekday,
        [Token::Number] if is_a_year(text) => DatePart::Year,
        [_] => return None,
        _ if has(Token::TimeOfDay) || text.contains(':') => DatePart::Time,
        _ => DatePart::Day,
    };
    let first = match kind.0[0] {
        Token::Weekday => DatePart::Weekday,
        _ if has(Token::Month) => DatePart::Day,
        _ => last,
    };
    Some([first, last])
}

/// Whether a cell is a year, or a date with one.
pub fn is_a_year(cell: &str) -> bool {
    let mut numbers = cell.split(|it: char| !it.is_ascii_digit());
    numbers.any(|digits| digits.len() == 4 && ["19", "20"].contains(&&digits[..2]))
        && Kind::of(cell).is_of_the_calendar()
}
