//! Remembers the answer to each short line, so that a repeat is neither parsed nor formatted.
//!
//! Every query within the table is at most eight bytes with its line end, so a line is one word.
//! Finding its end, looking it up and copying its answer then takes no loop.

const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;

/// Room for any 64-bit count and its line end.
const ANSWER_BYTES: usize = 23;

/// The bytes of a line, with its line end; never 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Line(u64);

impl Line {
    /// The first line of the input and its length, if it is short and has arrived.
    #[inline]
    pub fn first(input: &[u8]) -> Option<(Self, usize)> {
        const ONES: u64 = u64::MAX / 0xFF;
        let word = u64::from_le_bytes(*input.first_chunk()?);
        // The lowest bit that this sets is the top one of the first line feed.
        let zeroed = word ^ (ONES * u64::from(b'\n'));
        let ends = zeroed.wrapping_sub(ONES) & !zeroed & ONES << 7;
        (ends != 0)
            .then(|| (Self(word & (ends ^ (ends - 1))), ends.trailing_zeros() as usize / 8 + 1))
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    line: Line,
    answer: [u8; ANSWER_BYTES],
    len: u8,
}

/// A hash table with open addressing. It stops learning at half full, so its memory is constant.
pub struct Replay {
    slots: Vec<Slot>,
    known: usize,
}

impl Replay {
    /// Takes no memory until it has something to remember.
    pub fn new() -> Self {
        Self { slots: Vec::new(), known: 0 }
    }

    pub fn remember(&mut self, line: Line, answer: &str) {
        if answer.len() <= ANSWER_BYTES && self.known < SLOTS / 2 {
            self.slots.resize(SLOTS, Slot::default());
            let at = self.find(line);
            let slot = &mut self.slots[at];
            (slot.line, slot.len) = (line, answer.len() as u8);
            slot.answer[..answer.len()].copy_from_slice(answer.as_bytes());
            self.known += 1;
        }
    }

    /// Answers lines until one is not known. Returns the bytes and the lines that it passed.
    pub fn answer(&self, input: &[u8], answers: &mut Vec<u8>) -> (usize, u64) {
        let (mut rest, mut lines) = (input, 0);
        while self.known > 0
            && let Some((line, len)) = Line::first(rest)
        {
            let slot = &self.slots[self.find(line)];
            if slot.line != line {
                break;
            }
            // Copying a fixed size is quicker, even with the cut after it.
            let end = answers.len() + usize::from(slot.len);
            answers.extend_from_slice(&slot.answer);
            answers.truncate(end);
            (rest, lines) = (&rest[len..], lines + 1);
        }
        (input.len() - rest.len(), lines)
    }

    /// The slot that holds a line, or the empty one where it belongs.
    #[inline]
    fn find(&self, line: Line) -> usize {
        let mut at =
            (line.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize;
        while self.slots[at].line != line && self.slots[at].len != 0 {
            at = (at + 1) % SLOTS;
        }
        at
    }
}
