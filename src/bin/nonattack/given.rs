//! Pieces that must stand where `--given` says.
//!
//! The squares that they claim are taken off, the rest is asked about, and they are put back.

use std::borrow::Cow;

use nonattack::Board;

use crate::{
    args::{Args, Opt},
    board_source::numbers,
    failure::{Failure, Result, quoted},
    input::square_named,
    labelled::{Labelled, Square},
    piece::Piece,
};

pub struct Given<'a> {
    /// In reading order.
    pub squares: Vec<Square>,
    /// The squares that are left for the other pieces.
    pub rest: Cow<'a, Board>,
    /// Those, and the given squares. A placement of the most that fit there has every given piece.
    pub with_rest: Cow<'a, Board>,
}

impl<'a> Given<'a> {
    pub fn new(piece: Piece, labelled: &'a Labelled, args: &Args) -> Result<Self> {
        let board = &labelled.board;
        let mut squares: Vec<Square> = labelled.taken.clone();
        for text in args.all(Opt::Given) {
            let text = text.to_string_lossy();
            let square @ (row, column) = square_named(&text, labelled, numbers(args)?)
                .map_err(|failure| failure.about(format_args!("--given {}", quoted(&text))))?;
            let name = labelled.name_of(square);
            if !board.is_usable(row, column) {
                return Err(Failure::new(
                    format!("the given square {name} is a hole"),
                    "give a usable square",
                ));
            }
            match squares.iter().find(|&&other| piece.attacks(square, other)) {
                None => squares.push(square),
                Some(&same) if same == square => {}
                Some(&other) => {
                    let what = format!(
                        "the given {} at {} and {name} attack each other",
                        piece.name(),
                        labelled.name_of(other)
                    );
                    return Err(Failure::new(what, "leave out one of them"));
                }
            }
        }
        if squares.is_empty() {
            return Ok(Self {
                squares,
                rest: Cow::Borrowed(board),
                with_rest: Cow::Borrowed(board),
            });
        }
        squares.sort_unstable();
        let (rows, columns) = board.size();
        let rest = Board::from_fn(rows, columns, |row, column| {
            board.is_usable(row, column)
                && !squares.iter().any(|&given| piece.attacks(given, (row, column)))
        })?;
        let with_rest = Board::from_fn(rows, columns, |row, column| {
            rest.is_usable(row, column) || squares.binary_search(&(row, column)).is_ok()
        })?;
        Ok(Self { squares, rest: Cow::Owned(rest), with_rest: Cow::Owned(with_rest) })
    }

    /// The other pieces of `k`. If more than `k` are given, it is a number that never fits.
    pub fn others(&self, k: usize) -> usize {
        k.checked_sub(self.squares.len()).unwrap_or(usize::MAX)
    }

    /// A placement of the others, with these put back.
    #[inline]
    pub fn put_back(&self, mut placement: Vec<Square>) -> Vec<Square> {
        if !self.squares.is_empty() {
            placement.extend(&self.squares);
            placement.sort_unstable();
        }
        placement
    }

    /// The board without the rows and columns of the given rooks.
    pub fn without_their_lines(&self) -> Result<Board> {
        let (rows, columns) = self.rest.size();
        let (given_rows, given_columns): (Vec<usize>, Vec<usize>) =
            self.squares.iter().copied().unzip();
        let rows: Vec<usize> = (0..rows).filter(|row| !given_rows.contains(row)).collect();
        let columns: Vec<usize> =
            (0..columns).filter(|column| !given_columns.contains(column)).collect();
        Ok(Board::from_fn(rows.len(), columns.len(), |row, column| {
            self.rest.is_usable(rows[row], columns[column])
        })?)
    }
}
