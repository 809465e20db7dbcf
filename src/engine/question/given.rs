//! Pieces that must stand where they are given.
//!
//! The squares that they attack are taken off, the rest is asked about, and they are put back.

use std::borrow::Cow;

use super::piece::Piece;
use crate::engine::{
    board::{Board, Square, bits},
    error::Error,
};

pub struct Given<'a> {
    /// In reading order.
    pub squares: &'a [Square],
    /// The squares that are left for the other pieces.
    pub rest: Cow<'a, Board>,
}

impl<'a> Given<'a> {
    /// The squares are in reading order, and differ. Kings on those that are `taken` may touch.
    pub fn new(
        piece: Piece,
        board: &'a Board,
        squares: &'a [Square],
        taken: &[Square],
    ) -> Result<Self, Error> {
        if squares.is_empty() {
            return Ok(Self { squares, rest: Cow::Borrowed(board) });
        }
        if let Some(&square) = squares.iter().find(|it| !board.is_usable(it.0, it.1)) {
            return Err(Error::GivenHole { square });
        }
        let mut claimed = vec![0; bits::words(piece.things(board))];
        let is_free = |claimed: &[u64], square: Square| {
            piece.claims(board, square).all(|thing| !bits::contains(claimed, thing))
        };
        let may_touch =
            |square: &&Square| piece == Piece::King && taken.binary_search(square).is_ok();
        let party = squares.iter().filter(may_touch);
        for &square in party.chain(squares.iter().filter(|it| !may_touch(it))) {
            if !is_free(&claimed, square) && !may_touch(&&square) {
                let other =
                    squares.iter().find(|&&other| other != square && piece.attacks(square, other));
                return Err(Error::GivenAttack { squares: [*other.unwrap_or(&square), square] });
            }
            piece.claims(board, square).for_each(|thing| claimed[thing / 64] |= 1 << (thing % 64));
        }
        Ok(Self { squares, rest: Cow::Owned(board.keeping(|square| is_free(&claimed, square))) })
    }

    /// The other pieces of `k`. If more than `k` are given, it is a number that never fits.
    pub fn others(&self, k: usize) -> usize {
        k.checked_sub(self.squares.len()).unwrap_or(usize::MAX)
    }

    /// The rest, and the squares of the given rooks. Each of its fullest placements has every given
    /// piece.
    pub fn with_rest(&self) -> Board {
        let mut board = Board::clone(&self.rest);
        self.squares.iter().for_each(|&square| board.put(square));
        board
    }

    /// The rest, without the rows and columns of the given rooks.
    pub fn without_their_lines(&self) -> Board {
        let (height, width) = self.rest.size();
        let (rows, columns): (Vec<usize>, Vec<usize>) = self.squares.iter().copied().unzip();
        let others = |lines: usize, given: Vec<usize>| -> Vec<usize> {
            (0..lines).filter(|line| !given.contains(line)).collect()
        };
        self.rest.with_lines(&others(height, rows), &others(width, columns))
    }
}
