//! Why there is no placement.

use crate::engine::{
    methods::{
        family::Planner as _,
        kings::{bound_by_bands, bound_by_prices},
        rooks::short_group,
    },
    planner::Table,
    question::{Budget, Effort, Piece, Question},
    run::{Progress, Run},
};

/// The most kings that fit among holes are sought only if that takes no longer than this.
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
}

impl Shortage {
    pub(crate) fn find(question: &Question) -> Option<Self> {
        let Question { piece, board, .. } = *question;
        let pieces = question.pieces();
        let exact = exact_most(question);
        let most = exact.unwrap_or_else(|| bound_for_kings(question));
        let group = || match piece {
            Piece::King => None,
            Piece::Rook if board.size().0 <= board.size().1 => short_group(board),
            Piece::Rook => short_group(&board.transposed()).map(|[columns, rows]| [rows, columns]),
        };
        let [rows, columns] = (pieces > most).then(group)?.unwrap_or_default();
        Some(Self { most, is_exact: exact.is_some(), rows, columns })
    }
}

/// The most that fit, if that is quick to find. For rooks, and on a full board, it always is.
fn exact_most(question: &Question) -> Option<usize> {
    let budget =
        &Budget { seconds: WORTH_SECONDS.min(question.budget.seconds), ..*question.budget };
    let method = Table.most(&Question { budget, rival_seconds: WORTH_SECONDS, ..*question });
    budget.admit(method.estimate(budget), &method).ok()?;
    Progress::unwatched(|progress| method.run(Run::new(budget, progress))).ok()
}

fn bound_for_kings(question: &Question) -> usize {
    let effort = &Effort::within(question.budget);
    let by_prices =
        bound_by_prices(&Question { effort, rival_seconds: WORTH_SECONDS, ..*question });
    bound_by_bands(question.board).min(by_prices.unwrap_or(usize::MAX)).min(question.most)
}
