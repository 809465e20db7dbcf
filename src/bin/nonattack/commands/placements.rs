//! `nonattack list`, `sample` and `odds`: which placements there are, and how likely.

use std::{
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use nonattack::Error;

use crate::{
    args::{
        Args, Opt,
        question::{Amount, Pieces},
        values,
    },
    board_source::{BOARD_OPTIONS, BoardSource},
    failure::{Failure, Outcome, Result},
    given::Given,
    labelled::Square,
    loops::LoopRule,
    output::{
        console, listing::PlacementWriter, names::Notation, odds::OddsTable,
        progress::ProgressLine, shortage::why_none,
    },
    piece::Piece,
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
        Asked::List => ("list", &[Opt::NoSwaps, Opt::OneLoop]),
        Asked::Sample => ("sample", &[Opt::NoSwaps, Opt::OneLoop, Opt::Draws, Opt::Seed]),
        Asked::Odds => ("odds", &[]),
    };
    args.allow(
        command,
        &[
            own,
            &[Opt::Format, Opt::Explain, Opt::Estimate, Opt::Given],
            BOARD_OPTIONS,
            Opt::RESOURCES,
        ],
    )?;
    let usage = format!("{command} kings|rooks BOARD K");
    let piece = args.piece(&usage)?;
    let (Some(operand), Some(k)) = (args.next_operand(), args.next_operand()) else {
        return Err(Failure::new(
            "BOARD or K is missing",
            format!("the form is `nonattack {usage}`; K may be `max`, or `full` for rooks"),
        ));
    };
    args.no_more_operands(&usage)?;
    let amount = Amount::parse(piece, &k)?;
    let runner = Runner::new(piece, &args)?;
    let notation =
        args.value(Opt::Format, values::one_of(Notation::NAMES))?.unwrap_or(Notation::Text);
    let draws = args.value(Opt::Draws, values::positive)?.unwrap_or(1) as u64;
    let seed = args.value(Opt::Seed, |text| {
        values::expect(text.parse().ok(), "a whole number from 0 to 2^64 - 1")
    })?;

    let (labelled, read_bytes) = BoardSource::open(&operand, &args)?.read(piece, &args)?;
    let runner = runner.after_reading(read_bytes);
    let given = Given::new(piece, &labelled, &args)?;
    let Some(Pieces { value: k, .. }) = runner.pieces(amount, &given.with_rest)? else {
        return Ok(Outcome::Done);
    };
    let rule = LoopRule::new(piece, &labelled, &given, k, &args)?;

    let rest = &*given.rest;
    let others = given.others(k);
    let put_back = |placement: std::result::Result<_, Error>| Ok(given.put_back(placement?));
    let writer = || PlacementWriter::new(notation, &labelled, piece);
    let has_any = match asked {
        Asked::List => {
            let placements = runner.answer(&|counter| counter.list(rest, others))?;
            match (placements, &rule) {
                (None, _) => false,
                (Some(placements), None) => stream(&mut placements.map(put_back), writer(), None)?,
                (Some(_), Some(rule)) => stream(&mut rule.list(runner.counter()), writer(), None)?,
            }
        }
        Asked::Sample => {
            let used = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
            let placements: Box<dyn Iterator<Item = Result<Vec<Square>>>> = match &rule {
                Some(rule) => Box::new(rule.draws(&runner, draws, used)),
                None => {
                    let placements =
                        runner.answer(&|counter| counter.sample(rest, others, draws, used))?;
                    Box::new(placements.into_iter().flatten().map(put_back))
                }
            };
            let mut placements = placements.peekable();
            if seed.is_none() && placements.peek().is_some_and(Result::is_ok) {
                console::note(format_args!("to draw the same again, give --seed {used}"));
            }
            stream(&mut placements, writer(), Some(draws))?
        }
        Asked::Odds => match runner.answer(&|counter| counter.odds(rest, others))? {
            Some(odds) if *odds.count() != 0.into() => {
                let leaves_rows_out = piece == Piece::Rooks && k < rest.size().0;
                let table = OddsTable {
                    labelled: &labelled,
                    odds: &odds,
                    given: &given.squares,
                    leaves_rows_out,
                };
                console::write(|out| table.write(out, notation)).map(|()| true)?
            }
            _ => false,
        },
    };
    if has_any || runner.is_estimating() {
        return Ok(Outcome::Done);
    }
    match (runner.counter().shortage(&given.with_rest, k), rule) {
        (None, Some(rule)) => console::note(rule.why_none()),
        (shortage, _) => console::note(why_none(shortage, &labelled, piece, k, &given)),
    }
    Ok(Outcome::Mismatch)
}

/// Writes placements as they come, and says whether there was one.
fn stream(
    placements: &mut dyn Iterator<Item = Result<Vec<Square>>>,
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
        match placement {
            Ok(placement) => writer.write(&mut text, placement),
            Err(failure) => return flush(&mut text).and(Err(failure)),
        }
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
