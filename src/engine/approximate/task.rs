//! What is asked of the Markov chains.

use super::{chain::Costs, kings, rooks};
use crate::engine::{board::Board, question::Piece};

#[derive(Clone)]
pub struct Task {
    pub piece: Piece,
    pub board: Board,
    /// How long the work may take, and the relative error at which it stops sooner.
    pub seconds: f64,
    pub goal: f64,
    pub seed: u64,
}

impl Task {
    pub fn costs(&self, k: usize) -> Costs {
        match self.piece {
            Piece::King => kings::costs(&self.board, k),
            Piece::Rook => rooks::costs(&self.board, k),
        }
    }

    pub fn chain_name(&self) -> &'static str {
        match self.piece {
            Piece::King => "Markov chains with a heat bath of kings",
            Piece::Rook => "Markov chains that move the free lines",
        }
    }
}
