//! The forms in which counts are written.

use std::{
    f64::consts::LN_2,
    io::{self, Write},
};

use nonattack::Count;

use crate::{
    args::{Args, Opt, question::CountAsked, values},
    failure::{Failure, Result},
};

const BAR_WIDTH: f64 = 60.0;

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Csv,
    Json,
    Polynomial,
    Plot,
}

impl Format {
    const NAMES: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("polynomial", Self::Polynomial),
        ("plot", Self::Plot),
    ];

    pub fn new(args: &Args, whole_row: bool) -> Result<Self> {
        match args.value(Opt::Format, values::one_of(Self::NAMES))?.unwrap_or(Self::Text) {
            Self::Polynomial | Self::Plot if !whole_row => Err(Failure::new(
                "--format polynomial and --format plot show every count",
                "leave out K and --total, or use text, csv or json",
            )),
            format => Ok(format),
        }
    }

    /// Writes the answer to a question: a row of counts, or just one. The `index` names their numbers.
    pub fn write(
        self,
        out: &mut dyn Write,
        question: &CountAsked,
        index: &str,
        counts: &[Count],
    ) -> io::Result<()> {
        let mut numbered = counts.iter().enumerate();
        match (self, question) {
            (Self::Text, CountAsked::Row) => {
                numbered.try_for_each(|(k, count)| writeln!(out, "{k} {count}"))
            }
            (Self::Text, _) => writeln!(out, "{}", counts[0]),
            (Self::Csv, CountAsked::Row) => {
                writeln!(out, "{index},count")?;
                numbered.try_for_each(|(k, count)| writeln!(out, "{k},{count}"))
            }
            (Self::Csv, CountAsked::One(k)) => {
                writeln!(out, "{index},count\n{},{}", k.digits, counts[0])
            }
            (Self::Csv, CountAsked::Total) => writeln!(out, "total\n{}", counts[0]),
            (Self::Json, CountAsked::Row) => {
                write!(out, r#"{{"counts": "#)?;
                write_json_list(out, &mut counts.iter())?;
                writeln!(out, "}}")
            }
            (Self::Json, _) => writeln!(out, r#"{{"count": "{}"}}"#, counts[0]),
            (Self::Polynomial, _) => polynomial(out, counts),
            (Self::Plot, _) => plot(out, counts),
        }
    }
}

/// Counts are strings, because most readers of JSON round large numbers.
pub fn write_json_list(
    out: &mut dyn Write,
    counts: &mut dyn Iterator<Item = &Count>,
) -> io::Result<()> {
    write!(out, "[")?;
    counts
        .enumerate()
        .try_for_each(|(at, count)| write!(out, "{}\"{count}\"", if at > 0 { ", " } else { "" }))?;
    write!(out, "]")
}

fn polynomial(out: &mut dyn Write, counts: &[Count]) -> io::Result<()> {
    let term = |(k, count): (usize, &Count)| match (count.to_string().as_str(), k) {
        ("0", _) => None,
        (count, 0) => Some(count.to_owned()),
        ("1", 1) => Some("x".to_owned()),
        ("1", _) => Some(format!("x^{k}")),
        (count, 1) => Some(format!("{count}*x")),
        (count, _) => Some(format!("{count}*x^{k}")),
    };
    let mut terms = counts.iter().enumerate().filter_map(term);
    write!(out, "{}", terms.next().as_deref().unwrap_or("0"))?;
    terms.try_for_each(|term| write!(out, " + {term}"))?;
    writeln!(out)
}

/// A bar for each count, on a log scale, and then the count itself.
fn plot(out: &mut dyn Write, counts: &[Count]) -> io::Result<()> {
    let size = |count: &Count| count.ln().max(0.0);
    let longest = counts.iter().map(size).fold(LN_2, f64::max);
    let k_width = (counts.len() - 1).to_string().len();
    for (k, count) in counts.iter().enumerate() {
        let bar = "#".repeat((1.0 + (BAR_WIDTH - 1.0) * size(count) / longest).round() as usize);
        writeln!(out, "{k:>k_width$} {bar:<0$} {count}", BAR_WIDTH as usize)?;
    }
    Ok(())
}
