//! `nonattack kings` and `nonattack rooks`: one question about one board, or else judge input.

mod judge;
mod memo;

use std::{ffi::OsStr, num::NonZeroU64, path::Path};

use nonattack::{Board, Count, Counter, Error, Plan};

use self::judge::Judge;
use crate::{
    args::{Args, Opt, question::Question, values},
    built_in::{built_in_row, reduced},
    failure::{Failure, Result, quoted},
    input::{self, Marks, Text},
    output::{console, counts::Format, progress},
    piece::Piece,
};

/// The options that judge input does not take.
const BOARD_OPTIONS: &[Opt] =
    &[Opt::Total, Opt::Format, Opt::Usable, Opt::Blocked, Opt::Holes, Opt::Explain];

const LARGEST_FULL_BOARD_DRAWN: usize = 80;

pub fn run(piece: Piece, mut args: Args) -> Result<()> {
    args.allow(piece.name(), &[BOARD_OPTIONS, &[Opt::Mod], Opt::RESOURCES])?;
    let (operand, k) = (args.next_operand(), args.next_operand());
    args.no_more_operands("kings|rooks [BOARD [K]]")?;
    let counter = args.counter(piece)?;
    let modulus = args.value(Opt::Mod, values::modulus)?;
    let board_option = BOARD_OPTIONS.iter().find(|&&option| args.has(option));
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
    let marks = Marks::named(&args)?;
    let holes = args.path(Opt::Holes);

    let mut board = if let Some(board) = full_board(&operand)? {
        if marks.is_some() {
            let what = "--usable and --blocked describe a file, but BOARD is a size";
            return Err(Failure::new(what, "for a file of that name, put ./ before it"));
        }
        board
    } else {
        if operand == "-" && holes.as_deref() == Some(Path::new("-")) {
            return Err(Failure::new(
                "BOARD and --holes are both stdin",
                "put one of them in a file",
            ));
        }
        let mut text = Text::open(Path::new(&operand))?;
        let may_be_judge_input = operand != "-" && k.is_none() && board_option.is_none();
        if may_be_judge_input && input::judge::recognise(piece, &mut text)? {
            let advice =
                "The file was read as judge input; K or --format text says that it is a board";
            return judge.answer(text).map_err(|failure| failure.or_else(advice));
        }
        input::read_board(text, marks.as_ref())?
    };
    if let Some(holes) = holes {
        board = input::without_holes(&board, Text::open(&holes)?)?;
    }

    let question = question.unwrap_or_else(|| Question::full(&board));
    let counts = answer(piece, &board, &question, &counter, modulus, args.has(Opt::Explain))?;
    console::write(|out| format.write(out, &question, &counts))
}

/// The board that an operand such as `8` or `6x9` names, or `None` if it is no size.
fn full_board(operand: &OsStr) -> Result<Option<Board>> {
    let text = operand.to_str().unwrap_or_default();
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(rows), Ok(columns)) = (values::whole(rows), values::whole(columns)) else {
        return Ok(None);
    };
    let board = Board::from_fn(rows, columns, |_, _| true);
    board.map(Some).map_err(|_| Failure::too_large(format_args!("the board {}", quoted(text))))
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
    if explain && rows.max(columns) > LARGEST_FULL_BOARD_DRAWN && is_full(board) {
        console::note(format_args!("the board is {rows} x {columns}, with no hole"));
    } else if explain {
        console::note(format_args!("the board is {rows} x {columns}:\n{board}"));
    }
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

fn is_full(board: &Board) -> bool {
    let (rows, columns) = board.size();
    (0..rows).all(|row| (0..columns).all(|column| board.is_usable(row, column)))
}
