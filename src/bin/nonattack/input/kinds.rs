//! The labels of a *series* are of one kind: they differ only in their numbers, letters, days and months.
//!
//! ```text
//! Mon, Tuesday        Job 4, Job 12        6 May, 7th June        Room A, Room B
//! ```

use super::{headings::is_among, text::spelling::folded};

/// A weekday may be cut short to two letters, and a month to three.
const WEEKDAYS: &str = include_str!("words/weekdays.txt");
const MONTHS: &str = include_str!("words/months.txt");
const TIMES_OF_DAY: &str = include_str!("words/times_of_day.txt");
const ORDINALS: &str = "st nd rd th";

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

impl Kind {
    pub fn of(label: &str) -> Self {
        let letters: Vec<char> = folded(label).chars().collect();
        let class = |it: &char| (it.is_alphabetic(), it.is_numeric());
        let mut tokens = Vec::new();
        for run in letters.chunk_by(|one, next| class(one) == class(next)) {
            let word = String::from_iter(run);
            let is_ordinal = is_among(ORDINALS, &word) && tokens.last() == Some(&Token::Number);
            let is_cut = |whole: &str| whole.starts_with(&word);
            let starts = |list: &str| list.contains(&word) && list.split([' ', '\n']).any(is_cut);
            tokens.push(match run.len() {
                _ if run[0].is_numeric() => Token::Number,
                _ if !run[0].is_alphabetic() || is_ordinal => continue,
                1 => Token::Letter,
                _ if is_among(TIMES_OF_DAY, &word) => Token::TimeOfDay,
                // `Mar` is Tuesday only where it stands alone.
                _ if starts(WEEKDAYS) && (word != "mar" || letters.len() == 3) => Token::Weekday,
                3.. if starts(MONTHS) => Token::Month,
                _ => Token::Word(word),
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
    let [date, next] = [before, text].map(|it| Kind::of(it.trim_matches([' ', ','])));
    let is_a_time = |it: &str| it.contains(':') || Kind::of(it).0.contains(&Token::TimeOfDay);
    let goes_on = match (&date.0[..], &next.0[..]) {
        (_, [Token::Weekday, ..]) | ([Token::Month], _) => false,
        ([_, _, ..], [Token::Number]) => is_a_year(text) && !is_a_year(before),
        (_, [_]) => false,
        ([Token::Weekday], _) => true,
        _ => is_a_time(text) && !is_a_time(before) && !next.0.contains(&Token::Month),
    };
    goes_on && date.is_of_the_calendar() && next.is_of_the_calendar()
}

/// Whether a cell is a year, or a date with one.
pub fn is_a_year(cell: &str) -> bool {
    let mut numbers = cell.split(|it: char| !it.is_ascii_digit());
    numbers.any(|digits| digits.len() == 4 && ["19", "20"].contains(&&digits[..2]))
        && Kind::of(cell).is_of_the_calendar()
}
