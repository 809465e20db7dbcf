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
    input::{
        Area, Fields, Form, HoleKind, ListLayout, Marks, Numbers, Text, read_board,
        refuse_moved_squares, without_holes,
    },
    labelled::{Labelled, Reading},
    output::console,
    piece::Piece,
    system,
};

/// The options that say how to read a board.
pub const BOARD_OPTIONS: &[Opt] =
    &[Opt::Usable, Opt::Blocked, Opt::Cells, Opt::Layout, Opt::Fields, Opt::Holes, Opt::Past];

/// Reading takes about this much memory for each square, and a file of holes one byte more.
const SQUARE_BYTES: u64 = 5;

/// Each layout, and which list it is unless it is a grid.
const LAYOUTS: &[(&str, Option<ListLayout>)] = &[
    ("grid", None),
    ("pairs", Some(ListLayout::Pairs)),
    ("groups", Some(ListLayout::Groups)),
    ("roster", Some(ListLayout::Roster)),
    ("squares", Some(ListLayout::Squares)),
];

const LARGEST_FULL_BOARD_DRAWN: usize = 80;

pub enum BoardSource {
    Size(Board),
    File(Text),
}

impl BoardSource {
    /// Opens the operand BOARD, and reads nothing yet.
    pub fn open(operand: &OsStr, args: &Args) -> Result<Self> {
        form(args)?;
        if hole_files(args)
            .map(|(_, path)| path)
            .chain([Path::new(operand)])
            .filter(|&it| it == Path::new("-"))
            .count()
            > 1
        {
            return Err(Failure::new(
                "two of BOARD, --holes and --past are stdin",
                "put one of them in a file",
            ));
        }
        if let Some(board) = full_board(operand)? {
            let Some(option) = BOARD_OPTIONS
                .iter()
                .find(|&&it| it != Opt::Holes && it != Opt::Past && args.has(it))
            else {
                return Ok(Self::Size(board));
            };
            let what = format!("{} describes a file, but BOARD is a size", option.name());
            return Err(Failure::new(what, "for a file of that name, put ./ before it"));
        }
        open(Path::new(operand)).map(Self::File)
    }

    /// Reads the board, and says on stderr what was read. Also returns about the memory that took.
    pub fn read(self, piece: Piece, args: &Args) -> Result<(Labelled, u64)> {
        let form = form(args)?;
        let mut bytes_per_square = u64::from(hole_files(args).next().is_some());
        let Reading { mut labelled, note } = match self {
            Self::Size(board) => Reading { labelled: Labelled::bare(board), note: None },
            Self::File(text) => {
                bytes_per_square += SQUARE_BYTES;
                read_board(text, &form)?
            }
        };
        if piece == Piece::Kings && matches!(form, Form::List { layout: ListLayout::Pairs, .. }) {
            refuse_moved_squares(&labelled)?;
        }
        note.into_iter().for_each(console::note);
        for (kind, path) in hole_files(args) {
            let (board, note) = without_holes(&labelled, numbers(args)?, kind, open(path)?)?;
            labelled.board = board;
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

fn hole_files(args: &Args) -> impl Iterator<Item = (HoleKind, &Path)> {
    let files = |option, kind| args.all(option).map(move |path| (kind, Path::new(path)));
    files(Opt::Holes, HoleKind::Holes).chain(files(Opt::Past, HoleKind::Past))
}

/// A list's lines are in no order of their own, so there a number is a label first.
pub fn numbers(args: &Args) -> Result<Numbers> {
    Ok(match form(args)? {
        Form::Grid { .. } => Numbers::Positions,
        Form::List { .. } => Numbers::Labels,
    })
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
    let fields = args.value(Opt::Fields, |text| {
        values::expect(
            text.parse::<Fields>().ok(),
            "headings or letters with commas, such as Name,C",
        )
    })?;
    let (what, cure) = match args.value(Opt::Layout, values::one_of(LAYOUTS))?.flatten() {
        None if fields.is_none() => return Ok(Form::Grid { marks, area }),
        None => (
            "--fields chooses among the fields of a list",
            "say whether it is pairs, groups, a roster or squares with --layout",
        ),
        Some(layout) if marks.is_none() && area.is_none() => {
            return Ok(Form::List { layout, fields });
        }
        Some(_) => (
            "--cells, --usable and --blocked describe a grid, but the --layout, a list",
            "leave out one or the other",
        ),
    };
    Err(Failure::new(what, cure))
}

/// The board that an operand such as `8` or `6x9` names, or `None` if it is no size.
fn full_board(operand: &OsStr) -> Result<Option<Board>> {
    let text = operand.to_str().unwrap_or_default();
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(rows), Ok(columns)) = (values::whole(rows), values::whole(columns)) else {
        return Ok(None);
    };
    let board = Board::full(rows, columns);
    board.map(Some).map_err(|_| Failure::too_large(format_args!("the board {}", quoted(text))))
}

pub fn is_full(board: &Board) -> bool {
    let (rows, columns) = board.size();
    (0..rows).all(|row| (0..columns).all(|column| board.is_usable(row, column)))
}
