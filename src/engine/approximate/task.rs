//! What is asked of the walks, and the placement from which they set out.

use super::{
    clock::Deadline,
    kings::{self, Kings},
    rooks::{self, Rooks},
    walk::{Costs, Walk},
};
use crate::engine::{
    arithmetic::Random,
    board::Board,
    error::Error,
    fullest::{self, Goal},
    matching,
    question::{Budget, Effort, Piece},
    run::Run,
};

/// Where a quick packing falls short, a proof that no more fit is sought for this share of the time.
const PROOF_SHARE: f64 = 0.4;

pub const TOO_CROWDED: Error = Error::Unsure {
    cause: "so many pieces are at or near the most that fit, where they hardly move",
};

#[derive(Clone)]
pub struct Task {
    pub piece: Piece,
    pub board: Board,
    /// How long the work may take, and the relative error at which it stops sooner.
    pub seconds: f64,
    pub goal: f64,
    pub seed: u64,
}

/// A walk that stands at a placement as full as could be found quickly.
pub struct Start {
    pub walk: Box<dyn Walk>,
    pub pieces: usize,
    /// No more fit.
    pub at_most: usize,
    /// The squares that a placement may use.
    pub board: Board,
}

impl Task {
    pub fn costs(&self, k: usize) -> Costs {
        match self.piece {
            Piece::King => kings::costs(&self.board, k),
            Piece::Rook => rooks::costs(&self.board, k),
        }
    }

    pub fn walk_name(&self) -> &'static str {
        match self.piece {
            Piece::King => "a heat bath of kings",
            Piece::Rook => "a walk of the free lines",
        }
    }

    /// The start for just `k` pieces, or `None` if they do not fit.
    pub fn start_for(
        &self,
        k: usize,
        deadline: &Deadline,
        run: Run,
    ) -> Result<Option<Start>, Error> {
        let start = self.start(Some(k), run.budget);
        if start.pieces >= k || start.at_most < k {
            return Ok(Some(start).filter(|start| start.pieces >= k));
        }
        let goal = Goal::proof(k, PROOF_SHARE * deadline.seconds_left());
        let is_too_many = fullest::search(&self.board, goal, run.part(0.0))?.at_most < k;
        if is_too_many { Ok(None) } else { Err(TOO_CROWDED) }
    }

    /// The start for `k` pieces, or for every number. It is the same on every machine.
    pub fn start(&self, k: Option<usize>, budget: &Budget) -> Start {
        let board = &self.board;
        match self.piece {
            Piece::King => {
                let effort = Effort::within(&Budget::default(), board);
                let full = fullest::quick_packing(board, &effort, k.unwrap_or(usize::MAX));
                Start {
                    walk: Box::new(Kings::new(board, &full, budget.simd())),
                    pieces: full.squares(),
                    at_most: fullest::bound_by_bands(board).min(Piece::King.bound(board)),
                    board: board.clone(),
                }
            }
            Piece::Rook => {
                let full = matching::fullest(board, &mut Random::new(self.seed));
                let most = full.squares();
                // A square that no fullest placement uses would only lead the free lines astray.
                let board =
                    if k == Some(most) { matching::essential(board) } else { board.clone() };
                let walk = Box::new(Rooks::new(&board, &full, budget.simd()));
                Start { walk, pieces: most, at_most: most, board }
            }
        }
    }
}
