//! Checks a solution of SGU 223 on every legal input.

use nonattack::Piece;

use super::{
    Postscript,
    report::{Report, likely_cause},
    suite::{StopAt, Suite, Tally},
};
use crate::{
    failure::Result,
    problems::{Setting, Test, slips},
};

const OLD_WINDOWS: &str = "If a judge still rejects it: old Windows compilers print %lld as \
                           32 bits, and want %I64d or cout.";

/// Luogu's P1896 is the same problem, up to this n.
const P1896_MAX_N: usize = 9;
const P1896: &str = "It passes every n up to 9, which is the limit of Luogu P1896. \
                     To check it for that problem, give --max-n 9.";

/// Reports as soon as the smallest failure is known.
pub fn check<'a>(suite: &'a Suite, setting: Setting) -> Result<(Report, Postscript<'a>)> {
    let tests = setting.thorough();
    let tally = suite.try_all(&tests, Tally::default(), StopAt::AnyFailure)?;
    let report = match tally.first_failure() {
        None => Report::accepted(&tally).with_remark(Some(OLD_WINDOWS)),
        Some((first, judged)) => {
            let passes_p1896 = matches!(tests[first], Test::Kings { n, .. } if n > P1896_MAX_N);
            Report::failed(&tests[first], judged, "This is the smallest input that it fails.")
                .with_remark(passes_p1896.then_some(P1896))
        }
    };
    Ok((report, Box::new(move || other_failures(suite, &tests, tally))))
}

/// Tries the rest, and says how many inputs fail in all, and why.
fn other_failures(suite: &Suite, tests: &[Test], tally: Tally) -> Result<String> {
    let tally = suite.try_all(tests, tally, StopAt::TimeOut)?;
    let (failed, tried) = (tally.failures().count(), tally.runs.len());
    if tally.timed_out {
        return Ok(format!(
            "It fails on {failed} of the {tried} inputs tried before a time-out.\n"
        ));
    }
    let cause =
        slips::shown_by(Piece::King, &tally.evidence(tests)).map(|it| likely_cause(it.cause));
    Ok(format!("{}It fails on {failed} of the {tried} inputs.\n", cause.unwrap_or_default()))
}
