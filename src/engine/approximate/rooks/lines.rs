//! The rows of a board, or its columns, as lists of squares and as bits.

use crate::engine::board::{Board, bits};

/// A line and where its squares are listed, in one word so that a move handles it whole. Lines are
/// numbered among those that have a square.
#[derive(Clone, Copy)]
pub struct Token(u64);

/// Some lines, as bits. Two words at a time suit the boards that are most asked about.
pub type Bits = u128;

pub struct Lines {
    /// Each one's number on the board.
    pub names: Vec<usize>,
    pub tokens: Vec<Token>,
    /// For each line in turn, the lines across its squares.
    pub across: Vec<u16>,
    /// The same as bits, `stride` of them for each line. None, if the lists are quicker to read.
    pub bits: Vec<Bits>,
    pub stride: usize,
    /// The most squares that a line has.
    pub longest: usize,
}

impl Token {
    /// Far more squares than a line has.
    const FREE: u16 = u16::MAX;

    fn new(line: usize, start: usize, squares: usize) -> Self {
        Self((start as u64) << 32 | (squares << 16 | line) as u64)
    }

    /// Stands for no rook. Its line is a place in the list of free lines.
    #[inline(always)]
    pub fn free(place: usize) -> Self {
        Self::new(place, 0, Self::FREE.into())
    }

    #[inline(always)]
    pub fn is_free(self) -> bool {
        self.squares() == Self::FREE.into()
    }

    #[inline(always)]
    pub fn line(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn squares(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        (self.0 >> 32) as usize
    }
}

impl Lines {
    /// The rows of a board, which had these `names` before those with no square were left out.
    pub fn new(board: &Board, names: Vec<usize>) -> Self {
        let mut across = Vec::with_capacity(board.squares());
        let tokens = Vec::from_iter((0..names.len()).map(|line| {
            let start = across.len();
            across.extend(bits::members(board.row(line)).map(|other| other as u16));
            Token::new(line, start, across.len() - start)
        }));
        let stride = board.size().1.div_ceil(Bits::BITS as usize);
        let joined = |pair: &[u64]| pair.iter().rfold(0, |high, &low| high << 64 | Bits::from(low));
        let lines_with_bits = if across.len() > names.len() * stride { names.len() } else { 0 };
        let bits = (0..lines_with_bits).flat_map(|line| board.row(line).chunks(2).map(joined));
        let longest = board.row_sizes().max().unwrap_or(0);
        Self { bits: bits.collect(), names, tokens, across, stride, longest }
    }

    #[inline(always)]
    pub fn squares_of(&self, token: Token) -> &[u16] {
        &self.across[token.start()..][..token.squares()]
    }
}
