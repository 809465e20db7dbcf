//! The word `kings` or `rooks`.

use nonattack::Counter;

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Kings,
    Rooks,
}

impl Piece {
    pub fn counter(self) -> Counter {
        match self {
            Self::Kings => Counter::kings(),
            Self::Rooks => Counter::rooks(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Kings => "kings",
            Self::Rooks => "rooks",
        }
    }
}
