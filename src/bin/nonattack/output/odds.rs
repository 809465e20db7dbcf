//! The forms in which odds are written.

use std::io::{self, Write};

use nonattack::{Count, Odds, Square};

use super::counts::write_json_list;
use crate::{args::Notation, labelled::Labelled};

/// A longer label runs on past its column.
const WIDEST_COLUMN: usize = 60;

/// The width of the widest chance, `always`.
const CHANCE_WIDTH: usize = 6;

/// The heading of the chances that a row gets anything.
const ANYTHING: &str = "(any)";

pub struct OddsTable<'a> {
    pub labelled: &'a Labelled,
    pub odds: &'a Odds,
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

    /// The placements that use a square, and their share.
    fn using(&self, (row, column): Square) -> (&Count, f64) {
        (self.odds.using(row, column), self.odds.share(row, column))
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
        writeln!(out, "row,column,count,share")?;
        (0..rows.len()).flat_map(|row| self.usable_in(row)).try_for_each(
            |square @ (row, column)| {
                let (uses, share) = self.using(square);
                writeln!(out, "{},{},{uses},{share}", rows[row], columns[column])
            },
        )
    }

    fn write_json(
        &self,
        out: &mut dyn Write,
        rows: &[String],
        columns: &[String],
    ) -> io::Result<()> {
        write!(out, "{{\"count\": \"{}\", \"squares\": [", self.odds.count())?;
        for row in 0..rows.len() {
            write!(out, "{}\n  ", if row > 0 { "," } else { "" })?;
            write_json_list(
                out,
                &mut (0..columns.len()).map(|column| self.odds.using(row, column)),
            )?;
        }
        write!(out, "\n]")?;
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
        let count = self.odds.count();
        writeln!(out, "of {count} placement{}", if *count == 1.into() { "" } else { "s" })
    }

    /// The chance of a piece on one of some squares, of which no two can both have one. A chance that
    /// only rounds to all or none is told from one that is.
    fn chance(&self, squares: &[Square]) -> String {
        let (uses, shares): (Vec<&Count>, Vec<f64>) =
            squares.iter().map(|&it| self.using(it)).unzip();
        let uses = || uses.iter().copied().sum::<Count>();
        match 100.0 * shares.iter().sum::<f64>() {
            ..0.05 if uses() == 0.into() => "never".into(),
            ..0.05 => "<0.1%".into(),
            99.95.. if uses() == *self.odds.count() => "always".into(),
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
            let odds = &Counter::rooks().odds(&labelled.board, k).unwrap().run().unwrap();
            let table = OddsTable { labelled, odds, leaves_rows_out: true };
            let first_row = Vec::from_iter(table.usable_in(0));
            [&[(0, 1)], &[(0, 5)], &[(1, 1)], &first_row[..]].map(|it| table.chance(it))
        };
        assert_eq!(chances(2), ["<0.1%", "<0.1%", "50.0%", ">99.9%"]);
        assert_eq!(chances(3), ["never", "<0.1%", "always", "always"]);
    }
}
