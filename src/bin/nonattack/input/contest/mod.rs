//! Reads judge input as it streams in: SGU 223 for kings, and POJ 1321 for rooks.

pub mod poj;

mod rows;
mod scanner;
pub mod sgu;

pub use self::scanner::Scanner;
