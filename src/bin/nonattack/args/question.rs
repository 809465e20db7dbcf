//! What is asked about a board.

use std::ffi::OsStr;

use nonattack::Piece;

use super::values;
use crate::failure::{Failure, Result, quoted};

/// `K` is an [`Amount`] until there is a board to make it a number.
pub enum CountAsked<K = Pieces> {
    Row,
    Total,
    One(K),
}

/// The operand K.
pub enum Amount {
    Number(Pieces),
    /// A rook in every line of the shorter side.
    Full,
    /// This many fewer than the most that fit.
    BelowMost(usize),
}

/// A number of pieces. The digits are kept for output, since the value stops at `usize::MAX`.
pub struct Pieces {
    pub value: usize,
    pub digits: String,
}

impl CountAsked<Amount> {
    /// Reads the operand K and the option `--total`.
    pub fn parse(piece: Piece, k: Option<&OsStr>, total: bool) -> Result<Self> {
        match (k, total) {
            (None, _) => Ok(if total { Self::Total } else { Self::Row }),
            (Some(_), true) => Err(Failure::new(
                "--total sums over every k, but K is given",
                "leave out one of them",
            )),
            (Some(k), false) => Amount::parse(piece, k).map(Self::One),
        }
    }
}

impl Amount {
    pub fn parse(piece: Piece, k: &OsStr) -> Result<Self> {
        let k = k.to_string_lossy();
        if let Ok(value) = values::whole(&k) {
            let digits = if value == 0 { "0" } else { k.trim_start_matches('0') }.into();
            return Ok(Self::Number(Pieces { value, digits }));
        }
        let fewer = k.strip_prefix("max-").and_then(|fewer| values::whole(fewer).ok());
        let cure = match (fewer, piece) {
            (Some(fewer), _) => return Ok(Self::BelowMost(fewer)),
            _ if k == "max" => return Ok(Self::BelowMost(0)),
            (_, Piece::Rook) if k == "full" => return Ok(Self::Full),
            (_, Piece::Rook) => "give a whole number from 0 up, `full`, `max` or `max-N`",
            (_, Piece::King) => "give a whole number from 0 up, `max` or `max-N`",
        };
        Err(Failure::new(format!("the number of {} cannot be {}", piece, quoted(&k)), cure))
    }
}

impl From<usize> for Pieces {
    fn from(value: usize) -> Self {
        Self { value, digits: value.to_string() }
    }
}
