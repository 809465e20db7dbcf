//! Kings. Nothing here reads the built-in table or shares code with its generator.

mod bound;
mod parts;
mod planner;
mod sweep;
#[cfg(test)]
mod tests;
mod windows;

pub use self::planner::plan;
