//! Checks a solution of SGU 223 on every legal input.

use nonattack::KINGS;

use super::{
    report::Report,
    suite::{StopAt, Suite, Tally, Test},
    verdict::Verdict,
};
use crate::failure::Result;

const OLD_WINDOWS: &str = "If a judge still rejects it: old Windows compilers print %lld as \
                           32 bits, and want %I64d or cout.";
const OVERFLOW: &str = "Likely cause: the answer is right in its low 32 bits, so a 32-bit integer \
                        overflowed.\nStore and print the counts in 64 bits.";

pub const MAX_SIDE: usize = KINGS.len() - 1;

/// The inputs after the first failure, and the results before them.
pub struct Rest {
    tests: Vec<Test>,
    before: Tally,
}

/// Reports as soon as the smallest failure is known.
pub fn check(suite: &Suite, max_n: usize) -> Result<(Report, Option<Rest>)> {
    let test =
        |n: usize, k: usize| Test { input: format!("{n} {k}\n"), answers: vec![KINGS[n][k]] };
    let mut tests: Vec<Test> =
        (1..=max_n).flat_map(|n| (0..=n * n).map(move |k| test(n, k))).collect();
    let results = suite.try_all(&tests, StopAt::AnyFailure)?;
    let Some((first, judged)) = &results.first_failure else {
        return Ok((Report::accepted(&results).with_remark(Some(OLD_WINDOWS)), None));
    };
    let overflows = judged.verdict == Verdict::WrongAnswer
        && is_cut_to_32_bits(&judged.run.stdout, tests[*first].answers[0]);
    let report =
        Report::failed(&tests[*first], judged, "This is the smallest input that it fails.");
    let rest = Rest { tests: tests.split_off(results.tried), before: results };
    Ok((report.with_remark(overflows.then_some(OVERFLOW)), Some(rest)))
}

impl Rest {
    /// Tries them, and says how many inputs fail in all.
    pub fn tally(self, suite: &Suite) -> Result<String> {
        let tests = if self.before.timed_out { &[] } else { &self.tests[..] };
        let after = suite.try_all(tests, StopAt::TimeOut)?;
        let cut_short =
            if after.tried < self.tests.len() { " tried before a time-out" } else { "" };
        let failed = self.before.failed + after.failed;
        let tried = self.before.tried + after.tried;
        Ok(format!("It fails on {failed} of the {tried} inputs{cut_short}.\n"))
    }
}

fn is_cut_to_32_bits(output: &str, answer: u64) -> bool {
    let is_cut = |printed: i128| printed != answer.into() && printed as u32 == answer as u32;
    i32::try_from(answer).is_err() && output.trim().parse().is_ok_and(is_cut)
}
