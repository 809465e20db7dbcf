//! Gathers the results of a method's jobs.

use std::sync::Mutex;

use super::{
    context::{Job, Run},
    method::{Jobs, Sink},
    passes,
    progress::Progress,
};
use crate::engine::{error::Error, estimate::Estimate};

/// Jobs are batched up to about this time, so that a record or a lock costs little beside them.
pub const BATCH_SECONDS: f64 = 0.02;

/// Each thread is left this many batches, so that the last to end keeps the others waiting little.
const BATCHES_FOR_A_THREAD: usize = 32;

/// Takes a job's place in a list, and its result.
type TakeResult<'a> = &'a (dyn Fn(usize, &[u64]) -> Result<(), Error> + Sync);

/// One thread's way to do a job, with whatever it reuses between them.
pub type JobWorker<'a> = Box<dyn FnMut(Job, Progress) -> Result<Vec<u64>, Error> + 'a>;

/// The words of every job's result, in the order of the jobs. Those that are stored are not redone.
pub fn results(method: &dyn Jobs, run: Run) -> Result<Vec<u64>, Error> {
    let jobs = method.jobs(run.budget.is_stored);
    let results = Mutex::new(Vec::new());
    let keep = |at: usize, words: &[u64]| {
        let mut results = results.lock().expect("no sink panics");
        if results.is_empty() {
            results.resize(words.len() * jobs.len(), 0);
        }
        let is_alike = results.len() == words.len() * jobs.len();
        is_alike
            .then(|| results[words.len() * at..][..words.len()].copy_from_slice(words))
            .ok_or_else(|| failed_check(method, run))
    };
    let stored = run.store.and_then(|store| store.results(&method.name()));
    let mut missing = Vec::new();
    for (at, job) in jobs.iter().enumerate() {
        match stored.and_then(|stored| stored.get(job)) {
            Some(words) => keep(at, words)?,
            None => missing.push(at),
        }
    }
    let left = missing.len() as f64 / jobs.len() as f64;
    run.progress.advance(1.0 - left)?;
    let run = Run { store: stored.and(run.store), ..run.part(left) };
    let undone: Vec<Job> = missing.iter().map(|&at| jobs[at]).collect();
    work(method, &undone, run, &|at, words| keep(missing[at], words))?;
    Ok(results.into_inner().expect("no sink panics"))
}

/// Does some jobs, stores their results if the run has a store, and passes each on with its place.
pub fn work(method: &dyn Jobs, jobs: &[Job], run: Run, keep: TakeResult) -> Result<(), Error> {
    if jobs.is_empty() {
        return Ok(());
    }
    method.work(jobs, run, &|first, done, words| {
        let each = || words.chunks(words.len() / done.len());
        if let Some(store) = run.store {
            let results = done.iter().copied().zip(each().map(<[u64]>::to_vec));
            store.add(&method.name(), results.collect())?;
        }
        (first..).zip(each()).try_for_each(|(at, words)| keep(at, words))
    })
}

/// The number of passes of this time to put in a batch, leaving several for each thread.
pub fn batch_len(passes: usize, seconds: f64, threads: usize) -> usize {
    ((BATCH_SECONDS / seconds) as usize).min(passes / (BATCHES_FOR_A_THREAD * threads)).max(1)
}

/// The error for results that contradict their spare prime or point.
pub fn failed_check(method: &dyn Jobs, run: Run) -> Error {
    let records = run.store.map(|store| format!(" in {}", store.pattern(&method.name()).display()));
    let records = records.unwrap_or_default();
    Error::Inconsistent { what: format!("the results{records} fail their check, so one is wrong") }
}

/// Does jobs that each stand alone and `cost` the same, on a team of threads and in batches.
pub fn each<'a>(
    jobs: &[Job],
    cost: Estimate,
    run: Run,
    sink: Sink,
    new_worker: &(dyn Fn() -> JobWorker<'a> + Sync),
) -> Result<(), Error> {
    let (threads, _) = run.budget.share_out(jobs.len() as f64, cost);
    let batch_len = batch_len(jobs.len(), cost.seconds, threads);
    let batches: Vec<&[Job]> = jobs.chunks(batch_len).collect();
    let progress = run.progress.part(1.0 / jobs.len() as f64);
    passes::run(threads, batches.len(), &|| {
        let mut worker = new_worker();
        let batches = &batches;
        Box::new(move |at| {
            let mut words = Vec::new();
            for &job in batches[at] {
                words.extend(worker(job, progress)?);
            }
            sink(at * batch_len, batches[at], &words)
        })
    })
}
