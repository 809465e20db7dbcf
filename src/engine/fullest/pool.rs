//! Bundles that threads take and put back. Fresh memory is slow to touch, so they are used again.

use std::sync::Mutex;

use super::{kernel::Bundle, patterns::RowPatterns};
use crate::engine::simd::Simd;

pub struct Pool<'a> {
    patterns: &'a RowPatterns,
    rows: usize,
    simd: Simd,
    spare: Mutex<Vec<Bundle<'a>>>,
}

impl<'a> Pool<'a> {
    pub fn new(patterns: &'a RowPatterns, rows: usize, simd: Simd) -> Self {
        Self { patterns, rows, simd, spare: Mutex::default() }
    }

    /// A bundle, which may still have the holes and bonuses of its last use.
    pub fn take(&self) -> Bundle<'a> {
        let spare = self.spare.lock().expect("no pass panics").pop();
        spare.unwrap_or_else(|| Bundle::new(self.patterns, self.rows, self.simd))
    }

    pub fn put_back(&self, bundle: Bundle<'a>) {
        self.spare.lock().expect("no pass panics").push(bundle);
    }
}
