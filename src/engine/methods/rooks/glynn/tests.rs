//! The two kernels give the same result for each job, as checkpoints need.

use std::sync::Mutex;

use super::*;
use crate::{
    engine::{
        question::Piece,
        testing::{ask, budgets, random_modulus},
    },
    support::Dice,
};

fn results(method: &GlynnCounts, jobs: &[Job], budget: &Budget) -> Vec<u64> {
    let results = Mutex::new(Vec::new());
    let sink = |_, _: &[Job], words: &[u64]| {
        results.lock().unwrap().extend_from_slice(words);
        Ok(())
    };
    let budget = &Budget { threads: 1, ..*budget };
    Progress::unwatched(|progress| method.work(jobs, Run::new(budget, progress), &sink)).unwrap();
    results.into_inner().unwrap()
}

/// Rows that are alike, or far from the mean, have levels with no field and coefficients past the
/// limit, and they fill the accumulators. A small budget fills the tables.
#[test]
fn histograms_agree_with_stepping_on_every_job() {
    let mut dice = Dice::new(37);
    let boards = [
        Board::build(16, 16, |_, _| dice.chance(0.5)),
        Board::build(33, 17, |_, _| dice.chance(0.4)),
        Board::build(44, 18, |_, _| dice.chance(0.6)),
        Board::build(20, 20, |row, column| (row + column) % 20 < 9),
        Board::build(30, 30, |row, column| column <= row),
        Board::build(40, 26, |row, column| if row % 2 == 0 { column < 13 } else { column >= 12 }),
        Board::build(28, 16, |row, column| if row % 2 == 0 { column < 8 } else { column >= 9 }),
        Board::build(28, 20, |row, column| if row % 2 == 0 { column < 10 } else { column >= 11 }),
        Board::build(32, 32, |row, column| row < 3 || dice.chance(0.1) && column > 0),
    ];
    for (at, board) in boards.iter().enumerate() {
        let modulus = random_modulus(&mut dice);
        let want =
            if at == 1 { Want::only(9) } else { Want::ROW.within(board.short_side()).unwrap() };
        let job_columns = board.size().1 - 14;
        let [stepping, method] = ask(Piece::Rook, board, want, |question| {
            let question = &Question { modulus, ..*question };
            let stepping = GlynnCounts { job_columns, ..GlynnCounts::new(question) };
            [stepping, GlynnCounts::by_histograms(question, job_columns).unwrap()]
        });
        let jobs = [0, dice.below(1 << job_columns) as Job, (1 << job_columns) - 1];
        let expected = results(&stepping, &jobs, &Budget::default());
        for budget in budgets().chain([Budget { bytes: 1.0, ..Budget::default() }]) {
            assert_eq!(results(&method, &jobs, &budget), expected, "{board:?}");
        }
    }
}
