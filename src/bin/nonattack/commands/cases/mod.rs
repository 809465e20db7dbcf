//! `nonattack cases`: writes test data for a judge.

mod kattis;

use std::path::PathBuf;

use crate::{
    args::{Args, Opt, values},
    failure::{Result, counted, path_name},
    output::{console, folder},
    problems::{Setting, slips},
    system,
};

const USAGE: &str = "cases kings|rooks DIR";

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Plain,
    Kattis,
}

pub fn run(mut args: Args) -> Result<()> {
    let piece = args.piece(USAGE)?;
    let path = PathBuf::from(args.operand("DIR", USAGE)?);
    args.no_more_operands(USAGE)?;
    let formats = [("plain", Format::Plain), ("kattis", Format::Kattis)];
    let format = args.value(Opt::Format, values::one_of(&formats))?.unwrap_or(Format::Plain);
    let setting = Setting::new(piece, &args)?;

    let tests = setting.chosen();
    let (mut caught, mut missed) = (Vec::new(), Vec::new());
    for slip in slips::of(piece) {
        if slip.is_caught_by(&tests) { &mut caught } else { &mut missed }.push(slip.name);
    }
    let mut files = Vec::new();
    for (number, test) in (1..).zip(&tests) {
        let (place, answers) = match format {
            Format::Plain => ("", "out"),
            Format::Kattis if number == 1 => ("data/sample/", "ans"),
            Format::Kattis => ("data/secret/", "ans"),
        };
        files.push((format!("{place}{number:03}.in"), test.input()));
        files.push((format!("{place}{number:03}.{answers}"), test.output()));
    }
    if format == Format::Kattis {
        files.extend(kattis::package(setting, &caught));
    }
    system::with_interrupts_deferred(|| folder::fill(&path, &files))?;

    let (tests, name) = (counted(tests.len(), "test"), path_name(&path));
    console::note(format_args!(
        "wrote {tests} in {name}, which catch these slips: {}",
        caught.join("; ")
    ));
    if !missed.is_empty() {
        console::note(format_args!("n is too small to be sure of these: {}", missed.join("; ")));
    }
    Ok(())
}
