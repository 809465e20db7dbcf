//! A bound from strips that overlap: a dual decomposition.
//!
//! Two neighbours share an edge. For each row's pattern there, the right one pays a multiplier, and
//! the left one gets it in place of the pattern's kings. Over a real placement the multipliers
//! cancel and each king counts once, so whatever they are, the strips' best scores add up to a
//! bound. Good multipliers are found by message passing with soft maxima, at a temperature that
//! falls.

use std::ops::Range;

use super::{
    kernel::{Bundle, MOST_BONUS, MOST_KING},
    lanes::{LANES, SOFTNESS, Scores},
    patterns::{RowPatterns, StripColumns},
    pool::Pool,
};
use crate::engine::{
    board::Board, cost::Step, estimate::Estimate, simd::Simd, transfer::state_count,
};

/// A score, in which a king is worth [`KING`].
pub type Score = i64;
pub const KING: Score = MOST_KING as Score;

/// The soft maximum of two equal scores is the logarithm's at this softness over the temperature: 4 ln 2.
const SOFTNESS_OVER_TEMPERATURE: f64 = 2.77;

/// As the temperature falls, each multiplier first goes on by this share of its last move. On a hall of
/// 150 x 200, this bounds half a king better than 0.7 does, and a king better than none.
const MOMENTUM: f64 = 0.5;

/// How a board's columns are shared out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StripLayout {
    pub width: usize,
    /// The columns that two neighbours share.
    pub edge: usize,
    pub strips: usize,
}

impl StripLayout {
    /// Strips of this width or less. Edges are as wide as the lanes have room for, from half of a
    /// strip up to three fifths. Narrower ones bound worse, and wider ones converge slowly.
    pub fn new(columns: usize, width: usize) -> Self {
        let Some(beyond_first) = columns.checked_sub(width).filter(|&beyond| beyond > 0) else {
            return Self { width: columns, edge: 0, strips: 1 };
        };
        let longest_step = width / 2;
        let seams = beyond_first.div_ceil(longest_step).next_multiple_of(LANES - 1);
        let step = beyond_first.div_ceil(seams).max((2 * width).div_ceil(5));
        Self { width, edge: width - step, strips: 1 + beyond_first.div_ceil(step) }
    }

    fn start_of(self, strip: usize) -> usize {
        strip * (self.width - self.edge)
    }

    /// Each bundle starts with the last strip of the one before, so every seam is inside one.
    pub fn bundles(self) -> usize {
        (self.strips - 1).div_ceil(LANES - 1).max(1)
    }

    fn strips_of(self, bundle: usize) -> Range<usize> {
        let first = bundle * (LANES - 1);
        first..self.strips.min(first + LANES)
    }

    /// The lanes of a bundle whose strips are not in the one before, each with its strip.
    fn own_lanes(self, bundle: usize) -> impl Iterator<Item = (usize, usize)> {
        self.strips_of(bundle).enumerate().skip(usize::from(bundle > 0))
    }

    /// One pass of message passing, for a bundle. Each pattern takes about as long as this many gates
    /// and its share of those for the row beside.
    pub fn pass_cost(self, rows: usize) -> Estimate {
        let gates = state_count(self.width) * (6 + self.width / 4);
        Estimate {
            seconds: Step::Word.times((rows * gates) as f64),
            bytes: Bundle::bytes(self.width, self.edge, rows),
        }
    }

    /// The multipliers are held three times: as they are, as they were, and as they will be.
    pub fn multiplier_bytes(self, rows: usize) -> f64 {
        (3 * self.strips * rows * state_count(self.edge) * size_of::<i32>()) as f64
    }
}

/// For each row of a seam, the multiplier on each pattern.
pub type Multipliers = Vec<i32>;

pub struct Strips<'a> {
    board: Board,
    pub layout: StripLayout,
    patterns: &'a RowPatterns,
    /// For each seam.
    multipliers: Vec<Multipliers>,
    /// What the last message passing came to, before the momentum was added.
    agreed: Vec<Multipliers>,
    pool: Pool<'a>,
}

/// The best that a bundle's strips can do, each on its own.
#[derive(Default)]
pub struct Filling {
    pub score: Score,
    rows: Vec<Scores>,
}

impl<'a> Strips<'a> {
    /// At first, neighbours share each king equally.
    pub fn new(board: Board, layout: StripLayout, patterns: &'a RowPatterns, simd: Simd) -> Self {
        let (rows, _) = board.size();
        let halves = patterns.all[..patterns.in_edge].iter().map(|it| it.kings * MOST_KING / 2);
        let multipliers = vec![halves.collect::<Multipliers>().repeat(rows); layout.strips - 1];
        let pool = Pool::new(patterns, rows, simd);
        Self { board, layout, patterns, multipliers, agreed: Vec::new(), pool }
    }

    /// Better multipliers for the seams of one bundle. The temperature is in kings.
    pub fn pass_messages(
        &self,
        number: usize,
        temperature: f64,
        passes: usize,
    ) -> Vec<Multipliers> {
        let king = (f64::from(SOFTNESS) / SOFTNESS_OVER_TEMPERATURE / temperature) as i32;
        let strips = self.layout.strips_of(number).len();
        let mut bundle = self.bundle(number, king);
        bundle.sweep(true);
        bundle.pass_messages(strips, passes);
        let in_edge = self.patterns.in_edge;
        let scale = MOST_KING as f32 / king as f32;
        let multipliers_of = |lane: usize| {
            let rows = bundle.bonuses.chunks_exact(2 * in_edge);
            let mut multipliers = Vec::with_capacity(rows.len() * in_edge);
            let multiplier = |bonus: &Scores| (-bonus.0[lane] as f32 * scale) as i32;
            rows.for_each(|row| multipliers.extend(row[..in_edge].iter().map(multiplier)));
            multipliers
        };
        let multipliers = (1..strips).map(multipliers_of).collect();
        self.pool.put_back(bundle);
        multipliers
    }

    /// Takes the multipliers that were found for the seams of one bundle.
    pub fn agree(&mut self, number: usize, multipliers: Vec<Multipliers>) {
        let first = self.layout.strips_of(number).start;
        self.multipliers.splice(first..first + multipliers.len(), multipliers);
    }

    /// Moves each multiplier on in the way that it has been going, before more message passing.
    pub fn push_on(&mut self) {
        if self.agreed.is_empty() {
            self.agreed.clone_from(&self.multipliers);
        }
        for (multipliers, agreed) in self.multipliers.iter_mut().zip(&mut self.agreed) {
            for (multiplier, agreed) in multipliers.iter_mut().zip(agreed) {
                let last_move = f64::from(*multiplier) - f64::from(*agreed);
                *agreed = *multiplier;
                *multiplier = multiplier.saturating_add((MOMENTUM * last_move) as i32);
            }
        }
    }

    /// The best that a bundle's strips can do, each on its own. If they are to be `joined`, each in
    /// turn is then filled again beside the one before, and its multipliers stand for all that follow.
    pub fn fill(&self, number: usize, is_joined: bool) -> Filling {
        let mut bundle = self.bundle(number, MOST_KING);
        let scores = bundle.sweep(false);
        let mut rows = bundle.trace_back();
        for lane in (1..self.layout.strips_of(number).len()).filter(|_| is_joined) {
            self.make_way(&mut bundle, lane, &rows);
            bundle.sweep(false);
            rows = bundle.trace_back();
        }
        self.pool.put_back(bundle);
        Filling { score: self.layout.own_lanes(number).map(|(lane, _)| scores[lane]).sum(), rows }
    }

    /// Keeps a strip clear of the kings to its left, in place of its paying multipliers.
    fn make_way(&self, bundle: &mut Bundle, lane: usize, filling: &[Scores]) {
        let in_edge = self.patterns.in_edge;
        for bonuses in bundle.bonuses.chunks_exact_mut(2 * in_edge) {
            bonuses[..in_edge].iter_mut().for_each(|bonus| bonus.0[lane] = 0);
        }
        let last_column = self.layout.start_of(1) - 1;
        for (row, patterns) in filling.iter().enumerate() {
            let king = patterns.0[lane - 1] >> last_column & 1;
            let near = &mut bundle.holes[row.saturating_sub(1)..filling.len().min(row + 2)];
            near.iter_mut().for_each(|holes| holes.0[lane] |= king);
        }
    }

    /// A placement made of each strip's kings, up to where the next one starts.
    pub fn stitch(&self, fillings: &[Filling]) -> Board {
        let StripLayout { width, edge, strips } = self.layout;
        let (rows, columns) = self.board.size();
        let mut kings = Board::empty(rows, columns);
        for (number, filling) in fillings.iter().enumerate() {
            for (lane, strip) in self.layout.own_lanes(number) {
                let start = self.layout.start_of(strip) as isize;
                let own_columns = if strip + 1 == strips { width } else { width - edge };
                for (row, patterns) in filling.rows.iter().enumerate() {
                    let near = row.saturating_sub(1)..rows.min(row + 2);
                    let before = near.fold(0, |before, row| before | kings.stretch(row, start - 1));
                    let own = patterns.0[lane] as u64 % (1 << own_columns);
                    let is_first_taken = before & 1;
                    kings.flip_stretch(row, start, own & !is_first_taken);
                }
            }
        }
        kings
    }

    /// The squares of every placement that falls short of the bound by no more than `slack`. A king
    /// costs each strip over its square what that strip then loses.
    pub fn squares_within(&self, slack: Score) -> Board {
        let (_, columns) = self.board.size();
        let mut losses = vec![0; self.board.area()];
        for number in 0..self.layout.bundles() {
            let mut bundle = self.bundle(number, MOST_KING);
            bundle.sweep(false);
            for (row, lost) in bundle.losses().chunks_exact(self.layout.width).enumerate() {
                for (lane, strip) in self.layout.own_lanes(number) {
                    for (column, lost) in (self.layout.start_of(strip)..columns).zip(lost) {
                        losses[row * columns + column] += Score::from(lost.0[lane]);
                    }
                }
            }
            self.pool.put_back(bundle);
        }
        self.board.keeping(|(row, column)| losses[row * columns + column] <= slack)
    }

    /// A bundle with its strips' holes and multipliers, in units in which a king is worth `king`.
    fn bundle(&self, number: usize, king: i32) -> Bundle<'a> {
        let mut bundle = self.pool.take();
        bundle.king = king;
        bundle.holes.fill(Scores::all(!0));
        bundle.bonuses.fill(Scores::ZERO);
        let in_edge = self.patterns.in_edge;
        let scaled = |multiplier: i32| {
            let multiplier = Score::from(multiplier.clamp(-MOST_BONUS / 2, MOST_BONUS / 2));
            (multiplier * Score::from(king) / KING) as i32
        };
        for (row, bonuses) in bundle.bonuses.chunks_exact_mut(2 * in_edge).enumerate() {
            let (left, right) = bonuses.split_at_mut(in_edge);
            let multipliers_at =
                |seam: usize| self.multipliers.get(seam).map(|it| &it[row * in_edge..]);
            for (lane, strip) in self.layout.strips_of(number).enumerate() {
                let usable = self.board.stretch(row, self.layout.start_of(strip) as isize);
                bundle.holes[row].0[lane] = !usable as StripColumns;
                let paid = strip.checked_sub(1).and_then(multipliers_at).unwrap_or_default();
                for (bonus, &multiplier) in left.iter_mut().zip(paid) {
                    bonus.0[lane] = -scaled(multiplier);
                }
                let taken = multipliers_at(strip).unwrap_or_default();
                for ((bonus, &multiplier), pattern) in
                    right.iter_mut().zip(taken).zip(&self.patterns.all)
                {
                    bonus.0[lane] = scaled(multiplier) - pattern.kings * king;
                }
            }
        }
        bundle
    }
}
