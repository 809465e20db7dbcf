//! The board that a command line names: a size or a file, and then its holes.

use std::{
    ffi::OsStr,
    io::{self, IsTerminal},
    path::Path,
};

use nonattack::Board;

use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Result, quoted},
    input::{Area, Form, Marks, Text, read_board, without_holes},
    labelled::Labelled,
    output::console,
    system,
};

/// The options that say how to read a board.
pub const BOARD_OPTIONS: &[Opt] = &[Opt::Usable, Opt::Blocked, Opt::Cells, Opt::Layout, Opt::Holes];

const LARGEST_FULL_BOARD_DRAWN: usize = 80;

pub enum BoardSource {
    Size(Board),
    File(Text),
}

impl BoardSource {
    /// Opens the operand BOARD, and reads nothing yet.
    pub fn open(operand: &OsStr, args: &Args) -> Result<Self> {
        form(args)?;
        if let Some(board) = full_board(operand)? {
            let Some(option) = BOARD_OPTIONS.iter().find(|&&it| it != Opt::Holes && args.has(it))
            else {
                return Ok(Self::Size(board));
            };
            let what = format!("{} describes a file, but BOARD is a size", option.name());
            return Err(Failure::new(what, "for a file of that name, put ./ before it"));
        }
        if operand == "-" && args.path(Opt::Holes).as_deref() == Some(Path::new("-")) {
            return Err(Failure::new(
                "BOARD and --holes are both stdin",
                "put one of them in a file",
            ));
        }
        open(Path::new(operand)).map(Self::File)
    }

    /// Reads the board, and says on stderr what was read. Also returns about the memory that took.
    pub fn read(self, args: &Args) -> Result<(Labelled, u64)> {
        let bytes_per_square =
            if matches!(self, Self::File(_)) { 5 } else { 0 } + u64::from(args.has(Opt::Holes));
        let (mut labelled, note) = match self {
            Self::Size(board) => (Labelled::bare(board), None),
            Self::File(text) => read_board(text, &form(args)?)?,
        };
        note.into_iter().for_each(console::note);
        if let Some(holes) = args.path(Opt::Holes) {
            let note;
            (labelled.board, note) = without_holes(&labelled, open(&holes)?)?;
            note.into_iter().for_each(console::note);
        }
        let board = &labelled.board;
        let (rows, columns) = labelled.board.size();
        match args.has(Opt::Explain) {
            true if rows.max(columns) > LARGEST_FULL_BOARD_DRAWN && is_full(board) => {
                console::note(format_args!("the board is {rows} x {columns}, with no hole"))
            }
            true => console::note(format_args!("the board is {rows} x {columns}:\n{board}")),
            false => {}
        }
        Ok((labelled, (rows * columns) as u64 * bytes_per_square))
    }
}

fn open(path: &Path) -> Result<Text> {
    if path == Path::new("-") && io::stdin().is_terminal() {
        console::note(format_args!("type or paste the lines; {} ends", system::END_OF_INPUT));
    }
    Text::open(path)
}

fn form(args: &Args) -> Result<Form> {
    let list = |option| args.value(option, |text| Ok(text.to_owned()));
    let marks = Marks::from_lists(list(Opt::Usable)?.as_deref(), list(Opt::Blocked)?.as_deref())?;
    let area = args.value(Opt::Cells, |text| {
        values::expect(text.parse::<Area>().ok(), "two corners, such as B3:F9")
    })?;
    let layouts = [("grid", None), ("pairs", Some(true)), ("groups", Some(false))];
    match args.value(Opt::Layout, values::one_of(&layouts))?.flatten() {
        None => Ok(Form::Grid { marks, area }),
        Some(_) if marks.is_some() || area.is_some() => Err(Failure::new(
            "--cells, --usable and --blocked describe a grid, but --layout says that the file is names",
            "leave out one or the other",
        )),
        Some(are_pairs) => Ok(if are_pairs { Form::Pairs } else { Form::Groups }),
    }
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

pub fn is_full(board: &Board) -> bool {
    let (rows, columns) = board.size();
    (0..rows).all(|row| (0..columns).all(|column| board.is_usable(row, column)))
}
