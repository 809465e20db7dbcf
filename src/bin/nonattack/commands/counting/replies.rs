//! The answers to short lines that have come before, so that they are not read or written out again.

use crate::input::contest::sgu::ShortLine;

/// Enough for every query that the built-in table answers, with gaps between.
const SLOTS: usize = 2048;
const MOST_REPLIES: usize = 1200;

/// The built-in counts have no more digits than this leaves room for.
const TEXT_BYTES: usize = 23;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// 0 in a free slot.
    line: ShortLine,
    text: [u8; TEXT_BYTES],
    len: u8,
}

pub struct Replies {
    slots: Box<[Slot; SLOTS]>,
    len: usize,
}

impl Replies {
    pub fn new() -> Self {
        Self { slots: Box::new([Slot::default(); SLOTS]), len: 0 }
    }

    /// The line's slot, or else the free one that would be.
    #[inline(always)]
    fn place(&self, line: ShortLine) -> usize {
        let mut at = (line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize;
        while self.slots[at].line != line && self.slots[at].line != 0 {
            at = (at + 1) % SLOTS;
        }
        at
    }

    pub fn remember(&mut self, line: ShortLine, text: &str) {
        let slot = &mut self.slots[self.place(line)];
        if slot.line == 0 && self.len < MOST_REPLIES {
            slot.text[..text.len()].copy_from_slice(text.as_bytes());
            (slot.line, slot.len, self.len) = (line, text.len() as u8, self.len + 1);
        }
    }

    /// Adds the reply to a line, if it is known. A copy of a fixed size is quicker, and is then cut.
    #[inline(always)]
    pub fn add_to(&self, out: &mut Vec<u8>, line: ShortLine) -> bool {
        let slot = &self.slots[self.place(line)];
        out.extend_from_slice(&slot.text);
        out.truncate(out.len() - TEXT_BYTES + usize::from(slot.len));
        slot.line == line
    }
}
