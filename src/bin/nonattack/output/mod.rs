//! Formats, files and progress.

pub mod approximations;
pub mod console;
pub mod counts;
pub mod estimate;
pub mod file;
pub mod folder;
pub mod listing;
mod map;
pub mod names;
pub mod odds;
mod padded;
pub mod progress;
pub mod shortage;
pub mod units;
