//! The rules for who gives to whom.

/// A rule for a full placement of rooks in which row i and column i are one person. A rook at
/// `(a, b)` says that a gives to b, so the gifts make loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loops {
    /// No rule.
    #[default]
    Any,
    /// Every loop has three people or more.
    NoSwaps,
    /// Everyone is in one loop.
    One,
}

impl Loops {
    /// The fewest people that a loop may have.
    pub(crate) fn least(self, everyone: usize) -> usize {
        match self {
            Self::Any => 1,
            Self::NoSwaps => 3,
            Self::One => everyone.max(1),
        }
    }
}
