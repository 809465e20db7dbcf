//! `nonattack kings` and `nonattack rooks`: one question about one board, or else judge input.

mod approximate;
mod judge;
mod memo;
mod replies;

use std::num::NonZeroU64;

use nonattack::{Board, Count, Piece};

use self::judge::Judge;
use crate::{
    args::{
        Args, Opt,
        question::{Amount, CountAsked},
        values,
    },
    failure::{Failure, Result},
    input::is_contest_input,
    labelled::Labelled,
    output::{console, counts::Format, shortage::why_none},
    runner::{
        APPROX_ADVICE, MOST_ADVICE, Runner,
        built_in::{built_in_row, reduced},
        source::{BoardSource, is_full},
    },
};

/// The options that judge input does not take, beside those that say how to read a board.
const ANSWER_OPTIONS: &[Opt] =
    &[Opt::Total, Opt::Format, Opt::Explain, Opt::Given, Opt::Hits, Opt::Approx];

pub fn run(piece: Piece, mut args: Args) -> Result<()> {
    let operand = args.next_operand();
    let k = args.next_operand();
    args.no_more_operands("kings|rooks [BOARD [K]]")?;
    let approximation = args.approximation()?;
    let runner = Runner::new(piece, &args)?;
    let modulus = args.value(Opt::Mod, values::modulus)?;
    let board_option = args.first_of(&[ANSWER_OPTIONS, Opt::READING, Opt::LONG]);
    let judge = Judge::new(piece, &runner.reducing(), modulus);

    let Some(operand) = operand else {
        if let Some(option) = board_option {
            let what = format!("{} does not apply to judge input", option.name());
            return Err(Failure::new(what, "name a BOARD, or - for a board on stdin"));
        }
        return judge.answer_stdin();
    };
    let question = CountAsked::parse(piece, k.as_deref(), args.has(Opt::Total))?;
    let approximation =
        approximation.map(|seed| args.notation().map(|it| (it, seed))).transpose()?;
    let format = Format::new(&args, matches!(question, CountAsked::Row))?;
    let is_of_hits = args.has(Opt::Hits);
    if is_of_hits && piece == Piece::King {
        return Err(Failure::new(
            "--hits counts full placements, which only rooks have",
            "leave it out",
        ));
    } else if is_of_hits && args.has(Opt::Total) {
        return Err(Failure::new("--hits has no --total", "leave out one of them"));
    }
    let mut source = BoardSource::open(piece, &operand, &args)?;
    let may_be_judge_input = operand != "-" && k.is_none() && board_option.is_none();
    if let BoardSource::File(text) = &mut source
        && may_be_judge_input
        && is_contest_input(piece, text)?
        && let BoardSource::File(text) = source
    {
        let advice = "read as judge input; K or --format text says that it is a board";
        judge.answer(text).map_err(|failure| failure.or_else(&format!("The file was {advice}")))?;
        console::note(advice);
        return Ok(());
    }
    let (labelled, read_bytes) = source.read(piece, &args)?;
    let runner = runner.on(&labelled, read_bytes)?;
    let board = &labelled.board;
    let is_near_most = matches!(question, CountAsked::One(Amount::BelowMost(_)));
    let advised =
        |failure: Failure| if is_near_most { failure.if_refused(MOST_ADVICE) } else { failure };
    let question = match question {
        CountAsked::Row => CountAsked::Row,
        CountAsked::Total => CountAsked::Total,
        CountAsked::One(amount) => match runner.pieces(amount, board).map_err(advised)? {
            Some(k) => CountAsked::One(k),
            None => return Ok(()),
        },
    };
    if let Some((notation, seed)) = approximation {
        return approximate::answer(&runner, piece, &labelled, &question, notation, seed);
    }
    let advised = |failure: Failure| match args.first_of(&[Opt::ONLY_EXACT]) {
        None => advised(failure.if_refused(APPROX_ADVICE)),
        Some(_) => advised(failure),
    };
    let counts = if is_of_hits {
        hits(&runner, board, &question)
    } else {
        counts(&runner, piece, &labelled, &question, modulus)
    };
    let Some(counts) = counts.map_err(advised)? else { return Ok(()) };
    console::write(|out| {
        format.write(out, &question, if is_of_hits { "h" } else { "k" }, &counts)
    })?;
    if let CountAsked::One(k) = &question
        && counts == [0.into()]
        && !is_of_hits
    {
        // A residue of 0 shows nothing by itself.
        let shortage = runner.counter().shortage(board, k.value);
        if shortage.is_some() || modulus.is_none() {
            console::note(why_none(shortage, &labelled, piece, k.value));
        }
    }
    Ok(())
}

fn counts(
    runner: &Runner,
    piece: Piece,
    labelled: &Labelled,
    question: &CountAsked,
    modulus: Option<NonZeroU64>,
) -> Result<Option<Vec<Count>>> {
    let board = &labelled.board;
    let (rows, columns) = board.size();
    let is_plain = piece == Piece::King && rows == columns && labelled.standing() == 0;
    if let Some(row) = built_in_row(rows).filter(|_| is_plain && is_full(board)) {
        return Ok(runner.looks_up()?.then(|| looked_up(row, question, modulus)));
    }
    Ok(match question {
        CountAsked::Row => runner.answer(&|counter| counter.row(board))?,
        CountAsked::Total => {
            runner.answer(&|counter| counter.total(board))?.map(|total| vec![total])
        }
        CountAsked::One(k) => {
            runner.answer(&|counter| counter.one(board, k.value))?.map(|count| vec![count])
        }
    })
}

fn hits(runner: &Runner, board: &Board, question: &CountAsked) -> Result<Option<Vec<Count>>> {
    let row = runner.answer(&|counter| counter.hits(board))?;
    Ok(match question {
        CountAsked::One(h) => row.map(|row| vec![row.get(h.value).cloned().unwrap_or(0.into())]),
        _ => row,
    })
}

fn looked_up(row: &[u64], question: &CountAsked, modulus: Option<NonZeroU64>) -> Vec<Count> {
    let counts = match question {
        CountAsked::Row => row,
        CountAsked::Total => &[row.iter().sum()],
        CountAsked::One(k) => &[row.get(k.value).copied().unwrap_or(0)],
    };
    counts.iter().map(|&count| reduced(count, modulus).into()).collect()
}
