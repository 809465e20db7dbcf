//! Stand-ins for `array::from_fn`, `map` and `zip`, for inner loops.
//!
//! Those call functions that are not marked inline. The release profile does no link-time
//! optimisation, which would double the time of a build, so there they would stay calls.

/// The array of a function's values at 0, 1, 2 and so on.
#[inline(always)]
pub fn array_of<T: Copy, const N: usize>(mut value: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = [value(0); N];
    let mut at = 1;
    while at < N {
        array[at] = value(at);
        at += 1;
    }
    array
}

/// Visits the items of two slices side by side, as far as the shorter goes.
#[inline(always)]
pub fn side_by_side<T, U>(left: &mut [T], right: &[U], mut visit: impl FnMut(&mut T, &U)) {
    let len = left.len().min(right.len());
    let left = &mut left[..len];
    let right = &right[..len];
    for at in 0..len {
        visit(&mut left[at], &right[at]);
    }
}
