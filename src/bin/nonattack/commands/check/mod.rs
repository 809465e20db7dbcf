//! `nonattack check`: runs a solution of a judge problem, and finds the input that breaks it.

mod case;
pub mod dice;
mod kings;
mod program;
mod report;
mod rooks;
mod shrink;
mod suite;
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(not(unix), path = "system/other.rs")]
mod system;
mod verdict;

use std::{num::NonZeroUsize, thread, time::Duration};

use self::{program::Program, suite::Suite};
use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Outcome, Result, path_name},
    output::{console, file::OutputFile},
    piece::Piece,
};

const USAGE: &str = "the form is `nonattack check kings|rooks -- PROGRAM [ARG...]`";

pub fn run(mut args: Args) -> Result<Outcome> {
    args.allow("check", &[&[Opt::TimeLimit, Opt::Save, Opt::MaxN, Opt::Threads]])?;
    let piece = args.next_operand().and_then(|word| {
        [Piece::Kings, Piece::Rooks].into_iter().find(|piece| word == piece.name())
    });
    let piece = piece.ok_or_else(|| Failure::new("`check` needs kings or rooks first", USAGE))?;
    let path =
        args.next_operand().ok_or_else(|| Failure::new("there is no program to check", USAGE))?;
    let time_limit = args.value(Opt::TimeLimit, values::time)?.unwrap_or(Duration::from_secs(2));
    let max_n = args.value(Opt::MaxN, values::positive)?.unwrap_or(usize::MAX);
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = args.value(Opt::Threads, values::positive)?.unwrap_or_else(cores);
    let save_to = args.path(Opt::Save);
    let save = save_to.as_deref().map(OutputFile::prepare).transpose()?;
    let program =
        Program { path, args: std::iter::from_fn(|| args.next_operand()).collect(), time_limit };

    let suite = Suite { program: &program, threads };
    let mut report = system::with_interrupts_deferred(|| match piece {
        Piece::Kings => kings::check(&suite, max_n),
        Piece::Rooks => rooks::check(&suite, max_n),
    })?;

    let Some(input) = &report.failing_input else {
        return console::report(&report.text, Outcome::Done);
    };
    let saved = save.map_or(Ok(()), |file| file.replace(input));
    if let (Some(path), Ok(())) = (save_to, &saved) {
        report.text += &format!("The input is saved in {}.\n", path_name(&path));
    }
    let outcome = console::report(&report.text, Outcome::Mismatch)?;
    saved.map(|()| outcome)
}
