//! A chain whose faults are known, for the safeguards to find.
//!
//! Its board has two rows, and each column has one piece. A step tosses a coin for each piece's row,
//! and the first few coins lean towards the chain's phase.

use crate::{
    engine::{
        approximate::{
            chain::{Chain, Level, Rung, Setting},
            clock::Clock,
            start::Start,
        },
        arithmetic::Random,
        board::Square,
        error::Error,
    },
    support::full,
};

#[derive(Clone)]
pub struct Toy {
    pub columns: usize,
    /// How many coins lean, and their chance to show the phase.
    pub leaning: usize,
    pub loyalty: f64,
    /// The chance that a step draws the phase afresh, for so many steps of a chain's life.
    pub mobility: f64,
    pub mobile_steps: usize,
    /// Whether annealing finds either phase, or only the one that the dense start is not in.
    pub anneals_to_either: bool,
    /// How many times too many free squares a chain from the dense start sees.
    pub hysteresis: f64,
    /// Whether half of its canonical steps go nowhere and the others go far, as those of kings do.
    pub is_uneven: bool,
    pub state: State,
}

#[derive(Clone)]
pub struct State {
    random: Random,
    phase: bool,
    rows: Vec<bool>,
    steps: usize,
    is_annealed: bool,
    level: usize,
}

impl Toy {
    /// With no fault.
    pub fn new(columns: usize) -> Self {
        let rows = vec![false; columns];
        Self {
            columns,
            leaning: 1,
            loyalty: 1.0,
            mobility: 1.0,
            mobile_steps: usize::MAX,
            anneals_to_either: true,
            hysteresis: 1.0,
            is_uneven: false,
            state: State {
                random: Random::new(0),
                phase: true,
                rows,
                steps: 0,
                is_annealed: false,
                level: 0,
            },
        }
    }

    pub fn start(&self) -> Start {
        let (pieces, board) = (self.columns, full(2, self.columns));
        Start { chains: vec![self.fork(0)], pieces, at_most: pieces, board }
    }
}

impl Chain for Toy {
    fn fork(&self, seed: u64) -> Box<dyn Chain> {
        let state = State { random: Random::new(seed), ..self.state.clone() };
        Box::new(Self { state, ..self.clone() })
    }

    fn clear(&mut self) {
        self.state.is_annealed = true;
        self.state.phase = self.anneals_to_either && self.state.random.below(2) == 0;
    }

    fn tune(&mut self, k: usize, _: &mut Clock) -> Result<Setting, Error> {
        Ok(k as Setting)
    }

    fn peak(&mut self) -> usize {
        self.columns
    }

    fn rungs(&self, top: Setting, _: &[Level]) -> Vec<Rung> {
        let rung = |setting| Rung { setting, dwell: 1.0, least_sweeps: 1, sweep_seconds: 1e-6 };
        (0..=top).map(rung).collect()
    }

    fn enter(&mut self, setting: Setting) -> bool {
        self.state.level = setting as usize;
        true
    }

    fn sweep(&mut self, sweeps: usize, levels: &mut [Level]) {
        let State { level, is_annealed, .. } = self.state;
        let free =
            (2 * (self.columns - level)) as f64 * if is_annealed { 1.0 } else { self.hysteresis };
        let visits = sweeps as f64;
        if let Some(seen) = levels.get_mut(level) {
            seen.add(Level { free: free * visits, held: level as f64 * visits, visits });
        }
    }

    fn step(&mut self, _: Setting, clock: &mut Clock) -> Result<usize, Error> {
        let State { random, phase, rows, steps, .. } = &mut self.state;
        *steps += 1;
        if *steps <= self.mobile_steps && random.fraction() < self.mobility {
            *phase = random.below(2) == 0;
        }
        for (column, row) in rows.iter_mut().enumerate() {
            let loyalty = if column < self.leaning { self.loyalty } else { 0.5 };
            *row = *phase == (random.fraction() < loyalty);
        }
        clock.spend(1e-8 * self.columns as f64).map(|()| 1)
    }

    fn canonical_step(
        &mut self,
        _: usize,
        setting: Setting,
        clock: &mut Clock,
    ) -> Result<usize, Error> {
        match self.is_uneven.then(|| self.state.random.below(2)) {
            None => self.step(setting, clock),
            Some(0) => Ok(1),
            Some(_) => self.step(setting, clock).map(|_| 1000),
        }
    }

    fn visit_pieces(&self, visit: &mut dyn FnMut(Square)) {
        (0..self.columns).for_each(|column| visit((self.state.rows[column].into(), column)));
    }
}
