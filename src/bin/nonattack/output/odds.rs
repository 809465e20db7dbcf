//! The forms in which odds are written.

use std::io::{self, Write};

use nonattack::{Count, Odds, Shares, Square};

use crate::{args::Notation, labelled::Labelled};

/// A longer label runs on past its column.
const WIDEST_COLUMN: usize = 60;

/// The width of the widest chance, `always`.
const CHANCE_WIDTH: usize = 6;

/// The largest error is rounded up to one of so many steps in a percent.
const ERROR_STEPS: f64 = 100.0;

/// The heading of the chances that a row gets anything.
const ANYTHING: &str = "(any)";

pub enum Chances {
    Exact(Odds),
    Approximate(Shares),
}

pub struct OddsTable<'a> {
    pub labelled: &'a Labelled,
    pub chances: Chances,
    /// Whether each row has one rook or none, and some have none.
    pub leaves_rows_out: bool,
}

impl OddsTable<'_> {
    pub fn write(&self, out: &mut dyn Write, notation: Notation) -> io::Result<()> {
        let [rows, columns] = notation.names(self.labelled);
        match notation {
            Notation::Csv => self.write_csv(out, &rows, &columns),
            Notation::Json => self.write_json(out, &rows, &columns),
            Notation::Text => self.write_text(out, &rows, &columns),
        }
    }

    fn usable_in(&self, row: usize) -> impl Iterator<Item = Square> {
        let board = &self.labelled.board;
        (0..board.size().1)
            .filter(move |&column| board.is_usable(row, column))
            .map(move |column| (row, column))
    }

    fn write_csv(
        &self,
        out: &mut dyn Write,
        rows: &[String],
        columns: &[String],
    ) -> io::Result<()> {
        let fields =
            if let Chances::Exact(_) = self.chances { "count,share" } else { "share,error" };
        writeln!(out, "row,column,{fields}")?;
        (0..rows.len()).flat_map(|row| self.usable_in(row)).try_for_each(|(row, column)| {
            write!(out, "{},{},", rows[row], columns[column])?;
            match &self.chances {
                Chances::Exact(it) => {
                    writeln!(out, "{},{}", it.using(row, column), it.share(row, column))
                }
                Chances::Approximate(it) => {
                    writeln!(out, "{},{}", it.share(row, column), it.error(row, column))
                }
            }
        })
    }

    /// A key, and a list for each row.
    fn write_grid(
        &self,
        out: &mut dyn Write,
        key: &str,
        cell: &dyn Fn(&mut dyn Write, Square) -> io::Result<()>,
    ) -> io::Result<()> {
        let (rows, columns) = self.labelled.board.size();
        write!(out, "\"{key}\": [")?;
        for row in 0..rows {
            write!(out, "{}\n  [", if row > 0 { "," } else { "" })?;
            for column in 0..columns {
                write!(out, "{}", if column > 0 { ", " } else { "" })?;
                cell(out, (row, column))?;
            }
            write!(out, "]")?;
        }
        write!(out, "\n]")
    }

    fn write_json(
        &self,
        out: &mut dyn Write,
        rows: &[String],
        columns: &[String],
    ) -> io::Result<()> {
        match &self.chances {
            Chances::Exact(odds) => {
                write!(out, "{{\"count\": \"{}\", ", odds.count())?;
                self.write_grid(out, "squares", &|out, at| {
                    write!(out, "\"{}\"", odds.using(at.0, at.1))
                })?;
            }
            Chances::Approximate(shares) => {
                write!(out, "{{")?;
                self.write_grid(out, "shares", &|out, at| {
                    write!(out, "{}", shares.share(at.0, at.1))
                })?;
                write!(out, ", ")?;
                self.write_grid(out, "errors", &|out, at| {
                    write!(out, "{}", shares.error(at.0, at.1))
                })?;
            }
        }
        if self.labelled.has_labels() {
            write!(
                out,
                ", \"rows\": [{}], \"columns\": [{}]",
                rows.join(", "),
                columns.join(", ")
            )?;
        }
        writeln!(out, "}}")
    }

    fn write_text(
        &self,
        out: &mut dyn Write,
        rows: &[String],
        columns: &[String],
    ) -> io::Result<()> {
        let width = |name: &String| name.chars().take(WIDEST_COLUMN).count();
        let margin = rows.iter().map(width).fold(0, usize::max);
        let mut headings = columns.to_vec();
        headings.extend(self.leaves_rows_out.then(|| ANYTHING.to_owned()));
        let mut line = |label: &str, cell: &dyn Fn(usize) -> String| {
            let padded =
                |(at, name)| format!(" {:>1$}", cell(at), (width(name) + 1).max(CHANCE_WIDTH));
            writeln!(
                out,
                "{label:<margin$}{}",
                headings.iter().enumerate().map(padded).collect::<String>()
            )
        };
        line("", &|column| headings[column].clone())?;
        for (row, label) in rows.iter().enumerate() {
            line(label, &|column| match self.labelled.board.is_usable(row, column) {
                true => self.chance(&[(row, column)]),
                false if column == columns.len() => {
                    self.chance(&Vec::from_iter(self.usable_in(row)))
                }
                false => ".".into(),
            })?;
        }
        match &self.chances {
            Chances::Exact(odds) if *odds.count() == 1.into() => writeln!(out, "of 1 placement"),
            Chances::Exact(odds) => writeln!(out, "of {} placements", odds.count()),
            Chances::Approximate(shares) => {
                let squares = (0..rows.len()).flat_map(|row| self.usable_in(row));
                let largest = squares.map(|at| shares.error(at.0, at.1)).fold(0.0, f64::max);
                let percent = (100.0 * largest * ERROR_STEPS).ceil() / ERROR_STEPS;
                writeln!(out, "the largest error is ± {percent}%")
            }
        }
    }

    /// The chance of a piece on one of some squares, of which no two can both have one. A chance that
    /// only rounds to all or none is told from one that is.
    fn chance(&self, squares: &[Square]) -> String {
        let sum = |of: &dyn Fn(usize, usize) -> f64| squares.iter().map(|at| of(at.0, at.1)).sum();
        let share: f64 = match &self.chances {
            Chances::Exact(odds) => sum(&|row, column| odds.share(row, column)),
            Chances::Approximate(shares) => sum(&|row, column| shares.share(row, column)),
        };
        let is_certain = || match &self.chances {
            Chances::Exact(odds) => {
                let uses: Count = squares.iter().map(|at| odds.using(at.0, at.1)).sum();
                uses == 0.into() || uses == *odds.count()
            }
            Chances::Approximate(shares) => {
                share.fract() == 0.0 && sum(&|row, column| shares.error(row, column)) == 0.0
            }
        };
        match 100.0 * share {
            ..0.05 if is_certain() => "never".into(),
            ..0.05 => "<0.1%".into(),
            99.95.. if is_certain() => "always".into(),
            99.95.. => ">99.9%".into(),
            percent => format!("{percent:.1}%"),
        }
    }
}

#[cfg(test)]
mod tests {
    use nonattack::{Board, Counter};

    use super::*;

    #[test]
    fn chances_that_round_are_told_from_certainties() {
        // The first row is all but sure of one of its columns, since the second has few to share.
        let board = Board::from_fn(3, 3000, |row, column| row == 0 || column == row).unwrap();
        let labelled = &Labelled::bare(board);
        let chances = |k| {
            let odds = Counter::rooks().odds(&labelled.board, k).unwrap().run().unwrap();
            let table =
                OddsTable { labelled, chances: Chances::Exact(odds), leaves_rows_out: true };
            let first_row = Vec::from_iter(table.usable_in(0));
            [&[(0, 1)], &[(0, 5)], &[(1, 1)], &first_row[..]].map(|it| table.chance(it))
        };
        assert_eq!(chances(2), ["<0.1%", "<0.1%", "50.0%", ">99.9%"]);
        assert_eq!(chances(3), ["never", "<0.1%", "always", "always"]);
    }
}
