//! The questions whose answers are placements, or how many pieces one can have.

use std::time::Duration;

use super::Counter;
use crate::engine::{
    answers::{Packer, Packing, Placements, Shortage},
    board::Board,
    error::Error,
    estimate::Estimate,
    family::Planner as _,
    fullest::Goal,
    loops::LoopRule,
    plan::Plan,
    planner::TABLE,
    question::{Given, Loops, Piece, Question, Want},
    run::{Method, Progress, Run, SourceMethod, boxed, paced},
};

/// The most kings that fit are sought for no longer than this, to explain a count of 0.
const SHORTAGE_SECONDS: f64 = 4.0;

/// How long a search goes on, where no estimate can tell and no limit is set.
const PATIENCE: Duration = Duration::from_secs(10);

impl Counter {
    /// Plans a list of every placement of `k` pieces, once each, in no promised order. The budgets
    /// are for finding the first.
    ///
    /// # Errors
    ///
    /// As [`Counter::odds`], and [`Error::NoLoops`] if a [rule](Counter::loops) does not apply.
    pub fn list(&self, board: &Board, k: usize) -> Result<Plan<Placements>, Error> {
        self.placements(board, k, None, 0, &|question, rule| match rule {
            Some(rule) => rule.list(question),
            None => TABLE.list(question),
        })
    }

    /// Plans independent draws of a placement of `k` pieces, in which each is exactly as likely as
    /// any other. In one release, equal arguments and budgets give the same draws on any machine;
    /// another number of `draws` may give other ones.
    ///
    /// # Errors
    ///
    /// As [`Counter::list`].
    pub fn sample(
        &self,
        board: &Board,
        k: usize,
        draws: u64,
        seed: u64,
    ) -> Result<Plan<Placements>, Error> {
        self.draws(board, k, draws, seed, &|question, draws| TABLE.draws(question, draws))
    }

    /// Plans the search for the most pieces that fit.
    ///
    /// ```
    /// let board = "###\n#.#\n##.".parse()?;
    /// assert_eq!(nonattack::Counter::kings().most(&board)?.run()?, 3);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Counter::pack`], which gives a range where running this gives [`Error::OverBudget`].
    pub fn most(&self, board: &Board) -> Result<Plan<usize>, Error> {
        let goal = Goal::proof(usize::MAX, self.patience().as_secs_f64());
        let packer = self.packer(self.given_plainly(board)?, goal);
        Ok(Plan::new(boxed(packer.clone()), Estimate::FREE, self.budget, move |_, run| {
            packer.most(run)
        }))
    }

    /// Plans the search for a fullest placement, on a board of any size.
    ///
    /// For rooks it is always found. For kings the search ends once it is proved, or after 10 s or
    /// the [time limit](Counter::max_time); the seed alone fixes the answer only in the first case.
    /// Small budgets only widen the gap to [`Packing::at_most`].
    ///
    /// # Errors
    ///
    /// Those of [`Counter::given`] and [`Counter::loops`], and [`Error::Contradiction`].
    pub fn pack(&self, board: &Board, seed: u64) -> Result<Plan<Packing>, Error> {
        self.spread(board, usize::MAX, seed)
    }

    /// As [`Counter::pack`], but it stops at `k` pieces, and spreads them evenly over the board.
    /// The given pieces are kept even if they are more.
    ///
    /// # Errors
    ///
    /// As [`Counter::pack`].
    pub fn spread(&self, board: &Board, k: usize, seed: u64) -> Result<Plan<Packing>, Error> {
        let goal =
            Goal { enough: k, seconds: self.patience().as_secs_f64(), is_patient: true, seed };
        Ok(Plan::of(boxed(self.packer(self.given_plainly(board)?, goal)), self.budget))
    }

    /// Why `k` pieces do not fit, if they do not and that can be shown within a few seconds.
    #[must_use]
    pub fn shortage(&self, board: &Board, k: usize) -> Option<Shortage> {
        let given = self.given_on(board).ok()?;
        let rule = self.loop_rule(&given, k).ok()?;
        let rooks = (self.piece == Piece::Rook).then(|| given.with_rest());
        let packer = self.packer(given, Goal::proof(k, SHORTAGE_SECONDS.min(self.budget.seconds)));
        let packing = Progress::unwatched(|progress| packer.run(Run::new(&self.budget, progress)));
        Shortage::of(k, &packing.ok()?, rooks.as_ref(), rule.as_ref())
    }

    /// `plan` is for a number of draws under no rule.
    pub(super) fn draws(
        &self,
        board: &Board,
        k: usize,
        draws: u64,
        seed: u64,
        plan: &dyn Fn(&Question, u64) -> SourceMethod,
    ) -> Result<Plan<Placements>, Error> {
        self.placements(board, k, Some(draws), seed, &|question, rule| match rule {
            Some(rule) => paced(rule.draws(draws, &|tries| plan(question, tries)), draws),
            None => plan(question, draws),
        })
    }

    pub(super) fn patience(&self) -> Duration {
        self.time_limit.unwrap_or(PATIENCE)
    }

    fn packer(&self, Given { squares, rest }: Given, goal: Goal) -> Packer {
        let given = Board::with_squares(rest.size(), squares.iter().copied());
        Packer { piece: self.piece, given, rest: rest.into_owned(), goal }
    }

    fn loop_rule(&self, given: &Given, k: usize) -> Result<Option<LoopRule>, Error> {
        let (rows, columns) = given.rest.size();
        match self.loops {
            Loops::Any => Ok(None),
            _ if self.piece == Piece::King || rows != columns || k < rows => Err(Error::NoLoops),
            _ if k > rows || k == 0 => Ok(None),
            loops => Ok(Some(LoopRule::new(loops, &given.with_rest(), self.patience()))),
        }
    }

    /// A rule needs to see the given pieces, so under one they are placed like any other.
    fn placements(
        &self,
        board: &Board,
        k: usize,
        draws: Option<u64>,
        seed: u64,
        plan: &dyn Fn(&Question, Option<&LoopRule>) -> SourceMethod,
    ) -> Result<Plan<Placements>, Error> {
        self.refuse_settings_of_counts()?;
        let given = self.given_on(board)?;
        let rule = self.loop_rule(&given, k)?;
        let (board, k, put_back) = match &rule {
            Some(rule) => (&rule.board, k, Vec::new()),
            None => (&*given.rest, given.others(k), self.given.clone()),
        };
        let method = self.ask(board, Want::only(k), |question| plan(question, rule.as_ref()));
        let start = move |method: &dyn Method<_>, run: Run| {
            Placements::start(method, put_back.clone(), seed, draws, run)
        };
        Plan::new(method, Estimate::FREE, self.budget, start).admitted()
    }
}
