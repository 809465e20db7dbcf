//! The states after some rows, and the making of the next from them.

use super::steps::{Key, Layout, Step};
use crate::{
    Count, Error,
    count::limbs,
    method::{Progress, Span, passes},
};

/// A record starts with its key and the number of open columns that are taken.
const HEADER: usize = 2;

/// Progress is reported after about this many words of records.
const WORDS_PER_REPORT: usize = 1 << 16;

pub struct Level {
    layout: Layout,
    /// A record for each state: the header, and then the limbs of each count that it holds.
    records: Vec<u64>,
    states: usize,
}

/// Finds a key's record: open addressing over offsets, where 0 is an empty slot.
struct Index {
    slots: Vec<usize>,
}

impl Level {
    /// One way to have placed nothing.
    pub fn start() -> Self {
        let none = Span::up_to(0);
        let layout = Layout { merged: false, rooks: none, forgotten: none, limbs: 1 };
        Self { layout, records: vec![0, 0, 1], states: 1 }
    }

    /// The counts of the one state that is left after the last row.
    pub fn counts(&self) -> Vec<Count> {
        let limbs = self.records.get(HEADER..).unwrap_or_default();
        limbs.chunks(self.layout.limbs).map(Count::from_limbs).collect()
    }

    pub fn after(&self, step: &Step, progress: Progress) -> Result<Self, Error> {
        let mut next = Self { layout: step.layout, records: Vec::new(), states: 0 };
        next.records.try_reserve(self.records.len()).map_err(|_| Error::OutOfMemory)?;
        let mut index = Index::new(2 * self.states)?;
        let placed = usize::from(!step.layout.merged);
        let mut reported = 0;
        for (at, key, taken, counts) in self.states() {
            let carry =
                |sum: Key, &(mask, rotation): &(Key, u32)| sum + (key & mask).rotate_left(rotation);
            let carried = step.carried.iter().fold(0, carry);
            let first = self.layout.held(taken).start;
            let taken = taken - step.closed.of(key) as usize;
            let ways = Ways { counts, limbs: self.layout.limbs, first };
            next.add(&mut index, carried, taken, ways, 1)?;
            for choice in &step.moves {
                let free = choice.size - choice.taken.of(key);
                if free > 0 {
                    let (key, taken) =
                        (carried.wrapping_add(choice.adds), taken + usize::from(choice.adds != 0));
                    next.add(&mut index, key, taken, Ways { first: first + placed, ..ways }, free)?;
                }
            }
            if at - reported > WORDS_PER_REPORT {
                progress.advance((at - reported) as f64 / self.records.len() as f64)?;
                reported = at;
            }
        }
        progress.advance(1.0 - reported as f64 / self.records.len().max(1) as f64)?;
        Ok(next)
    }

    /// Each state's offset, key, taken columns and counts.
    fn states(&self) -> impl Iterator<Item = (usize, Key, usize, &[u64])> {
        let mut next = 0;
        (0..self.states).map(move |_| {
            let (key, taken) = (self.records[next], self.records[next + 1] as usize);
            let at = next + HEADER;
            next = at + self.layout.held(taken).len() * self.layout.limbs;
            (at, key, taken, &self.records[at..next])
        })
    }

    /// Adds `factor` times those of `ways` that the state holds, making the state if need be.
    #[inline(always)]
    fn add(
        &mut self,
        index: &mut Index,
        key: Key,
        taken: usize,
        ways: Ways,
        factor: u64,
    ) -> Result<(), Error> {
        let (held, limbs) = (self.layout.held(taken), self.layout.limbs);
        let first = held.start.max(ways.first);
        let terms = ways.counts.get((first - ways.first) * ways.limbs..).unwrap_or_default();
        if first >= held.end || terms.is_empty() {
            return Ok(());
        }
        let at = self.find_or_make(index, key, taken, held.len() * limbs)?;
        let sums = &mut self.records[at..][(first - held.start) * limbs..held.len() * limbs];
        if limbs == ways.limbs {
            // No count outgrows its limbs, so one chain of carries does for them all.
            limbs::accumulate(sums, &terms[..terms.len().min(sums.len())], factor);
        } else {
            for (sum, term) in sums.chunks_mut(limbs).zip(terms.chunks(ways.limbs)) {
                limbs::accumulate(sum, term, factor);
            }
        }
        Ok(())
    }

    /// The offset of a state's counts, which take `len` words.
    #[inline(always)]
    fn find_or_make(
        &mut self,
        index: &mut Index,
        key: Key,
        taken: usize,
        len: usize,
    ) -> Result<usize, Error> {
        let slot = index.slot(key, |at| self.records[at - HEADER] == key);
        if *slot != 0 {
            return Ok(*slot);
        }
        let at = self.records.len() + HEADER;
        *slot = at;
        self.records.try_reserve(HEADER + len).map_err(|_| Error::OutOfMemory)?;
        self.records.extend([key, taken as u64]);
        self.records.resize(at + len, 0);
        self.states += 1;
        if 2 * self.states > index.slots.len() {
            self.reindex(index)?;
        }
        Ok(at)
    }

    #[cold]
    fn reindex(&self, index: &mut Index) -> Result<(), Error> {
        *index = Index::new(2 * index.slots.len())?;
        self.states().for_each(|(at, key, ..)| *index.slot(key, |_| false) = at);
        Ok(())
    }
}

/// Counts for `first` rooks, one more, and so on.
#[derive(Clone, Copy)]
struct Ways<'a> {
    counts: &'a [u64],
    limbs: usize,
    first: usize,
}

impl Index {
    fn new(slots: usize) -> Result<Self, Error> {
        Ok(Self { slots: passes::allocate(slots.max(16).next_power_of_two(), 0)? })
    }

    /// The slot whose offset `is_it`, or else the empty slot where the key belongs.
    #[inline(always)]
    fn slot(&mut self, key: Key, is_it: impl Fn(usize) -> bool) -> &mut usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut slot =
            (key.wrapping_mul(GOLDEN) >> (u64::BITS - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != 0 && !is_it(self.slots[slot]) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        &mut self.slots[slot]
    }
}
