//! Measures the steps that a walk among the placements of k pieces takes to forget its start.
//!
//! Two placements are found, one from an empty board and one from a full one, and some walks set out
//! from each. They have forgotten once the two groups cannot be told apart: neither by their likeness
//! to the two starts, which sees a little memory everywhere, nor by any one square, which sees a
//! corner that is frozen.

use std::sync::Mutex;

use super::{
    clock::{Clock, Deadline},
    rounds::REPLICAS,
    walk::{Setting, Walk},
};
use crate::engine::{arithmetic::Random, board::Board, error::Error, run::passes};

/// Groups whose mean likenesses differ by more standard errors than this are told apart. Chance does
/// so once in 100, which only costs time.
const MOST_LIKENESS_GAP: f64 = 2.5;

/// Groups of 16 whose pieces on a square differ by this many are told apart. Chance does so for
/// fewer than 3 squares in a million.
const TELLING_PIECES: i8 = 13;

/// Walks that have forgotten where they started. Those from the empty board are the even ones.
pub struct Crowd {
    walks: Vec<Mutex<Box<dyn Walk>>>,
    k: usize,
    setting: Setting,
    /// The steps after which they could not be told apart.
    pub memory: usize,
    /// The estimated time of a step, as it has come out.
    pub step_seconds: f64,
}

impl Crowd {
    /// The `full` walk is on a board of this `size`.
    pub fn gather(
        full: &dyn Walk,
        size: (usize, usize),
        k: usize,
        seed: u64,
        threads: usize,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let random = &mut Random::new(seed);
        let clock = &mut deadline.clock();
        let setting = full.fork(random.word()).tune(k, clock)?;
        let mut starts = [full.fork(random.word()), full.fork(random.word())];
        starts[0].clear();
        starts.iter_mut().try_for_each(|walk| walk.step(k, setting, clock))?;
        let walks = (0..REPLICAS).map(|at| Mutex::new(starts[at % 2].fork(random.word())));
        let mut crowd = Self { walks: walks.collect(), k, setting, memory: 0, step_seconds: 0.0 };
        let starts = starts.map(|walk| {
            let mut pieces = Board::empty(size.0, size.1);
            walk.visit_pieces(&mut |square| pieces.put(square));
            pieces
        });
        while crowd.memory == 0 || crowd.remembers(&starts) {
            let steps = crowd.memory.max(1);
            let seconds = crowd.advance(REPLICAS, steps, threads, deadline)?;
            crowd.step_seconds = seconds / (REPLICAS * steps) as f64;
            crowd.memory += steps;
        }
        Ok(crowd)
    }

    /// Takes the first `walks` some steps on, and gives the estimated time of them all.
    pub fn advance(
        &self,
        walks: usize,
        steps: usize,
        threads: usize,
        deadline: &Deadline,
    ) -> Result<f64, Error> {
        let seconds = passes::map(threads, walks, &|at| {
            let mut clock = deadline.clock();
            self.step(&mut **self.walk(at), steps, &mut clock).map(|()| clock.spent)
        })?;
        Ok(seconds.iter().sum())
    }

    pub fn step(&self, walk: &mut dyn Walk, steps: usize, clock: &mut Clock) -> Result<(), Error> {
        (0..steps).try_for_each(|_| walk.step(self.k, self.setting, clock))
    }

    pub fn walk(&self, at: usize) -> std::sync::MutexGuard<'_, Box<dyn Walk>> {
        self.walks[at % REPLICAS].lock().expect("no walk panics")
    }

    fn remembers(&self, [first, second]: &[Board; 2]) -> bool {
        let columns = first.size().1;
        let mut differences = vec![0_i8; first.area()];
        let mut likenesses = [Vec::new(), Vec::new()];
        for at in 0..REPLICAS {
            let mut likeness = 0.0;
            self.walk(at).visit_pieces(&mut |(row, column)| {
                differences[row * columns + column] += [1, -1][at % 2];
                likeness += f64::from(first.is_usable(row, column));
                likeness -= f64::from(second.is_usable(row, column));
            });
            likenesses[at % 2].push(likeness);
        }
        let [(own, own_variance), (other, other_variance)] = likenesses.map(mean_and_its_variance);
        own - other > MOST_LIKENESS_GAP * (own_variance + other_variance).sqrt()
            || differences.iter().any(|difference| difference.abs() >= TELLING_PIECES)
    }
}

fn mean_and_its_variance(values: Vec<f64>) -> (f64, f64) {
    let len = values.len() as f64;
    let mean = values.iter().sum::<f64>() / len;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (mean, squares / (len - 1.0) / len)
}
