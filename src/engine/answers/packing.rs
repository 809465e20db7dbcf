//! A placement that is as full as could be found, and a bound on any other.

use std::fmt;

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    error::Error,
    estimate::Estimate,
    fullest::{self, Goal},
    matching,
    question::{Budget, Piece},
    run::{Method, Run},
};

/// One placement, and a proved bound on how full any can be.
///
/// ```
/// let hall = "####\n#.##\n####".parse()?;
/// let packing = nonattack::Counter::kings().pack(&hall, 1)?.run()?;
/// assert_eq!((packing.squares().len(), packing.at_most()), (4, 4));
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    pub(crate) squares: Vec<Square>,
    at_most: usize,
}

impl Packing {
    /// The rows and columns of the pieces, in reading order.
    #[must_use]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// No more pieces than this fit.
    #[must_use]
    pub fn at_most(&self) -> usize {
        self.at_most
    }
}

/// Packs the `rest` of a board beside some `given` pieces, and keeps no more than are enough.
pub struct Packer {
    pub piece: Piece,
    pub given: Vec<Square>,
    pub rest: Board,
    pub goal: Goal,
}

impl Method<Packing> for Packer {
    fn estimate(&self, budget: &Budget) -> Estimate {
        match self.piece {
            Piece::King => Estimate { seconds: self.goal.seconds, bytes: budget.bytes },
            Piece::Rook => Estimate::FREE,
        }
    }

    fn run(&self, run: Run) -> Result<Packing, Error> {
        let Self { piece, ref given, ref rest, goal } = *self;
        let random = &mut Random::new(goal.seed);
        let (mut squares, at_most) = match piece {
            Piece::King => {
                let mut found = fullest::search(rest, goal, run)?;
                fullest::shake(rest, &mut found.kings, random.word(), run)?;
                let mut squares = Vec::with_capacity(found.kings.squares() + given.len());
                squares.extend(found.kings.usable());
                (squares, found.at_most)
            }
            Piece::Rook => {
                let rooks = matching::fullest(rest, random);
                let most = rooks.len();
                (rooks, most)
            }
        };
        if squares.len() > goal.enough {
            choose_evenly(&mut squares, goal.enough, random);
            squares.truncate(goal.enough);
        }
        squares.extend(given);
        squares.sort_unstable();
        Ok(Packing { squares, at_most: at_most + given.len() })
    }
}

impl fmt::Display for Packer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.piece {
            Piece::King => fullest::NAME,
            Piece::Rook => "a largest matching",
        })
    }
}

/// Moves `wanted` squares to the front. It halves them across their longer extent, and takes its
/// share from each half, rounded up or down at random.
fn choose_evenly(squares: &mut [Square], wanted: usize, random: &mut Random) {
    let len = squares.len();
    if wanted == 0 || wanted == len {
        return;
    }
    let extent = |along: fn(&Square) -> usize| {
        let lines = squares.iter().map(along);
        lines.clone().max().unwrap_or(0) - lines.min().unwrap_or(0)
    };
    if extent(|square| square.0) >= extent(|square| square.1) {
        squares.sort_unstable();
    } else {
        squares.sort_unstable_by_key(|&(row, column)| (column, row));
    }
    let half = len / 2;
    let in_first = ((wanted as u64 * half as u64 + random.below(len) as u64) / len as u64) as usize;
    let (first, second) = squares.split_at_mut(half);
    choose_evenly(first, in_first, random);
    choose_evenly(second, wanted - in_first, random);
    squares.copy_within(half..half + wanted - in_first, in_first);
}
