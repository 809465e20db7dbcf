//! Shrinks a failing file of rook cases, keeping it legal and its verdict the same.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use super::{
    suite::{Judged, Suite},
    verdict::Verdict,
};
use crate::{
    failure::{Result, counted},
    output::progress::ProgressLine,
    problems::{RookCase, Test},
};

/// A slow program gets the smallest file that is found in this time.
const PATIENCE: Duration = Duration::from_secs(20);

/// Takes the first smaller file that still fails, until there is none. A time-out ends the search.
pub fn shrink(
    mut cases: Vec<RookCase>,
    mut judged: Judged,
    suite: &Suite,
) -> Result<(Vec<RookCase>, Judged)> {
    let started = Instant::now();
    let mut tried = HashSet::new();
    let mut progress = ProgressLine::new();
    'smaller: loop {
        for candidate in smaller_files(&cases) {
            let test = Test::Rooks(candidate.clone());
            if !tried.insert(test.input()) {
                continue;
            }
            progress.announce(
                suite.started,
                format_args!("{}: looking for the smallest input that shows it", judged.verdict),
            );
            let side = cases.iter().map(RookCase::side).fold(0, usize::max);
            progress.say(format_args!(
                "down to {} of side {side} or less",
                counted(cases.len(), "case")
            ));
            let attempt = suite.try_one(&test)?;
            if attempt.verdict == judged.verdict {
                cases = candidate;
                judged = attempt;
                continue 'smaller;
            }
            if attempt.verdict == Verdict::TimeLimitExceeded || started.elapsed() > PATIENCE {
                break;
            }
        }
        return Ok((cases, judged));
    }
}

/// The boldest cuts first: one case alone, one case fewer, and then one case made smaller.
fn smaller_files(cases: &[RookCase]) -> Vec<Vec<RookCase>> {
    let replacing = |at: usize, with: &[RookCase]| [&cases[..at], with, &cases[at + 1..]].concat();
    let mut files = Vec::new();
    if cases.len() > 1 {
        files.extend(cases.iter().map(|case| vec![case.clone()]));
        files.extend((0..cases.len()).map(|at| replacing(at, &[])));
    }
    for (at, case) in cases.iter().enumerate() {
        files.extend(smaller_cases(case).into_iter().map(|smaller| replacing(at, &[smaller])));
    }
    files
}

fn smaller_cases(case: &RookCase) -> Vec<RookCase> {
    let side = case.side();
    let rooks = case.rooks;
    let squares = || (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let mut cases: Vec<RookCase> = (1..=2).flat_map(RookCase::all).collect();
    for (row, column) in squares().filter(|_| side > 1) {
        let without_lines =
            |r: usize, c: usize| case.rows[r + usize::from(r >= row)][c + usize::from(c >= column)];
        cases.extend(
            [rooks - 1, rooks].map(|rooks| RookCase::legal(side - 1, rooks, without_lines)),
        );
    }
    cases
        .extend(squares().map(|square| {
            RookCase::legal(side, rooks, |r, c| case.rows[r][c] && (r, c) != square)
        }));
    cases.extend((1..rooks).map(|rooks| RookCase { rooks, ..case.clone() }));

    let size = |case: &RookCase| (case.side(), case.squares(), case.rooks);
    cases.retain(|smaller| size(smaller) < size(case));
    cases
}
