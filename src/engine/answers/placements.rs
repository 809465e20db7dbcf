//! The placements of a list or of some draws.

use std::fmt;

use crate::engine::{
    arithmetic::Random,
    board::Square,
    error::Error,
    question::Budget,
    run::{Method, Progress, Run, Source},
};

/// Placements, one at a time. Each is its pieces' rows and columns, in reading order.
///
/// The errors are [`Error::OutOfMemory`], on a board that needs a count for each piece, and
/// [`Error::TooRare`], under a rule for loops.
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
    /// The squares that each placement of the source lacks.
    given: Vec<Square>,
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
        given: Vec<Square>,
        seed: u64,
        left: Option<u64>,
        run: Run,
    ) -> Result<Self, Error> {
        let mut source = method.run(run.part(0.5))?;
        let mut random = Random::new(seed);
        let first = source.next(&mut random, run.part(0.5))?;
        let left = if first.is_some() { left } else { Some(0) };
        Ok(Self { source, given, random, budget: *run.budget, first, left })
    }

    /// Whether draws are exactly fair. Only those of an [`Approximator`](crate::Approximator) may
    /// not be.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        self.source.is_exact()
    }
}

impl Iterator for Placements {
    type Item = Result<Vec<(usize, usize)>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(1)?;
        }
        let Self { source, random, budget, .. } = self;
        // The result is taken apart where it is made: to move it whole slows a list.
        let mut squares = match self.first.take() {
            Some(first) => first,
            None => {
                let next = |progress: Progress| source.next(random, Run::new(budget, progress));
                match Progress::unwatched(next) {
                    Ok(squares) => squares?,
                    Err(error) => return Some(Err(error)),
                }
            }
        };
        if !(self.given.is_empty() && self.source.is_in_order()) {
            squares.extend_from_slice(&self.given);
            squares.sort_unstable();
        }
        Some(Ok(squares))
    }
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}
