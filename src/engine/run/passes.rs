//! Runs independent passes on a team of threads.

use std::{
    panic,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use crate::engine::error::Error;

/// One thread's way to do a pass, with whatever it reuses between them.
pub type Worker<'a> = Box<dyn FnMut(usize) -> Result<(), Error> + 'a>;

/// Does each pass below `passes`, with a worker on each thread. A helper that the system has no
/// thread for is done without. Nothing here is generic, so that it is compiled once.
pub fn run<'a>(
    threads: usize,
    passes: usize,
    new_worker: &(dyn Fn() -> Worker<'a> + Sync),
) -> Result<(), Error> {
    let next = AtomicUsize::new(0);
    let work = || {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < passes);
        std::iter::from_fn(claim)
            .try_for_each(new_worker())
            .inspect_err(|_| next.store(passes, Ordering::Relaxed))
    };
    if threads.min(passes) <= 1 {
        return work();
    }
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(passes))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        work()?;
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        }
        Ok(())
    })
}

/// The result of each pass, in order.
pub fn map<T: Default + Send>(
    threads: usize,
    passes: usize,
    pass: &(dyn Fn(usize) -> Result<T, Error> + Sync),
) -> Result<Vec<T>, Error> {
    let results: Mutex<Vec<T>> = Mutex::new((0..passes).map(|_| T::default()).collect());
    run(threads, passes, &|| {
        Box::new(|at| {
            let result = pass(at)?;
            results.lock().expect("no pass panics")[at] = result;
            Ok(())
        })
    })?;
    Ok(results.into_inner().expect("no pass panics"))
}

/// Makes an array `len` copies of `value`, or fails where `resize` would abort the program.
pub fn refill<T: Clone>(array: &mut Vec<T>, len: usize, value: T) -> Result<(), Error> {
    array.clear();
    array.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    array.resize(len, value);
    Ok(())
}
