//! Checks a solution of SGU 223 on every legal input.

use nonattack::KINGS;

use super::{
    report::Report,
    suite::{StopAt, Suite, Test},
    verdict::Verdict,
};
use crate::failure::Result;

const OLD_WINDOWS: &str = "If a judge still rejects it: old Windows compilers print %lld as \
                           32 bits, and want %I64d or cout.";
const OVERFLOW: &str = "Likely cause: the answer is right in its low 32 bits, so a 32-bit integer \
                        overflowed.\nStore and print the counts in 64 bits.";

pub fn check(suite: &Suite, max_n: usize) -> Result<Report> {
    let test =
        |n: usize, k: usize| Test { input: format!("{n} {k}\n"), answers: vec![KINGS[n][k]] };
    let sides = 1..=max_n.min(KINGS.len() - 1);
    let tests: Vec<Test> = sides.flat_map(|n| (0..=n * n).map(move |k| test(n, k))).collect();
    let results = suite.try_all(&tests, StopAt::TimeOut)?;
    let Some((first, trial)) = &results.first_failure else {
        return Ok(Report::accepted(&results).with_remark(Some(OLD_WINDOWS)));
    };

    let (failed, tried, all) = (results.failed, results.tried, tests.len());
    let cut_short = if tried < all { " tried before a time-out" } else { "" };
    let finding =
        format!("It fails on {failed} of the {tried} inputs{cut_short}. This is the smallest.");
    let overflows = trial.verdict == Verdict::WrongAnswer
        && is_cut_to_32_bits(&trial.run.stdout, tests[*first].answers[0]);
    Ok(Report::failed(&tests[*first], trial, &finding).with_remark(overflows.then_some(OVERFLOW)))
}

fn is_cut_to_32_bits(output: &str, answer: u64) -> bool {
    let is_cut = |printed: i128| printed != answer.into() && printed as u32 == answer as u32;
    i32::try_from(answer).is_err() && output.trim().parse().is_ok_and(is_cut)
}
