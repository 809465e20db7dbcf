//! A plain priced sweep, for one king fewer than the most: one thread, a square at a time, a hash map.

use std::collections::HashMap;

/// Prices are found in floating point, so a state is dropped only if it falls short by this much.
const MARGIN: f64 = 0.01;

/// The search for prices: the largest equal steps that converge, and rounds to spare.
const STEP: f64 = 0.25;
const ROUNDS: usize = 5000;

/// The board as one line, with a row of holes before it and a hole after each row. The corner at a
/// place is the top left one of the square there.
struct Line {
    period: usize,
    is_usable: Vec<bool>,
    prices: Vec<f64>,
}

pub fn one_fewer_than_the_most(rows: &[&str]) -> u128 {
    let line = Line::new(rows);
    let bound = line.prices.iter().sum::<f64>() as usize;
    let most = (0..=bound).rev().find(|&kings| line.count(kings) > 0).unwrap();
    line.count(most - 1)
}

impl Line {
    fn new(rows: &[&str]) -> Self {
        let period = rows[0].len() + 1;
        let mut is_usable = vec![false; period + 1];
        is_usable.extend(rows.iter().flat_map(|row| row.chars().chain(['.'])).map(|it| it == '#'));
        let mut line = Self { period, prices: vec![0.25; is_usable.len() + period], is_usable };

        // A square's share of a king grows while its corners cost less than 1, and they rise as it does.
        let squares = Vec::from_iter((0..line.is_usable.len()).filter(|&it| line.is_usable[it]));
        let mut kings = vec![0.0; line.is_usable.len()];
        let mut ahead = kings.clone();
        for _ in 0..ROUNDS {
            for &square in &squares {
                let king = (kings[square] + STEP * line.lack(square)).max(0.0);
                ahead[square] = 2.0 * king - kings[square];
                kings[square] = king;
            }
            for corner in 0..line.prices.len() {
                let claimed: f64 = line.claimants(corner).map(|square| ahead[square]).sum();
                line.prices[corner] = (line.prices[corner] + STEP * (claimed - 1.0)).max(0.0);
            }
        }
        for square in squares {
            line.prices[square] += line.lack(square).max(0.0);
        }
        line
    }

    fn steps(&self) -> [usize; 4] {
        [0, 1, self.period, self.period + 1]
    }

    fn has(&self, square: usize) -> bool {
        self.is_usable.get(square) == Some(&true)
    }

    fn claimants(&self, corner: usize) -> impl Iterator<Item = usize> {
        self.steps()
            .into_iter()
            .map(move |back| corner.wrapping_sub(back))
            .filter(|&it| self.has(it))
    }

    fn lack(&self, square: usize) -> f64 {
        1.0 - self.steps().iter().map(|step| self.prices[square + step]).sum::<f64>()
    }

    /// A state is the squares ahead that are attacked, and the kings so far. It has its ways, and
    /// the prices of the corners that it can still claim.
    fn count(&self, wanted: usize) -> u128 {
        let period = self.period;
        let mut states = HashMap::from([((0_u64, 0), (1, self.prices.iter().sum::<f64>()))]);
        for square in (0..self.is_usable.len()).filter(|&it| it > period) {
            let near = |corner: usize| {
                let ahead = self.claimants(corner).filter_map(|it| it.checked_sub(square));
                let mask: u128 = ahead.map(|it| 1 << it).sum();
                (mask != 0 && mask >> (period + 2) == 0).then(|| (mask as u64, self.prices[corner]))
            };
            let corners = Vec::from_iter((square..=square + 2 * period + 2).filter_map(near));
            let attacks = [0, 1, period - 1, period, period + 1].into_iter();
            let attacks: u64 = attacks.filter(|it| self.has(square + it)).map(|it| 1 << it).sum();
            let mut next = HashMap::new();
            for ((attacked, kings), (ways, ahead)) in states {
                let mut go = |gone: u64, kings: usize| {
                    let is_lost =
                        |mask: u64| mask & !attacked != 0 && mask & !(attacked | gone) == 0;
                    let ahead = ahead
                        - corners.iter().filter(|it| is_lost(it.0)).map(|it| it.1).sum::<f64>();
                    if kings as f64 + ahead > wanted as f64 - MARGIN {
                        next.entry(((attacked | gone) >> 1, kings)).or_insert((0, ahead)).0 += ways;
                    }
                };
                go(1, kings);
                if self.has(square) && attacked & 1 == 0 {
                    go(attacks, kings + 1);
                }
            }
            states = next;
        }
        states.get(&(0, wanted)).map_or(0, |&(ways, _)| ways)
    }
}
