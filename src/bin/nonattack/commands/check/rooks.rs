//! Checks a solution of POJ 1321 on seeded files: edge cases first, then random boards.

use std::time::Duration;

use super::{
    case::{RookCase, file_of},
    dice::Dice,
    report::Report,
    shrink::shrink,
    suite::{Judged, StopAt, Suite, Test},
    verdict::Verdict,
};
use crate::failure::Result;

pub const MAX_SIDE: usize = 8;
const RANDOM_FILES: usize = 80;
const CASES_IN_A_FILE: usize = 6;

const POJ_TIME_LIMIT: Duration = Duration::from_secs(1);
const TOO_SLOW: &str = "That would miss POJ's own limit of 1 s.";

const NOT_RESET: &str = "Likely cause: a case passes alone but fails after another, so some state, \
                         such as the count or the taken columns, is not reset between cases.";

pub fn check(suite: &Suite, max_n: usize) -> Result<Report> {
    let files = files(max_n);
    let tests: Vec<Test> = files.iter().map(|cases| file_of(cases)).collect::<Result<_>>()?;
    let mut results = suite.try_all(&tests, StopAt::AnyFailure)?;
    let Some((first, judged)) = results.first_failure.take() else {
        let is_slow = results.slowest > POJ_TIME_LIMIT;
        return Ok(Report::accepted(&results).with_remark(is_slow.then_some(TOO_SLOW)));
    };

    let found = format!("It fails on input {} of {}", first + 1, tests.len());
    if judged.verdict == Verdict::TimeLimitExceeded {
        return Ok(Report::failed(&tests[first], &judged, &format!("{found}, shown here.")));
    }
    let (cases, judged) = shrink(files[first].clone(), judged, suite)?;
    let report = Report::failed(
        &file_of(&cases)?,
        &judged,
        &format!("{found}, shown here as small as it would go."),
    );
    Ok(report.with_remark(keeps_state(&cases, &judged, suite)?.then_some(NOT_RESET)))
}

/// Whether the last case fails only because of those before it. A program that stops after its
/// first case has another fault.
fn keeps_state(cases: &[RookCase], judged: &Judged, suite: &Suite) -> Result<bool> {
    let answers_each = judged.run.stdout.split_whitespace().count() == cases.len();
    let Some((last, [_, ..])) =
        cases.split_last().filter(|_| judged.verdict == Verdict::WrongAnswer && answers_each)
    else {
        return Ok(false);
    };
    let passes =
        |cases: &[RookCase]| Ok(suite.try_one(&file_of(cases)?)?.verdict == Verdict::Accepted);
    passes(std::slice::from_ref(last))
        .and_then(|alone| Ok(alone && passes(&cases[..cases.len() - 1])?))
}

fn files(max_side: usize) -> Vec<Vec<RookCase>> {
    type Outline = fn(usize, usize, usize) -> bool;
    const SHAPES: [Outline; 6] = [
        |_, row, column| row == column,
        |side, row, column| row + column + 1 == side,
        |_, row, column| row == 0 || column == 0,
        |side, row, column| row + 1 == side || column + 1 == side,
        |_, row, column| column <= row,
        |_, row, column| (row + column) % 2 == 0,
    ];
    let tiny: Vec<RookCase> = (1..=max_side.min(2)).flat_map(RookCase::all).collect();
    let mut files: Vec<Vec<RookCase>> = tiny.chunks(CASES_IN_A_FILE).map(<[_]>::to_vec).collect();
    for side in 1..=max_side {
        for shape in SHAPES.into_iter().filter(|_| side > 2) {
            files.push(
                (1..=side)
                    .map(|rooks| {
                        RookCase::legal(side, rooks, |row, column| shape(side, row, column))
                    })
                    .collect(),
            );
        }
        // A full board is the most work for a plain search, so it shares its file with the least.
        files.extend(
            (1..=side)
                .map(|rooks| vec![RookCase::legal(side, rooks, |_, _| true), tiny[0].clone()]),
        );
    }

    let mut dice = Dice::new(1321);
    for file in 0..RANDOM_FILES {
        let largest = max_side.min(3 + file / 8);
        let mut case = |_| {
            let side = 1 + dice.below(largest).max(dice.below(largest));
            let density = 0.15 + 0.1 * dice.below(7) as f64;
            RookCase::legal(side, 1 + dice.below(side), |_, _| dice.chance(density))
        };
        files.push((0..CASES_IN_A_FILE).map(&mut case).collect());
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_is_legal() {
        for max_side in 1..=MAX_SIDE {
            let cases = files(max_side).concat();
            assert!(cases.iter().any(|case| case.side() == max_side));
            for case in cases {
                assert!(1 <= case.rooks && case.rooks <= case.side() && case.side() <= max_side);
                for line in 0..case.side() {
                    assert!(
                        case.rows[line].contains(&true) && case.rows.iter().any(|row| row[line])
                    );
                }
            }
        }
    }
}
