//! What a count may spend, and the choices that follow from it.

use std::{num::NonZeroUsize, sync::LazyLock, thread};

use super::estimate::Estimate;

/// Less work than this is done before a second thread has earned its start.
const WORTH_A_THREAD_SECONDS: f64 = 2e-3;

/// Memory left to the rest of the program when deciding how many threads fit.
const SPARE_BYTES: f64 = (4 << 20) as f64;

/// Asked of the system only by work that could use a second thread: it reads several files.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// 0 for every core.
    pub threads: usize,
    pub bytes: f64,
    pub seconds: f64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { threads: 0, bytes: (4_u64 << 30) as f64, seconds: 86_400.0 }
    }
}

impl Budget {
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
    pub fn share_out(&self, passes: usize, each: Estimate) -> (usize, Estimate) {
        let (mut threads, mut at_once) = (1, 1);
        if passes > 1 && passes as f64 * each.seconds > WORTH_A_THREAD_SECONDS {
            let allowed = if self.threads == 0 { *CORES } else { self.threads };
            let fitting = ((self.bytes - SPARE_BYTES) / each.bytes) as usize;
            threads = allowed.min(passes).min(fitting).max(1);
            at_once = threads.min(*CORES);
        }
        let seconds = passes.div_ceil(at_once) as f64 * each.seconds;
        (threads, Estimate { seconds, bytes: threads as f64 * each.bytes })
    }
}
