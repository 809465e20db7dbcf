//! The ways to put kings in one row of a strip, and the gates that work on a score for each.

use std::collections::HashMap;

use super::gates::{Gates, Wire, Wiring};
use crate::engine::transfer::{state_count, states_from};

/// A set of a strip's columns.
pub type StripColumns = i32;

#[derive(Clone, Copy)]
pub struct RowPattern {
    pub columns: StripColumns,
    pub kings: i32,
    /// The numbers of the patterns in its left edge and in its right edge.
    pub edges: [u32; 2],
}

/// In rising order of their columns, so those of a narrower strip come first.
pub struct RowPatterns {
    pub width: usize,
    pub all: Vec<RowPattern>,
    /// How many patterns an edge has.
    pub in_edge: usize,
    /// For each pattern, the best of those that may stand in the row beside it.
    pub beside: Gates,
    /// For each pattern of the left edge and then of the right, the best of those that have it.
    pub by_edge: Gates,
}

/// The columns that some kings attack in the rows beside theirs.
#[inline(always)]
pub fn attacked(columns: StripColumns) -> StripColumns {
    columns | columns << 1 | columns >> 1
}

/// A pattern's place in the order: its columns are the digits of Zeckendorf's numeral.
fn number_of(mut columns: StripColumns) -> usize {
    let mut number = 0;
    while columns != 0 {
        number += state_count(columns.trailing_zeros() as usize);
        columns &= columns - 1;
    }
    number
}

impl RowPatterns {
    /// The edges are the first and the last `edge` columns.
    pub fn new(width: usize, edge: usize) -> Self {
        let sets =
            Vec::from_iter(states_from(0).take(state_count(width)).map(|it| it as StripColumns));
        let pattern = |&columns: &StripColumns| RowPattern {
            columns,
            kings: columns.count_ones() as i32,
            edges: [columns & ((1 << edge) - 1), columns >> (width - edge)]
                .map(|edge| number_of(edge) as u32),
        };
        let all: Vec<RowPattern> = sets.iter().map(pattern).collect();
        let in_edge = state_count(edge);
        Self { width, in_edge, beside: beside(&sets, width), by_edge: by_edge(&all, in_edge), all }
    }
}

fn by_edge(patterns: &[RowPattern], in_edge: usize) -> Gates {
    let mut groups = vec![Vec::new(); 2 * in_edge];
    for (number, &RowPattern { edges: [left, right], .. }) in patterns.iter().enumerate() {
        groups[left as usize].push(number);
        groups[in_edge + right as usize].push(number);
    }
    let mut wiring = Wiring::new(patterns.len());
    let outputs: Vec<Wire> = groups.into_iter().map(|group| wiring.greatest(group)).collect();
    wiring.finish(&outputs)
}

fn beside(sets: &[StripColumns], width: usize) -> Gates {
    let mut choices = Choices { wiring: Wiring::new(sets.len()), known: HashMap::new() };
    let free = |columns: StripColumns| !attacked(columns) & ((1 << width) - 1);
    let outputs: Vec<Wire> = sets.iter().map(|&set| choices.best(free(set), 0)).collect();
    choices.wiring.finish(&outputs)
}

/// Choosing one column at a time, most choices are shared: 12 columns take 1,148 gates, where
/// there are 5,461 pairs of patterns.
struct Choices {
    wiring: Wiring,
    known: HashMap<[StripColumns; 2], Wire>,
}

impl Choices {
    /// The best of the patterns that have the `chosen` columns, and any of the lower `free` ones.
    fn best(&mut self, free: StripColumns, chosen: StripColumns) -> Wire {
        let free = free & !attacked(chosen);
        let Some(column) = free.checked_ilog2() else { return number_of(chosen) };
        if let Some(&wire) = self.known.get(&[free, chosen]) {
            return wire;
        }
        let king = 1 << column;
        let either = [self.best(free ^ king, chosen), self.best(free ^ king, chosen | king)];
        let wire = self.wiring.gate(either, column as usize);
        self.known.insert([free, chosen], wire);
        wire
    }
}
