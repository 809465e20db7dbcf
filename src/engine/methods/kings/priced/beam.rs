//! Finds many kings that fit, and most often the most, by keeping only each layer's best states.

use super::{
    course::Course,
    layer::{Layer, Limits},
    stride::Loss,
};
use crate::engine::{error::Error, run::Progress};

/// The measured time of a state that is kept, with those that are made from it and dropped.
const STATE_SECONDS: f64 = 1.5e-7;

/// The least loss that a beam finds in about these `seconds`, unless that passes the `limit`.
pub fn least_loss(course: &Course, limit: Loss, seconds: f64) -> Option<Loss> {
    let width = (seconds / STATE_SECONDS) as usize / course.strides() + 1;
    let limits = Limits { loss: limit, levels: 1, threads: 1 };
    let mut layer = Layer::<()>::start(limits, f64::INFINITY, Error::OutOfMemory);
    for stride in 0..course.strides() {
        Progress::unwatched(|progress| layer.advance(course.stride(stride), progress)).ok()?;
        if layer.len() > width {
            keep_best(&mut layer, width);
        }
    }
    layer.states().map(|state| state.loss).min()
}

fn keep_best(layer: &mut Layer<()>, width: usize) {
    let mut losses: Vec<Loss> = layer.states().map(|state| state.loss).collect();
    let (best, &mut threshold, _) = losses.select_nth_unstable(width);
    let mut ties = 0..best.iter().filter(|&&loss| loss == threshold).count();
    layer.retain(&mut |loss| loss < threshold || loss == threshold && ties.next().is_some());
}
