//! `nonattack check`: runs a solution of a judge problem, and finds the input that breaks it.

mod kings;
mod program;
mod report;
mod rooks;
mod shrink;
mod suite;
mod verdict;

use std::{
    num::NonZeroUsize,
    thread,
    time::{Duration, Instant},
};

use nonattack::Piece;

use self::{program::Program, report::Report, suite::Suite};
use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Outcome, Result},
    output::{console, file::OutputFile},
    problems::Setting,
    system,
};

const USAGE: &str = "check kings|rooks -- PROGRAM [ARG...]";

/// What is added to a report, and may take long to find.
type Postscript<'a> = Box<dyn FnOnce() -> Result<String> + 'a>;

pub fn run(mut args: Args) -> Result<Outcome> {
    let piece = args.piece(USAGE)?;
    let path = args.next_operand().ok_or_else(|| {
        Failure::new("there is no program to check", format!("the form is `nonattack {USAGE}`"))
    })?;
    let time_limit = args.value(Opt::TimeLimit, values::time)?.unwrap_or(Duration::from_secs(2));
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = args.value(Opt::Threads, values::positive)?.unwrap_or_else(cores);
    let save = args.path(Opt::Save).as_deref().map(OutputFile::prepare).transpose()?;
    let setting = Setting::new(piece, &args)?;
    let program =
        Program { path, args: std::iter::from_fn(|| args.next_operand()).collect(), time_limit };

    let suite = Suite { program: &program, threads, started: Instant::now() };
    system::keep_exit_statuses();
    system::with_interrupts_deferred(|| {
        let (report, postscript) = match piece {
            Piece::King => kings::check(&suite, setting)?,
            Piece::Rook => rooks::check(&suite, setting)?,
        };
        publish(report, save, postscript)
    })
}

/// Shows a report at once, and then its `postscript`. A failing input that
/// is saved to a stream comes last, so that the verdict stays the first line.
fn publish(report: Report, save: Option<OutputFile>, postscript: Postscript) -> Result<Outcome> {
    let Report { mut text, failing_input } = report;
    let Some(input) = failing_input else { return console::report(&text, Outcome::Done) };
    let mut stream = None;
    let mut saved = Ok(());
    match save {
        Some(file) if file.is_stream() => stream = Some(file),
        Some(file) => {
            let remark = format!("The input is saved in {}.\n", file.name);
            saved = file.replace(&input).map(|()| text += &remark);
        }
        None => {}
    }
    console::report(&text, Outcome::Mismatch)?;
    let outcome = console::report(&postscript()?, Outcome::Mismatch)?;
    match stream.map_or(saved, |stream| stream.replace(&input)) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(outcome),
        Err(failure) => Err(failure),
    }
}
