//! Runs work that is written over any [`Ring`]: once under a modulus, or else once for each vector
//! of primes, on a team of threads.

use super::{context::Run, passes, progress::Progress};
use crate::engine::{
    arithmetic::{Modulo, Prime, Rebuilder, Residue, Residues, Ring, primes_needed, rebuild},
    cost::Step,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::{Budget, Modulus},
    simd::{Lanes, WithLanes},
};

/// The steps of a product modulo any number.
const MODULO_PRODUCTS: f64 = 1.5;

pub trait OverRings: Sync {
    fn run<R: Ring>(&self, ring: &R, progress: Progress) -> Result<Vec<R::Value>, Error>;
}

/// What one run over a ring takes.
#[derive(Clone, Copy, Default)]
pub struct RingWork {
    pub additions: f64,
    pub multiplications: f64,
    /// The most values that are held at once, and those that are returned.
    pub held: f64,
    pub results: f64,
    /// The rest of the time and memory, which do not depend on the ring.
    pub seconds: f64,
    pub bytes: f64,
}

#[derive(Clone, Copy)]
pub struct Rings {
    /// No result passes 2 to this power.
    pub bits: f64,
    pub modulus: Modulus,
    pub work: RingWork,
}

impl Rings {
    /// The threads to use, and the cost.
    pub fn schedule(&self, budget: &Budget) -> (usize, Estimate) {
        let RingWork { additions, multiplications, held, results, seconds, bytes } = self.work;
        if self.modulus.is_some() {
            let seconds = seconds
                + Step::Word.times(additions / 2.0)
                + Step::Product.times(multiplications * MODULO_PRODUCTS);
            let bytes = bytes + size_of::<u64>() as f64 * held + Count::OVERHEAD_BYTES * results;
            return (1, Estimate { seconds, bytes });
        }
        let primes = primes_needed(self.bits);
        let lanes = budget.simd().lanes();
        let pass = Estimate {
            seconds: seconds + Step::Word.times(additions) + Step::Product.times(multiplications),
            bytes: bytes + (held + results) * (lanes * size_of::<Residue>()) as f64,
        };
        let (threads, passes) = budget.share_out(primes.div_ceil(lanes) as f64, pass);
        let rebuilding = Rebuilder::seconds(primes, results);
        (threads, passes.plus(rebuilding, Rebuilder::bytes(primes, results)))
    }

    pub fn run(&self, work: &impl OverRings, run: Run) -> Result<Vec<Count>, Error> {
        if let Some(modulus) = self.modulus {
            let residues = work.run(&Modulo(modulus), run.progress)?;
            return Ok(residues.into_iter().map(Count::from).collect());
        }
        let primes: Vec<Prime> = Prime::descending().take(primes_needed(self.bits)).collect();
        let threads = self.schedule(run.budget).0;
        let simd = run.budget.simd();
        let residues =
            simd.with_lanes(Passes { work, primes: &primes, threads, progress: run.progress })?;
        Ok(rebuild(primes.into_iter().zip(residues), simd))
    }
}

struct Passes<'a, W> {
    work: &'a W,
    primes: &'a [Prime],
    threads: usize,
    progress: Progress<'a>,
}

impl<W: OverRings> WithLanes for Passes<'_, W> {
    /// The results modulo each prime.
    type Output = Result<Vec<Vec<Residue>>, Error>;

    fn with<V: Lanes>(self) -> Self::Output {
        let groups: Vec<&[Prime]> = self.primes.chunks(V::COUNT).collect();
        let pass = |at: usize| {
            let ring = Residues::<V>::new(|lane| groups[at][lane % groups[at].len()]);
            let mut values = self.work.run(&ring, self.progress.part(1.0 / groups.len() as f64))?;
            values.iter_mut().for_each(|value| *value = ring.plain(*value));
            let in_lane = |lane: usize| values.iter().map(|value| value.lane(lane)).collect();
            Ok((0..groups[at].len()).map(in_lane).collect::<Vec<Vec<Residue>>>())
        };
        Ok(passes::map(self.threads, groups.len(), &pass)?.into_iter().flatten().collect())
    }
}
