//! Gives a counter the pieces that already stand on a board.

use nonattack::{Counter, Error, Piece};

use crate::{
    failure::{Failure, Result},
    labelled::Labelled,
};

/// Those that cannot stand are refused by the names of their squares.
pub fn with_pieces(counter: Counter, piece: Piece, labelled: &Labelled) -> Result<Counter> {
    let counter =
        counter.taken(labelled.taken.iter().copied()).given(labelled.given.iter().copied());
    match (labelled.standing() > 0).then(|| counter.list(&labelled.board, 0)) {
        Some(Err(Error::GivenHole { square, .. })) => {
            let what = format!("the given square {} is a hole", labelled.name_of(square));
            Err(Failure::new(what, "give a usable square"))
        }
        Some(Err(Error::GivenAttack { squares, .. })) => {
            let [first, second] = squares.map(|square| labelled.name_of(square));
            let what = format!("the given {piece} at {first} and {second} attack each other");
            Err(Failure::new(what, "leave out one of them"))
        }
        _ => Ok(counter),
    }
}
