//! Why there is no placement.

use super::packing::Packing;
use crate::engine::{board::Board, loops::LoopRule, matching::short_group};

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
    /// Why `k` pieces do not fit, from a search for them. `rooks` is their board, if they are rooks.
    pub(crate) fn of(
        k: usize,
        packing: &Packing,
        rooks: Option<&Board>,
        rule: Option<&LoopRule>,
    ) -> Option<Self> {
        let (most, is_exact) = (packing.at_most(), packing.is_exact);
        let apart = if k <= most { Some(rule?.people_apart()?) } else { None };
        let [rows, columns] =
            rooks.filter(|_| k > most).and_then(group_of_lines).unwrap_or_default();
        Some(Self { most, is_exact, rows, columns, apart })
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
