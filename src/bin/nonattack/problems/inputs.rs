//! Legal inputs that are hard to pass by luck. A seed fixes them.

use nonattack::{KINGS, Piece};

use super::{Dice, RookCase, Setting, Test};

/// Judges take no more files than this.
const MOST_FILES: usize = 40;

/// The cases in a random file, and the random files among the chosen ones.
const RANDOM_CASES: usize = 8;
const RANDOM_FILES: usize = 12;

/// The further random files that a check has time for.
const MORE_RANDOM_FILES: usize = 80;

/// Whether a square is usable, from the side, the row and the column.
type Outline = fn(usize, usize, usize) -> bool;

const OUTLINES: [Outline; 6] = [
    |_, row, column| row == column,
    |side, row, column| row + column + 1 == side,
    |_, row, column| row == 0 || column == 0,
    |side, row, column| row + 1 == side || column + 1 == side,
    |_, row, column| column <= row,
    |_, row, column| (row + column) % 2 == 0,
];

impl Setting {
    /// The files for a judge, with the sample first. Only kings below n = 3 have fewer than ten.
    pub fn chosen(self) -> Vec<Test> {
        let Self { piece, max_n, seed } = self;
        let dice = &mut Dice::new(seed);
        if piece == Piece::Rook {
            return rooks(max_n, dice).into_iter().map(Test::Rooks).collect();
        }
        let mut tests = Vec::new();
        for (n, k) in kings(max_n, dice) {
            let is_legal = (1..=max_n).contains(&n) && k <= n * n;
            if is_legal && tests.len() < MOST_FILES && !tests.contains(&Test::Kings { n, k }) {
                tests.push(Test::Kings { n, k });
            }
        }
        tests
    }

    /// The inputs for a check: all those of kings from the smallest up, or the chosen files of rooks
    /// and many more.
    pub fn thorough(self) -> Vec<Test> {
        let Self { piece, max_n, seed } = self;
        if piece == Piece::King {
            return (1..=max_n)
                .flat_map(|n| (0..=n * n).map(move |k| Test::Kings { n, k }))
                .collect();
        }
        let dice = &mut Dice::new(!seed);
        let more = (0..MORE_RANDOM_FILES).map(|file| random_file(max_n.min(3 + file / 8), dice));
        self.chosen().into_iter().chain(more.map(Test::Rooks)).collect()
    }
}

/// The pairs (n, k), the most needed first. Some may come twice, or be out of range.
fn kings(max_n: usize, dice: &mut Dice) -> Vec<(usize, usize)> {
    let most = |n: usize| n.div_ceil(2).pow(2);
    let peak = |n: usize| (0..=most(n)).max_by_key(|&k| KINGS[n][k]).unwrap_or(0);
    let mut pairs = vec![(3, 2), (4, 4), (1, 0), (1, 1), (2, 1), (2, 2), (3, 4)];
    // A plain solution is slowest at the largest k. The two largest sides are an odd and an even one.
    for n in [max_n, max_n - 1] {
        pairs.extend([0, 1, peak(n), most(n), most(n) + 1, n * n].map(|k| (n, k)));
    }
    for n in (3..=max_n).rev() {
        pairs.push((n, 2 + dice.below(most(n) - 1)));
    }
    pairs.extend((1..=max_n).map(|n| (n, most(n))));
    for _ in 0..4 * MOST_FILES {
        let n = max_n - dice.below(max_n).min(dice.below(max_n));
        let largest = if dice.chance(0.8) { most(n) } else { n * n };
        pairs.push((n, dice.below(largest + 1)));
    }
    pairs
}

fn rooks(max_n: usize, dice: &mut Dice) -> Vec<Vec<RookCase>> {
    let [diagonal, antidiagonal, ..] = OUTLINES;
    let outlined = |outline: Outline, side: usize, rooks: usize| {
        RookCase::legal(side, rooks, |row, column| outline(side, row, column))
    };
    let full = |side: usize, rooks: usize| RookCase::legal(side, rooks, |_, _| true);
    let sample = vec![outlined(diagonal, max_n.min(2), 1), outlined(antidiagonal, max_n.min(4), 4)];
    let mut files =
        vec![sample, vec![full(1, 1)], (1..=max_n.min(2)).flat_map(RookCase::all).collect()];
    for side in 3..=max_n {
        let every_k =
            |outline: Outline| (1..=side).map(move |rooks| outlined(outline, side, rooks));
        files.push(OUTLINES.into_iter().flat_map(every_k).collect());
    }
    // Each board is smaller than the last, and has fewer squares, so anything left over shows.
    for rooks in [1, 2] {
        let shrinking = |side: usize| [full(side, rooks), outlined(diagonal, side - 1, rooks)];
        files.push((2..=max_n).rev().flat_map(shrinking).chain([full(1, 1)]).collect());
    }
    // A full board is the most work for a plain search, so it shares its file with the least.
    files.extend((1..=max_n).map(|rooks| vec![full(max_n, rooks), full(1, 1)]));
    files.push((1..=max_n.min(7)).map(|side| full(side, side)).collect());
    files.extend((0..RANDOM_FILES).map(|file| random_file(max_n.min(3 + file), dice)));
    files
}

/// Larger sides are likelier, and from a sixth to three quarters of the squares are usable.
fn random_file(largest: usize, dice: &mut Dice) -> Vec<RookCase> {
    let case = |_| {
        let side = 1 + dice.below(largest).max(dice.below(largest));
        let density = 0.15 + 0.1 * dice.below(7) as f64;
        RookCase::legal(side, 1 + dice.below(side), |_, _| dice.chance(density))
    };
    (0..RANDOM_CASES).map(case).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_is_legal() {
        for max_n in 1..=8 {
            let tests = (Setting { piece: Piece::Rook, max_n, seed: max_n as u64 }).thorough();
            for test in tests {
                let Test::Rooks(cases) = test else { panic!() };
                for case in cases {
                    assert!(1 <= case.rooks && case.rooks <= case.side() && case.side() <= max_n);
                    let has_column = |at: usize| case.rows.iter().any(|row| row[at]);
                    assert!(
                        (0..case.side()).all(|at| case.rows[at].contains(&true) && has_column(at))
                    );
                }
            }
        }
    }
}
