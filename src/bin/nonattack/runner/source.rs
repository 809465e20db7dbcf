//! The board that a command line names: a size or a file, and then its holes and given pieces.

use std::{
    ffi::OsStr,
    io::{self, IsTerminal},
    path::Path,
};

use nonattack::Board;

use crate::{
    args::{Args, Opt, values},
    board::{Labelled, Piece, Reading},
    failure::{Failure, Result, quoted},
    input::{
        Fields, Form, HoleKind, LAYOUTS, ListOptions, Marks, Meaning, Numbers, People, Text,
        read_board, refuse_moved_squares, square_named, without_holes,
    },
    output::console,
    system,
};

/// The options that say how to read a board: those of a grid, of a list, and of any board.
pub const BOARD_OPTIONS: &[Opt] = &[
    Opt::Usable,
    Opt::Blocked,
    Opt::Taken,
    Opt::Rest,
    Opt::Cells,
    Opt::Fields,
    Opt::Header,
    Opt::NoHeader,
    Opt::Layout,
    Opt::Holes,
    Opt::Past,
    Opt::BothWays,
];
const GRID_OPTIONS: &[Opt] = &[Opt::Usable, Opt::Blocked, Opt::Taken, Opt::Rest, Opt::Cells];
const LIST_OPTIONS: &[Opt] = &[Opt::Fields, Opt::Header, Opt::NoHeader];

/// Reading takes about this much memory for each square, and a file of holes one byte more.
const SQUARE_BYTES: u64 = 5;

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
            let Some(option) = args.first_of(&[GRID_OPTIONS, LIST_OPTIONS, &[Opt::Layout]]) else {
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
        let mut labelled = match self {
            Self::Size(board) => Labelled::bare(board),
            Self::File(text) => {
                bytes_per_square += SQUARE_BYTES;
                let verdict = read_board(text, &form)?;
                let Reading { labelled, note } = verdict.reading;
                if piece == Piece::Kings && args.all(Opt::Layout).any(|it| it == "pairs") {
                    refuse_moved_squares(&labelled)?;
                }
                note.into_iter().for_each(console::note);
                verdict.warnings.into_iter().for_each(console::warn);
                labelled
            }
        };
        for (kind, path) in hole_files(args) {
            let (board, note) = without_holes(&labelled, numbers(args)?, kind, open(path)?)?;
            labelled.board = board;
            note.into_iter().for_each(console::note);
        }
        if args.has(Opt::BothWays) {
            let people = People::of(&labelled).map_err(|it| it.about(Opt::BothWays.name()))?;
            labelled.board = people.both_ways(&labelled.board)?;
        }
        for text in args.all(Opt::Given).map(|text| text.to_string_lossy()) {
            let square = square_named(&text, &labelled, numbers(args)?)
                .map_err(|failure| failure.about(format_args!("--given {}", quoted(&text))))?;
            labelled.taken.push(square);
        }
        labelled.taken.sort_unstable();
        labelled.taken.dedup();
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
fn numbers(args: &Args) -> Result<Numbers> {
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
    let layout = args.value(Opt::Layout, values::one_of(LAYOUTS))?.flatten();
    match (layout, args.first_of(&[GRID_OPTIONS]), args.first_of(&[LIST_OPTIONS])) {
        (None, _, None) => grid(args),
        (Some(layout), None, _) => Ok(Form::List { layout, options: list_options(args)? }),
        (None, _, Some(option)) => Err(Failure::new(
            format!("{} describes a list", option.name()),
            "say whether it is pairs, groups, a roster or squares with --layout",
        )),
        (Some(_), Some(option), _) => Err(Failure::new(
            format!("{} describes a grid, but the --layout, a list", option.name()),
            "leave out one or the other",
        )),
    }
}

fn grid(args: &Args) -> Result<Form> {
    let area = args.value(Opt::Cells, |text| {
        values::expect(text.parse().ok(), "two corners, such as B3:F9")
    })?;
    let mut marks = Marks::default();
    let sides = [("usable", Meaning::Usable), ("blocked", Meaning::Blocked)];
    marks.rest = args.value(Opt::Rest, values::one_of(&sides))?;
    if marks.rest.is_some() && area.is_none() {
        let what = "with --rest, labels look like marks";
        return Err(Failure::new(what, "say which cells are the board with --cells"));
    }
    for (option, meaning) in [
        (Opt::Usable, Meaning::Usable),
        (Opt::Blocked, Meaning::Blocked),
        (Opt::Taken, Meaning::Taken),
    ] {
        args.all(option).try_for_each(|line| marks.name(&line.to_string_lossy(), meaning))?;
    }
    Ok(Form::Grid { marks, area })
}

fn list_options(args: &Args) -> Result<ListOptions> {
    let fields = args.value(Opt::Fields, |text| {
        values::expect(Fields::parse(text), "headings or letters with commas, such as Name,C")
    })?;
    match (args.has(Opt::Header), args.has(Opt::NoHeader)) {
        (true, true) => Err(Failure::new("--header contradicts --no-header", "give just one")),
        (false, false) => Ok(ListOptions { fields, has_header: None }),
        (has_header, _) => Ok(ListOptions { fields, has_header: Some(has_header) }),
    }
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
