//! Signals and process groups: the calls that `std` lacks.

use std::{
    ffi::c_int,
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::atomic::{AtomicBool, AtomicI32, Ordering},
};

/// What to press to end the input on a terminal.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// SIGHUP, SIGINT, SIGQUIT and SIGTERM, whose numbers are the same on every Unix, and Ctrl-Z.
const DEFERRED: [c_int; 5] = [1, 2, 3, 15, SIGTSTP];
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
const SIGTSTP: c_int = if cfg!(any(target_os = "linux", target_os = "android")) {
    20
} else if cfg!(any(target_os = "solaris", target_os = "illumos")) {
    24
} else {
    18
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

/// Whether Ctrl-Z has been pressed, and has not taken its course.
static IS_SUSPENDING: AtomicBool = AtomicBool::new(false);

extern "C" fn note_signal(signal: c_int) {
    match signal {
        SIGTSTP => IS_SUSPENDING.store(true, Ordering::Relaxed),
        _ => INTERRUPT.store(signal, Ordering::Relaxed),
    }
}

/// Sets what a signal does, and returns what it did.
fn handle(number: c_int, handler: usize) -> usize {
    // SAFETY: a handler is the default, or `note_signal`, which only stores to an atomic, or one
    // that `signal` returned.
    unsafe { signal(number, handler) }
}

/// Runs work that watches [`is_interrupted`] and [`is_suspending`], and lets those signals take
/// their course afterwards.
pub fn with_interrupts_deferred<T>(work: impl FnOnce() -> T) -> T {
    let before = DEFERRED.map(|number| {
        let before = handle(number, note_signal as extern "C" fn(c_int) as usize);
        if before == SIG_IGN {
            handle(number, SIG_IGN);
        }
        before
    });
    let result = work();
    suspend();
    for (number, handler) in DEFERRED.into_iter().zip(before) {
        handle(number, handler);
    }
    if is_interrupted() {
        raise(INTERRUPT.load(Ordering::Relaxed));
    }
    result
}

pub fn is_suspending() -> bool {
    IS_SUSPENDING.load(Ordering::Relaxed)
}

/// Lets a Ctrl-Z take its course, if there was one. It returns once this process is continued.
pub fn suspend() {
    if IS_SUSPENDING.swap(false, Ordering::Relaxed) {
        let deferring = handle(SIGTSTP, SIG_DFL);
        raise(SIGTSTP);
        handle(SIGTSTP, deferring);
    }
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
