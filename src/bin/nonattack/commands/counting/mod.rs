//! `nonattack kings` and `nonattack rooks`: one question about one board, or else judge input.

mod judge;
mod memo;

use std::num::NonZeroU64;

use nonattack::{Board, Count, Counter, Error, Plan};

use self::judge::Judge;
use crate::{
    args::{Args, Opt, question::Question, values},
    built_in::{built_in_row, reduced},
    failure::{Failure, Result},
    input::is_judge_input,
    output::{console, counts::Format, progress},
    piece::Piece,
    source::{BOARD_OPTIONS, Source, is_full},
};

/// The options that judge input does not take, beside those that say how to read a board.
const ANSWER_OPTIONS: &[Opt] = &[Opt::Total, Opt::Format, Opt::Explain];

pub fn run(piece: Piece, mut args: Args) -> Result<()> {
    args.allow(piece.name(), &[BOARD_OPTIONS, ANSWER_OPTIONS, &[Opt::Mod], Opt::RESOURCES])?;
    let (operand, k) = (args.next_operand(), args.next_operand());
    args.no_more_operands("kings|rooks [BOARD [K]]")?;
    let counter = args.counter(piece)?;
    let modulus = args.value(Opt::Mod, values::modulus)?;
    let board_option = ANSWER_OPTIONS.iter().chain(BOARD_OPTIONS).find(|&&option| args.has(option));
    let judge = Judge::new(piece, &counter, modulus);

    let Some(operand) = operand else {
        if let Some(option) = board_option {
            let what = format!("{} does not apply to judge input", option.name());
            return Err(Failure::new(what, "name a BOARD, or - for a board on stdin"));
        }
        return judge.answer_stdin();
    };
    let question = Question::parse(piece, k.as_deref(), args.has(Opt::Total))?;
    let format = Format::new(&args, matches!(question, Some(Question::Row)))?;
    let mut source = Source::open(&operand, &args)?;
    let may_be_judge_input = operand != "-" && k.is_none() && board_option.is_none();
    if let Source::File(text) = &mut source
        && may_be_judge_input
        && is_judge_input(piece, text)?
        && let Source::File(text) = source
    {
        let advice = "The file was read as judge input; K or --format text says that it is a board";
        return judge.answer(text).map_err(|failure| failure.or_else(advice));
    }
    let board = source.read(&args)?.board;

    let question = question.unwrap_or_else(|| Question::full(&board));
    let counts = answer(piece, &board, &question, &counter, modulus, args.has(Opt::Explain))?;
    console::write(|out| format.write(out, &question, &counts))
}

/// The one count, or the row of counts, that a question asks for.
fn answer(
    piece: Piece,
    board: &Board,
    question: &Question,
    counter: &Counter,
    modulus: Option<NonZeroU64>,
    explain: bool,
) -> Result<Vec<Count>> {
    let (rows, columns) = board.size();
    let looked_up =
        built_in_row(rows).filter(|_| piece == Piece::Kings && rows == columns && is_full(board));
    if let Some(row) = looked_up {
        if explain {
            console::note("method: a lookup in the built-in table");
        }
        return Ok(match question {
            Question::Row => row.iter().map(|&count| reduced(count, modulus).into()).collect(),
            Question::Total => vec![reduced(row.iter().sum(), modulus).into()],
            Question::One(k) => {
                vec![reduced(row.get(k.value).copied().unwrap_or(0), modulus).into()]
            }
        });
    }
    match question {
        Question::Row => carry_out(counter.row(board), explain),
        Question::Total => Ok(vec![carry_out(counter.total(board), explain)?]),
        Question::One(k) => Ok(vec![carry_out(counter.one(board, k.value), explain)?]),
    }
}

fn carry_out<T>(plan: std::result::Result<Plan<T>, Error>, explain: bool) -> Result<T> {
    match &plan {
        Ok(plan) if explain => console::note(format_args!("method: {plan}")),
        Err(Error::OverBudget { method, .. }) if explain => {
            console::note(format_args!("method: {method}"))
        }
        _ => {}
    }
    progress::run(&plan?)
}
