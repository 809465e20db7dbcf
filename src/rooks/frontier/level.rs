//! The states after some rows, and the making of the next from them.

use super::{
    index::Index,
    steps::{Key, Layout, Step},
};
use crate::{Count, Error, count::limbs, method::Progress};

/// Progress is reported after about this many words.
const WORDS_PER_REPORT: usize = 1 << 16;

pub struct Level<'a> {
    layout: &'a Layout,
    index: Index,
    /// For each state, the limbs of each count that it holds.
    words: Vec<u64>,
}

/// Counts for `first` rooks, one more, and so on.
#[derive(Clone, Copy)]
struct Ways<'a> {
    words: &'a [u64],
    limbs: usize,
    first: usize,
}

impl<'a> Level<'a> {
    /// One way to have placed nothing.
    pub fn start(layout: &'a Layout) -> Self {
        Self { layout, index: Index::new(layout), words: vec![1] }
    }

    /// The counts of the one state that is left after the last row.
    pub fn counts(&self) -> Vec<Count> {
        self.words.chunks(self.layout.limbs).map(Count::from_limbs).collect()
    }

    /// Makes the next level in `spare` memory, and leaves this one's there in turn.
    pub fn after(
        self,
        step: &'a Step,
        spare: &mut Vec<u64>,
        progress: Progress,
    ) -> Result<Self, Error> {
        let mut next = Self {
            layout: &step.layout,
            index: Index::new(&step.layout),
            words: std::mem::take(spare),
        };
        next.words.clear();
        next.words.try_reserve_exact(next.index.words).map_err(|_| Error::OutOfMemory)?;
        next.words.resize(next.index.words, 0);

        let (mut at, mut reported) = (0, 0);
        self.index.visit(&mut |key, taken| {
            let (held, limbs) = (self.layout.held(taken), self.layout.limbs);
            let words = &self.words[at..][..held.len() * limbs];
            at += words.len();
            if words.iter().any(|&word| word != 0) {
                next.add_moves(step, key, taken, Ways { words, limbs, first: held.start });
            }
            if at - reported < WORDS_PER_REPORT && at < self.words.len() {
                return Ok(());
            }
            progress.advance(
                (at - std::mem::replace(&mut reported, at)) as f64 / self.words.len() as f64,
            )
        })?;
        *spare = self.words;
        Ok(next)
    }

    /// Adds what one state of the level before leads to: no rook in this row, or one in any class.
    #[inline(always)]
    fn add_moves(&mut self, step: &Step, key: Key, taken: usize, ways: Ways) {
        let carried =
            step.carried.iter().map(|&(mask, rotation)| (key & mask).rotate_left(rotation));
        let carried = carried.fold(0, Key::wrapping_add);
        let taken = taken - step.closed.of(key) as usize;
        self.add(carried, taken, ways, 1);

        let with_a_rook = Ways { first: ways.first + usize::from(!self.layout.merged), ..ways };
        // Which classes are full cannot be predicted, so the moves are gathered without branching.
        let mut open =
            step.moves.iter().rfold(0_u128, |open, it| open << 1 | u128::from(it.free(key) > 0));
        while open != 0 {
            let choice = &step.moves[open.trailing_zeros() as usize];
            let taken = taken + usize::from(choice.adds != 0);
            self.add(carried.wrapping_add(choice.adds), taken, with_a_rook, choice.free(key));
            open &= open - 1;
        }
    }

    /// Adds `factor` times those of `ways` that a state holds.
    #[inline(always)]
    fn add(&mut self, key: Key, taken: usize, ways: Ways, factor: u64) {
        let (held, limbs) = (self.layout.held(taken), self.layout.limbs);
        let first = held.start.max(ways.first);
        let terms = ways.words.get((first - ways.first) * ways.limbs..).unwrap_or_default();
        if first >= held.end || terms.is_empty() {
            return;
        }
        let sums = &mut self.words[self.index.offset(key)..]
            [(first - held.start) * limbs..held.len() * limbs];
        match (sums, terms) {
            ([sum], [term, ..]) => *sum = sum.strict_add(term.strict_mul(factor)),
            // No count outgrows its limbs, so one chain of carries does for them all.
            (sums, _) if limbs == ways.limbs => {
                limbs::accumulate(sums, &terms[..terms.len().min(sums.len())], factor)
            }
            (sums, _) => {
                for (sum, term) in sums.chunks_mut(limbs).zip(terms.chunks(ways.limbs)) {
                    limbs::accumulate(sum, term, factor);
                }
            }
        }
    }
}
