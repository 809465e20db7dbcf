//! Judges one run.

use std::fmt;

use super::program::{Ending, Execution};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    RuntimeError,
    TimeLimitExceeded,
    OutputLimitExceeded,
}

impl Verdict {
    pub fn of(run: &Execution, answers: &[u64]) -> Self {
        match run.ending {
            Ending::OutOfTime => Self::TimeLimitExceeded,
            Ending::TooMuchOutput => Self::OutputLimitExceeded,
            Ending::Exited(status) if !status.success() => Self::RuntimeError,
            Ending::Exited(_) => Self::of_output(&run.stdout, answers),
        }
    }

    pub fn of_output(output: &str, answers: &[u64]) -> Self {
        let answers = || answers.iter().map(u64::to_string);
        let lines = output.replace("\r\n", "\n");
        if lines.trim_end().split(['\n', '\r']).map(str::trim_end).eq(answers()) {
            return Self::Accepted;
        }
        let is_separator = |it: char| it.is_whitespace() || it == ',';
        let rest = answers().try_fold(output, |rest, answer| {
            rest.trim_start_matches(is_separator).strip_prefix(&answer)
        });
        if rest.is_some_and(|rest| rest.chars().all(is_separator)) {
            Self::PresentationError
        } else {
            Self::WrongAnswer
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong answer",
            Self::PresentationError => "Presentation error",
            Self::RuntimeError => "Runtime error",
            Self::TimeLimitExceeded => "Time limit exceeded",
            Self::OutputLimitExceeded => "Output limit exceeded",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Verdict::*, *};

    #[test]
    fn only_trailing_space_and_line_ends_are_free() {
        for (verdict, outputs) in [
            (Accepted, &["16\n2\n", "16\n2", "16 \r\n2\t\r\n\r\n", "16\r2\r"][..]),
            (PresentationError, &["162", "16 2\n", " 16\n2\n", "16\n\n2\n", "\n16\n2\n"]),
            (WrongAnswer, &["", "16\n", "16\n2\n0\n", "16\n20\n", "1\n62\n", "016\n2\n"]),
        ] {
            for output in outputs {
                assert_eq!(Verdict::of_output(output, &[16, 2]), verdict, "{output:?}");
            }
        }
    }
}
