//! `nonattack verify`: sets the run-time counter against the built-in table.

use std::fmt::Write;

use nonattack::{Board, Count, Counter, KINGS, Piece};

use crate::{
    args::Args,
    failure::{Outcome, Result},
    output::console,
};

pub fn run(args: Args) -> Result<Outcome> {
    args.no_more_operands("verify")?;
    let (report, outcome) = compare(KINGS, &args.counter(Piece::King)?)?;
    console::report(&report, outcome)
}

fn compare(table: &[[u64; 101]], counter: &Counter) -> Result<(String, Outcome)> {
    let mut report = String::new();
    let mut agreeing = 0;
    for (n, row) in table.iter().enumerate() {
        let mut counts = counter.row(&Board::full(n, n)?)?.run()?;
        counts.resize(row.len(), Count::from(0));
        for (k, (&cell, count)) in row.iter().zip(counts).enumerate() {
            if count == cell.into() {
                agreeing += 1;
            } else {
                let _ = writeln!(
                    report,
                    "n = {n}, k = {k}: the table has {cell}, but the counter finds {count}"
                );
            }
        }
    }
    let cells = table.as_flattened().len();
    let outcome = if agreeing == cells { Outcome::Done } else { Outcome::Mismatch };
    Ok((format!("{report}{agreeing} of {cells} cells agree\n"), outcome))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_cell_is_caught() {
        for (n, k) in [(0, 0), (7, 9), (10, 100)] {
            let mut table = *KINGS;
            table[n][k] += 1;
            let (report, outcome) = compare(&table, &Counter::kings()).unwrap();
            assert_eq!(outcome, Outcome::Mismatch);
            assert!(report.starts_with(&format!("n = {n}, k = {k}: ")), "{report}");
            assert!(report.ends_with("\n1110 of 1111 cells agree\n"), "{report}");
        }
    }
}
