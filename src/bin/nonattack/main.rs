//! The `nonattack` command: `args` in, one of the `commands` run, with `input` and `output` at its ends.

mod args;
mod commands;
mod failure;
mod input;
mod labelled;
mod output;
mod problems;
mod runner;
mod system;
#[cfg(test)]
mod tests;

use std::{env, ffi::OsString, process::ExitCode};

use nonattack::Piece;

use crate::{
    args::{Args, Command, Opt, values},
    commands::{cases, check, counting, fullest, help, placements, table, verify},
    failure::{Failure, Outcome, Result, quoted},
    output::console,
    runner::built_in::VERSION,
};

fn main() -> ExitCode {
    system::survive_file_size_limit();
    ExitCode::from(match run() {
        Ok(Outcome::Done) | Err(Failure::ClosedPipe) => 0,
        Ok(Outcome::Mismatch) => 1,
        Err(Failure::Problem(problem)) => {
            console::note(&problem);
            if problem.is_mismatch { 1 } else { 2 }
        }
    })
}

fn run() -> Result<Outcome> {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    if let Some(count) = bare_lookup(&words) {
        return console::print(format_args!("{count}\n")).map(|()| Outcome::Done);
    }
    dispatch(Args::parse(words.into_iter())?)
}

/// The answer to `kings N K` from the table, unless it is a 0 that needs its reason.
/// Most of a lookup's time goes to paging the program in, so this comes first and keeps clear of
/// the rest.
fn bare_lookup(words: &[OsString]) -> Option<u64> {
    let [command, n, k] = words else { return None };
    let number = |word: &OsString| values::whole(word.to_str()?).ok();
    nonattack::kings(number(n)?, number(k)?).filter(|&count| count > 0 && command == "kings")
}

#[inline(never)]
fn dispatch(mut args: Args) -> Result<Outcome> {
    system::cover_thread_stacks();
    args.refuse_unknown()?;
    let word = args.next_operand().map(|word| word.to_string_lossy().into_owned());
    let command = word.as_deref().and_then(Command::named);
    if args.has(Opt::Help) {
        return help::show(command).map(|()| Outcome::Done);
    } else if args.has(Opt::Version) {
        return console::print(format_args!("{VERSION}\n")).map(|()| Outcome::Done);
    }
    let command = command.ok_or_else(|| unknown_command(word.as_deref()))?;
    args.refuse_foreign(command)?;
    match command {
        Command::Kings => counting::run(Piece::King, args)?,
        Command::Rooks => counting::run(Piece::Rook, args)?,
        Command::List | Command::Sample | Command::Odds => return placements::run(command, args),
        Command::Most => fullest::most(args)?,
        Command::Place => return fullest::place(args),
        Command::Table => table::run(args)?,
        Command::Verify => return verify::run(args),
        Command::Check => return check::run(args),
        Command::Cases => cases::run(args)?,
        Command::Help => help::run(args)?,
    }
    Ok(Outcome::Done)
}

fn unknown_command(word: Option<&str>) -> Failure {
    let what = word.map_or("no command".into(), |it| format!("unknown command {}", quoted(it)));
    let names = Vec::from_iter(Command::NAMES.iter().map(|(name, _)| *name)).join(", ");
    Failure::new(what, format!("use one of {names}; `nonattack --help` has examples"))
}
