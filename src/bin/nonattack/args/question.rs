//! What is asked about a board.

use std::ffi::OsStr;

use nonattack::Board;

use super::values;
use crate::{
    failure::{Failure, Result, quoted},
    piece::Piece,
};

pub enum Question {
    Row,
    Total,
    One(Pieces),
}

/// A number of pieces. The digits are kept for output, since the value stops at `usize::MAX`.
pub struct Pieces {
    pub value: usize,
    pub digits: String,
}

impl Question {
    /// Reads the operand K and the option `--total`. K = `full` gives `None`: it needs the board.
    pub fn parse(piece: Piece, k: Option<&OsStr>, total: bool) -> Result<Option<Self>> {
        match (k, total) {
            (None, _) => Ok(Some(if total { Self::Total } else { Self::Row })),
            (Some(_), true) => Err(Failure::new(
                "--total sums over every k, but K is given",
                "leave out one of them",
            )),
            (Some(k), false) => Ok(Pieces::parse(piece, k)?.map(Self::One)),
        }
    }
}

impl Pieces {
    /// Reads the operand K, as [`Question::parse`] does.
    pub fn parse(piece: Piece, k: &OsStr) -> Result<Option<Self>> {
        let k = k.to_string_lossy();
        let cure = match (values::whole(&k), piece) {
            (Ok(value), _) => {
                let digits = if value == 0 { "0" } else { k.trim_start_matches('0') }.into();
                return Ok(Some(Self { value, digits }));
            }
            (_, Piece::Rooks) if k == "full" => return Ok(None),
            (_, Piece::Rooks) => "give a whole number from 0 up, or `full`",
            (_, Piece::Kings) => "give a whole number from 0 up",
        };
        Err(Failure::new(format!("the number of {} cannot be {}", piece.name(), quoted(&k)), cure))
    }

    /// A rook in every line of the shorter side.
    pub fn full(board: &Board) -> Self {
        let value = board.size().0.min(board.size().1);
        Self { value, digits: value.to_string() }
    }
}
