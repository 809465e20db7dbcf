//! What a count may spend, and the choices that follow from it.

use std::{fmt::Display, num::NonZeroUsize, sync::LazyLock, thread};

use crate::engine::{error::Error, estimate::Estimate, simd::Simd};

/// Less work than this is done before a second thread has earned its start.
const WORTH_A_THREAD_SECONDS: f64 = 2e-3;

/// Memory left to the rest of the program when deciding how many threads fit.
const SPARE_BYTES: f64 = (4 << 20) as f64;

/// Asked of the system only by work that could use a second thread: it reads several files.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// No budget admits more: it is past what any method is built for.
const CENTURY_SECONDS: f64 = 3.15e9;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// 0 for every core.
    pub threads: usize,
    pub bytes: f64,
    pub seconds: f64,
    /// The cores and the vectors, if they are not this machine's.
    pub machine: Option<(usize, Simd)>,
    /// Whether results are stored, and so must carry a check.
    pub is_stored: bool,
}

impl Default for Budget {
    fn default() -> Self {
        let bytes = (4_u64 << 30) as f64;
        Self { threads: 0, bytes, seconds: 86_400.0, machine: None, is_stored: false }
    }
}

impl Budget {
    /// These budgets on one agreed machine, for a choice that must be the same everywhere.
    pub fn anywhere(&self) -> Self {
        Self { threads: 0, machine: Some((2, Simd::Avx2)), ..*self }
    }

    /// Planning works on one thread, so it takes the same share of the effort on any machine.
    pub fn for_planning() -> Self {
        Self { threads: 1, ..Self::default() }
    }

    pub fn simd(&self) -> Simd {
        self.machine.map_or_else(Simd::widest, |(_, simd)| simd)
    }

    /// Refuses a method whose estimate passes a budget.
    pub fn admit(&self, estimate: Estimate, method: &dyn Display) -> Result<(), Error> {
        let over_time = estimate.seconds > self.seconds.min(CENTURY_SECONDS);
        let over_memory = estimate.bytes > self.bytes;
        if !over_time && !over_memory {
            return Ok(());
        }
        let method = method.to_string();
        Err(Error::OverBudget { estimate, method, over_time, over_memory, is_outgrown: false })
    }

    pub fn admits(&self, estimate: Estimate) -> bool {
        self.admit(estimate, &"").is_ok()
    }

    /// The time that a better plan must beat: an estimate's own, unless it does not fit in memory.
    pub fn time_to_beat(&self, estimate: Estimate) -> f64 {
        if estimate.bytes <= self.bytes { estimate.seconds } else { f64::INFINITY }
    }

    /// Whether to choose `this` over `other`: the quicker of two that fit, or else the one that
    /// needs the budgets raised least.
    pub fn prefers(&self, this: Estimate, other: Estimate) -> bool {
        let rank = |estimate: Estimate| {
            let excess = (estimate.seconds / self.seconds).max(estimate.bytes / self.bytes);
            (excess.max(1.0), estimate.seconds)
        };
        rank(this) < rank(other)
    }

    /// The threads to use for independent passes that cost `each`, and the cost of them all.
    pub fn share_out(&self, passes: f64, each: Estimate) -> (usize, Estimate) {
        let mut threads = 1;
        let mut at_once = 1;
        if passes > 1.0 && passes * each.seconds > WORTH_A_THREAD_SECONDS {
            let cores = self.machine.map_or_else(|| *CORES, |(cores, _)| cores);
            let allowed = if self.threads == 0 { cores } else { self.threads };
            let fitting = ((self.bytes - SPARE_BYTES) / each.bytes) as usize;
            threads = allowed.min(passes as usize).min(fitting).max(1);
            at_once = threads.min(cores);
        }
        let seconds = (passes / at_once as f64).ceil() * each.seconds;
        (threads, Estimate { seconds, bytes: threads as f64 * each.bytes })
    }
}
