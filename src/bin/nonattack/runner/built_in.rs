//! What is compiled in: the table, and the version that made it.

use std::num::NonZeroU64;

use nonattack::KINGS;

/// The built-in counts for a side, up to the last that is not 0.
pub fn built_in_row(n: usize) -> Option<&'static [u64]> {
    KINGS.get(n).and_then(|row| row.split(|&count| count == 0).next())
}

pub fn reduced(count: u64, modulus: Option<NonZeroU64>) -> u64 {
    modulus.map_or(count, |modulus| count % modulus)
}

pub const VERSION: &str = concat!("nonattack ", env!("CARGO_PKG_VERSION"));
