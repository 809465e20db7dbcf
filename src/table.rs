//! The kings table that the build script computes.

static TABLE: [[u64; 101]; 11] = include!(concat!(env!("OUT_DIR"), "/kings_table.rs"));

/// `KINGS[n][k]` counts the ways to place `k` non-attacking kings on an `n` × `n` board, for
/// `n` ≤ 10 and `k` ≤ 100.
///
/// It refers to a static, so a program stores the table once however often it is named.
///
/// ```
/// const FOUR_ON_FOUR: u64 = nonattack::KINGS[4][4];
/// assert_eq!(FOUR_ON_FOUR, 79);
/// ```
pub const KINGS: &[[u64; 101]; 11] = &TABLE;

/// Looks up the ways to place `k` non-attacking kings on an `n` × `n` board.
///
/// It is `None` only for `n` > 10. More kings than fit gives `Some(0)`.
///
/// ```
/// use nonattack::kings;
///
/// assert_eq!(kings(3, 2), Some(16));
/// assert_eq!(kings(3, 5000), Some(0));
/// assert_eq!(kings(11, 2), None);
/// ```
#[must_use]
pub const fn kings(n: usize, k: usize) -> Option<u64> {
    if n >= KINGS.len() {
        None
    } else if k >= KINGS[n].len() {
        Some(0)
    } else {
        Some(KINGS[n][k])
    }
}
