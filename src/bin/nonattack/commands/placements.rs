//! `nonattack list`, `sample` and `odds`: which placements there are, and how likely.

use std::time::{Duration, Instant};

use nonattack::{Counter, Error, Loops, Piece, Shares, Square};

use crate::{
    args::{Args, Command, Notation, Opt, Seed, question::Amount, rule, values},
    failure::{Failure, Outcome, Result},
    input::People,
    labelled::Labelled,
    output::{
        console,
        listing::PlacementWriter,
        odds::{Chances, OddsTable},
        progress::ProgressLine,
        shortage::{why_no_loops, why_none},
    },
    runner::{APPROX_ADVICE, MOST_ADVICE, PLACE_ADVICE, Runner, source::BoardSource},
};

/// Placements are written when they fill this much, or have waited this long. It is part of a pipe,
/// so that the reader can work while more are found.
const FLUSH_AT_BYTES: usize = 1 << 14;
const FLUSH_AFTER: Duration = Duration::from_millis(100);

/// All that is asked, but for the command.
struct Request<'a> {
    piece: Piece,
    labelled: &'a Labelled,
    k: usize,
    loops: Loops,
    is_approximate: bool,
    notation: Notation,
    runner: &'a Runner,
}

pub fn run(command: Command, mut args: Args) -> Result<Outcome> {
    let usage = format!("{} kings|rooks BOARD K", command.name());
    let piece = args.piece(&usage)?;
    let operand = args.operand("BOARD", &usage)?;
    let k = args.operand("K", &usage);
    let k = k.map_err(|failure| failure.or_else("K may be `max`, or `full` for rooks"))?;
    args.no_more_operands(&usage)?;
    let amount = Amount::parse(piece, &k)?;
    let runner = Runner::new(piece, &args)?;
    let notation = args.notation()?;
    let draws = args.value(Opt::Draws, values::positive)?.unwrap_or(1) as u64;
    let seed = args.seed()?;
    let is_approximate = if command == Command::Odds {
        args.approximation()?.is_some()
    } else {
        args.has(Opt::Approx)
    };
    let rule_option = rule::option(&args, piece)?;
    let about_rule = |failure: Failure| match rule_option {
        Some(option) => failure.about(option.name()),
        None => failure,
    };

    let (mut labelled, read_bytes) =
        BoardSource::open(piece, &operand, &args)?.read(piece, &args)?;
    if rule_option.is_some() {
        labelled = People::of(&labelled).map_err(about_rule)?.in_step(labelled)?;
    }
    let runner = &runner.on(&labelled, read_bytes)?;
    let advice = if command == Command::Odds { MOST_ADVICE } else { PLACE_ADVICE };
    let pieces = runner.pieces(amount, &labelled.board).map_err(|it| it.if_refused(advice))?;
    let Some(k) = pieces.map(|pieces| pieces.value) else { return Ok(Outcome::Done) };
    let loops = match rule_option {
        Some(_) => rule::loops(&args, labelled.board.size().0, k).map_err(about_rule)?,
        None => Loops::Any,
    };

    let request =
        Request { piece, labelled: &labelled, k, loops, is_approximate, notation, runner };
    let advised = |failure: Failure| match loops {
        Loops::Any => failure.if_refused(PLACE_ADVICE),
        Loops::NoSwaps | Loops::One => about_rule(failure),
    };
    let approx_advised =
        |failure: Failure| if is_approximate { failure } else { failure.if_refused(APPROX_ADVICE) };
    let has_any = match command {
        Command::List => request.list().map_err(advised)?,
        Command::Sample => {
            request.sample(draws, &seed).map_err(|it| advised(approx_advised(it)))?
        }
        _ => request.odds(seed.value).map_err(approx_advised)?,
    };
    if has_any || runner.is_estimating() {
        return Ok(Outcome::Done);
    }
    console::note(request.why_none());
    Ok(Outcome::Mismatch)
}

/// Each command says whether there is a placement.
impl Request<'_> {
    fn list(&self) -> Result<bool> {
        let plan = |counter: &Counter| self.ruled(counter).list(&self.labelled.board, self.k);
        let Some(placements) = self.runner.answer(&plan)? else { return Ok(false) };
        stream(placements, self.writer(), None)
    }

    fn sample(&self, draws: u64, seed: &Seed) -> Result<bool> {
        let board = &self.labelled.board;
        let plan = |counter: &Counter| match self.is_approximate {
            true => self.ruled(counter).approximate(seed.value).sample(board, self.k, draws),
            false => self.ruled(counter).sample(board, self.k, draws, seed.value),
        };
        let Some(placements) = self.runner.answer(&plan)? else { return Ok(false) };
        let is_exact = placements.is_exact();
        let mut placements = placements.peekable();
        if !is_exact && placements.peek().is_some() {
            console::note("these draws are not exact: they are as fair as a test can tell");
        }
        if seed.is_random && placements.peek().is_some() {
            console::note(format_args!("to draw the same again, give --seed {}", seed.value));
        }
        stream(placements, self.writer(), Some(draws))
    }

    fn odds(&self, seed: u64) -> Result<bool> {
        let Self { piece, labelled, k, notation, runner, .. } = *self;
        let board = &labelled.board;
        let chances = if self.is_approximate {
            let shares = runner.answer(&|counter| counter.approximate(seed).odds(board, k))?;
            shares.filter(Shares::has_placement).map(Chances::Approximate)
        } else {
            let odds = runner.answer(&|counter| counter.odds(board, k))?;
            odds.filter(|odds| *odds.count() != 0.into()).map(Chances::Exact)
        };
        let Some(chances) = chances else { return Ok(false) };
        let leaves_rows_out = piece == Piece::Rook && k < board.size().0;
        let table = OddsTable { labelled, chances, leaves_rows_out };
        console::write(|out| table.write(out, notation)).map(|()| true)
    }

    fn why_none(&self) -> String {
        let Self { piece, labelled, k, loops, runner, .. } = *self;
        match self.ruled(runner.counter()).shortage(&labelled.board, k) {
            Some(shortage) if shortage.most < k => why_none(Some(shortage), labelled, piece, k),
            _ if loops == Loops::Any => why_none(None, labelled, piece, k),
            shortage => why_no_loops(loops, shortage.and_then(|it| it.apart), &labelled.rows),
        }
    }

    fn ruled(&self, counter: &Counter) -> Counter {
        counter.clone().loops(self.loops)
    }

    fn writer(&self) -> PlacementWriter<'_> {
        PlacementWriter::new(self.notation, self.labelled, self.piece)
    }
}

/// Writes placements as they come, and says whether there was one.
fn stream(
    placements: impl Iterator<Item = std::result::Result<Vec<Square>, Error>>,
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
            Ok(placement) if writer.is_short(&placement) => writer.write(&mut text, placement),
            Ok(long) => {
                progress.make_way();
                flush(&mut text)?;
                console::write(|out| writer.stream(out, &mut long.into_iter()))?;
            }
            Err(error) => return flush(&mut text).and(Err(error.into())),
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
