//! Runs independent passes on a team of threads.

use std::{
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use crate::engine::error::Error;

/// Runs `pass` for each number below `passes`, and returns the results in that order.
///
/// Each thread reuses one `workspace`. A helper that the system has no thread for is done without.
pub fn run<W, T: Send>(
    threads: usize,
    passes: usize,
    workspace: impl Fn() -> W + Sync,
    pass: impl Fn(&mut W, usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let next = AtomicUsize::new(0);
    let work = |mut workspace: W| -> Result<Vec<(usize, T)>, Error> {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < passes);
        std::iter::from_fn(claim)
            .map(|number| Ok((number, pass(&mut workspace, number)?)))
            .collect::<Result<_, _>>()
            .inspect_err(|_| next.store(passes, Ordering::Relaxed))
    };
    if threads.min(passes) <= 1 {
        let mut workspace = workspace();
        return (0..passes).map(|number| pass(&mut workspace, number)).collect();
    }
    let mut results = thread::scope(|scope| {
        let help = || work(workspace());
        let helpers: Vec<_> = (1..threads.min(passes))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
            .collect();
        let mut results = work(workspace())?;
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?);
        }
        Ok::<_, Error>(results)
    })?;
    results.sort_unstable_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// [`run`] for passes that need no workspace.
pub fn map<T: Send>(
    threads: usize,
    passes: usize,
    pass: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    run(threads, passes, || (), |(), number| pass(number))
}

/// Makes an array `len` copies of `value`, or fails where `resize` would abort the program.
pub fn refill<T: Clone>(array: &mut Vec<T>, len: usize, value: T) -> Result<(), Error> {
    array.clear();
    array.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    array.resize(len, value);
    Ok(())
}
