//! Why a command stops early: where, what, and what to do.

mod words;

use std::{fmt, io};

use nonattack::{Board, Error};

pub use self::words::{
    acts_on_terminals, counted, first_few, lines_from, path_name, printable, quoted, shell_word,
    some_of,
};

pub type Result<T> = std::result::Result<T, Failure>;

const CENTURY_SECONDS: u64 = 3_150_000_000;

/// How a command that ran to its end came out.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Done,
    /// A mismatch, or no placement to show.
    Mismatch,
}

#[derive(Debug)]
pub enum Failure {
    /// Nobody reads the output any more, so there is nothing to say.
    ClosedPipe,
    Problem(Box<Problem>),
}

#[derive(Debug)]
pub struct Problem {
    place: Option<Place>,
    file: Option<String>,
    what: String,
    cure: String,
    /// Whether results were found to disagree, where nothing else went wrong.
    pub is_mismatch: bool,
    /// Whether work was refused for its size.
    is_refusal: bool,
}

/// A position in text, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: u64,
    pub column: Option<u64>,
}

impl Place {
    pub fn line(line: u64) -> Self {
        Self { line, column: None }
    }

    /// The place of a byte offset.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let on_its_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: 1 + before.bytes().filter(|&byte| byte == b'\n').count() as u64,
            column: Some(1 + on_its_line.chars().count() as u64),
        }
    }

    pub fn whole_line(self) -> Self {
        Self { column: None, ..self }
    }
}

impl Failure {
    #[cold]
    pub fn new(what: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::Problem(Box::new(Problem {
            place: None,
            file: None,
            what: what.into(),
            cure: cure.into(),
            is_mismatch: false,
            is_refusal: false,
        }))
    }

    /// For a piece of the input, of which `what` is said.
    pub fn of(text: &str, what: impl fmt::Display, cure: &str) -> Self {
        Self::new(format!("{} {what}", quoted(text)), cure)
    }

    pub fn at(self, place: Place) -> Self {
        self.amend(|problem| problem.place = Some(place))
    }

    /// Names the file that the problem's place is in, if it has a place.
    pub fn in_file(self, name: &str) -> Self {
        self.amend(|problem| problem.file = Some(name.into()))
    }

    /// Names the option that the problem is with.
    pub fn about(self, option: impl fmt::Display) -> Self {
        self.amend(|problem| problem.what = format!("{option}: {}", problem.what))
    }

    /// Adds to the advice.
    pub fn or_else(self, advice: &str) -> Self {
        self.amend(|problem| problem.cure = format!("{}. {advice}", problem.cure))
    }

    /// Adds to the advice, if the work was too large.
    pub fn if_refused(self, advice: &str) -> Self {
        match &self {
            Self::Problem(problem) if problem.is_refusal => self.or_else(advice),
            _ => self,
        }
    }

    fn amend(mut self, change: impl FnOnce(&mut Problem)) -> Self {
        if let Self::Problem(problem) = &mut self {
            change(problem);
        }
        self
    }

    pub fn writing(destination: &str, error: &io::Error) -> Self {
        let cure = match error.kind() {
            io::ErrorKind::BrokenPipe => return Self::ClosedPipe,
            io::ErrorKind::StorageFull => "free some space",
            _ => "choose a place that can be written",
        };
        Self::new(format!("cannot write {destination}: {error}"), cure)
    }

    /// For a board with too many rows or columns; `what` says how many.
    pub fn too_large(what: impl fmt::Display) -> Self {
        Self::new(format!("{what} is too large"), format!("a side is at most {}", Board::MAX_SIDE))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cure = match error {
            Error::OverBudget { estimate, .. } if estimate.time().as_secs() > CENTURY_SECONDS => {
                "no --max-time or --max-memory admits more than a century, so ask for less"
            }
            Error::OverBudget { over_time: true, over_memory: true, .. } => {
                "raise --max-time and --max-memory, or ask for less"
            }
            Error::OverBudget { over_time: true, .. } => "raise --max-time, or ask for less",
            Error::OverBudget { .. } => "raise --max-memory, or ask for less",
            Error::OutOfMemory => "lower --max-memory to what this machine has free",
            Error::TooRare => "allow more pairs, or more time with --max-time",
            Error::Unsure { .. } => "allow more time with --max-time, or ask about fewer pieces",
            Error::Checkpoint { .. } => {
                "free some space or name a folder that can be written, and run it again: all that is stored is kept"
            }
            Error::NewerCheckpoint { .. } => "use a newer nonattack, or another folder",
            Error::Inconsistent { .. } => {
                "a machine computed wrongly, so move those files away and run it again"
            }
            _ => "use a smaller board",
        };
        Self::new(printable(&error.to_string(), 1000), cure).amend(|problem| {
            problem.is_mismatch = matches!(error, Error::Inconsistent { .. });
            problem.is_refusal = matches!(error, Error::OverBudget { .. });
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            let column = column.map(|column| format!(", column {column}")).unwrap_or_default();
            let file = self.file.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
            write!(f, "line {line}{column}{file}: ")?;
        }
        write!(f, "{}; {}", self.what, self.cure)
    }
}
