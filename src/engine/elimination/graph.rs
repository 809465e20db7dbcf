//! The usable squares of a board, and the things that they claim.

use crate::engine::{board::Board, question::Piece};

/// A thing that some square claims, numbered from 0 in the order of [`Piece::claims`].
pub type Claim = u32;

#[derive(Clone)]
pub struct Graph {
    /// Each square's claims, square after square in reading order.
    claims: Vec<Claim>,
    pub per_square: usize,
    /// For each claim, the squares that make it, and what [`Piece::claims`] calls it.
    pub claimants: Vec<Vec<u32>>,
    pub names: Vec<usize>,
}

impl Graph {
    pub fn new(piece: Piece, board: &Board) -> Self {
        let named: Vec<usize> =
            board.usable().flat_map(|square| piece.claims(board, square)).collect();
        let mut names = named.clone();
        names.sort_unstable();
        names.dedup();
        let claims: Vec<Claim> =
            named.iter().map(|name| names.partition_point(|it| it < name) as Claim).collect();
        let per_square = piece.claims(board, (0, 0)).count();
        let mut claimants = vec![Vec::new(); names.len()];
        for (at, &claim) in claims.iter().enumerate() {
            claimants[claim as usize].push((at / per_square) as u32);
        }
        Self { claims, per_square, claimants, names }
    }

    pub fn squares(&self) -> usize {
        self.claims.len() / self.per_square
    }

    pub fn claims_of(&self, square: u32) -> &[Claim] {
        &self.claims[square as usize * self.per_square..][..self.per_square]
    }

    /// The claims that share a square with this one, itself included, and some more than once.
    pub fn neighbours(&self, claim: Claim) -> impl Iterator<Item = Claim> {
        self.claimants[claim as usize].iter().flat_map(|&square| self.claims_of(square)).copied()
    }
}
