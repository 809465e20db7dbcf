//! Guesses a sweep's states from those of narrow strips of its board.
//!
//! A state of the whole is nearly a state of each strip, and its loss is the sum of theirs. So the
//! strips' histograms of losses, line by line, are multiplied as polynomials.

use super::{
    course::Course,
    layer::{Layer, LayerLimits},
    prices::KING_BITS,
    stride::Loss,
};
use crate::engine::{
    error::Error,
    logarithm::{log2, power},
    run::while_planning,
};

/// On the published boards, strips this wide take a few milliseconds and guess the work within a
/// factor of 2.
const STRIP_WIDTH: usize = 18;

/// A histogram has 2 to this power bins for each king.
const BIN_BITS: u32 = 4;

/// A cut frees the kings beside it. This share of the states is left without each cut, as fitted to
/// the published boards.
const CUT_SHARE: f64 = 0.55;

/// The number of keys whose least loss is in each bin.
type Histogram = Vec<f64>;

pub struct StripTrial {
    /// For each strip and each line: at the end of the line, and where it has most states.
    histograms: Vec<Vec<[Histogram; 2]>>,
    /// The layers that the trial itself made, and their states.
    pub strides: f64,
    pub states: f64,
    /// About the size of the count, or more.
    pub bits: f64,
}

impl StripTrial {
    pub fn new(course: &Course, limit: Loss) -> Self {
        let (_, width) = course.size();
        let strips = width.div_ceil(STRIP_WIDTH);
        let mut trial = Self { histograms: Vec::new(), states: 0.0, strides: 0.0, bits: 0.0 };
        for strip in 0..strips {
            trial.add(&course.strip(strip * width / strips..(strip + 1) * width / strips), limit);
        }
        trial
    }

    fn add(&mut self, strip: &Course, limit: Loss) {
        let limits = LayerLimits { loss: limit, levels: 1, threads: 1 };
        let mut layer = Layer::<f64>::start(limits, f64::INFINITY, Error::OutOfMemory);
        let nothing = vec![0.0; bin(limit) + 1];
        let mut lines = vec![[nothing.clone(), nothing.clone()]; strip.size().0];
        for stride in 0..strip.strides() {
            while_planning(|run| layer.advance(strip.stride(stride), run.progress));
            self.states += layer.len() as f64;
            self.strides += 1.0;
            let [last, fullest] = &mut lines[strip.line_of(stride)];
            last.fill(0.0);
            layer.states().for_each(|state| last[bin(state.loss)] += 1.0);
            if layer.len() as f64 > fullest.iter().sum() {
                fullest.clone_from(last);
            }
        }
        self.bits += log2(layer.states().map(|state| state.ways).fold(1.0, f64::max));
        self.histograms.push(lines);
    }

    /// About the states of a layer at the end of each line, and of the largest layer of all.
    pub fn layers(&self, levels: usize) -> (Vec<f64>, f64) {
        let strips = self.histograms.len();
        let states = |of_strip: &dyn Fn(usize) -> Histogram| -> f64 {
            let whole = (0..strips).map(of_strip).reduce(|left, right| product(&left, &right));
            let levels =
                |bins_to_spare: usize| ((bins_to_spare >> BIN_BITS) + 1).min(levels) as f64;
            let by_spare = whole.iter().flatten().rev().enumerate();
            power(CUT_SHARE, strips - 1)
                * by_spare.map(|(to_spare, keys)| keys * levels(to_spare)).sum::<f64>()
        };
        let lines = 0..self.histograms[0].len();
        let at_ends =
            lines.clone().map(|line| states(&|strip| self.histograms[strip][line][0].clone()));
        // Within a line, the strips after the one in hand are still at the line before.
        let within = |line: usize, in_hand: usize| {
            states(&|strip| {
                let line = line.saturating_sub(usize::from(strip > in_hand));
                self.histograms[strip][line][usize::from(strip == in_hand)].clone()
            })
        };
        let peaks = lines.flat_map(|line| (0..strips).map(move |in_hand| within(line, in_hand)));
        (at_ends.collect(), peaks.fold(0.0, f64::max))
    }
}

fn bin(loss: Loss) -> usize {
    (loss >> (KING_BITS - BIN_BITS)) as usize
}

fn product(left: &[f64], right: &[f64]) -> Histogram {
    let mut product = vec![0.0; left.len()];
    for (shift, &keys) in left.iter().enumerate().filter(|&(_, &keys)| keys > 0.0) {
        product[shift..].iter_mut().zip(right).for_each(|(sum, other)| *sum += keys * other);
    }
    product
}
