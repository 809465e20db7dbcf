//! The Markov chain of kings. It is grand canonical: their number is free to change.
//!
//! A sweep gives each free square a king by the toss of one of the [`coins`], a quarter of the board
//! at a time, on [`planes`] of bits. With odds λ of heads, a placement of k kings comes in proportion
//! to λᵏ: this is the heat bath of the hard-core lattice gas, and λ is its fugacity. So placements of
//! equal size are equally likely whatever the coin, which only decides the sizes that are seen.
//!
//! The planes take their turns in a random order, since the one that always came first would win
//! each new phase. Now and then, one of the [`islets`] is drawn afresh.

mod coins;
mod islets;
mod planes;

use std::sync::Arc;

use self::{
    coins::{Coin, Tosser},
    islets::Islets,
    planes::{Layout, Order, PLANES, Planes},
};
use super::{
    chain::{Chain, Costs, Level, Rung, Setting},
    clock::Clock,
    rounds::REPLICAS,
};
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    cost::Step,
    error::Error,
    question::Piece,
    simd::Simd,
};

/// A block of each plane: to look at its neighbours, and for each digit of a coin. They were timed on
/// a hall of side 300, with AVX2.
const BLOCK_WORDS: f64 = 70.0;
const DIGIT_WORDS: f64 = 9.0;

/// The digits of a usual coin.
const USUAL_DIGITS: u32 = 8;

/// A king stays for about λ sweeps. Past this, too few move for a chain to mix.
const MOST_FUGACITY: f64 = 8192.0;

/// At the least fugacity, the board has this many kings on average.
const FEWEST_KINGS: f64 = 0.25;

/// A trial of a fugacity lasts this many of a king's stays, within a limit.
const TRIAL_STAYS: f64 = 8.0;
const MOST_TRIAL_SWEEPS: usize = 512;

/// A trial takes the longer, the greater its fugacity, so the search rises by no more than this.
const MOST_RISE: f64 = 3.0;

/// Rungs are this many deviations of the number of kings apart, so that their levels overlap.
const RUNG_DEVIATIONS: f64 = 1.5;

/// A replica is to visit a level at least this often on average. It then sees three levels in four.
const LEAST_VISITS: f64 = 1.15;

/// The shortest round takes half as long again as those visits, and seldom vouches if it is cut short.
const LADDER_MARGIN: f64 = 2.5;

/// A step lasts this many of a king's stays, which costs about as much as to note where the kings are.
const STEP_STAYS: f64 = 2.0;

#[derive(Clone)]
pub struct Kings {
    planes: Planes,
    islets: Arc<Islets>,
    squares: usize,
    /// No more kings fit.
    bound: usize,
    coin: Coin,
    tosser: Tosser,
    random: Random,
    simd: Simd,
}

pub fn costs(board: &Board, k: usize) -> Costs {
    let layout = Layout::of(board);
    let sweep_seconds = sweep_seconds(layout, USUAL_DIGITS);
    Costs {
        shared_bytes: layout.bytes() + board.area() as f64 + Islets::most_bytes(board),
        own_bytes: layout.bytes(),
        ladder_seconds: LADDER_MARGIN * LEAST_VISITS * (REPLICAS * k) as f64 * sweep_seconds,
        step_seconds: step_sweeps(Coin::FAIR) as f64 * sweep_seconds,
        // The number of kings deviates by about 0.6 of its root, and comes to its mean once in
        // √(2π) deviations.
        canonical_step_seconds: (1.0 + 1.5 * (k as f64).sqrt()) * sweep_seconds,
    }
}

fn sweep_seconds(layout: Layout, digits: u32) -> f64 {
    Step::Word.times((1 + layout.blocks) as f64 * (BLOCK_WORDS + f64::from(digits) * DIGIT_WORDS))
}

fn step_sweeps(coin: Coin) -> usize {
    (STEP_STAYS * (1.0 + coin.odds())) as usize
}

impl Kings {
    /// A chain at a `dense` placement, and one at each crystal: a plane filled first, and the others
    /// where there is room. The phases of crowded kings are those of the planes.
    pub fn dense_starts(board: &Board, dense: &Board, simd: Simd) -> Vec<Box<dyn Chain>> {
        let planes = Planes::new(board, dense);
        let chain = Self {
            islets: Arc::new(Islets::of(board, sweep_seconds(planes.layout, USUAL_DIGITS))),
            planes,
            squares: board.squares(),
            bound: Piece::King.bound(board),
            coin: Coin::FAIR,
            tosser: Tosser::new(0),
            random: Random::new(0),
            simd,
        };
        let mut starts = vec![chain.fork(0)];
        for plane in 0..PLANES {
            let mut crystal = chain.clone();
            crystal.planes.fill(Order::starting_with(plane));
            starts.push(Box::new(crystal));
        }
        starts
    }

    /// Sweeps, and gives the mean number of kings.
    fn sweep_for_kings(&mut self, sweeps: usize, levels: &mut [Level]) -> f64 {
        let Self { planes, islets, coin, random, simd, .. } = self;
        let order = Order::random(random);
        let mut tosser = self.tosser;
        let mut all_kings = 0;
        simd.run(
            #[inline(always)]
            || {
                for _ in 0..sweeps {
                    if !islets.is_empty() {
                        islets.maybe_redraw(planes, coin.odds(), random);
                    }
                    let kings = planes.sweep(order, *coin, &mut tosser);
                    all_kings += kings;
                    if let Some(level) = levels.get_mut(kings) {
                        let free = (planes.count_unattacked() - kings) as f64;
                        level.add(Level { free, held: kings as f64, visits: 1.0 });
                    }
                }
            },
        );
        self.tosser = tosser;
        all_kings as f64 / sweeps as f64
    }

    /// Burns in, and then gives the mean number of kings.
    fn trial(&mut self) -> f64 {
        self.sweep_for_kings(self.trial_sweeps(), &mut []);
        self.sweep_for_kings(self.trial_sweeps(), &mut [])
    }

    fn trial_sweeps(&self) -> usize {
        ((TRIAL_STAYS * (1.0 + self.coin.odds())) as usize).min(MOST_TRIAL_SWEEPS)
    }

    fn sweep_seconds(&self, coin: Coin) -> f64 {
        sweep_seconds(self.planes.layout, coin.digits())
    }

    fn least_fugacity(&self) -> f64 {
        FEWEST_KINGS / self.squares as f64
    }

    /// A change of the fugacity, in proportion, that moves the number of kings by about its deviation.
    /// The variance of k kings is near k / √(1 + 8λ), as fitted to halls.
    fn spacing(&self, fugacity: f64) -> f64 {
        let kings = 1.0 / (1.0 / (fugacity * self.squares as f64) + 1.0 / self.bound as f64);
        (1.0 + kings / (1.0 + 8.0 * fugacity).sqrt()).sqrt().recip()
    }
}

impl Chain for Kings {
    fn fork(&self, seed: u64) -> Box<dyn Chain> {
        Box::new(Self { tosser: Tosser::new(seed), random: Random::new(!seed), ..self.clone() })
    }

    fn clear(&mut self) {
        self.planes.clear();
    }

    /// By bisection. The mean is held a little under `k`, since it could never come to the most.
    fn tune(&mut self, k: usize, clock: &mut Clock) -> Result<Setting, Error> {
        let (mut low, mut high) = (self.least_fugacity(), MOST_FUGACITY);
        loop {
            let middle = (low * high).sqrt().min(1.0 + MOST_RISE * low);
            let tolerance = self.spacing(middle) / 2.0;
            self.coin = Coin::near(middle, tolerance);
            if high < low * (1.0 + tolerance) {
                return Ok(self.coin.0);
            }
            let is_too_few = self.trial() < k as f64 - FEWEST_KINGS;
            *(if is_too_few { &mut low } else { &mut high }) = middle;
            clock.spend(2.0 * self.trial_sweeps() as f64 * self.sweep_seconds(self.coin))?;
        }
    }

    /// With a fair coin, every placement is as likely as any other.
    fn peak(&mut self) -> usize {
        self.coin = Coin::FAIR;
        self.trial() as usize
    }

    /// The error is least if a rung's sweeps go as its levels, times the relative deviation of their
    /// free squares, times the root of a king's stay. Of k kings these are the deviation of k, √(λ / k)
    /// and √(1 + λ).
    fn rungs(&self, top: Setting, _: &[Level]) -> Vec<Rung> {
        let rung = |coin: Coin| {
            let fugacity = coin.odds();
            let dwell = (fugacity * (1.0 + fugacity) / (1.0 + 8.0 * fugacity).sqrt()).sqrt();
            let least_sweeps = (LEAST_VISITS * RUNG_DEVIATIONS / self.spacing(fugacity)) as usize;
            Rung { setting: coin.0, dwell, least_sweeps, sweep_seconds: self.sweep_seconds(coin) }
        };
        // The top has no rung above to share its levels, so it stands twice.
        let mut rungs = vec![rung(Coin(top)); 2];
        let mut fugacity = Coin(top).odds();
        while fugacity > self.least_fugacity() {
            let spacing = self.spacing(fugacity);
            fugacity /= 1.0 + RUNG_DEVIATIONS * spacing;
            rungs.push(rung(Coin::near(fugacity, spacing / 2.0)));
        }
        rungs.reverse();
        rungs
    }

    fn enter(&mut self, setting: Setting) -> bool {
        self.coin = Coin(setting);
        true
    }

    fn sweep(&mut self, sweeps: usize, levels: &mut [Level]) {
        self.sweep_for_kings(sweeps, levels);
    }

    fn step(&mut self, setting: Setting, clock: &mut Clock) -> Result<usize, Error> {
        self.enter(setting);
        let sweeps = step_sweeps(self.coin);
        self.sweep_for_kings(sweeps, &mut []);
        clock.spend(sweeps as f64 * self.sweep_seconds(self.coin)).map(|()| sweeps)
    }

    /// Watched only when it has `k` kings, the chain is still a Markov chain, and its stationary
    /// distribution is uniform. A step has enough such sightings to outlast a king's stay.
    fn canonical_step(
        &mut self,
        k: usize,
        setting: Setting,
        clock: &mut Clock,
    ) -> Result<usize, Error> {
        self.enter(setting);
        let fugacity = self.coin.odds();
        let mut sightings = 1 + (fugacity * self.spacing(fugacity)) as usize;
        let mut sweeps = 0;
        while sightings > 0 {
            clock.spend(self.sweep_seconds(self.coin))?;
            sightings -= usize::from(self.sweep_for_kings(1, &mut []) == k as f64);
            sweeps += 1;
        }
        Ok(sweeps)
    }

    fn visit_pieces(&self, visit: &mut dyn FnMut(Square)) {
        self.planes.visit_kings(visit);
    }
}
