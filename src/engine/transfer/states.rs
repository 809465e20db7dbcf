//! The states of a frontier: strings of bits with no two neighbours set.

/// The kings on a frontier, as a bitmask.
pub type State = u64;

/// The kings in one row of the board, or its usable squares, as a bitmask of columns.
pub type RowMask = u64;

/// The states in the order of their indices, starting with `first`.
#[inline(always)]
pub fn states_from(first: State) -> impl Iterator<Item = State> {
    std::iter::successors(Some(first), |&state| Some(next_state(state)))
}

#[inline(always)]
pub fn next_state(state: State) -> State {
    let free = !(state >> 1);
    state.wrapping_sub(free) & free
}

/// The number of states of this many bits, which is also what the next bit is worth.
#[inline]
pub const fn state_count(bits: usize) -> usize {
    fibonacci(bits + 2)
}

#[inline]
pub const fn fibonacci(n: usize) -> usize {
    const NUMBERS: [usize; 64] = {
        let mut numbers = [1_usize; 64];
        let mut n = 2;
        numbers[0] = 0;
        while n < numbers.len() {
            numbers[n] = numbers[n - 1].saturating_add(numbers[n - 2]);
            n += 1;
        }
        numbers
    };
    NUMBERS[n]
}
