//! Results go to stdout, and all else to stderr.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use crate::failure::{Failure, Outcome, Result};

/// Writes to stdout through a buffer, and flushes it.
pub fn write(results: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    results(&mut out)
        .and_then(|()| out.flush())
        .map_err(|error| Failure::writing("the output", &error))
}

pub fn print(results: impl Display) -> Result<()> {
    write(|out| write!(out, "{results}"))
}

/// Prints the report of a test, whose outcome stands even if nobody reads it.
pub fn report(text: &str, outcome: Outcome) -> Result<Outcome> {
    match print(text) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(outcome),
        Err(failure) => Err(failure),
    }
}

/// Writes a line to stderr under the program's name.
pub fn note(message: impl Display) {
    aside(&format!("nonattack: {message}\n"));
}

/// Writes to stderr. If that fails, there is nowhere left to say so.
pub fn aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
