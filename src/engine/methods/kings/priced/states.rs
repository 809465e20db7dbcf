//! A layer's states, packed to be kept.

use std::ops::Range;

use super::{
    layer::Layer,
    stride::{INNER_BITS, Key, Loss},
    ways::Ways,
};
use crate::engine::{count::Count, error::Error, run::passes};

/// They are in the order of their outer bits.
#[derive(Default)]
pub struct States {
    pub keys: Vec<Key>,
    pub losses: Vec<Loss>,
    /// The ways of each state, in `width` limbs. They are 0 if they have overflowed.
    limbs: Vec<u64>,
    width: usize,
    pub has_overflow: bool,
}

impl States {
    /// What a state takes beside its ways.
    pub const BYTES: usize = size_of::<Key>() + size_of::<Loss>();

    /// Their memory is taken from the layer's budget.
    pub fn of<W: Ways>(layer: &mut Layer<W>) -> Result<Self, Error> {
        let len = layer.len();
        let width = layer.states().map(|state| significant(&state.ways).len()).max().unwrap_or(0);
        layer.spend(len * (Self::BYTES + width * size_of::<u64>()))?;
        let mut states = Self { width, ..Self::default() };
        passes::refill(&mut states.keys, len, 0)?;
        passes::refill(&mut states.losses, len, 0)?;
        passes::refill(&mut states.limbs, len * width, 0)?;
        for (at, state) in layer.states().enumerate() {
            let limbs = significant(&state.ways);
            states.keys[at] = state.key;
            states.losses[at] = state.loss;
            states.limbs[at * width..][..limbs.len()].copy_from_slice(limbs);
            states.has_overflow |= state.ways.limbs().is_none();
        }
        Ok(states)
    }

    pub fn ways(&self, state: usize) -> Count {
        Count::from_limbs(&self.limbs[state * self.width..][..self.width])
    }

    pub fn with_loss(&self, loss: Loss) -> Option<usize> {
        self.losses.iter().position(|&it| it == loss)
    }

    pub fn with_outer_bits(&self, outer: Key) -> Range<usize> {
        let start = self.keys.partition_point(|key| key >> INNER_BITS < outer);
        let len = self.keys[start..].iter().take_while(|&key| key >> INNER_BITS == outer).count();
        start..start + len
    }
}

fn significant<W: Ways>(ways: &W) -> &[u64] {
    let limbs = ways.limbs().unwrap_or_default();
    &limbs[..limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)]
}
