//! Text that is written millions of times.

const SHORT: usize = 24;

/// Short text is copied in a fixed size and then cut, which is quicker than a copy of any size.
pub struct Padded {
    short: [u8; SHORT],
    text: String,
}

impl Padded {
    pub fn new(text: String) -> Self {
        let mut short = [0; SHORT];
        short.iter_mut().zip(text.bytes()).for_each(|(padded, byte)| *padded = byte);
        Self { short, text }
    }

    /// Writes over a buffer from `start` on, and returns where the text ends.
    #[inline(always)]
    pub fn put(&self, buffer: &mut Vec<u8>, start: usize) -> usize {
        match buffer.get_mut(start..start + SHORT) {
            Some(room) if self.text.len() <= SHORT => room.copy_from_slice(&self.short),
            _ => self.put_at_the_end(buffer, start),
        }
        start + self.text.len()
    }

    #[cold]
    fn put_at_the_end(&self, buffer: &mut Vec<u8>, start: usize) {
        buffer.truncate(start);
        buffer.extend_from_slice(self.text.as_bytes());
        buffer.extend_from_slice(&[0; SHORT]);
    }

    #[inline(always)]
    pub fn add_to(&self, out: &mut Vec<u8>) {
        if self.text.len() > SHORT {
            return out.extend_from_slice(self.text.as_bytes());
        }
        out.extend_from_slice(&self.short);
        out.truncate(out.len() - SHORT + self.text.len());
    }
}
