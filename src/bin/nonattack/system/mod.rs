//! What differs between systems, or lies below `std`.

mod allocator;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod calls;

pub use self::{
    allocator::{peak_memory, watch_memory},
    calls::*,
};

/// Makes the system's limits on memory and on the size of a file errors, where they would end the
/// program with a signal, and makes sure that no file is taken for a standard stream.
pub fn prepare() {
    calls::fill_closed_streams();
    allocator::cover_thread_stacks();
    calls::survive_file_size_limit();
}
