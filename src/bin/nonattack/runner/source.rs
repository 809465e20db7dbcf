//! The board that a command line names: a size or a file, and then its holes and given pieces.

use std::{
    ffi::OsStr,
    io::{self, IsTerminal},
    path::Path,
};

use nonattack::{Board, Piece};

use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Result, quoted},
    input::{
        Fields, Form, Gaps, HoleKind, Layout, Marks, Meaning, Numbers, People, SUSPICIONS, Text,
        read_board, square_named, take_off,
    },
    labelled::{Labelled, Reading},
    output::console,
    system,
};

/// The options of a grid, of a list, and of any other file.
const MARK_OPTIONS: &[Opt] = &[Opt::Usable, Opt::Blocked, Opt::Taken, Opt::Rest];
const LIST_OPTIONS: &[Opt] = &[Opt::Fields, Opt::Header, Opt::NoHeader];
const OTHER_FILE_OPTIONS: &[Opt] = &[Opt::Cells, Opt::NotBy, Opt::Gaps, Opt::Layout];

/// Reading takes about this much memory for each square, and a file of holes one byte more.
const SQUARE_BYTES: u64 = 5;

const LARGEST_FULL_BOARD_DRAWN: usize = 80;

pub enum BoardSource {
    Size(Board),
    File(Text),
}

impl BoardSource {
    /// Opens the operand BOARD, and reads nothing yet.
    pub fn open(piece: Piece, operand: &OsStr, args: &Args) -> Result<Self> {
        form(piece, args)?;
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
            let Some(option) = args.first_of(&[MARK_OPTIONS, LIST_OPTIONS, OTHER_FILE_OPTIONS])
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
        let form = form(piece, args)?;
        // A list's lines are in no order of their own, so there a number is a label first.
        let numbers =
            if form.layout == Layout::Grid { Numbers::Positions } else { Numbers::Labels };
        let mut bytes_per_square = u64::from(hole_files(args).next().is_some());
        let mut labelled = match self {
            Self::Size(board) => Labelled::bare(board),
            Self::File(text) => {
                bytes_per_square += SQUARE_BYTES;
                let Reading { labelled, note } = read_board(text, &form, SUSPICIONS)?;
                note.into_iter().for_each(console::note);
                labelled
            }
        };
        let left =
            Vec::from_iter(args.all(Opt::Left).map(|name| name.to_string_lossy().into_owned()));
        let files = &mut hole_files(args).map(|(kind, path)| (kind, open(path)));
        take_off(&mut labelled, files, numbers, &left)?.into_iter().for_each(console::note);
        if args.has(Opt::BothWays) {
            let people = People::of(&labelled).map_err(|it| it.about(Opt::BothWays.name()))?;
            labelled.board = people.both_ways(&labelled.board)?;
        }
        for text in args.all(Opt::Given).map(|text| text.to_string_lossy()) {
            let square = square_named(&text, &labelled, numbers)
                .map_err(|failure| failure.about(format_args!("--given {}", quoted(&text))))?;
            if !labelled.taken.contains(&square) && !labelled.given.contains(&square) {
                labelled.given.push(square);
            }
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

fn open(path: &Path) -> Result<Text> {
    if path == Path::new("-") && io::stdin().is_terminal() {
        console::note(format_args!("type or paste the lines; {} ends", system::END_OF_INPUT));
    }
    Text::open(path)
}

fn form(piece: Piece, args: &Args) -> Result<Form> {
    let layout = args.value(Opt::Layout, values::one_of(Layout::NAMES))?.unwrap_or(Layout::Grid);
    let taken: &[&[Opt]] = match layout {
        Layout::Grid => &[MARK_OPTIONS, &[Opt::Cells]],
        Layout::Marks => &[MARK_OPTIONS, LIST_OPTIONS],
        Layout::Roster => &[LIST_OPTIONS, &[Opt::NotBy]],
        Layout::Pairs | Layout::Groups | Layout::Squares => &[LIST_OPTIONS],
    };
    let mut others = [MARK_OPTIONS, LIST_OPTIONS, &[Opt::Cells, Opt::NotBy]].concat();
    others.retain(|option| !taken.concat().contains(option));
    if let Some(option) = args.first_of(&[&others]) {
        let (what, cure) = match (option, layout) {
            (Opt::NotBy, _) => ("a roster", "give --layout roster, or leave it out"),
            (_, Layout::Grid) => (
                "a list",
                "say whether it is pairs, groups, a roster, squares or marks with --layout",
            ),
            _ => ("a grid, but the --layout, a list", "leave out one or the other"),
        };
        return Err(Failure::new(format!("{} describes {what}", option.name()), cure));
    }
    let area = args.value(Opt::Cells, |text| {
        values::expect(text.parse().ok(), "two corners, such as B3:F9")
    })?;
    let marks = marks(args)?;
    if marks.rest.is_some() && area.is_none() && layout == Layout::Grid {
        let what = "with --rest, labels look like marks";
        return Err(Failure::new(what, "say which cells are the board with --cells"));
    }
    let fields = |option: Opt| {
        args.value(option, |text| {
            values::expect(Fields::parse(text), "headings or letters with commas, such as Name,C")
        })
    };
    let has_header = match (args.has(Opt::Header), args.has(Opt::NoHeader)) {
        (true, true) => {
            return Err(Failure::new("--header contradicts --no-header", "give just one"));
        }
        (false, false) => None,
        (has_header, _) => Some(has_header),
    };
    let (fields, not_by) = (fields(Opt::Fields)?, fields(Opt::NotBy)?);
    if layout == Layout::Marks && fields.as_ref().is_none_or(|it| !(2..=3).contains(&it.0.len())) {
        let cure =
            "name them with --fields ROW,COLUMN,MARK or, for codes such as B12, --fields SEAT,MARK";
        return Err(Failure::new("--layout marks reads a square's place and its mark", cure));
    }
    let gaps =
        args.value(Opt::Gaps, values::one_of(&[("holes", Gaps::Holes), ("none", Gaps::None)]))?;
    if gaps.is_some()
        && (piece == Piece::Rook || !matches!(layout, Layout::Marks | Layout::Squares))
    {
        let what = "--gaps describes a list of seats for kings";
        return Err(Failure::new(what, "leave it out, unless you give kings and --layout marks"));
    } else if args.has(Opt::Left) && !args.has(Opt::Past) {
        return Err(Failure::new(
            "--left names someone in an earlier draw",
            "add --past FILE, or leave it out",
        ));
    }
    let is_for_kings = piece == Piece::King;
    Ok(Form { is_for_kings, layout, marks, area, fields, not_by, has_header, gaps })
}

fn marks(args: &Args) -> Result<Marks> {
    let mut marks = Marks::default();
    let sides = [("usable", Meaning::Usable), ("blocked", Meaning::Blocked)];
    marks.rest = args.value(Opt::Rest, values::one_of(&sides))?;
    for (option, meaning) in [
        (Opt::Usable, Meaning::Usable),
        (Opt::Blocked, Meaning::Blocked),
        (Opt::Taken, Meaning::Taken),
    ] {
        args.all(option).try_for_each(|line| marks.name(&line.to_string_lossy(), meaning))?;
    }
    Ok(marks)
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
