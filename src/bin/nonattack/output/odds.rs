//! The forms in which odds are written.

use std::io::{self, Write};

use nonattack::{Count, Odds};

use super::{counts::json_list, names::Notation};
use crate::labelled::Labelled;

/// A longer label runs on past its column.
const WIDEST_COLUMN: usize = 60;

pub fn write_odds(
    out: &mut dyn Write,
    notation: Notation,
    labelled: &Labelled,
    odds: &Odds,
) -> io::Result<()> {
    let [rows, columns] = notation.names(labelled);
    let count = odds.count().to_string();
    let is_usable = |row: usize, column: usize| labelled.board.is_usable(row, column);
    match notation {
        Notation::Csv => {
            writeln!(out, "row,column,count,share")?;
            let squares =
                (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| (row, column)));
            squares.filter(|&(row, column)| is_usable(row, column)).try_for_each(|(row, column)| {
                let uses = odds.using(row, column).to_string();
                writeln!(out, "{},{},{uses},{}", rows[row], columns[column], share(&uses, &count))
            })
        }
        Notation::Json => {
            write!(out, "{{\"count\": \"{count}\", \"squares\": [")?;
            for row in 0..rows.len() {
                let uses: Vec<Count> =
                    (0..columns.len()).map(|column| odds.using(row, column).clone()).collect();
                write!(out, "{}\n  {}", if row > 0 { "," } else { "" }, json_list(&uses))?;
            }
            write!(out, "\n]")?;
            if labelled.has_labels() {
                write!(
                    out,
                    ", \"rows\": [{}], \"columns\": [{}]",
                    rows.join(", "),
                    columns.join(", ")
                )?;
            }
            writeln!(out, "}}")
        }
        Notation::Text => {
            let width = |name: &String| name.chars().take(WIDEST_COLUMN).count();
            let margin = rows.iter().map(width).fold(0, usize::max);
            let mut line = |label: &str, cell: &dyn Fn(usize) -> String| {
                let cells = columns
                    .iter()
                    .enumerate()
                    .map(|(at, name)| format!(" {:>1$}", cell(at), width(name).max(5) + 1));
                writeln!(out, "{label:<margin$}{}", cells.collect::<String>())
            };
            line("", &|column| columns[column].clone())?;
            for (row, label) in rows.iter().enumerate() {
                line(label, &|column| {
                    if is_usable(row, column) {
                        percent(&odds.using(row, column).to_string(), &count)
                    } else {
                        ".".into()
                    }
                })?;
            }
            writeln!(out, "of {count} placement{}", if count == "1" { "" } else { "s" })
        }
    }
}

/// A share that only rounds to all or none is told from one that is.
fn percent(uses: &str, count: &str) -> String {
    match 100.0 * share(uses, count) {
        _ if uses == "0" => "never".into(),
        _ if uses == count => "always".into(),
        ..0.05 => "<0.1%".into(),
        99.95.. => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// The ratio of two decimal numbers of any length, from their leading digits.
fn share(uses: &str, count: &str) -> f64 {
    let shift = count.len().saturating_sub(20);
    let scaled = |digits: &str| {
        let leading = &digits[..digits.len().min(20)];
        format!("{leading}e{}", (digits.len() - leading.len()).cast_signed() - shift.cast_signed())
            .parse()
            .unwrap_or(0.0)
    };
    scaled(uses) / scaled(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_that_round_are_told_from_certainties() {
        let count = format!("1{}", "0".repeat(400));
        let uses = ["0", "7", &format!("25{}", "0".repeat(398)), &"9".repeat(400), &count]
            .map(|uses| percent(uses, &count));
        assert_eq!(uses, ["never", "<0.1%", "25.0%", ">99.9%", "always"]);
    }
}
