//! `nonattack kings` and `nonattack rooks`: one question about one board, or else judge input.

mod judge;
mod memo;
mod replies;

use std::num::NonZeroU64;

use nonattack::Count;

use self::judge::Judge;
use crate::{
    args::{
        Args, Opt,
        question::{Pieces, Question},
        values,
    },
    board_source::{BOARD_OPTIONS, BoardSource, is_full},
    built_in::{built_in_row, reduced},
    failure::{Failure, Result},
    input::is_judge_input,
    output::{console, counts::Format, shortage::why_none},
    piece::Piece,
    runner::{LONG_OPTIONS, Runner},
};

/// The options that judge input does not take, beside those that say how to read a board.
const ANSWER_OPTIONS: &[Opt] = &[Opt::Total, Opt::Format, Opt::Explain];

pub fn run(piece: Piece, mut args: Args) -> Result<()> {
    args.allow(
        piece.name(),
        &[BOARD_OPTIONS, ANSWER_OPTIONS, LONG_OPTIONS, &[Opt::Mod], Opt::RESOURCES],
    )?;
    let operand = args.next_operand();
    let k = args.next_operand();
    args.no_more_operands("kings|rooks [BOARD [K]]")?;
    let runner = Runner::new(piece, &args)?;
    let modulus = args.value(Opt::Mod, values::modulus)?;
    let board_option = ANSWER_OPTIONS
        .iter()
        .chain(BOARD_OPTIONS)
        .chain(LONG_OPTIONS)
        .find(|&&option| args.has(option));
    let judge = Judge::new(piece, runner.counter(), modulus);

    let Some(operand) = operand else {
        if let Some(option) = board_option {
            let what = format!("{} does not apply to judge input", option.name());
            return Err(Failure::new(what, "name a BOARD, or - for a board on stdin"));
        }
        return judge.answer_stdin();
    };
    let question = Question::parse(piece, k.as_deref(), args.has(Opt::Total))?;
    let format = Format::new(&args, matches!(question, Some(Question::Row)))?;
    let mut source = BoardSource::open(&operand, &args)?;
    let may_be_judge_input = operand != "-" && k.is_none() && board_option.is_none();
    if let BoardSource::File(text) = &mut source
        && may_be_judge_input
        && is_judge_input(piece, text)?
        && let BoardSource::File(text) = source
    {
        let advice = "read as judge input; K or --format text says that it is a board";
        judge.answer(text).map_err(|failure| failure.or_else(&format!("The file was {advice}")))?;
        console::note(advice);
        return Ok(());
    }
    let (labelled, read_bytes) = source.read(piece, &args)?;
    let runner = runner.after_reading(read_bytes);
    let board = &labelled.board;
    let counter = runner.counter();

    let question = question.unwrap_or_else(|| Question::One(Pieces::full(board)));
    let (rows, columns) = board.size();
    let built_in =
        built_in_row(rows).filter(|_| piece == Piece::Kings && rows == columns && is_full(board));
    let counts = match (built_in, &question) {
        (Some(row), _) => runner.looks_up()?.then(|| looked_up(row, &question, modulus)),
        (None, Question::Row) => runner.answer(&|counter| counter.row(board))?,
        (None, Question::Total) => {
            runner.answer(&|counter| counter.total(board))?.map(|total| vec![total])
        }
        (None, Question::One(k)) => {
            runner.answer(&|counter| counter.one(board, k.value))?.map(|count| vec![count])
        }
    };
    let Some(counts) = counts else { return Ok(()) };
    console::write(|out| format.write(out, &question, &counts))?;

    if let Question::One(k) = &question
        && counts == [0.into()]
    {
        // A residue of 0 shows nothing by itself.
        let shortage = counter.shortage(board, k.value);
        if shortage.is_some() || modulus.is_none() {
            console::note(why_none(shortage, &labelled, piece, k.value));
        }
    }
    Ok(())
}

fn looked_up(row: &[u64], question: &Question, modulus: Option<NonZeroU64>) -> Vec<Count> {
    let counts = match question {
        Question::Row => row,
        Question::Total => &[row.iter().sum()],
        Question::One(k) => &[row.get(k.value).copied().unwrap_or(0)],
    };
    counts.iter().map(|&count| reduced(count, modulus).into()).collect()
}
