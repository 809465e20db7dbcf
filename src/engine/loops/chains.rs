//! Follows the chains that gifts make, in whatever order they come.

use crate::engine::board::Square;

pub struct Chains {
    least: usize,
    /// For the person at either end of a chain: who is at the other end, and the people in it.
    ends: Vec<(usize, usize)>,
}

impl Chains {
    pub fn new(everyone: usize, least: usize) -> Self {
        Self { least, ends: vec![(0, 0); everyone] }
    }

    /// Adds the gift of this number, where 0 starts afresh. It is false if that closes a short loop.
    pub fn admit(&mut self, number: usize, (giver, receiver): Square) -> bool {
        if number == 0 {
            self.ends.iter_mut().enumerate().for_each(|(person, end)| *end = (person, 1));
        }
        let (first, before) = self.ends[giver];
        if first == receiver {
            return before >= self.least;
        }
        let (last, after) = self.ends[receiver];
        self.ends[first] = (last, before + after);
        self.ends[last] = (first, before + after);
        true
    }
}
