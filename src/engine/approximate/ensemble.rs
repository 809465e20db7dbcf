//! Independent chains at k pieces, and the burn-in that shows them to have mixed.
//!
//! Crowded kings fall into phases that no chain passes between, so chains that share a start prove
//! nothing by agreeing. Here no two do. Most anneal from the empty board, and fall into whichever
//! phase they may. The others begin at the dense starts, which hold each phase that a board is known
//! to have, however seldom annealing finds it.
//!
//! The burn-in is a series of windows, each twice as long as the last. It ends with the first in
//! which the chains pass both tests, of [`occupancy`] and of [`overlap`]. That window's length
//! bounds the mixing time.

use std::sync::{Mutex, MutexGuard};

use super::{
    chain::{Chain, Setting},
    clock::{Clock, Deadline, OUT_OF_TIME},
    occupancy::{self, Occupancy},
    overlap::{self, Snapshot},
    sites::Sites,
    start::Start,
    task::Task,
};
use crate::engine::{
    arithmetic::Random, cost::Step, error::Error, estimate::Estimate, question::Budget, run::passes,
};

/// Enough to know a standard error within an eighth.
pub const CHAINS: usize = 32;

/// The samples of a window. Independent ones give an R-hat of 1.008, and about 1.025 on the worst of
/// a million sites, so fewer would never pass.
pub const SAMPLES: usize = 64;

/// The overlap is tested this many times in a window, each at a lag of one such part of it.
const LAGS: usize = 8;

/// Placements count as independent half a window apart. That is four lags, at one of which no
/// correlation showed, and about ten autocorrelation times of the slowest site.
const DECORRELATION_SAMPLES: usize = SAMPLES / 2;

/// A canonical step of kings may end after one sweep, however long such steps are on average. Fewer
/// than half do, so the chance that all of these do is too small to show.
pub const LEAST_DECORRELATION_STEPS: usize = 16;

/// Annealing takes a step at each of about this many settings: as long as the first window.
const ANNEALING_STEPS: usize = SAMPLES;

/// To note where a piece is, as timed on a hall of side 100.
const PIECE_WORDS: f64 = 5.0;

/// For each site and chain: its occupancy, and a bit in each snapshot.
const SITE_BYTES: f64 = size_of::<u32>() as f64 + (LAGS + 1) as f64 / 8.0;

pub const NOT_MIXED: Error = Error::Unsure {
    cause: "Markov chains from different starts stay apart, as they do where crowded pieces fall into phases",
};

/// A chain, and what it has seen since it was last told to forget.
pub struct Member {
    pub chain: Box<dyn Chain>,
    pub occupancy: Occupancy,
    history: Vec<Snapshot>,
}

pub struct Ensemble {
    members: Vec<Mutex<Member>>,
    pub sites: Sites,
    k: usize,
    setting: Setting,
    threads: usize,
    /// The canonical steps after which a chain is independent of its past.
    pub decorrelation_steps: usize,
    /// The estimated time of a canonical step, as it has come out.
    pub step_seconds: f64,
}

/// What each member is to do. It gives the Monte Carlo time that this took, if that matters.
pub type Work<'a> = &'a (dyn Fn(&mut Member, &mut Clock) -> Result<usize, Error> + Sync);

pub fn sampling_seconds(k: usize) -> f64 {
    Step::Word.times(k as f64 * PIECE_WORDS)
}

/// The cost of some `passes` by the chains of an ensemble, each of these seconds.
pub fn cost(task: &Task, k: usize, passes: f64, seconds: f64, budget: &Budget) -> Estimate {
    let costs = task.costs(k);
    let at_once = passes.min(CHAINS as f64);
    let (_, each) = budget.share_out(at_once, Estimate { seconds, bytes: 1.0 });
    let bytes = costs.shared_bytes
        + (CHAINS + Start::MOST_CHAINS) as f64 * costs.own_bytes
        + (CHAINS * task.board.squares()) as f64 * SITE_BYTES
        + task.board.area() as f64;
    Estimate { seconds: each.seconds * passes / at_once, bytes }
}

/// The cost of a burn-in that ends with its first window.
pub fn least_burn_in(task: &Task, k: usize, budget: &Budget) -> Estimate {
    let costs = task.costs(k);
    let seconds = (ANNEALING_STEPS + SAMPLES) as f64 * costs.step_seconds
        + SAMPLES as f64 * sampling_seconds(k)
        + 2.0 * costs.canonical_step_seconds;
    cost(task, k, CHAINS as f64, seconds, budget)
}

impl Ensemble {
    /// Chains that have mixed, each at a placement of `k` pieces. The clock can make it fail, but
    /// the seed alone decides where they are.
    pub fn burnt_in(
        start: &Start,
        k: usize,
        seed: u64,
        deadline: &Deadline,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut ensemble = Self::overdispersed(start, k, seed, deadline, budget)?;
        let sample_time = ensemble.burn_in(deadline)?;
        // The first canonical step is longer than most, as a wait for a bus is.
        ensemble.advance(CHAINS, 1, deadline)?;
        let (time, seconds) = ensemble.advance(CHAINS, 1, deadline)?;
        let steps = (DECORRELATION_SAMPLES * sample_time).div_ceil(time);
        ensemble.decorrelation_steps = steps.max(LEAST_DECORRELATION_STEPS);
        ensemble.step_seconds = seconds / CHAINS as f64;
        Ok(ensemble)
    }

    fn overdispersed(
        start: &Start,
        k: usize,
        seed: u64,
        deadline: &Deadline,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let random = &mut Random::new(seed);
        let setting = start.densest().fork(random.word()).tune(k, &mut deadline.clock())?;
        let sites = Sites::of(&start.board);
        let annealed = CHAINS - start.chains.len();
        let member = |at: usize| {
            let chain = start.chains[at.saturating_sub(annealed)].fork(random.word());
            Mutex::new(Member { chain, occupancy: Occupancy::new(&sites), history: Vec::new() })
        };
        let members = (0..CHAINS).map(member).collect();
        let (threads, _) = budget.share_out(CHAINS as f64, Estimate { seconds: 1.0, bytes: 1.0 });
        let ensemble =
            Self { members, sites, k, setting, threads, decorrelation_steps: 0, step_seconds: 0.0 };
        let rungs = start.densest().rungs(setting, &[]);
        ensemble.each(annealed, deadline, &|Member { chain, .. }, clock| {
            chain.clear();
            let mut schedule = rungs.iter().step_by(rungs.len().div_ceil(ANNEALING_STEPS));
            schedule.try_fold(0, |_, rung| chain.step(rung.setting, clock))
        })?;
        Ok(ensemble)
    }

    /// Returns the Monte Carlo time from one sample of the last window to the next, over all chains.
    fn burn_in(&self, deadline: &Deadline) -> Result<usize, Error> {
        let mut steps = 1;
        loop {
            let seconds_before = deadline.seconds_left();
            let window = self.each(CHAINS, deadline, &|it, clock| self.window(it, steps, clock));
            let (time, _) =
                window.map_err(|it| if it == OUT_OF_TIME && steps > 1 { NOT_MIXED } else { it })?;
            if self.occupancies(&occupancy::agree) && !self.is_correlated() {
                return Ok(time / SAMPLES);
            }
            let seconds = seconds_before - deadline.seconds_left();
            if seconds > deadline.seconds_left() {
                return Err(NOT_MIXED);
            }
            steps *= 2;
        }
    }

    /// One member's part of a window, with so many `steps` to a sample.
    fn window(&self, member: &mut Member, steps: usize, clock: &mut Clock) -> Result<usize, Error> {
        let Member { chain, occupancy, history } = member;
        *occupancy = Occupancy::new(&self.sites);
        *history = vec![Snapshot::of(&**chain, &self.sites)];
        let mut time = 0;
        for sample in 1..=SAMPLES {
            for _ in 0..steps {
                time += chain.step(self.setting, clock)?;
            }
            occupancy.sample(&**chain, &self.sites);
            clock.spend(sampling_seconds(self.k))?;
            if sample % (SAMPLES / LAGS) == 0 {
                history.push(Snapshot::of(&**chain, &self.sites));
            }
        }
        Ok(time)
    }

    fn is_correlated(&self) -> bool {
        let members = self.all();
        overlap::is_correlated(&Vec::from_iter(members.iter().map(|it| &it.history[..])))
    }

    /// Looks at what all the chains have sampled.
    pub fn occupancies<T>(&self, look: &dyn Fn(&[&Occupancy]) -> T) -> T {
        let members = self.all();
        look(&Vec::from_iter(members.iter().map(|it| &it.occupancy)))
    }

    /// Takes the first `chains` some canonical steps on. It returns as [`Ensemble::each`] does.
    pub fn advance(
        &self,
        chains: usize,
        steps: usize,
        deadline: &Deadline,
    ) -> Result<(usize, f64), Error> {
        self.each(chains, deadline, &|member, clock| {
            (0..steps).try_fold(0, |time, _| Ok(time + self.canonical_step(member, clock)?))
        })
    }

    pub fn canonical_step(&self, member: &mut Member, clock: &mut Clock) -> Result<usize, Error> {
        member.chain.canonical_step(self.k, self.setting, clock)
    }

    /// Sets the first `chains` to work. Returns their Monte Carlo time and their estimated seconds.
    pub fn each(
        &self,
        chains: usize,
        deadline: &Deadline,
        work: Work,
    ) -> Result<(usize, f64), Error> {
        let spent = passes::map(self.threads, chains, &|at| {
            let mut clock = deadline.clock();
            Ok((work(&mut self.member(at), &mut clock)?, clock.spent))
        })?;
        Ok(spent.iter().fold((0, 0.0), |all, own| (all.0 + own.0, all.1 + own.1)))
    }

    pub fn member(&self, at: usize) -> MutexGuard<'_, Member> {
        self.members[at].lock().expect("no chain panics")
    }

    fn all(&self) -> Vec<MutexGuard<'_, Member>> {
        (0..CHAINS).map(|at| self.member(at)).collect()
    }
}
