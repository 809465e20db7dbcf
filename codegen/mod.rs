//! The generator of the built-in kings table.

mod dp;
mod emit;

const MAX_SIDE: usize = 10;
const MAX_KINGS: usize = 100;

/// The counts on one board, indexed by the number of kings.
type Counts = [u64; MAX_KINGS + 1];

/// The table, as the source of an array expression.
pub fn kings_table() -> String {
    let table: Vec<Counts> = (0..=MAX_SIDE).map(dp::kings).collect();
    emit::array(&table)
}
