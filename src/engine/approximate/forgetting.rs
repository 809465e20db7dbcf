//! Measures the steps that a walk among the placements of k pieces takes to forget its start.
//!
//! Two placements are found, one from an empty board and one from a full one, and some walks set out
//! from each. They have forgotten once the two groups cannot be told apart: neither by their likeness
//! to the two starts, which sees a little memory everywhere, nor by any one square, which sees a
//! corner that is frozen.
//!
//! The two starts may happen to agree in what changes slowly, and many draws would show that. So for
//! those, the walks are also compared with their own past, about once for each draw.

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
    size: (usize, usize),
    k: usize,
    setting: Setting,
    /// The steps after which they could not be told apart.
    pub memory: usize,
    /// The estimated time of a step, as it has come out.
    pub step_seconds: f64,
}

/// For the even walks and for the odd: the pieces that each shares with an even past, less those that
/// it shares with an odd one.
#[derive(Default)]
struct Likenesses([Vec<f64>; 2]);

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
        let walks = walks.collect();
        let mut crowd = Self { walks, size, k, setting, memory: 0, step_seconds: 0.0 };
        loop {
            let steps = crowd.memory.max(1);
            let seconds = crowd.advance(REPLICAS, steps, threads, deadline)?;
            crowd.step_seconds = seconds / (REPLICAS * steps) as f64;
            crowd.memory += steps;
            let mut likenesses = Likenesses::default();
            crowd.compare(&starts, &mut likenesses);
            if !likenesses.differ() && !crowd.has_frozen_square() {
                return Ok(crowd);
            }
        }
    }

    /// Whether the walks are like their own past of some `steps` ago, as seen in so many `trials`.
    pub fn recalls(
        &self,
        steps: usize,
        trials: usize,
        threads: usize,
        deadline: &Deadline,
    ) -> Result<bool, Error> {
        let mut likenesses = Likenesses::default();
        for _ in 0..trials {
            let pasts = Vec::from_iter((0..REPLICAS).map(|at| self.walk(at).fork(0)));
            self.advance(REPLICAS, steps, threads, deadline)?;
            self.compare(&pasts, &mut likenesses);
        }
        Ok(likenesses.differ())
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

    /// The `pasts` are in pairs, one of each group, and the pairs of walks take them in turn.
    fn compare(&self, pasts: &[Box<dyn Walk>], likenesses: &mut Likenesses) {
        for at in 0..REPLICAS {
            let mut pieces = Board::empty(self.size.0, self.size.1);
            self.walk(at).visit_pieces(&mut |square| pieces.put(square));
            let [to_even, to_odd] = [at & !1, at | 1].map(|past| {
                let mut shared = 0.0;
                pasts[past % pasts.len()].visit_pieces(&mut |(row, column)| {
                    shared += f64::from(pieces.is_usable(row, column));
                });
                shared
            });
            likenesses.0[at % 2].push(to_even - to_odd);
        }
    }

    fn has_frozen_square(&self) -> bool {
        let (rows, columns) = self.size;
        let mut differences = vec![0_i8; rows * columns];
        for at in 0..REPLICAS {
            let sign = [1, -1][at % 2];
            self.walk(at)
                .visit_pieces(&mut |(row, column)| differences[row * columns + column] += sign);
        }
        differences.iter().any(|difference| difference.abs() >= TELLING_PIECES)
    }
}

impl Likenesses {
    fn differ(self) -> bool {
        let [(even, even_variance), (odd, odd_variance)] = self.0.map(mean_and_its_variance);
        even - odd > MOST_LIKENESS_GAP * (even_variance + odd_variance).sqrt()
    }
}

fn mean_and_its_variance(values: Vec<f64>) -> (f64, f64) {
    let len = values.len() as f64;
    let mean = values.iter().sum::<f64>() / len;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (mean, squares / (len - 1.0) / len)
}
