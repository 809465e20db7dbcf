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
use crate::engine::{error::Error, run::Progress};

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
    /// For each line.
    histograms: Vec<Histogram>,
    /// The layers that the trial itself made, and their states.
    pub strides: f64,
    pub states: f64,
}

impl StripTrial {
    pub fn new(course: &Course, limit: Loss) -> Self {
        let (lines, width) = course.size();
        let strips = width.div_ceil(STRIP_WIDTH);
        let mut nothing = vec![0.0; bin(limit) + 1];
        nothing[0] = (1..strips).map(|_| CUT_SHARE).product();
        let mut trial = Self { histograms: vec![nothing; lines], states: 0.0, strides: 0.0 };
        for strip in 0..strips {
            trial.add(&course.strip(strip * width / strips..(strip + 1) * width / strips), limit);
        }
        trial
    }

    fn add(&mut self, strip: &Course, limit: Loss) {
        let limits = LayerLimits { loss: limit, levels: 1, threads: 1 };
        let mut layer = Layer::<()>::start(limits, f64::INFINITY, Error::OutOfMemory);
        for stride in 0..strip.strides() {
            if Progress::unwatched(|progress| layer.advance(strip.stride(stride), progress))
                .is_err()
            {
                return;
            }
            self.states += layer.len() as f64;
            self.strides += 1.0;
            let line = strip.line_of(stride);
            if stride + 1 == strip.strides() || strip.line_of(stride + 1) > line {
                let mut histogram = vec![0.0; bin(limit) + 1];
                layer.states().for_each(|state| histogram[bin(state.loss)] += 1.0);
                self.histograms[line] = product(&self.histograms[line], &histogram);
            }
        }
    }

    /// About the states of a layer in each line.
    pub fn layers(&self, levels: usize) -> Vec<f64> {
        let states = |histogram: &Histogram| {
            let levels =
                |bins_to_spare: usize| ((bins_to_spare >> BIN_BITS) + 1).min(levels) as f64;
            histogram.iter().rev().enumerate().map(|(to_spare, keys)| keys * levels(to_spare)).sum()
        };
        self.histograms.iter().map(states).collect()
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
