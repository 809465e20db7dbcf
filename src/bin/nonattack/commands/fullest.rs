//! `nonattack most` and `place`: how many fit, and one plan, on a board of any size.

use nonattack::{Packing, Piece};

use crate::{
    args::{Args, Notation, question::Amount},
    failure::{Failure, Outcome, Result, counted},
    labelled::Labelled,
    output::{
        console,
        listing::PlacementWriter,
        shortage::{beside_given, why_none},
    },
    runner::{Runner, below_most, source::BoardSource},
};

pub fn most(mut args: Args) -> Result<()> {
    const USAGE: &str = "most kings|rooks BOARD";
    let piece = args.piece(USAGE)?;
    let operand = args.operand("BOARD", USAGE)?;
    args.no_more_operands(USAGE)?;
    let notation = args.notation()?;
    let runner = Runner::new(piece, &args)?;
    let (labelled, read_bytes) = BoardSource::open(piece, &operand, &args)?.read(piece, &args)?;
    let runner = runner.on(&labelled, read_bytes)?;
    let packing = runner.search(&runner.counter().pack(&labelled.board, 0)?)?;
    let (low, high) = (packing.len(), packing.at_most());
    console::print(match notation {
        Notation::Text if low == high => format!("{low}\n"),
        Notation::Text => format!("{low}..{high}\n"),
        Notation::Csv => format!("low,high\n{low},{high}\n"),
        Notation::Json => format!("{{\"low\": {low}, \"high\": {high}}}\n"),
    })
}

pub fn place(mut args: Args) -> Result<Outcome> {
    const USAGE: &str = "place kings|rooks BOARD [K]";
    let piece = args.piece(USAGE)?;
    let operand = args.operand("BOARD", USAGE)?;
    let amount = args.next_operand().map(|k| Amount::parse(piece, &k)).transpose()?;
    args.no_more_operands(USAGE)?;
    let notation = args.notation()?;
    let seed = args.seed()?;
    let runner = Runner::new(piece, &args)?;
    let (labelled, read_bytes) = BoardSource::open(piece, &operand, &args)?.read(piece, &args)?;
    let runner = runner.on(&labelled, read_bytes)?;

    let board = &labelled.board;
    let (rows, columns) = board.size();
    let k = match amount {
        Some(Amount::Number(ref pieces)) => Some(pieces.value),
        Some(Amount::Full) => Some(rows.min(columns)),
        Some(Amount::BelowMost(_)) | None => None,
    };
    let plan = runner.counter().spread(board, k.unwrap_or(usize::MAX), seed.value)?;
    let mut packing = runner.search(&plan)?;
    let k = match amount {
        Some(Amount::BelowMost(fewer)) => {
            let k = below_most(proved_most(&packing)?, fewer)?;
            packing = packing.thinned(k, seed.value);
            Some(k)
        }
        _ => k,
    };
    match k {
        Some(k) if k != packing.len() => {
            console::note(why_short(&packing, k, &labelled, piece, &runner));
            return Ok(Outcome::Mismatch);
        }
        Some(_) => {}
        None => console::note(how_full(&packing, piece)),
    }
    if seed.is_random {
        console::note(format_args!("the seed was {}", seed.value));
    }
    let mut writer = PlacementWriter::new(notation, &labelled, piece);
    console::write(|out| writer.stream(out, &mut packing.iter())).map(|()| Outcome::Done)
}

fn proved_most(packing: &Packing) -> Result<usize> {
    let (low, high) = (packing.len(), packing.at_most());
    let what = format!("max is not proved: it is from {low} to {high}");
    let cure = "raise --max-time; or leave out K, to place all that it can";
    (low == high).then_some(low).ok_or_else(|| Failure::new(what, cure))
}

fn how_full(packing: &Packing, piece: Piece) -> String {
    let placed = packing.len();
    let pieces = counted(placed, piece.to_string().trim_end_matches('s'));
    match packing.at_most() - placed {
        0 => format!("placed {pieces}, which is the most that fit"),
        more => format!("placed {pieces}; at most {more} more fit, and --max-time may find them"),
    }
}

fn why_short(
    packing: &Packing,
    k: usize,
    labelled: &Labelled,
    piece: Piece,
    runner: &Runner,
) -> String {
    let (low, high) = (packing.len(), packing.at_most());
    let beside = beside_given(labelled);
    if piece == Piece::Rook || low > k {
        why_none(runner.counter().shortage(&labelled.board, k), labelled, piece, k)
    } else if low == high {
        format!("they cannot all be placed: at most {high} fit{beside}")
    } else if k > high {
        format!("they cannot all be placed: {low} were, and more than {high} cannot be")
    } else {
        format!(
            "only {low} were placed, but up to {high} may fit; raise --max-time, or ask for less"
        )
    }
}
