//! Memory that the system refuses, wherever it is asked for, is an error with status 2. The memory
//! that is taken can also be watched.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::{self, Write},
    panic, process,
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

/// What the system's allocator adds to a block.
const BLOCK_OVERHEAD: usize = 24;

/// Since [`watch_memory`]: the bytes that are held, and the most that have been.
static IS_WATCHED: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

// SAFETY: every call is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) }, layout.size() + BLOCK_OVERHEAD, 0)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size() + BLOCK_OVERHEAD, 0)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) }, size, layout.size())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(0, layout.size() + BLOCK_OVERHEAD);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, taken: usize, freed: usize) -> *mut u8 {
    record(taken, freed);
    if block.is_null() { out_of_memory() } else { block }
}

#[inline]
fn record(taken: usize, freed: usize) {
    if IS_WATCHED.load(Relaxed) {
        let change = taken.wrapping_sub(freed).cast_signed();
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed).saturating_add(change), Relaxed);
    }
}

pub fn watch_memory() {
    IS_WATCHED.store(true, Relaxed);
}

/// The most bytes that have been held at once since [`watch_memory`].
pub fn peak_memory() -> u64 {
    PEAK.load(Relaxed) as u64
}

/// A new thread maps a stack for signals past the allocator, and panics if it is refused.
pub fn cover_thread_stacks() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic.to_string().contains("alternative stack") { out_of_memory() } else { usual(panic) }
    }));
}

/// Allocates nothing. It holds stderr to the end, so that of many threads only one reports.
#[cold]
fn out_of_memory() -> ! {
    let message = b"nonattack: the system is out of memory; lower --max-memory to what this \
                    machine has free, or use fewer --threads\n";
    let mut stderr = io::stderr().lock();
    let _nowhere_else_to_say_it = stderr.write_all(message);
    process::exit(2)
}
