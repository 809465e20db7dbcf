//! Turns the few bits that the sieve leaves into a list of sets.
//!
//! Where they lie cannot be predicted, so nothing here branches on them. The words that are not 0
//! are queued. Each round takes one bit from every word in the queue, and drops the empty ones.

use super::{
    factors::Set,
    matrix::{LOW, MAX_MIDDLE},
};

use crate::engine::inlined::array_of;

pub const WORDS: usize = (1 << LOW) / 64;
const LEAVES: usize = 1 << MAX_MIDDLE;

/// For each byte, the places of its ones.
const ONES: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0_usize;
    while at < 8 * 256 {
        let byte = at / 8;
        let bit = at % 8;
        table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        at += 1;
    }
    table
};

/// A set of settings of the low columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Settings(pub [u64; WORDS]);

pub struct Survivors {
    /// For each setting of the middle columns.
    leaves: Box<[Settings; LEAVES]>,
    queue: Box<[u16; LEAVES * WORDS + 8]>,
    pub sets: Vec<Set>,
}

/// [`Survivors`] that are being gathered.
pub struct Gathering<'a> {
    survivors: &'a mut Survivors,
    queued: usize,
}

impl Settings {
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl Survivors {
    pub fn new() -> Self {
        Self {
            leaves: Box::new([Settings([0; WORDS]); LEAVES]),
            queue: Box::new([0; LEAVES * WORDS + 8]),
            sets: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn start(&mut self) -> Gathering<'_> {
        Gathering { survivors: self, queued: 0 }
    }
}

impl Gathering<'_> {
    #[inline(always)]
    pub fn add(&mut self, leaf: usize, settings: Settings) {
        self.survivors.leaves[leaf % LEAVES] = settings;
        for (at, eight) in settings.0.as_chunks::<8>().0.iter().enumerate() {
            let mut byte = 0_usize;
            for (bit, &word) in eight.iter().enumerate() {
                byte |= usize::from(word != 0) << bit;
            }
            let places = array_of::<_, 8>(|one| ONES[byte][one] + (leaf * WORDS + 8 * at) as u16);
            self.survivors.queue[self.queued % (LEAVES * WORDS)..][..8].copy_from_slice(&places);
            self.queued += byte.count_ones() as usize;
        }
    }

    #[inline(always)]
    pub fn finish(self) {
        let Self { survivors: Survivors { leaves, queue, sets }, mut queued } = self;
        let leaves = &mut **leaves;
        let queue = &mut **queue;
        sets.clear();
        while queued > 0 {
            let done = sets.len();
            let mut kept = 0;
            sets.resize(done + queued, 0);
            for (at, set) in sets[done..].iter_mut().enumerate() {
                let place = queue[at];
                let word =
                    &mut leaves[usize::from(place) / WORDS % LEAVES].0[usize::from(place) % WORDS];
                *set = 64 * Set::from(place) + word.trailing_zeros();
                *word &= word.wrapping_sub(1);
                queue[kept] = place;
                kept += usize::from(*word != 0);
            }
            queued = kept;
        }
    }
}
