//! Formats, files and progress.

pub mod console;
pub mod counts;
pub mod file;
pub mod progress;
