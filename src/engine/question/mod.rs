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
    /// Whether the board is a part that has been cut from another, and is not to be cut again.
    pub is_part: bool,
    /// The question whose board was traded for this one.
    pub origin: Option<&'a Question<'a>>,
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
            is_part: false,
            origin: None,
            stored: None,
        }
    }

    /// A question about another board, on the way to answering this one.
    pub fn about<'b>(&self, board: &'b Board, want: Want) -> Question<'b>
    where
        'a: 'b,
    {
        Question { board, most: self.piece.bound(board), want, is_part: false, ..*self }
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
