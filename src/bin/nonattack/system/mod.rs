//! What differs between systems, or lies below `std`.

mod allocator;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod calls;

pub use self::{
    allocator::{cover_thread_stacks, peak_memory, watch_memory},
    calls::*,
};
