//! What can go wrong.

use std::{fmt, path::PathBuf};

use crate::engine::estimate::Estimate;

/// The longest side that is no error.
pub const MAX_SIDE: usize = 4096;

/// Why a board could not be made or counted. Lines and columns of text count from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
// With a narrower tag, each result of a list is copied out of alignment, which stalls the processor.
#[repr(usize)]
pub enum Error {
    /// A side passes [`Board::MAX_SIDE`](crate::Board::MAX_SIDE).
    #[non_exhaustive]
    SideTooLong {
        /// The longer side.
        side: usize,
    },
    /// A board's text holds something other than `#` and `.`.
    #[non_exhaustive]
    UnknownMark {
        /// The line it is on.
        line: usize,
        /// The column it is in.
        column: usize,
        /// What was found.
        mark: char,
    },
    /// A row of a board's text is not as long as the first.
    #[non_exhaustive]
    RaggedRow {
        /// The line it is on.
        line: usize,
        /// The length of the first row.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// A count's text holds something other than decimal digits.
    NotACount,
    /// A [given](crate::Counter::given) square is a hole, or is off the board.
    #[non_exhaustive]
    GivenHole {
        /// Its row and column, from 0.
        square: (usize, usize),
    },
    /// Two [given](crate::Counter::given) pieces attack each other.
    #[non_exhaustive]
    GivenAttack {
        /// Their rows and columns, from 0.
        squares: [(usize, usize); 2],
    },
    /// A setting of the [`Counter`](crate::Counter) does not apply to the question.
    #[non_exhaustive]
    Contradiction {
        /// Which, in words meant for people.
        what: &'static str,
    },
    /// A [rule for loops](crate::Counter::loops) does not apply to the question.
    NoLoops,
    /// A [rule for loops](crate::Counter::loops) leaves too few placements, if any, to find one.
    TooRare,
    /// No method is expected to finish within the [`Counter`](crate::Counter)'s budgets.
    #[non_exhaustive]
    OverBudget {
        /// The cost of the method that comes nearest.
        estimate: Estimate,
        /// That method, in words meant for people.
        method: String,
        /// Whether it passes the time budget.
        over_time: bool,
        /// Whether it passes the memory budget.
        over_memory: bool,
        /// Whether it had started, and outgrew its estimate.
        is_outgrown: bool,
    },
    /// An [approximation](crate::Approximator) cannot vouch for an answer in the time that it has.
    #[non_exhaustive]
    Unsure {
        /// Why, in words meant for people.
        cause: &'static str,
    },
    /// The system would not give memory that the budget allows.
    OutOfMemory,
    /// A checkpoint folder cannot be made, read or written. What it holds is kept.
    #[non_exhaustive]
    Checkpoint {
        /// The folder, or the file in it.
        path: PathBuf,
        /// What the system said.
        reason: String,
    },
    /// A checkpoint folder was written by a later release, in a format that this one lacks.
    #[non_exhaustive]
    NewerCheckpoint {
        /// The file that shows it.
        path: PathBuf,
        /// That format's version.
        version: u32,
    },
    /// Stored results disagree with each other, or fail the check that they carry.
    #[non_exhaustive]
    Inconsistent {
        /// Which ones, in words meant for people.
        what: String,
    },
    /// The progress callback asked to stop.
    Cancelled,
}

impl Error {
    /// For a method that was admitted, and has come to the memory budget.
    pub(crate) fn outgrown(estimate: Estimate, method: &dyn fmt::Display) -> Self {
        Self::OverBudget {
            estimate,
            method: method.to_string(),
            over_time: false,
            over_memory: true,
            is_outgrown: true,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SideTooLong { side } => {
                write!(f, "a side of {side} is too long: the limit is {}", MAX_SIDE)
            }
            Self::UnknownMark { line, column, mark } => {
                write!(f, "line {line}, column {column}: {mark:?} is neither '#' nor '.'")
            }
            Self::RaggedRow { line, expected, found } => {
                write!(
                    f,
                    "line {line}: this row's length is {found}, but the first's is {expected}"
                )
            }
            Self::NotACount => f.write_str("a count is written in decimal digits alone"),
            Self::GivenHole { square } => write!(f, "the given square {square:?} is not usable"),
            Self::GivenAttack { squares: [first, second] } => {
                write!(f, "the given pieces at {first:?} and {second:?} attack each other")
            }
            Self::Contradiction { what } => f.write_str(what),
            Self::NoLoops => f.write_str(
                "a rule for loops is for lists and draws of a rook in every row of a square board",
            ),
            Self::TooRare => {
                f.write_str("the rule for loops leaves too few placements to find one")
            }
            Self::OverBudget { estimate, is_outgrown: true, .. } => {
                write!(
                    f,
                    "the count outgrew its estimate of {estimate}, and was stopped at the memory budget"
                )
            }
            Self::OverBudget { estimate, over_time, over_memory, .. } => {
                let budget = match (over_time, over_memory) {
                    (true, true) => "time and memory budgets",
                    (true, false) => "time budget",
                    (false, _) => "memory budget",
                };
                write!(f, "the estimate for this count is {estimate}, which passes the {budget}")
            }
            Self::Unsure { cause } => write!(f, "no approximation can be vouched for: {cause}"),
            Self::OutOfMemory => f.write_str("the system is out of memory"),
            Self::Checkpoint { path, reason } => {
                write!(f, "cannot keep checkpoints in {}: {reason}", path.display())
            }
            Self::NewerCheckpoint { path, version } => write!(
                f,
                "{} is in checkpoint format {version}, which is newer than this release",
                path.display()
            ),
            Self::Inconsistent { what } => f.write_str(what),
            Self::Cancelled => f.write_str("the count was cancelled"),
        }
    }
}

impl std::error::Error for Error {}
