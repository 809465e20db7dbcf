//! `nonattack list`, `sample` and `odds`: which placements there are, and how likely.

use std::{
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use nonattack::Error;

use crate::{
    args::{Args, Opt, question::Pieces, values},
    board_source::{BOARD_OPTIONS, BoardSource},
    failure::{Failure, Outcome, Result},
    output::{
        console, listing::PlacementWriter, names::Notation, odds::write_odds,
        progress::ProgressLine, shortage::why_none,
    },
    runner::Runner,
};

/// Placements are written when they fill this much, or have waited this long. It is part of a pipe,
/// so that the reader can work while more are found.
const FLUSH_AT_BYTES: usize = 1 << 14;
const FLUSH_AFTER: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    List,
    Sample,
    Odds,
}

pub fn run(asked: Asked, mut args: Args) -> Result<Outcome> {
    let (command, own): (_, &[Opt]) = match asked {
        Asked::List => ("list", &[]),
        Asked::Sample => ("sample", &[Opt::Draws, Opt::Seed]),
        Asked::Odds => ("odds", &[]),
    };
    args.allow(command, &[own, &[Opt::Format, Opt::Explain], BOARD_OPTIONS, Opt::RESOURCES])?;
    let usage = format!("{command} kings|rooks BOARD K");
    let piece = args.piece(&usage)?;
    let (Some(operand), Some(k)) = (args.next_operand(), args.next_operand()) else {
        return Err(Failure::new(
            "BOARD or K is missing",
            format!("the form is `nonattack {usage}`; for rooks, K may be `full`"),
        ));
    };
    args.no_more_operands(&usage)?;
    let k = Pieces::parse(piece, &k)?;
    let runner = Runner::new(piece, &args)?;
    let notation =
        args.value(Opt::Format, values::one_of(Notation::NAMES))?.unwrap_or(Notation::Text);
    let draws = args.value(Opt::Draws, values::positive)?.unwrap_or(1) as u64;
    let seed = args.value(Opt::Seed, |text| {
        values::expect(text.parse().ok(), "a whole number from 0 to 2^64 - 1")
    })?;

    let (labelled, read_bytes) = BoardSource::open(&operand, &args)?.read(piece, &args)?;
    let runner = runner.after_reading(read_bytes);
    let board = &labelled.board;
    let counter = runner.counter();
    let k = k.unwrap_or_else(|| Pieces::full(board)).value;
    let writer = || PlacementWriter::new(notation, &labelled, piece);
    let has_any = match asked {
        Asked::List => stream(
            runner.answer(&|counter| counter.list(board, k))?.into_iter().flatten(),
            writer(),
            None,
        )?,
        Asked::Sample => {
            let used = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
            let placements = runner.answer(&|counter| counter.sample(board, k, draws, used))?;
            let mut placements = placements.into_iter().flatten().peekable();
            if seed.is_none() && placements.peek().is_some() {
                console::note(format_args!("to draw the same again, give --seed {used}"));
            }
            stream(placements, writer(), Some(draws))?
        }
        Asked::Odds => {
            let odds = runner
                .answer(&|counter| counter.odds(board, k))?
                .filter(|odds| *odds.count() != 0.into());
            odds.map(|odds| console::write(|out| write_odds(out, notation, &labelled, &odds)))
                .transpose()?
                .is_some()
        }
    };
    if has_any {
        return Ok(Outcome::Done);
    }
    console::note(why_none(counter.shortage(board, k), &labelled, piece, k));
    Ok(Outcome::Mismatch)
}

/// Writes placements as they come, and says whether there was one.
fn stream(
    placements: impl Iterator<Item = std::result::Result<Vec<(usize, usize)>, Error>>,
    mut writer: PlacementWriter,
    all: Option<u64>,
) -> Result<bool> {
    let mut text = Vec::new();
    let mut progress = ProgressLine::new();
    let mut flush_at = Instant::now();
    let flush =
        |text: &mut Vec<u8>| console::write(|out| out.write_all(text)).map(|()| text.clear());
    // Reading the clock costs a tenth of a placement, so a quick stream does it only when it writes.
    let mut is_slow = true;
    for placement in placements {
        writer.write(&mut text, placement?);
        let is_full = text.len() >= FLUSH_AT_BYTES;
        let is_due = (is_slow || is_full) && Instant::now() >= flush_at;
        if is_due || is_full {
            is_slow = is_due;
            progress.make_way();
            flush(&mut text)?;
        }
        if is_due {
            flush_at = Instant::now() + FLUSH_AFTER;
            match all {
                Some(all) => progress.show(writer.written as f64 / all as f64),
                None => progress.say(format_args!("{} placements so far", writer.written)),
            }
        }
    }
    drop(progress);
    flush(&mut text).map(|()| writer.written > 0)
}
