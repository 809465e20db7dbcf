//! The moves over a few squares of a course.
//!
//! A state's *key* says which of the
//! squares ahead are attacked: a row's worth, and the two after those. A *stride* decides the next
//! few squares at once:
//!
//! ```text
//!   . . . . S S S S b c o o o        S, b and the two l are the inner bits, which the stride
//!   o o t l l                        reads and changes; it only reads c and t
//! ```
//!
//! From its lowest bit, a key is `l l S S S S b c o ... o t`. So keys that differ only in their inner
//! bits are neighbours when sorted.

/// The squares in a stride. On the published boards, 4 to 6 were about as quick, and 3 was slower.
pub const STRIDE: usize = 5;

/// The inner bits that stay at the bottom of the key: `l l b`.
pub const LOW_BITS: usize = 3;

/// The bits of a key that a stride changes, and the settings of those that it reads.
pub const INNER_BITS: usize = STRIDE + LOW_BITS;
const PATTERNS: usize = 1 << (INNER_BITS + 2);

/// A key has two bits more than a row, and a row must hold a stride with all that it reads.
pub const MAX_WIDTH: usize = 62;
pub const MIN_WIDTH: usize = STRIDE + 3;

/// The squares of a line that a stride can affect: its own, and two on each side.
pub const WINDOW: usize = STRIDE + 4;

pub type Key = u64;

/// What the kings so far fall short of the prices of the corners that no other can claim.
pub type Loss = u32;

/// One way to put kings on a stride's squares.
#[derive(Clone, Copy)]
pub struct Move {
    pub loss: Loss,
    /// The new inner bits: the lowest three of the next key, and then its highest.
    pub inner: u16,
    pub kings: u16,
}

/// What a stride needs of three lines: its own, and the two below.
#[derive(Clone, Copy)]
pub struct Stride {
    /// The bits in a key.
    pub key_bits: usize,
    pub usable: [u32; 3],
    pub prices: [[Loss; WINDOW]; 3],
    pub overpayments: [Loss; WINDOW],
}

/// A stride's moves from each pattern, which are worked out when it first comes.
pub struct Moves {
    pub stride: Stride,
    /// Where each pattern's moves start, or 0.
    starts: [u16; PATTERNS],
    moves: Vec<Move>,
}

const PAST_ANY_LIMIT: Move = Move { loss: Loss::MAX, inner: 0, kings: 0 };

impl Moves {
    pub fn new(stride: Stride) -> Self {
        Self { stride, starts: [0; PATTERNS], moves: vec![PAST_ANY_LIMIT] }
    }

    /// The moves from a key that lose no more than the `room`, least first.
    #[inline(always)]
    pub fn within(&mut self, key: Key, room: Loss) -> impl Iterator<Item = &Move> {
        let pattern = self.stride.pattern(key);
        if self.starts[pattern] == 0 {
            self.learn(pattern);
        }
        self.moves[usize::from(self.starts[pattern])..]
            .iter()
            .take_while(move |next| next.loss <= room)
    }

    #[cold]
    fn learn(&mut self, pattern: usize) {
        let start = self.moves.len();
        self.stride.add_moves(pattern, &mut self.moves);
        self.moves[start..].sort_unstable_by_key(|it| it.loss);
        self.moves.push(PAST_ANY_LIMIT);
        self.starts[pattern] = start as u16;
    }
}

impl Stride {
    /// The bits of a key that its moves depend on.
    #[inline(always)]
    fn pattern(&self, key: Key) -> usize {
        (key as usize % (PATTERNS / 2)) | ((key >> (self.key_bits - 1)) as usize * (PATTERNS / 2))
    }

    /// The key that some outer bits and a move's inner bits make.
    #[inline(always)]
    pub fn key(&self, outer: Key, inner: usize) -> Key {
        let highest = (inner >> LOW_BITS) as Key;
        let lowest = (inner % (1 << LOW_BITS)) as Key;
        highest << (self.key_bits - STRIDE) | outer << LOW_BITS | lowest
    }

    /// The inverse of [`Stride::key`].
    pub fn outer_and_inner(&self, key: Key) -> (Key, u16) {
        let top = self.key_bits - STRIDE;
        let outer = (key % (1 << top)) >> LOW_BITS;
        let inner = (key >> top) << LOW_BITS | (key % (1 << LOW_BITS));
        (outer, inner as u16)
    }

    /// Adds every move from a pattern. In the masks here, bit 2 is the stride's first square.
    fn add_moves(&self, pattern: usize, moves: &mut Vec<Move>) {
        const OWN: u32 = ((1 << STRIDE) - 1) << 2;
        let pattern = pattern as u32;
        let [here, below, beyond] = self.usable;
        let attacked_here = pattern & (PATTERNS as u32 / 2 - 1) & !3;
        let attacked_below = (pattern / (PATTERNS as u32 / 2)) | (pattern & 3) << 1;
        let free_here = here & !attacked_here & !3;
        let free_below = below & !attacked_below;
        let open_before = open_corners(free_here, free_below, beyond);

        let open = free_here & OWN;
        let mut kings = 0;
        loop {
            let attacked = kings | kings << 1 | kings >> 1;
            let left_here = free_here & !OWN & !attacked;
            let left_below = free_below & !attacked;
            let open_after = open_corners(left_here, left_below, beyond);
            let claimed = [kings | kings << 1, kings | kings << 1, 0];
            let mut loss = sum_over(kings, &self.overpayments);
            for line in 0..3 {
                let lost = open_before[line] & !open_after[line] & !claimed[line];
                loss += sum_over(lost, &self.prices[line]);
            }
            let new_below = (below & !left_below) >> 1;
            let next_square = (here & !left_here) >> (STRIDE + 2) & 1;
            let highest = new_below % (1 << STRIDE);
            let lowest = next_square << 2 | ((new_below >> STRIDE) % 4);
            let inner = highest << LOW_BITS | lowest;
            moves.push(Move { loss, inner: inner as u16, kings: (kings >> 2) as u16 });

            // The next set of open squares with no two side by side.
            let allowed = open & !(kings >> 1);
            kings = kings.wrapping_sub(allowed) & allowed;
            if kings == 0 {
                return;
            }
        }
    }
}

/// The corners along the top of each of three lines that a free square still has.
#[inline(always)]
fn open_corners(here: u32, below: u32, beyond: u32) -> [u32; 3] {
    let corners = |squares: u32| (squares | squares << 1) & ((1 << WINDOW) - 2);
    [corners(here), corners(here | below), corners(below | beyond)]
}

#[inline(always)]
fn sum_over(mut members: u32, values: &[Loss; WINDOW]) -> Loss {
    let mut sum = 0;
    while members != 0 {
        sum += values[members.trailing_zeros() as usize];
        members &= members - 1;
    }
    sum
}
