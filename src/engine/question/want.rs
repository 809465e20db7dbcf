//! Which counts a question asks for.

use std::{num::NonZeroU64, ops::RangeInclusive};

use crate::engine::{
    count::Count,
    logarithm::{log2, log2_binomial},
};

/// The numbers of pieces from `first` to `last`; never empty.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub first: usize,
    pub last: usize,
}

impl Span {
    pub fn up_to(last: usize) -> Self {
        Self { first: 0, last }
    }

    pub fn only(k: usize) -> Self {
        Self { first: k, last: k }
    }

    pub fn len(self) -> usize {
        self.last - self.first + 1
    }

    pub fn iter(self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// What a part that holds `own` of the `most` pieces must hold, for the whole to be in the span.
    pub fn within_part(self, own: usize, most: usize) -> Self {
        Self { first: self.first.saturating_sub(most - own), last: self.last.min(own) }
    }

    /// How many numbers of pieces on a part of a board can bear on the span, if `most` fit in all.
    pub fn terms(self, most: usize) -> usize {
        1 + self.last.min(most.saturating_sub(self.first))
    }

    /// The member that is nearest to `k`.
    pub fn nearest(self, k: usize) -> usize {
        k.clamp(self.first, self.last)
    }
}

/// What the counts are wanted modulo, unless they are wanted exactly.
pub type Modulus = Option<NonZeroU64>;

#[derive(Clone, Copy, Debug)]
pub enum Want {
    /// A count for each number of pieces in the span.
    Counts(Span),
    /// One count: the sum over every number of pieces.
    Total,
}

impl Want {
    /// Every count.
    pub const ROW: Self = Self::Counts(Span { first: 0, last: usize::MAX });

    /// The count of `k` pieces.
    pub fn only(k: usize) -> Self {
        Self::Counts(Span::only(k))
    }

    /// What is left to ask if at most `most` pieces fit.
    pub fn within(self, most: usize) -> Option<Self> {
        match self {
            Self::Counts(Span { first, .. }) if first > most => None,
            Self::Counts(span) => Some(Self::Counts(Span { last: span.last.min(most), ..span })),
            Self::Total => Some(Self::Total),
        }
    }

    /// The numbers of pieces that bear on the answer, if at most `most` fit.
    pub fn span(self, most: usize) -> Span {
        match self {
            Self::Counts(span) => span,
            Self::Total => Span::up_to(most),
        }
    }

    /// [`Span::terms`], of which the total needs just one.
    pub fn terms(self, most: usize) -> usize {
        if let Self::Counts(span) = self { span.terms(most) } else { 1 }
    }

    /// The number of counts in the answer.
    pub fn len(self) -> usize {
        self.span(0).len()
    }

    /// Whether the answer's length must show how many pieces fit, if at most `most` do.
    pub fn is_whole_row(self, most: usize) -> bool {
        matches!(self, Self::Counts(Span { first: 0, last }) if last >= most)
    }

    /// The answer, given a count for each member of [`Want::span`].
    pub fn answer(self, mut counts: Vec<Count>) -> Vec<Count> {
        if let Self::Total = self {
            let terms = counts.split_off(1);
            terms.iter().for_each(|term| counts[0].add(term));
        }
        counts
    }
}

/// The counts in a span do not pass 2 to this power, even summed, since a placement is a choice of
/// squares.
pub fn choice_bits(squares: usize, span: Span) -> f64 {
    (log2_binomial(squares, span.nearest(squares / 2)) + log2(span.len() as f64))
        .min(squares as f64)
}
