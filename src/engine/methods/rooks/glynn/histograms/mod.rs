//! The signed sum for every k at once, with most of its multiplications shared.
//!
//! A term is the product of 1 + sum·x over the rows, so it depends only on the *histogram* of the
//! sums. All the rows together show too many histograms, but a half of them shows few: a row's sum
//! has the parity of its squares, so the rows are halved by that.
//!
//! ```text
//! Σ small(term) · large(term)  =  Σ  large(h) · Σ small(term)
//! terms                           h             terms whose large half has the histogram h
//! ```
//!
//! So a term costs two [`keys`], a lookup in each half's [`table`], and one addition of vectors to the
//! [`sums`], whose [`products`] come at the end. The terms are taken by their number of minus signs,
//! since their other factor depends on that. A term with more than half stands for its opposite.
//!
//! For one number of minus signs the sums crowd round a *centre*. They are measured from it, which
//! keeps every number small, and the totals are shifted back at the end.

mod keys;
mod products;
mod sums;
mod table;

use self::{
    keys::{Half, Keys},
    sums::Sums,
    table::MOST_ROWS,
};
use crate::engine::{
    arithmetic::{Prime, Random, Residue},
    cost::Step,
    error::Error,
    estimate::Estimate,
    logarithm::{exp2, log2, power, power_of_two},
    question::Budget,
    run::Progress,
    simd::Simd,
};

/// With fewer columns, the terms hardly outnumber the histograms.
const LEAST_WIDTH: usize = 16;

/// These were fitted to random boards of orders 16 to 36. A term's steps are its own, those of its
/// rows for each [`Simd`], and those of its misses of the cache for each line of a polynomial. It has
/// half of those misses once there are so many histograms.
const TERM_WORDS: f64 = 5.0;
const ROW_WORDS: [f64; 3] = [0.6, 0.15, 0.15];
const MISS_WORDS: f64 = 18.0;
const CACHED_HISTOGRAMS: f64 = 80_000.0;

/// For each pair of coefficients: the steps of a job, of a histogram, and of a plain term.
const JOB_WORDS: f64 = 4000.0;
const HISTOGRAM_WORDS: f64 = 6.0;
const PLAIN_WORDS: f64 = 20.0;

/// So many terms are tried for those that are plain. A share that they miss costs little.
const TRIED_TERMS: usize = 256;

/// The tables have room for at least this many histograms, and for so many times those expected.
const LEAST_ENTRIES: f64 = 1024.0;
const SPARE_ENTRIES: f64 = 2.5;

/// They take no more than this on a thread, nor more than this share of the memory budget.
const MOST_BYTES: f64 = (192 << 20) as f64;
const BUDGET_SHARE: f64 = 0.25;

#[derive(Clone)]
pub struct Histograms {
    /// The small half, and the large one.
    halves: [Half; 2],
    width: usize,
    /// The share of the terms that are multiplied out plainly.
    plain_share: f64,
}

/// One thread's tables.
pub struct Worker<'a> {
    histograms: &'a Histograms,
    /// The columns whose signs vary within a job.
    free_columns: usize,
    keys: Keys<'a>,
    sums: Sums<'a>,
    simd: Simd,
}

impl Histograms {
    /// `None` for a board that it does not suit.
    pub fn new(rows: &[u64], width: usize) -> Option<Self> {
        let of_parity = |parity: u32| {
            Vec::from_iter(rows.iter().copied().filter(|row| row.count_ones() % 2 == parity))
        };
        let (mut small, mut large) = (of_parity(0), of_parity(1));
        if small.len() > large.len() {
            (small, large) = (large, small);
        }
        if small.is_empty() {
            small = large.split_off(large.len().div_ceil(2));
        }
        if width < LEAST_WIDTH || small.is_empty() || large.len() > MOST_ROWS {
            return None;
        }
        let parity = small[0].count_ones() ^ large[0].count_ones();
        let halves = [Half::new(small, 0), Half::new(large, i64::from(parity % 2))];
        let mut histograms = Self { halves, width, plain_share: 0.0 };
        let random = &mut Random::new(0);
        let is_plain = |_: &usize| {
            let minus = random.word() >> (u64::BITS as usize - width);
            let centre = histograms.centre(minus.count_ones() as usize);
            histograms
                .halves
                .iter()
                .any(|half| table::polynomial(half, half.key(minus, centre)).is_none())
        };
        histograms.plain_share =
            (0..TRIED_TERMS).filter(is_plain).count() as f64 / TRIED_TERMS as f64;
        Some(histograms)
    }

    fn height(&self) -> usize {
        self.halves[0].rows.len() + self.halves[1].rows.len()
    }

    /// About the mean sum of a row, and of the parity of the small half's sums.
    fn centre(&self, minus_signs: usize) -> i64 {
        let squares: u32 =
            self.halves.iter().flat_map(|half| &half.rows).map(|row| row.count_ones()).sum();
        let mean_sign = 1.0 - 2.0 * minus_signs as f64 / self.width as f64;
        let mean = mean_sign * f64::from(squares) / self.height() as f64;
        let parity = i64::from(self.halves[0].rows[0].count_ones() % 2);
        parity + 2 * ((mean - parity as f64) / 2.0).round() as i64
    }

    /// The histograms that so many `terms` show in the large half. By the same fit, their number
    /// grows as a power of the rows, and as the cube root of the terms.
    fn distinct(&self, terms: f64) -> f64 {
        let rows = self.halves[1].rows.len() as f64;
        let unlimited = exp2(3.5 * log2(rows) + log2(terms) / 3.0) / 65.0;
        terms * unlimited / (terms + unlimited)
    }

    /// The entries that the tables have room for.
    fn capacity(&self, free_columns: usize, budget: &Budget) -> f64 {
        let wanted = SPARE_ENTRIES * self.distinct(power_of_two(free_columns as i64));
        let fitting = MOST_BYTES.min(BUDGET_SHARE * budget.bytes) / sums::entry_bytes(&self.halves);
        wanted.min(fitting).max(LEAST_ENTRIES)
    }

    pub fn job_cost(&self, free_columns: usize, budget: &Budget) -> Estimate {
        let (terms, capacity) =
            (power_of_two(free_columns as i64), self.capacity(free_columns, budget));
        let [small, large] = &self.halves;
        let distinct = self.distinct(terms);
        // Tables that fill up are emptied. By the cube root, they do so this often.
        let fillings = power((distinct / capacity).max(1.0), 3);
        let held = distinct.min(capacity);
        let misses = table::lines_of(small) as f64 * held / (held + CACHED_HISTOGRAMS);
        let term_words = TERM_WORDS
            + ROW_WORDS[budget.simd() as usize] * self.height() as f64
            + MISS_WORDS * misses;
        let pairs = ((small.rows.len() + 1) * (large.rows.len() + 1)) as f64;
        let pair_words = JOB_WORDS
            + HISTOGRAM_WORDS * terms.min(fillings * held)
            + PLAIN_WORDS * self.plain_share * terms;
        Estimate {
            seconds: Step::Word.times(terms * term_words + pairs * pair_words),
            bytes: capacity * sums::entry_bytes(&self.halves) + keys::BYTES,
        }
    }

    pub fn worker<'a>(
        &'a self,
        free_columns: usize,
        primes: &'a [Prime],
        budget: &Budget,
    ) -> Worker<'a> {
        let sums = Sums::new(
            &self.halves,
            primes,
            self.capacity(free_columns, budget) as usize,
            budget.simd(),
        );
        let keys = Keys::new(&self.halves, free_columns);
        Worker { histograms: self, free_columns, keys, sums, simd: budget.simd() }
    }
}

impl Worker<'_> {
    /// Goes through the terms whose last columns have the minus signs `fixed`. For each number of
    /// minus signs, it passes on the totals of e(k) of the rows' sums, for each prime and each k.
    pub fn run(
        &mut self,
        fixed: u64,
        progress: Progress,
        add: &mut dyn FnMut(usize, Vec<Vec<Residue>>),
    ) -> Result<(), Error> {
        let Self { histograms, free_columns, simd, .. } = *self;
        let Self { keys, sums, .. } = self;
        let width = histograms.width;
        let opposite = !fixed & ((1 << (width - free_columns)) - 1);
        for minus_signs in 0..=width / 2 {
            let centre = histograms.centre(minus_signs);
            let prefixes = if 2 * minus_signs < width { &[fixed, opposite][..] } else { &[fixed] };
            let mut terms = 0;
            for &prefix in prefixes {
                let first = prefix << free_columns;
                for high in (first..first + (1 << free_columns)).step_by(keys.low_choices()) {
                    if let Some(batch) = keys.of(high, minus_signs, centre, simd) {
                        terms += batch.lows.len();
                        sums.add(&batch, centre);
                    }
                }
            }
            if terms > 0 {
                add(minus_signs, sums.take_totals(centre));
            }
            progress.advance(terms as f64 / power_of_two(free_columns as i64))?;
        }
        Ok(())
    }
}
