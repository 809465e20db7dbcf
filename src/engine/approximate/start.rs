//! Dense placements for chains to start from: the other extreme to the empty board.

use super::{chain::Chain, clock::Deadline, kings::Kings, rooks::Rooks, task::Task};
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

const TOO_CROWDED: Error = Error::Unsure {
    cause: "so many pieces are at or near the most that fit, where they hardly move",
};

pub struct Start {
    /// Chains at placements as dense as could be found quickly, the densest first.
    pub chains: Vec<Box<dyn Chain>>,
    /// The pieces of the densest.
    pub pieces: usize,
    /// No more fit.
    pub at_most: usize,
    /// The squares that a placement may use.
    pub board: Board,
}

impl Start {
    /// Kings have a packing and four crystals. Rooks have as many random matchings.
    pub const MOST_CHAINS: usize = 5;

    /// The start for `k` pieces, or for every number. It is the same on every machine.
    pub fn new(task: &Task, k: Option<usize>, budget: &Budget) -> Self {
        let board = &task.board;
        match task.piece {
            Piece::King => {
                let effort = Effort::within(&Budget::default(), board);
                let packing = fullest::quick_packing(board, &effort, k.unwrap_or(usize::MAX));
                let mut chains = Kings::dense_starts(board, &packing, budget.simd());
                let densest = (0..chains.len()).max_by_key(|&at| pieces_of(&*chains[at]));
                chains.swap(0, densest.unwrap_or(0));
                let at_most = fullest::bound_by_bands(board).min(Piece::King.bound(board));
                Self { pieces: pieces_of(&*chains[0]), chains, at_most, board: board.clone() }
            }
            Piece::Rook => {
                let random = &mut Random::new(task.seed);
                let fullest = [(); Self::MOST_CHAINS].map(|()| matching::fullest(board, random));
                let most = fullest[0].squares();
                // A square that no fullest placement uses would only lead the free lines astray.
                let board =
                    if k == Some(most) { matching::essential(board) } else { board.clone() };
                let chains = Rooks::dense_starts(&board, &fullest, budget.simd());
                Self { chains, pieces: most, at_most: most, board }
            }
        }
    }

    /// The start for just `k` pieces, or `None` if they do not fit.
    pub fn for_pieces(
        task: &Task,
        k: usize,
        deadline: &Deadline,
        run: Run,
    ) -> Result<Option<Self>, Error> {
        let start = Self::new(task, Some(k), run.budget);
        if start.pieces >= k || start.at_most < k {
            return Ok(Some(start).filter(|start| start.pieces >= k));
        }
        let goal = Goal::proof(k, PROOF_SHARE * deadline.seconds_left());
        let is_too_many = fullest::search(&task.board, goal, run.part(0.0))?.at_most < k;
        if is_too_many { Ok(None) } else { Err(TOO_CROWDED) }
    }

    pub fn densest(&self) -> &dyn Chain {
        &*self.chains[0]
    }

    /// The chains that have at least so many pieces.
    pub fn holding(&self, pieces: usize) -> Vec<&dyn Chain> {
        let chains = self.chains.iter().map(|chain| &**chain);
        chains.filter(|&chain| pieces_of(chain) >= pieces).collect()
    }
}

fn pieces_of(chain: &dyn Chain) -> usize {
    let mut pieces = 0;
    chain.visit_pieces(&mut |_| pieces += 1);
    pieces
}
