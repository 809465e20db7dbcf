//! Gathers the results of a method's jobs.

use std::sync::Mutex;

use super::{
    context::Run,
    method::{Jobs, Sink},
    passes,
    progress::Progress,
    record::{Job, Record},
};
use crate::engine::error::Error;

/// Jobs are batched up to about this time, so that a record or a lock costs little beside them.
pub const BATCH_SECONDS: f64 = 0.02;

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
    let stored = run.store.and_then(|store| store.results.get(&method.question()));
    let mut missing = Vec::new();
    for (at, job) in jobs.iter().enumerate() {
        match stored.and_then(|stored| stored.get(job)) {
            Some((words, _)) => keep(at, words)?,
            None => missing.push(at),
        }
    }
    let left = missing.len() as f64 / jobs.len() as f64;
    run.progress.advance(1.0 - left)?;
    let run = Run { store: stored.and(run.store), ..run.part(left) };
    work(method, &Vec::from_iter(missing.iter().map(|&at| jobs[at])), run, |at, words| {
        keep(missing[at], words)
    })?;
    Ok(results.into_inner().expect("no sink panics"))
}

/// Does some jobs, stores their results if the run has a store, and passes each on with its place.
pub fn work(
    method: &dyn Jobs,
    jobs: &[Job],
    run: Run,
    keep: impl Fn(usize, &[u64]) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    if jobs.is_empty() {
        return Ok(());
    }
    method.work(jobs, run, &|first, done, words| {
        let each = || words.chunks(words.len() / done.len());
        if let Some(store) = run.store {
            store.add(&Record {
                question: method.question(),
                results: done.iter().copied().zip(each().map(<[u64]>::to_vec)).collect(),
            })?;
        }
        (first..).zip(each()).try_for_each(|(at, words)| keep(at, words))
    })
}

/// The number of passes of this time to put in a batch, leaving several for each thread.
pub fn batch_len(passes: usize, seconds: f64, threads: usize) -> usize {
    ((BATCH_SECONDS / seconds) as usize).min(passes / (32 * threads)).max(1)
}

/// The error for results that contradict their spare prime or point.
pub fn failed_check(method: &dyn Jobs, run: Run) -> Error {
    let records =
        run.store.map(|store| format!(" in {}", store.pattern(&method.question()).display()));
    Error::Inconsistent {
        what: format!(
            "the results{} fail their check, so one is wrong",
            records.unwrap_or_default()
        ),
    }
}

/// Does jobs that each stand alone on a team of threads, in batches. Each thread has a `workspace`.
pub fn each<W>(
    jobs: &[Job],
    (threads, job_seconds): (usize, f64),
    run: Run,
    sink: Sink,
    workspace: impl Fn() -> W + Sync,
    job: impl Fn(&mut W, Job, Progress) -> Result<Vec<u64>, Error> + Sync,
) -> Result<(), Error> {
    let batch_len = batch_len(jobs.len(), job_seconds, threads);
    let progress = run.progress.part(1.0 / jobs.len() as f64);
    let batch = |workspace: &mut W, at: usize| {
        let batch = jobs.chunks(batch_len).nth(at).unwrap_or_default();
        let results: Result<Vec<Vec<u64>>, Error> =
            batch.iter().map(|&it| job(workspace, it, progress)).collect();
        sink(at * batch_len, batch, &results?.concat())
    };
    passes::run(threads, jobs.len().div_ceil(batch_len), workspace, batch).map(drop)
}
