//! Odds, as the share of its steps that a walk has a piece on each square.

use std::sync::Mutex;

use super::{
    clock::{Clock, Deadline, OUT_OF_TIME},
    forgetting::Crowd,
    rounds::{self, REPLICAS, Replica, Rounds},
    spread::{Half, Spread},
    task::Task,
};
use crate::engine::{
    board::Board,
    cost::Step,
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Run},
};

/// A replica settles for this share of its steps, since it shares its start with some others.
const SETTLING_SHARE: f64 = 0.125;

/// Forgetting and the first round take each walk at least this many steps.
const LEAST_STEPS: f64 = 8.0;

/// For each square: two sums for each start, and a share and an error for two rounds.
const SQUARE_BYTES: f64 = 64.0;

/// To note a piece, and to add a square of a replica to the sums.
const PIECE_WORDS: f64 = 3.0;
const SQUARE_WORDS: f64 = 2.0;

/// For each square of the rectangle in reading order, its share and that share's standard error.
pub type SquareShares = Vec<(f64, f64)>;

/// It gives nothing if there is no placement.
pub struct WalkOdds {
    pub task: Task,
    /// At least one.
    pub k: usize,
}

/// Over the replicas from one start, for each square: the sums of its shares and of their squares.
#[derive(Clone)]
struct Sums {
    replicas: f64,
    steps: f64,
    squares: Vec<[f64; 2]>,
}

impl WalkOdds {
    fn replica_bytes(&self) -> f64 {
        self.task.costs(self.k).own_bytes + (self.task.board.area() * size_of::<u32>()) as f64
    }

    fn replica(
        &self,
        crowd: &Crowd,
        replica: Replica,
        sums: &Mutex<Sums>,
        clock: &mut Clock,
    ) -> Result<(), Error> {
        let Replica { number, seed, seconds, .. } = replica;
        let noting_seconds = Step::Word.times(self.k as f64 * PIECE_WORDS);
        let steps = 1 + (seconds / (crowd.step_seconds + noting_seconds)) as u32;
        let mut walk = crowd.walk(number).fork(seed);
        crowd.step(&mut *walk, (SETTLING_SHARE * f64::from(steps)) as usize, clock)?;
        let columns = self.task.board.size().1;
        let mut uses = vec![0_u32; self.task.board.area()];
        for _ in 0..steps {
            crowd.step(&mut *walk, 1, clock)?;
            walk.visit_pieces(&mut |(row, column)| uses[row * columns + column] += 1);
            clock.spend(noting_seconds)?;
        }
        clock.spend(Step::Word.times(uses.len() as f64 * SQUARE_WORDS))?;
        let mut sums = sums.lock().expect("no replica panics");
        sums.replicas += 1.0;
        sums.steps += f64::from(steps);
        for ([sum, sum_of_squares], uses) in sums.squares.iter_mut().zip(uses) {
            let share = f64::from(uses) / f64::from(steps);
            *sum += share;
            *sum_of_squares += share * share;
        }
        Ok(())
    }
}

impl Sums {
    /// `memory` steps are about as good as one independent placement.
    fn half(&self, square: usize, memory: usize) -> Half {
        let [sum, sum_of_squares] = self.squares[square];
        let value = sum / self.replicas;
        let variance = (sum_of_squares / self.replicas - value * value) / (self.replicas - 1.0);
        // Even if no replica differs, one placement more or less could have gone unseen.
        let unseen = (memory as f64 / self.steps).min(0.5);
        Half { value, variance: variance.max(0.0) + unseen * unseen }
    }
}

fn shares(board: &Board, halves: &[Sums; 2], memory: usize) -> SquareShares {
    let mut shares = vec![(0.0, 0.0); board.area()];
    for (row, column) in board.usable() {
        let square = row * board.size().1 + column;
        let spread = Spread::of(halves.each_ref().map(|sums| sums.half(square, memory)));
        shares[square] = (spread.value, spread.error());
    }
    shares
}

impl Method<Option<SquareShares>> for WalkOdds {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let costs = self.task.costs(self.k);
        let area = self.task.board.area() as f64;
        let threads = rounds::threads(budget, self.replica_bytes()) as f64;
        let replica_seconds =
            LEAST_STEPS * costs.step_seconds + Step::Word.times(area * SQUARE_WORDS);
        Estimate {
            seconds: self.task.seconds.max(REPLICAS as f64 * replica_seconds / threads),
            bytes: costs.shared_bytes
                + REPLICAS as f64 * costs.own_bytes
                + threads * self.replica_bytes()
                + area * SQUARE_BYTES,
        }
    }

    fn run(&self, run: Run) -> Result<Option<SquareShares>, Error> {
        let Self { ref task, k } = *self;
        let deadline = &Deadline::new(task.seconds, run.progress);
        let Some(start) = task.start_for(k, deadline, run)? else { return Ok(None) };
        let threads = rounds::threads(run.budget, self.replica_bytes());
        let crowd =
            Crowd::gather(&*start.walk, task.board.size(), k, task.seed, threads, deadline)?;
        let mut rounds = Rounds::new(deadline, !task.seed, threads);
        let mut found = Err(OUT_OF_TIME);
        loop {
            let none =
                || Sums { replicas: 0.0, steps: 0.0, squares: vec![[0.0; 2]; task.board.area()] };
            let halves = [none(), none()].map(Mutex::new);
            let work = |replica: Replica, clock: &mut Clock| {
                self.replica(&crowd, replica, &halves[replica.origin as usize], clock)
            };
            if !rounds.run(&work)? {
                return found;
            }
            let halves = halves.map(|sums| sums.into_inner().expect("no replica panics"));
            let shares = shares(&start.board, &halves, crowd.memory);
            let largest = |of: fn(&(f64, f64)) -> f64| shares.iter().map(of).fold(0.0, f64::max);
            let relative_error = largest(|it| it.1) / largest(|it| it.0);
            found = Ok(Some(shares));
            if !rounds.goes_on(relative_error, task.goal) {
                return found;
            }
        }
    }

    fn describe(&self) -> String {
        format!("the shares of the steps of {}", self.task.walk_name())
    }
}
