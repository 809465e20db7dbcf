//! A placement that is as full as could be found, and a bound on any other. One search serves every
//! question about how many fit.

use std::{num::NonZeroU64, ops::Range};

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    error::Error,
    estimate::Estimate,
    family::Planner as _,
    fullest::{self, Goal, Packed},
    matching,
    planner::TABLE,
    question::{Budget, Effort, Piece, Question, Want},
    run::{Method, Run},
};

/// Beside its strips, a search holds about this many boards of a bit for each square.
const BOARDS_HELD: f64 = 16.0;

/// One placement, and a proved bound on how full any can be.
///
/// ```
/// let hall = "####\n#.##\n####".parse()?;
/// let packing = nonattack::Counter::kings().pack(&hall, 1)?.run()?;
/// assert_eq!((packing.len(), packing.at_most()), (4, 4));
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Packing {
    /// Its usable squares are the pieces: all of them, and those that were given.
    all: Board,
    given: Board,
    at_most: usize,
    /// Whether so many do fit, though they may not have been placed.
    pub(crate) is_exact: bool,
}

impl Packing {
    /// The number of pieces.
    #[must_use]
    pub fn len(&self) -> usize {
        self.all.squares()
    }

    /// Whether there is no piece.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows and columns of the pieces, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        self.all.usable()
    }

    /// No more pieces than this fit.
    #[must_use]
    pub fn at_most(&self) -> usize {
        self.at_most
    }

    /// No more than `k` of its pieces, spread evenly. The given pieces are kept even if they are more.
    #[must_use]
    pub fn thinned(self, k: usize, seed: u64) -> Self {
        let others = self.all.differing_from(&self.given);
        let (wanted, among) = (k.saturating_sub(self.given.squares()), others.squares());
        if wanted >= among {
            return self;
        }
        // Every so many are kept, along a curve that fills the board.
        let random = &mut Random::new(seed);
        let mut owed = random.below(among);
        let mut all = self.given.clone();
        let (rows, columns) = others.size();
        halve(0..rows, 0..columns, random, &mut |(row, column)| {
            owed += if others.is_usable(row, column) { wanted } else { 0 };
            if owed >= among {
                owed -= among;
                all.put((row, column));
            }
        });
        Self { all, ..self }
    }
}

/// Visits a rectangle half by half, across its longer side, with either half first.
fn halve(
    rows: Range<usize>,
    columns: Range<usize>,
    random: &mut Random,
    visit: &mut impl FnMut(Square),
) {
    const LEAST_HALVED: usize = 16;
    if rows.len() * columns.len() <= LEAST_HALVED {
        return rows.for_each(|row| columns.clone().for_each(|column| visit((row, column))));
    }
    let is_tall = rows.len() >= columns.len();
    let Range { start, end } = if is_tall { rows.clone() } else { columns.clone() };
    let mut halves = [start..start.midpoint(end), start.midpoint(end)..end];
    halves.rotate_left(random.below(2));
    for half in halves {
        let [rows, columns] = if is_tall { [half, columns.clone()] } else { [rows.clone(), half] };
        halve(rows, columns, random, visit);
    }
}

impl<'a> IntoIterator for &'a Packing {
    type Item = Square;
    type IntoIter = Box<dyn Iterator<Item = Square> + Send + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl PartialEq for Packing {
    fn eq(&self, other: &Self) -> bool {
        self.at_most == other.at_most && self.iter().eq(other.iter())
    }
}

impl Eq for Packing {}

/// Packs the `rest` of a board beside the `given` pieces. Its goal counts those too.
#[derive(Clone)]
pub struct Packer {
    pub piece: Piece,
    pub given: Board,
    pub rest: Board,
    pub goal: Goal,
}

impl Packer {
    /// The most that fit, exactly or not at all. If the search proves nothing, the length of the row
    /// of counts tells.
    pub fn most(&self, run: Run) -> Result<usize, Error> {
        let packing = self.run(run.part(0.5))?;
        if packing.is_exact {
            return Ok(packing.at_most);
        }
        let effort = Effort::within(run.budget, &self.rest);
        let question = Question::new(self.piece, &self.rest, Want::ROW, run.budget, &effort);
        let row = TABLE.counts(&Question { modulus: Some(NonZeroU64::MIN), ..question });
        run.budget.admit(row.estimate(run.budget), &row)?;
        Ok(self.given.squares() + row.run(run.part(0.5))?.len() - 1)
    }
}

impl Method<Packing> for Packer {
    fn estimate(&self, budget: &Budget) -> Estimate {
        match self.piece {
            Piece::King if self.goal.is_patient => {
                Estimate { seconds: self.goal.seconds, bytes: budget.bytes }
            }
            Piece::King => {
                let cost = fullest::narrowing_cost(&self.rest);
                Estimate { seconds: cost.seconds.min(self.goal.seconds), ..cost }
            }
            Piece::Rook => Estimate::FREE,
        }
    }

    fn run(&self, run: Run) -> Result<Packing, Error> {
        let Self { piece, ref given, ref rest, goal } = *self;
        let random = &mut Random::new(goal.seed);
        let bytes = run.budget.bytes - BOARDS_HELD * rest.area() as f64 / 8.0;
        let budget = &Budget { bytes, ..*run.budget };
        let run = run.within(budget);
        let enough = match goal.enough {
            usize::MAX => usize::MAX,
            enough => enough.saturating_sub(given.squares()),
        };
        let Packed { mut pieces, at_most, is_exact } = match piece {
            Piece::King => fullest::search(rest, Goal { enough, ..goal }, run)?,
            Piece::Rook => {
                let pieces = matching::fullest(rest, random);
                Packed { at_most: pieces.squares(), pieces, is_exact: true }
            }
        };
        if piece == Piece::King && goal.is_patient {
            fullest::shake(rest, &mut pieces, random.word(), run)?;
        }
        let (all, at_most) = (pieces.differing_from(given), at_most + given.squares());
        let packing = Packing { all, given: given.clone(), at_most, is_exact };
        Ok(if goal.is_patient { packing.thinned(goal.enough, random.word()) } else { packing })
    }

    fn describe(&self) -> String {
        String::from(match self.piece {
            Piece::King => fullest::NAME,
            Piece::Rook => "a largest matching",
        })
    }
}
