//! The `nonattack` command: `args` in, one of the `commands` run, with `input` and `output` at its ends.

mod args;

mod commands;
mod failure;
mod input;
mod labelled;
mod output;
mod runner;
mod system;

use std::{env, ffi::OsString, process::ExitCode};

use nonattack::Piece;

use crate::{
    args::{Args, Opt, values},
    commands::{
        check, counting, fullest, help,
        placements::{self, Asked},
        table, verify,
    },
    failure::{Failure, Outcome, Result, quoted},
    output::console,
    runner::built_in::VERSION,
};

const COMMANDS: &[&str] =
    &["kings", "rooks", "list", "sample", "odds", "most", "place", "table", "verify", "check"];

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
    args.refuse_unknown(COMMANDS)?;
    let command = args.next_operand().map(|word| word.to_string_lossy().into_owned());
    match command.as_deref() {
        command if args.has(Opt::Help) => console::print(help::on(command))?,
        _ if args.has(Opt::Version) => console::print(format_args!("{VERSION}\n"))?,
        Some("kings") => counting::run(Piece::King, args)?,
        Some("rooks") => counting::run(Piece::Rook, args)?,
        Some("most") => fullest::most(args)?,
        Some("place") => return fullest::place(args),
        Some("table") => table::run(args)?,
        Some("list") => return placements::run(Asked::List, args),
        Some("sample") => return placements::run(Asked::Sample, args),
        Some("odds") => return placements::run(Asked::Odds, args),
        Some("verify") => return verify::run(args),
        Some("check") => return check::run(args),
        other => {
            let what =
                other.map_or("no command".into(), |it| format!("unknown command {}", quoted(it)));
            let cure =
                format!("use one of {}; `nonattack --help` has examples", COMMANDS.join(", "));
            return Err(Failure::new(what, cure));
        }
    }
    Ok(Outcome::Done)
}
