//! Why there is no placement.

use crate::engine::{
    methods::{
        kings::bound_by_bands,
        rooks::{Matching, short_group},
        tree::most_by_tree,
    },
    question::{Piece, Question},
};

/// The most kings that fit among holes are sought only as a rival to this much time.
const WORTH_SECONDS: f64 = 4.0;

/// Why a number of pieces does not fit on a board.
///
/// ```
/// let board = "#..\n#..\n###".parse()?;
/// let shortage = nonattack::Counter::rooks().shortage(&board, 3).unwrap();
/// assert_eq!((shortage.most, shortage.rows, shortage.columns), (2, vec![0, 1], vec![0]));
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortage {
    /// No more than this fit. So many do, unless they are kings on a wide board with holes.
    pub most: usize,
    /// With `columns`, a group of lines along the shorter side and the fewer lines that they have
    /// squares in. Both are empty for kings, and if every line of the shorter side can have a rook.
    pub rows: Vec<usize>,
    /// See `rows`.
    pub columns: Vec<usize>,
}

impl Shortage {
    pub(crate) fn find(question: &Question) -> Option<Self> {
        let Question { piece, board, .. } = *question;
        let pieces = question.pieces();
        let most = match piece {
            Piece::Rook => Matching::largest(board).rooks(),
            Piece::King if board.is_full() => question.most,
            Piece::King => most_by_tree(question, WORTH_SECONDS)
                .unwrap_or_else(|| bound_by_bands(board).min(question.most)),
        };
        let group = || match piece {
            Piece::King => None,
            Piece::Rook if board.size().0 <= board.size().1 => short_group(board),
            Piece::Rook => short_group(&board.transposed()).map(|[columns, rows]| [rows, columns]),
        };
        let [rows, columns] = (pieces > most).then(group)?.unwrap_or_default();
        Some(Self { most, rows, columns })
    }
}
