//! Checks a solution of POJ 1321 on seeded files: edge cases first, then random boards.

use std::time::Duration;

use nonattack::Piece;

use super::{
    Postscript,
    report::{Report, likely_cause},
    shrink::shrink,
    suite::{Judged, StopAt, Suite, Tally},
    verdict::Verdict,
};
use crate::{
    failure::Result,
    problems::{RookCase, Setting, Test, slips},
};

const POJ_TIME_LIMIT: Duration = Duration::from_secs(1);
const TOO_SLOW: &str = "That would miss POJ's own limit of 1 s.";

const KEEPS_STATE: &str = "a case passes alone but fails after another, so some state, such as the \
                           board or the taken columns, is not reset between cases.";

pub fn check<'a>(suite: &'a Suite, setting: Setting) -> Result<(Report, Postscript<'a>)> {
    let tests = setting.thorough();
    let tally = suite.try_all(&tests, Tally::default(), StopAt::AnyFailure)?;
    let nothing = Box::new(|| Ok(String::new()));
    let Some((first, judged)) = tally.first_failure() else {
        let is_slow = tally.slowest() > POJ_TIME_LIMIT;
        return Ok((Report::accepted(&tally).with_remark(is_slow.then_some(TOO_SLOW)), nothing));
    };
    let found = format!("It fails on input {} of {}", first + 1, tests.len());
    let (Test::Rooks(cases), false) = (&tests[first], tally.timed_out) else {
        return Ok((
            Report::failed(&tests[first], judged, &format!("{found}, shown here.")),
            nothing,
        ));
    };
    let (cases, judged) = shrink(cases.clone(), judged.clone(), suite)?;
    let finding = format!("{found}, shown here as small as it would go.");
    let report = Report::failed(&Test::Rooks(cases.clone()), &judged, &finding);
    let cause = move || {
        if judged.verdict != Verdict::WrongAnswer {
            return Ok(String::new());
        }
        // The chosen files come first, and every slip fails some of them.
        let enough = tally.runs.len().max(setting.chosen().len());
        let tally = suite.try_all(&tests[..enough], tally, StopAt::TimeOut)?;
        Ok(match slips::shown_by(Piece::Rook, &tally.evidence(&tests)) {
            Some(slip) => likely_cause(slip.cause),
            None if keeps_state(&cases, &judged, suite)? => likely_cause(KEEPS_STATE),
            None => String::new(),
        })
    };
    Ok((report, Box::new(cause)))
}

/// Whether the last case fails only because of those before it. A program that stops early, or
/// prints something else, has another fault.
fn keeps_state(cases: &[RookCase], judged: &Judged, suite: &Suite) -> Result<bool> {
    let (before, last) = cases.split_at(cases.len() - 1);
    if before.is_empty() || judged.run.stdout.split_whitespace().count() != cases.len() {
        return Ok(false);
    }
    let verdict =
        |cases: &[RookCase]| suite.try_one(&Test::Rooks(cases.to_vec())).map(|it| it.verdict);
    Ok(verdict(last)? == Verdict::Accepted && verdict(before)? == Verdict::Accepted)
}
