//! Lists and draws, and the choice of a method for them.

use std::fmt;

use super::{
    by_counts::ByCounts,
    rejection::{OnLines, OnSquares, Rejection},
    shares::Shared,
};
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square, bits},
    claims::Piece,
    error::Error,
    kings::KingSearch,
    plan::{Budget, Effort, Estimate},
    planner,
    rooks::{HuberLaw, RookSearch},
    run::{Choice, Method, Progress, Ready, Run, Source, SourceMethod, boxed, no_placement},
    tree::{Circuit, TreeDraws, TreeList},
};

/// A list is guided by a tree if that is as small and as quickly made as this.
const SMALL_TREE: Estimate = Estimate { seconds: 1.0, bytes: 1.2e7 };

/// A search is trusted if it comes to something in this many steps, beside a few for each king.
const TRUSTED_STEPS: usize = 1 << 22;

/// Placements, one at a time. Each is its pieces' rows and columns, in reading order.
///
/// Only a board that needs a count for each piece can give an error, [`Error::OutOfMemory`].
///
/// ```
/// let board = "##.\n###\n.#.".parse()?;
/// let mut placements = nonattack::Counter::rooks().list(&board, 3)?.run()?;
/// assert_eq!(placements.next(), Some(Ok(vec![(0, 0), (1, 2), (2, 1)])));
/// assert_eq!(placements.next(), None);
/// # Ok::<(), nonattack::Error>(())
/// ```
pub struct Placements {
    source: Box<dyn Source>,
    random: Random,
    budget: Budget,
    first: Option<Vec<Square>>,
    /// How many more are wanted; `None` for all.
    left: Option<u64>,
}

impl Placements {
    /// Finds the first at once, while its progress is watched.
    pub(crate) fn start(
        method: &dyn Method<Box<dyn Source>>,
        seed: u64,
        left: Option<u64>,
        run: Run,
    ) -> Result<Self, Error> {
        let mut source = method.run(run.part(0.5))?;
        let mut random = Random::new(seed);
        let first = source.next(&mut random, run.part(0.5))?;
        Ok(Self {
            source,
            random,
            budget: *run.budget,
            left: if first.is_some() { left } else { Some(0) },
            first,
        })
    }
}

impl Iterator for Placements {
    type Item = Result<Vec<(usize, usize)>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(1)?;
        }
        let Self { source, random, budget, .. } = self;
        let next = self.first.take().map(Ok).or_else(|| {
            Progress::unwatched(|progress| source.next(random, Run::new(budget, progress)))
                .transpose()
        });
        next.map(|placement| {
            placement.map(|mut squares| {
                squares.sort_unstable();
                squares
            })
        })
    }
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}

fn search(
    source: impl Source + Clone + Sync + 'static,
    name: &'static str,
    board: &Board,
    pieces: usize,
) -> SourceMethod {
    let area = (board.size().0 * board.size().1) as f64;
    boxed(Ready {
        name,
        estimate: Estimate { seconds: pieces as f64 * 1e-6, bytes: area + 100.0 * pieces as f64 },
        source,
    })
}

pub fn plan_list(piece: Piece, board: &Board, pieces: usize, budget: &Budget) -> SourceMethod {
    if pieces == 0 {
        return search(vec![Vec::new()], "no search: no pieces", board, 0);
    } else if piece == Piece::Rook {
        return RookSearch::new(board, pieces).map_or_else(no_placement, |it| {
            search(it, "a search guided by a matching", board, pieces)
        });
    }
    let kings = KingSearch::new(board, pieces);
    let effort = &Effort::default();
    if pieces > kings.most().min(planner::most(piece, board)) {
        return no_placement();
    }
    let by_tree = |seconds: f64, budget: &Budget| {
        let list = Circuit::search(piece, board, 1, seconds, budget, effort)
            .pop()
            .map(|it| boxed(TreeList::new(it, board, pieces)));
        list.filter(|list| list.estimate(budget).bytes <= budget.bytes)
    };
    let is_exact = board.is_full();
    if !is_exact
        && let Some(list) = by_tree(
            SMALL_TREE.seconds,
            &Budget { bytes: SMALL_TREE.bytes.min(budget.bytes), ..*budget },
        )
    {
        list
    } else if is_exact
        || kings.clone().settles_within(TRUSTED_STEPS / bits::words(board.size().1) + 2 * pieces)
    {
        search(kings, "a search guided by bands of two rows", board, pieces)
    } else {
        by_tree(f64::INFINITY, budget)
            .unwrap_or_else(|| ByCounts::plan(piece, board, pieces, None, budget))
    }
}

/// The choice is made for one agreed machine, so that a seed gives the same draws on all.
pub fn plan_draws(
    piece: Piece,
    board: &Board,
    pieces: usize,
    draws: u64,
    budget: &Budget,
) -> SourceMethod {
    let budget = &budget.anywhere();
    let effort = &Effort::default();
    let plan =
        |board: &Board, pieces| of_connected(piece, board, pieces, draws as f64, budget, effort);
    match piece {
        _ if pieces == 0 => Rejection::plan(OnLines::new(board), board, 0, 0.0),
        _ if pieces > planner::most(piece, board) => no_placement(),
        Piece::Rook => Shared::new(board, pieces, plan).map_or_else(no_placement, boxed),
        Piece::King if pieces > KingSearch::new(board, pieces).most() => no_placement(),
        Piece::King => plan(board, pieces),
    }
}

fn of_connected(
    piece: Piece,
    board: &Board,
    pieces: usize,
    draws: f64,
    budget: &Budget,
    effort: &Effort,
) -> SourceMethod {
    let mut best =
        Choice::new(budget, Rejection::plan(OnSquares::new(piece, board), board, pieces, draws));
    if piece == Piece::Rook {
        best.offer(Some(Rejection::plan(OnLines::new(board), board, pieces, draws)));
        best.offer(HuberLaw::plan(board, pieces, draws, best.to_beat()));
    }
    let circuits = Circuit::search(piece, board, 1, best.to_beat(), budget, effort);
    best.offer(circuits.into_iter().map(|it| TreeDraws::plan(it, board, pieces, draws)));
    if best.to_beat() > 1.0 + draws * pieces as f64 * 1e-4 {
        best.offer(Some(ByCounts::plan(piece, board, pieces, Some(draws), budget)));
    }
    best.method
}
