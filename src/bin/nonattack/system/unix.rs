//! Signals and process groups: the calls that `std` lacks.

use std::{
    ffi::c_int,
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::atomic::{AtomicI32, Ordering},
};

/// What to press to end the input on a terminal.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// SIGHUP, SIGINT, SIGQUIT and SIGTERM. These numbers are the same on every Unix.
const INTERRUPTS: [c_int; 4] = [1, 2, 3, 15];
const SIGKILL: c_int = 9;
const SIGXFSZ: c_int =
    if cfg!(any(target_os = "solaris", target_os = "illumos")) { 31 } else { 25 };
const SIGCHLD: c_int = if cfg!(any(target_os = "linux", target_os = "android")) {
    17
} else if cfg!(any(target_os = "solaris", target_os = "illumos")) {
    18
} else {
    20
};
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;

unsafe extern "C" {
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn raise(signal: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
}

// GCC's unwinder is linked in: to load it at each start, as Rust would, slows a lookup by a tenth.
// GNU ld reads it before the code that needs it, so it must be taken whole.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "+whole-archive,-bundle")]
unsafe extern "C" {
    fn mallopt(parameter: c_int, value: c_int) -> c_int;
}

/// The GNU allocator keeps what each thread frees, up to many times a small budget. This makes it
/// share one heap, and give large blocks back at once.
pub fn hold_only_what_is_used() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const M_MMAP_THRESHOLD: c_int = -3;
        const M_ARENA_MAX: c_int = -8;
        // SAFETY: it only sets two of the allocator's limits, before any thread starts.
        unsafe { (mallopt(M_ARENA_MAX, 1), mallopt(M_MMAP_THRESHOLD, 128 << 10)) };
    }
}

/// The interrupt that has come, or 0.
static INTERRUPT: AtomicI32 = AtomicI32::new(0);

extern "C" fn note_interrupt(signal: c_int) {
    INTERRUPT.store(signal, Ordering::Relaxed);
}

/// Runs work that watches [`is_interrupted`], and lets an interrupt take its course afterwards.
pub fn with_interrupts_deferred<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: a handler is either `note_interrupt`, which only stores to an atomic, or one that
    // `signal` returned.
    let handle = |interrupt, handler| unsafe { signal(interrupt, handler) };
    let before = INTERRUPTS.map(|interrupt| {
        let before = handle(interrupt, note_interrupt as extern "C" fn(c_int) as usize);
        if before == SIG_IGN {
            handle(interrupt, SIG_IGN);
        }
        before
    });
    let result = work();
    for (interrupt, handler) in INTERRUPTS.into_iter().zip(before) {
        handle(interrupt, handler);
    }
    if is_interrupted() {
        raise(INTERRUPT.load(Ordering::Relaxed));
    }
    result
}

pub fn is_interrupted() -> bool {
    INTERRUPT.load(Ordering::Relaxed) != 0
}

/// Gives the program a process group of its own, which its children inherit.
pub fn isolate(command: &mut Command) {
    command.process_group(0);
}

/// Ends an isolated program and all that it started.
pub fn end(child: &mut Child) {
    kill(-child.id().cast_signed(), SIGKILL);
    let _already_ended = child.kill();
}

/// A write past `ulimit -f` then fails like any other. Children would inherit an ignored signal,
/// but they do not inherit a handler.
pub fn survive_file_size_limit() {
    extern "C" fn carry_on(_: c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { signal(SIGXFSZ, carry_on as extern "C" fn(c_int) as usize) };
}

/// If the caller ignored SIGCHLD, the system would throw away how each child ended.
pub fn keep_exit_statuses() {
    // SAFETY: the default action runs no code.
    unsafe { signal(SIGCHLD, SIG_DFL) };
}
