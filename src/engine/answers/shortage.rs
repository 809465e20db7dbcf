//! Why there is no placement.

use crate::engine::{
    board::Board,
    fullest::{self, Goal},
    loops::LoopRule,
    matching::{Matching, short_group},
    question::{Piece, Question},
    run::{Progress, Run},
};

/// The most kings that fit among holes are sought for no longer than this.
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
    /// No more than this fit.
    pub most: usize,
    /// Whether so many do fit. It is false only for kings on a wide board with holes.
    pub is_exact: bool,
    /// With `columns`, a group of lines along the shorter side and the fewer lines that they have
    /// squares in. Both are empty for kings, and if every line of the shorter side can have a rook.
    pub rows: Vec<usize>,
    /// See `rows`.
    pub columns: Vec<usize>,
    /// If the pieces fit, but not as [one loop](crate::Loops::One): two people with no chain from
    /// the first to the second.
    pub apart: Option<[usize; 2]>,
}

impl Shortage {
    pub(crate) fn find(question: &Question, rule: Option<&LoopRule>) -> Option<Self> {
        let shortage = match question.piece {
            Piece::King => Self::of_kings(question)?,
            Piece::Rook => Self::exactly(Matching::largest(question.board).rooks()),
        };
        if question.pieces() <= shortage.most {
            return Some(Self { apart: Some(rule?.people_apart()?), ..shortage });
        }
        let group = (question.piece == Piece::Rook).then(|| group_of_lines(question.board));
        let [rows, columns] = group.flatten().unwrap_or_default();
        Some(Self { rows, columns, ..shortage })
    }

    fn exactly(most: usize) -> Self {
        Self { most, is_exact: true, rows: Vec::new(), columns: Vec::new(), apart: None }
    }

    fn of_kings(question: &Question) -> Option<Self> {
        let Question { board, budget, .. } = *question;
        let goal = Goal::proof(question.pieces(), WORTH_SECONDS.min(budget.seconds));
        let search = |progress: Progress| fullest::search(board, goal, Run::new(budget, progress));
        let found = Progress::unwatched(search).ok()?;
        Some(Self { is_exact: found.is_exact, ..Self::exactly(found.at_most) })
    }
}

fn group_of_lines(board: &Board) -> Option<[Vec<usize>; 2]> {
    let (height, width) = board.size();
    if height <= width {
        short_group(board)
    } else {
        short_group(&board.transposed()).map(|[columns, rows]| [rows, columns])
    }
}
