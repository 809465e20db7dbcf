//! Memory that the system refuses, wherever it is asked for, is an error with status 2.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::{self, Write},
    panic, process,
};

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

// SAFETY: every call is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

/// A new thread maps a stack for signals past the allocator, and panics if it is refused.
pub fn cover_thread_stacks() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic.to_string().contains("alternative stack") { out_of_memory() } else { usual(panic) }
    }));
}

/// Allocates nothing.
#[cold]
fn out_of_memory() -> ! {
    let message = b"nonattack: the system is out of memory; lower --max-memory to what this \
                    machine has free, or use fewer --threads\n";
    let _nowhere_else_to_say_it = io::stderr().write_all(message);
    process::exit(2)
}
