//! Sets of small numbers, as slices of words with the least number in the lowest bit.

use std::{iter, ops::Range};

/// The even numbers of a word.
pub const EVEN: u64 = 0x5555_5555_5555_5555;

/// The words that a set of numbers below `len` takes.
#[inline]
pub fn words(len: usize) -> usize {
    len.div_ceil(64)
}

/// The words of the set of those numbers below `len` for which `member` holds.
pub fn from_fn(len: usize, mut member: impl FnMut(usize) -> bool) -> impl Iterator<Item = u64> {
    (0..words(len)).map(move |word| {
        let start = 64 * word;
        (0..(len - start).min(64)).fold(0, |set, bit| set | u64::from(member(start + bit)) << bit)
    })
}

#[inline]
pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[inline]
pub fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The members, in rising order.
#[inline]
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
}

/// Removes from `unseen` the members of `set`, and yields those that were there.
pub fn take(unseen: &mut [u64], set: &[u64]) -> impl Iterator<Item = usize> {
    unseen.iter_mut().zip(set).enumerate().flat_map(|(at, (unseen, word))| {
        let found = *unseen & word;
        *unseen ^= found;
        ones(found).map(move |bit| 64 * at + bit)
    })
}

/// Removes from `unseen` the least member of `set` that is there.
#[inline]
pub fn take_first(unseen: &mut [u64], set: &[u64]) -> Option<usize> {
    let at = (0..unseen.len().min(set.len())).find(|&at| unseen[at] & set[at] != 0)?;
    let member = 64 * at + (unseen[at] & set[at]).trailing_zeros() as usize;
    flip(unseen, member);
    Some(member)
}

#[inline]
pub fn flip(set: &mut [u64], member: usize) {
    set[member / 64] ^= 1 << (member % 64);
}

/// The positions of a word's set bits, in rising order.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The members in a range of 1 to 64 numbers, moved down to start at 0.
#[inline]
pub fn extract(set: &[u64], range: &Range<usize>) -> u64 {
    let first = set[range.start / 64];
    let last = set[(range.end - 1) / 64];
    let both = u128::from(last) << 64 | u128::from(first);
    (both >> (range.start % 64)) as u64 & u64::MAX >> (64 - range.len())
}

/// Every other member of each run of neighbours, from its first: the most with no two side by side.
#[inline]
pub fn every_other(word: u64) -> u64 {
    let even_starts = word & !(word << 1) & EVEN;
    let even_runs = (word.wrapping_add(even_starts) ^ word) & word;
    word & !(even_runs ^ EVEN)
}

/// The most members of a set, given as its words, with no two side by side.
#[inline]
pub fn most_apart(words: impl Iterator<Item = u64>) -> usize {
    let mut members = 0;
    let mut beside_last = 0;
    for word in words {
        let taken = every_other(word & !beside_last);
        members += taken.count_ones() as usize;
        beside_last = taken >> 63;
    }
    members
}

/// Transposes a square of bits, by exchanging the off-diagonal quarters of ever smaller squares.
pub fn transpose(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for square in block.chunks_exact_mut(2 * half) {
            let (top, bottom) = square.split_at_mut(half);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let differing = (*top >> half ^ *bottom) & low_halves;
                *top ^= differing << half;
                *bottom ^= differing;
            }
        }
    }
}
