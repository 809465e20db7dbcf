//! The placements that use each square, from one sweep down and one up.
//!
//! The sweep down keeps its ways at every row. Joining them with the ways from below weighs each
//! line of kings in that row, and a square's weight is that of the lines that have it. On a board
//! that is its own mirror image, the lower half of one sweep is the sweep up. Only one coefficient
//! is wanted, so each lane's weights are added in at once, with that point's share in it.

use std::sync::Mutex;

use crate::engine::{
    arithmetic::{Prime, Rebuilder, Residue, Residues, Ring, primes_needed, rebuild},
    board::{Board, Square},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Progress, Run, passes},
    simd::{Lanes, Simd, WithLanes},
    transfer::{self, KingFrontier, MAX_WIDTH, Schedule, Sizes, SweptRows, Weights, state_count},
};

/// Copying and joining the ways at a row cost about as much as crossing it.
const ROW_COST: f64 = 2.0;

/// For each lane: the steps of adding in a square's weight, and of a point in finding its share.
const SQUARE_WORDS: f64 = 2.0;
const POINT_WORDS: f64 = 6.0;

pub struct SweepOdds {
    board: Board,
    swept: SweptRows,
    is_turned: bool,
    kings: usize,
    points: usize,
    primes: usize,
}

/// A frontier, and its ways at some rows.
type Room<'a, V> = (KingFrontier<'a, Residues<V>>, Vec<Vec<V>>);

impl SweepOdds {
    /// Plans for a board on which at most `most` kings fit, and no fewer are asked for.
    pub fn new(board: &Board, most: usize, kings: usize) -> Self {
        let is_turned = board.size().1 > board.size().0;
        let tall = if is_turned { board.transposed() } else { board.clone() };
        let sizes =
            if tall.size().1 > MAX_WIDTH { Sizes::rough(&tall) } else { Sizes::close(&tall, true) };
        let primes = primes_needed(sizes.bits(kings));
        let swept = SweptRows::new(&tall);
        Self { board: board.clone(), swept, is_turned, kings, points: most + 1, primes }
    }

    /// The rows whose ways from above are kept.
    fn kept(&self) -> usize {
        let rows = self.swept.rows.len();
        if self.swept.is_symmetric { rows.div_ceil(2) } else { rows }
    }

    fn schedule(&self, budget: &Budget) -> Schedule {
        let with = |simd: Simd| {
            let pass = self.swept.cost(2.0 * ROW_COST * self.kept() as f64, self.kept(), simd);
            let pass = pass.plus(0.0, (self.kept() * self.swept.width * simd.lanes()) as f64 * 4.0);
            let passes = (self.primes as f64 * self.points as f64 / simd.lanes() as f64).ceil();
            Schedule::new(simd, self.swept.is_symmetric, passes, pass, budget)
        };
        with(budget.simd()).or_better(budget.simd().and_narrower().map(with), budget)
    }

    /// The weight of each square of the kept rows.
    fn pass<V: Lanes>(
        &self,
        (frontier, above): &mut Room<V>,
        weights: &Weights<Residues<V>>,
        progress: Progress,
    ) -> Result<Vec<V>, Error> {
        let SweptRows { width, rows, is_symmetric } = &self.swept;
        let ring = weights.ring;
        let each_row = progress.part(0.5 / self.kept() as f64);
        above.resize(self.kept(), Vec::new());
        frontier.restart(&ring)?;
        for (row, above) in above.iter_mut().enumerate() {
            frontier.cross(&rows[row.saturating_sub(1)..row], weights, each_row)?;
            frontier.copy_to(above)?;
        }
        if !is_symmetric {
            frontier.restart(&ring)?;
        } else if rows.len() % 2 == 0 {
            frontier.cross(&rows[self.kept() - 1..self.kept()], weights, each_row)?;
        }

        let mut squares = vec![ring.zero(); self.kept() * width];
        for (row, (lines, squares)) in
            above.iter_mut().zip(squares.chunks_mut(*width)).enumerate().rev()
        {
            V::run(
                #[inline(always)]
                || {
                    for (line, (kings, below)) in lines.iter_mut().zip(frontier.lines()) {
                        *line = weights.join(*line, kings, rows[row], below);
                    }
                    // The lines with a king in the last column come last. Then forget that column.
                    for column in (0..*width).rev() {
                        let (without, with) =
                            lines[..state_count(column + 1)].split_at_mut(state_count(column));
                        for (without, &with) in without.iter_mut().zip(&*with) {
                            *without = ring.add(*without, with);
                            squares[column] = ring.add(squares[column], with);
                        }
                    }
                },
            );
            frontier.cross(&rows[row..row + usize::from(row > 0)], weights, each_row)?;
        }
        Ok(squares)
    }
}

struct OddsPasses<'a> {
    odds: &'a SweepOdds,
    primes: &'a [Prime],
    threads: usize,
    progress: Progress<'a>,
}

impl WithLanes for OddsPasses<'_> {
    /// For each prime, the uses of each square of the kept rows.
    type Output = Result<Vec<Vec<Residue>>, Error>;

    fn with<V: Lanes>(self) -> Self::Output {
        let Self { odds, primes, threads, progress } = self;
        let stages = odds.swept.stages::<Residues<V>>()?;
        let points = odds.points;
        let width = odds.swept.width;
        let shares: Vec<Vec<Residue>> =
            primes.iter().map(|&prime| transfer::shares_of(odds.kings, points, prime)).collect();
        let sums = Mutex::new(vec![vec![0; odds.kept() * width]; primes.len()]);
        let all = primes.len() * points;
        let pass = |room: &mut Room<V>, pass: usize| {
            let own = pass * V::COUNT..all.min((pass + 1) * V::COUNT);
            let lanes: Vec<_> =
                own.clone().map(|at| (primes[at / points], (at % points + 1) as Residue)).collect();
            let weights = transfer::weights_at::<V>(&lanes, width);
            let squares =
                odds.pass(room, &weights, progress.part(own.len() as f64 / all as f64))?;
            let squares: Vec<V> = squares.into_iter().map(|it| weights.ring.plain(it)).collect();
            let mut sums = sums.lock().expect("no pass panics");
            for (lane, at) in own.enumerate() {
                let prime = primes[at / points];
                let sums = &mut sums[at / points];
                let times_share = prime.multiplier(shares[at / points][at % points]);
                for (sum, uses) in sums.iter_mut().zip(&squares) {
                    *sum = prime.add(*sum, times_share(uses.lane(lane)));
                }
            }
            Ok(())
        };
        passes::run(threads, all.div_ceil(V::COUNT), &|| {
            let mut room = (KingFrontier::new(&stages), Vec::new());
            Box::new(move |at| pass(&mut room, at))
        })?;
        Ok(sums.into_inner().expect("no pass panics"))
    }
}

impl Method for SweepOdds {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let squares = (self.kept() * self.swept.width) as f64;
        let lanes = self.primes as f64 * self.points as f64;
        let combining = Step::Word
            .times(lanes * (squares * SQUARE_WORDS + self.points as f64 * POINT_WORDS))
            + Rebuilder::seconds(self.primes, squares);
        let bytes = lanes * size_of::<Residue>() as f64 + Rebuilder::bytes(self.primes, squares);
        self.schedule(budget).estimate.plus(combining, bytes)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let primes = Vec::from_iter(Prime::descending().take(self.primes));
        let Schedule { simd, threads, .. } = self.schedule(run.budget);
        let passes = OddsPasses { odds: self, primes: &primes, threads, progress: run.progress };
        let residues = simd.with_lanes(passes)?;
        let uses = rebuild(primes.into_iter().zip(residues), simd);
        let of = |(row, column): Square| {
            let (row, column) = if self.is_turned { (column, row) } else { (row, column) };
            let row = if row < self.kept() { row } else { self.swept.rows.len() - 1 - row };
            uses[row * self.swept.width + column].clone()
        };
        Ok(self.board.usable().map(of).collect())
    }

    fn describe(&self) -> String {
        format!(
            "transfer-matrix sweeps down and up, {} wide (primes: {}, points: {})",
            self.swept.width, self.primes, self.points
        )
    }
}
