//! A stable sort that is compiled once.
//!
//! `std` compiles a whole sort for each closure, and those would be a twentieth of a build. An inner loop
//! is still better off with its own.

use std::cmp::Ordering;

/// As `slice::sort_by_key`.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// As `slice::sort_by`.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = sorting_swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (at, other) in swaps.into_iter().enumerate() {
        items.swap(at, other);
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn sorting_swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| compare(a, b));
    for at in 0..len {
        // An item from an earlier place has been swapped away from it.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Dice;

    #[test]
    fn it_agrees_with_std() {
        let mut dice = Dice::new(5);
        for len in 0..200 {
            let mut items = Vec::from_iter((0..len).map(|at| (dice.below(20), at)));
            let mut expected = items.clone();
            expected.sort_by_key(|it| it.0);
            sort_by_key(&mut items, |it| it.0);
            assert_eq!(items, expected);
        }
    }
}
