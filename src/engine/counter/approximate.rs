//! The questions that may be answered approximately.

use std::iter;

use super::Counter;
use crate::engine::{
    answers::{Approximation, Odds, Placements, Shares},
    approximate::{ChainDraws, ChainOdds, LadderCounts, SquareShares, Task},
    board::Board,
    error::Error,
    family::Planner as _,
    plan::Plan,
    planner::TABLE,
    question::{Loops, Question, Want},
    run::{Method, SourceMethod, boxed, mapped, paced},
};

/// The relative error at which the work stops.
const GOAL: f64 = 1e-3;

/// Plans answers on boards past exact reach, each with an honest error. [`Counter::approximate`]
/// makes one.
///
/// Counts and odds work for 10 s or the counter's [time limit](Counter::max_time), and stop sooner at
/// an error of 0.1%. Where an exact answer is expected within that time, it is the one given, with an
/// error of 0. They go by the clock, so a seed does not fix them.
///
/// ```
/// use std::time::Duration;
/// use nonattack::{Board, Counter};
///
/// let counter = Counter::kings().max_time(Duration::from_secs(1)).approximate(1);
/// let count = counter.one(&Board::full(40, 40)?, 100)?.run()?;
/// assert!((count.ln() - 343.8).abs() < 0.1, "{count}"); // such as 2.068e149 ± 0.05%
/// # Ok::<(), nonattack::Error>(())
/// ```
///
/// # Errors
///
/// A question fails as the [`Counter`]'s does. Running its plan fails with [`Error::Unsure`] where the
/// work cannot vouch for an answer, as on a board that is nearly full.
#[derive(Clone, Debug)]
#[must_use]
pub struct Approximator {
    counter: Counter,
    seed: u64,
}

impl Counter {
    /// Goes on to approximate answers. With a modulus or a checkpoint, each of them fails with
    /// [`Error::Contradiction`].
    pub fn approximate(&self, seed: u64) -> Approximator {
        Approximator { counter: self.clone(), seed }
    }
}

impl Approximator {
    /// Plans the count of placements of `k` pieces.
    #[doc(alias("count", "count_k"))]
    pub fn one(&self, board: &Board, k: usize) -> Result<Plan<Approximation>, Error> {
        let given = self.counter.given_plainly(board)?;
        self.plan(mapped(self.counts(&given.rest, Want::only(given.others(k))), only))
    }

    /// Plans the counts from k = 0 up, as far as they can be vouched for. More pieces may fit.
    #[doc(alias("counts", "all", "every_k"))]
    pub fn row(&self, board: &Board) -> Result<Plan<Vec<Approximation>>, Error> {
        let rest = self.counter.given_plainly(board)?.rest;
        let too_few = iter::repeat_n(Approximation::ZERO, self.counter.given.len());
        self.plan(mapped(self.counts(&rest, Want::ROW), move |row| {
            too_few.clone().chain(row).collect()
        }))
    }

    /// Plans the sum of the counts over every k, the empty placement included.
    pub fn total(&self, board: &Board) -> Result<Plan<Approximation>, Error> {
        let rest = self.counter.given_plainly(board)?.rest;
        self.plan(mapped(self.counts(&rest, Want::Total), only))
    }

    /// Plans the share of the placements of `k` pieces that use each square. The work stops once the
    /// largest error is 0.1% of the largest share.
    pub fn odds(&self, board: &Board, k: usize) -> Result<Plan<Shares>, Error> {
        let given = self.counter.given_plainly(board)?;
        let (board, k) = (&*given.rest, given.others(k));
        let counter = self.in_time();
        let exact = counter.ask(board, Want::only(k), |question| TABLE.odds(&hurried(question)));
        let holding = counter.holding_odds(board, k);
        let estimate = exact.estimate(&counter.budget).plus(holding.seconds, holding.bytes);
        let method = if k == 0 || counter.budget.admits(estimate) {
            let board = board.clone();
            mapped(exact, move |uses| shares_of(&Odds::new(&board, k, uses), board.size()))
        } else {
            boxed(ChainOdds { task: self.task(board), k })
        };
        let (columns, squares) = (board.size().1, self.counter.given.clone());
        self.plan(mapped(method, move |shares| Shares::new(columns, shares, &squares)))
    }

    /// Plans independent draws of a placement of `k` pieces, as fair as any test can tell.
    /// [`Placements::is_exact`] says whether they are exactly so.
    ///
    /// A draw takes the steps that it needs, so the time limit is only a budget: draws that would
    /// pass it are refused before the first is given. As for
    /// [`Counter::sample`], equal arguments and budgets give the same draws on any machine.
    pub fn sample(&self, board: &Board, k: usize, draws: u64) -> Result<Plan<Placements>, Error> {
        let plan = |question: &Question, draws: u64| -> SourceMethod {
            let budget = &self.in_time().budget.anywhere();
            let exact = TABLE.draws(&hurried(&Question { budget, ..*question }), draws);
            if budget.admits(exact.estimate(budget)) {
                return exact;
            }
            let task = self.task(question.board);
            let chains = boxed(ChainDraws { task, k: question.pieces(), draws });
            // Under a rule these are only the tries, and the draws that are kept are paced.
            if self.counter.loops == Loops::Any { paced(chains, draws) } else { chains }
        };
        self.counter.draws(board, k, draws, self.seed, &plan)
    }

    /// The counter, with the time of an approximation as its budget.
    fn in_time(&self) -> Counter {
        self.counter.clone().max_time(self.counter.patience())
    }

    fn task(&self, board: &Board) -> Task {
        let seconds = self.counter.patience().as_secs_f64();
        Task {
            piece: self.counter.piece,
            board: board.clone(),
            seconds,
            goal: GOAL,
            seed: self.seed,
        }
    }

    fn plan<T: Send + 'static>(&self, method: Box<dyn Method<T>>) -> Result<Plan<T>, Error> {
        Plan::of(method, self.in_time().budget).admitted()
    }

    fn counts(&self, board: &Board, want: Want) -> Box<dyn Method<Vec<Approximation>>> {
        let counter = self.in_time();
        let budget = &counter.budget;
        let exact = counter.ask(board, want, |question| TABLE.counts(&hurried(question)));
        if budget.admits(exact.estimate(budget)) {
            return mapped(exact, |counts| counts.iter().map(Approximation::from).collect());
        }
        let ladder = boxed(LadderCounts { task: self.task(board), want });
        mapped(ladder, |counts| counts.into_iter().map(Approximation).collect())
    }
}

/// A question whose plan is of no use past the time budget, and so is not worth a long search.
fn hurried<'a>(question: &Question<'a>) -> Question<'a> {
    Question { rival_seconds: question.budget.seconds, ..*question }
}

fn only(mut counts: Vec<Approximation>) -> Approximation {
    counts.pop().unwrap_or(Approximation::ZERO)
}

fn shares_of(odds: &Odds, (rows, columns): (usize, usize)) -> Option<SquareShares> {
    let share = |square: usize| (odds.share(square / columns, square % columns), 0.0);
    (!odds.count().is_zero()).then(|| (0..rows * columns).map(share).collect())
}
