//! What `check` tells its user. It opens with the verdict.

use super::{
    program::{Ending, MAX_OUTPUT_BYTES},
    suite::{Judged, Tally},
    verdict::Verdict,
};
use crate::{
    failure::{counted, printable},
    problems::Test,
};

/// At most this much of what the program wrote is shown.
const SHOWN_LINES: usize = 12;
const SHOWN_WIDTH: usize = 200;

pub struct Report {
    pub text: String,
    pub failing_input: Option<String>,
}

impl Report {
    pub fn accepted(results: &Tally) -> Self {
        let inputs = counted(results.runs.len(), "input");
        let seconds = results.slowest().as_secs_f64();
        let text = format!(
            "{}\n{inputs} tried; the slowest run took {seconds:.3} s. Memory was not measured.\n",
            Verdict::Accepted
        );
        Self { text, failing_input: None }
    }

    /// `finding` says how this test was chosen.
    pub fn failed(test: &Test, Judged { run, verdict }: &Judged, finding: &str) -> Self {
        let mut text = format!("{verdict}\n{finding}\n");
        text += &section("Input", test.input().lines().map(str::to_owned));
        text += &section("Expected", test.answers().iter().map(u64::to_string));

        let shown = |line| printable(line, SHOWN_WIDTH);
        let more = (run.stdout.lines().count() > SHOWN_LINES).then(|| "...".to_owned());
        text += &section("Actual", run.stdout.lines().take(SHOWN_LINES).map(shown).chain(more));
        if !run.stderr.trim().is_empty() {
            let lines: Vec<&str> = run.stderr.lines().collect();
            let last = lines[lines.len().saturating_sub(SHOWN_LINES)..].iter().map(|line| {
                // The end of a line that never ends is what was written last.
                let start = line.char_indices().nth_back(SHOWN_WIDTH - 1).map_or(0, |(at, _)| at);
                shown(&line[start..])
            });
            text += &section("End of stderr", last);
        }
        text += &match run.ending {
            Ending::Exited(status) if status.success() => String::new(),
            Ending::Exited(status) => format!("The program ended with {status}.\n"),
            Ending::OutOfTime
                if Verdict::of_output(&run.stdout, &test.answers()) == Verdict::Accepted =>
            {
                let seconds = run.time.as_secs_f64();
                format!(
                    "The output is right, but it came late: the program ran for {seconds:.2} s or more.\n"
                )
            }
            Ending::OutOfTime => {
                format!("The program was stopped after {:.2} s.\n", run.time.as_secs_f64())
            }
            Ending::TooMuchOutput => {
                format!("The program was stopped after {} MiB of output.\n", MAX_OUTPUT_BYTES >> 20)
            }
        };
        Self { text, failing_input: Some(test.input()) }
    }

    pub fn with_remark(mut self, remark: Option<&str>) -> Self {
        self.text.extend(remark.map(|remark| format!("{remark}\n")));
        self
    }
}

pub fn likely_cause(cause: &str) -> String {
    format!("Likely cause: {cause}\n")
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let body: String = lines.map(|line| format!("  {line}\n")).collect();
    format!("{title}:\n{}", if body.is_empty() { "  (nothing)\n" } else { &body })
}
