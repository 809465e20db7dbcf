//! What is asked, and what may be spent on it.

mod budget;
mod effort;
mod given;
mod loops;
mod piece;
mod want;

pub use self::{
    budget::Budget,
    effort::Effort,
    given::Given,
    loops::Loops,
    piece::Piece,
    want::{Modulus, Span, Want, choice_bits},
};
use crate::engine::board::Board;

/// How many times over a board may be traded for its holes: the holes' parts may be dense in turn.
const MAX_COMPLEMENTS: usize = 2;

/// The jobs that a checkpoint holds under a name.
pub type StoredJobs<'a> = &'a dyn Fn(&str) -> Vec<u64>;

/// All that a method is given to plan with.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub piece: Piece,
    pub board: &'a Board,
    /// No more pieces than this fit. On a part of a board of rooks, so many do.
    pub most: usize,
    /// For odds, draws and lists, one number of pieces.
    pub want: Want,
    pub modulus: Modulus,
    pub budget: &'a Budget,
    pub effort: &'a Effort,
    /// A plan that takes longer than this will not be chosen, so it is not worth improving.
    pub rival_seconds: f64,
    /// How many more times the board may be traded for its holes.
    pub complements_left: usize,
    /// `None` unless there is a checkpoint with records in it.
    pub stored: Option<StoredJobs<'a>>,
}

impl<'a> Question<'a> {
    /// A question that is asked for its own sake, exactly.
    pub fn new(
        piece: Piece,
        board: &'a Board,
        want: Want,
        budget: &'a Budget,
        effort: &'a Effort,
    ) -> Self {
        Self {
            piece,
            board,
            most: piece.bound(board),
            want,
            modulus: None,
            budget,
            effort,
            rival_seconds: f64::INFINITY,
            complements_left: MAX_COMPLEMENTS,
            stored: None,
        }
    }

    /// A question about another board, on the way to answering this one.
    pub fn about<'b>(&self, board: &'b Board, want: Want) -> Question<'b>
    where
        'a: 'b,
    {
        Question { board, most: self.piece.bound(board), want, ..*self }
    }

    /// Whether this is asked on the way to counting a board by its holes.
    pub fn is_about_holes(&self) -> bool {
        self.complements_left < MAX_COMPLEMENTS
    }

    /// The numbers of pieces that bear on the answer.
    pub fn span(&self) -> Span {
        self.want.span(self.most)
    }

    /// The least number of pieces that is asked about: the only one for odds, draws and lists.
    pub fn pieces(&self) -> usize {
        self.span().first
    }
}
