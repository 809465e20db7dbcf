//! Gathers the results of a method's jobs.

use std::sync::Mutex;

use super::{
    context::Run,
    method::{Job, Jobs, Sink},
    passes,
    progress::Progress,
};
use crate::engine::error::Error;

/// Jobs are batched up to about this time, so that a record or a lock costs little beside them.
pub const BATCH_SECONDS: f64 = 0.02;

/// The words of every job's result, in the order of the jobs.
pub fn results(method: &dyn Jobs, run: Run) -> Result<Vec<u64>, Error> {
    let (jobs, results) = (method.jobs(false), Mutex::new(Vec::new()));
    method.work(&jobs, run, &|first, done, words| {
        let (mut results, width) =
            (results.lock().expect("no sink panics"), words.len() / done.len());
        results.resize(width * jobs.len(), 0);
        results[width * first..][..words.len()].copy_from_slice(words);
        Ok(())
    })?;
    Ok(results.into_inner().expect("no sink panics"))
}

/// The number of passes of this time to put in a batch, leaving several for each thread.
pub fn batch_len(passes: usize, seconds: f64, threads: usize) -> usize {
    ((BATCH_SECONDS / seconds) as usize).min(passes / (32 * threads)).max(1)
}

/// The error for results that contradict their spare prime or point.
pub fn failed_check(_: &dyn Jobs) -> Error {
    Error::Inconsistent { what: "the results fail their check".into() }
}

/// Does jobs that each stand alone on a team of threads, in batches.
pub fn each(
    jobs: &[Job],
    (threads, job_seconds): (usize, f64),
    run: Run,
    sink: Sink,

    job: impl Fn(Job, Progress) -> Result<Vec<u64>, Error> + Sync,
) -> Result<(), Error> {
    let (batch_len, progress) =
        (batch_len(jobs.len(), job_seconds, threads), run.progress.part(1.0 / jobs.len() as f64));
    let batch = |at: usize| {
        let batch = jobs.chunks(batch_len).nth(at).unwrap_or_default();
        let results: Result<Vec<Vec<u64>>, Error> =
            batch.iter().map(|&it| job(it, progress)).collect();
        sink(at * batch_len, batch, &results?.concat())
    };
    passes::map(threads, jobs.len().div_ceil(batch_len), batch).map(drop)
}
