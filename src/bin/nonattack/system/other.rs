//! Where there are no process groups, a time limit ends the program itself. The console sends
//! Ctrl-C to its children too.

use std::process::{Child, Command};

/// What to press to end the input on a terminal.
pub const END_OF_INPUT: &str = "Ctrl-Z and then Enter";

pub fn with_interrupts_deferred<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub fn is_interrupted() -> bool {
    false
}

pub fn is_suspending() -> bool {
    false
}

pub fn suspend() {}

pub fn isolate(_: &mut Command) {}

pub fn end(child: &mut Child) {
    let _already_ended = child.kill();
}

pub fn survive_file_size_limit() {}

pub fn keep_exit_statuses() {}

pub fn hold_only_what_is_used() {}
