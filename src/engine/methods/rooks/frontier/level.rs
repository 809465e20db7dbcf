//! The states after some rows, and the making of the next from them.

use std::ops::Range;

use super::{
    index::Index,
    steps::{KeyLayout, RowStep, TakenColumns},
};
use crate::engine::{
    arithmetic::Ring,
    count::{Count, limbs},
    error::Error,
    inlined::side_by_side,
    run::{Progress, passes},
};

/// Progress is reported after about this many words.
const WORDS_PER_REPORT: usize = 1 << 16;

/// The last few kinds of state are kept, since they come again and again.
const KINDS: usize = 32;

pub struct Level<'a> {
    layout: &'a KeyLayout,
    index: Index,
    /// For each state, the limbs of each count that it holds.
    words: Vec<u64>,
}

/// Which words of a state are added to which words of the state that a move leads to.
#[derive(Clone, Default)]
struct Transfer {
    from: Range<usize>,
    to: Range<usize>,
}

impl Transfer {
    /// From a state with `taken` columns to one with `next_taken`, by placing `rooks` more.
    fn new(
        layout: &KeyLayout,
        taken: usize,
        next: &KeyLayout,
        next_taken: usize,
        rooks: usize,
    ) -> Self {
        let rooks = if next.merged { 0 } else { rooks };
        let held = layout.held(taken);
        let next_held = next.held(next_taken);
        let both = (held.start + rooks).max(next_held.start)..(held.end + rooks).min(next_held.end);
        if both.is_empty() {
            return Self::default();
        }
        let words =
            |first: usize, limbs: usize| (both.start - first) * limbs..(both.end - first) * limbs;
        let from = words(held.start + rooks, layout.limbs);
        Self { from, to: words(next_held.start, next.limbs) }
    }
}

/// What states share if they take as many columns, in all and in the class that closes.
#[derive(Default)]
struct Kind {
    taken: Option<(usize, usize)>,
    no_rook: Transfer,
    /// With a rook in the class that closes, and in one that stays open.
    rook: [Transfer; 2],
}

impl Kind {
    #[cold]
    fn new(layout: &KeyLayout, taken: usize, closing: usize, next: &KeyLayout) -> Self {
        let transfer =
            |opened, rooks| Transfer::new(layout, taken, next, taken - closing + opened, rooks);
        let rook = [transfer(0, 1), transfer(1, 1)];
        Self { taken: Some((taken, closing)), no_rook: transfer(0, 0), rook }
    }
}

impl<'a> Level<'a> {
    /// One way to have placed nothing.
    pub fn start(layout: &'a KeyLayout) -> Self {
        Self { layout, index: Index::new(layout), words: vec![1] }
    }

    /// The counts of the one state that is left after the last row.
    pub fn counts(&self) -> Vec<Count> {
        self.words.chunks(self.layout.limbs).map(Count::from_limbs).collect()
    }

    /// Makes the next level in `spare` memory, and leaves this one's there in turn.
    pub fn after(
        self,
        step: &'a RowStep,
        spare: &mut Vec<u64>,
        progress: Progress,
    ) -> Result<Self, Error> {
        let layout = &step.layout;
        let mut next = Self { layout, index: Index::new(layout), words: std::mem::take(spare) };
        passes::refill(&mut next.words, next.index.words, 0)?;

        let mut rest = &self.words[..];
        let mut unreported = 0;
        let mut kinds: [Kind; KINDS] = std::array::from_fn(|_| Kind::default());
        self.index.visit(&mut |key, taken| {
            let ways;
            (ways, rest) = rest.split_at(self.layout.held(taken).len() * self.layout.limbs);
            if ways.iter().any(|&word| word != 0) {
                let closing = step.closed.of(key) as usize;
                let kind = &mut kinds[(2 * taken + closing) % KINDS];
                if kind.taken != Some((taken, closing)) {
                    *kind = Kind::new(self.layout, taken, closing, &step.layout);
                }
                next.add_moves(step, key, kind, ways, self.layout.limbs);
            }
            unreported += ways.len();
            if unreported < WORDS_PER_REPORT && !rest.is_empty() {
                return Ok(());
            }
            progress.advance(std::mem::take(&mut unreported) as f64 / self.words.len() as f64)
        })?;
        *spare = self.words;
        Ok(next)
    }

    /// Adds what one state of the level before leads to: no rook in this row, or one in any class.
    #[inline(always)]
    fn add_moves(
        &mut self,
        step: &RowStep,
        key: TakenColumns,
        kind: &Kind,
        ways: &[u64],
        limbs: usize,
    ) {
        let carried =
            step.carried.iter().map(|&(mask, rotation)| (key & mask).rotate_left(rotation));
        let carried = carried.fold(0, TakenColumns::wrapping_add);
        self.add(carried, &kind.no_rook, ways, limbs, 1);

        // Which classes are full cannot be predicted, so the moves are gathered without branching.
        let mut open =
            step.moves.iter().rfold(0_u64, |open, it| open << 1 | u64::from(it.free(key) > 0));
        while open != 0 {
            let choice = &step.moves[open.trailing_zeros() as usize];
            let transfer = &kind.rook[usize::from(choice.adds != 0)];
            self.add(carried.wrapping_add(choice.adds), transfer, ways, limbs, choice.free(key));
            open &= open - 1;
        }
    }

    /// Adds `factor` times some of `ways`, whose counts have `limbs` each, to a state.
    #[inline(always)]
    fn add(
        &mut self,
        key: TakenColumns,
        transfer: &Transfer,
        ways: &[u64],
        limbs: usize,
        factor: u64,
    ) {
        if transfer.to.is_empty() {
            return;
        }
        let state = self.index.offset(key);
        let sums = &mut self.words[state + transfer.to.start..state + transfer.to.end];
        if let Some(ring) = self.layout.ring {
            let scaled = |term: u64| if factor == 1 { term } else { ring.multiply(term, factor) };
            let terms = &ways[transfer.from.clone()];
            return side_by_side(sums, terms, |sum, &term| *sum = ring.add(*sum, scaled(term)));
        }
        match (sums, &ways[transfer.from.clone()]) {
            ([sum], [term]) => {
                let more = term.checked_mul(factor).and_then(|it| it.checked_add(*sum));
                *sum = more.expect("a count fits its limbs");
            }
            // No count outgrows its limbs, so one chain of carries does for them all.
            (sums, terms) if sums.len() == terms.len() => limbs::accumulate(sums, terms, factor),
            (sums, terms) => {
                for (sum, term) in sums.chunks_mut(self.layout.limbs).zip(terms.chunks(limbs)) {
                    limbs::accumulate(sum, term, factor);
                }
            }
        }
    }
}
